import { useLanguage } from '../../i18n/language.ts'

const en = {
  resumeIn: (agent: string) => `Resume in ${agent}`,
  openIn: (agent: string) => `Open in ${agent}`,
  copy: 'Copy the command that resumes this session',
  run: 'Run this in a terminal. It goes on with the session, in the folder where it began.',
  startFirst: (agent: string) =>
    `${agent} does not seem to be running with the plugin. Start it, and then open the session.`,
  running: (agent: string) => `${agent} is running, and can show this session.`,
  ofParent: 'A subagent cannot be resumed by itself, so this is the session that started it.',
  parentGone: 'A subagent is resumed through the session that started it, and that session’s log is not here.',
  folderGone: 'The folder where it began is not here. Bring it back first.',
  noCommand:
    'This agent has no command that resumes the session. Open it in the agent, or start anew from the Hand-off tab.',
}

const zh: typeof en = {
  resumeIn: (agent) => `在 ${agent} 中继续`,
  openIn: (agent) => `在 ${agent} 中打开`,
  copy: '复制用于继续此会话的命令',
  run: '在终端中运行此命令，即可在会话开始时的目录中继续。',
  startFirst: (agent) => `带插件的 ${agent} 似乎未在运行。请先启动它，再打开会话。`,
  running: (agent) => `${agent} 正在运行，可以显示此会话。`,
  ofParent: '子代理无法单独继续，因此这里是启动它的会话。',
  parentGone: '子代理需通过启动它的会话继续，但该会话的日志已不存在。',
  folderGone: '会话开始时的目录已不存在，请先恢复该目录。',
  noCommand: '此智能体没有用于继续该会话的命令。请在智能体中打开它，或从“交接”标签页重新开始。',
}

export const useResumeWords = () => (useLanguage().tag === 'en' ? en : zh)
