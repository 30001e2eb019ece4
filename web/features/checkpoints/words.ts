// These are the words of the Hand-off tab. They load with it, and so stay out of the panel's first load.

import { count, number } from '../../i18n/formats.ts'
import { useLanguage } from '../../i18n/language.ts'
import type { SaveRequest } from './routes.ts'

const en = {
  fileLanguage: 'en' as SaveRequest['language'],
  saving: 'Saved notes',
  never: 'Nothing saved yet',
  intro:
    'Saving writes where the work stands into a few Markdown files in _project_specs/session, for you to edit or commit. What you add there goes into each hand-off.',
  savedAt: (time: string) => `Last saved ${time}`,
  savedSometime: 'Saved at an unknown time',
  notDue: 'No save is due',
  callsSince: (n: number) => `${count(n, 'tool call')} since the last full save`,
  due: { quick: 'Quick save due', full: 'Full save due', archive: 'Archive due' },
  reasons: {
    'todo-finished': (n: number) => `${count(n, 'to-do')} finished`,
    'tool-calls': (n: number) => `${count(n, 'tool call')} not yet saved`,
    'context-pressure': (percent: number) => `The context is ${percent}% full`,
  },

  unarchivedCalls: (n: number) => `${count(n, 'tool call')} not yet archived`,
  warnings: (n: number) => `${count(n, 'warning')} about these files`,

  startSave: 'Save…',
  saveTitle: 'Save the notes',
  save: 'Save',
  saved: 'Notes saved',
  tier: 'How much to save',
  tiers: { quick: 'Quick', full: 'Full', archive: 'Archive' },
  tierNotes: {
    quick: 'The task, the progress and the next steps.',
    full: 'The task and the next steps, with a summary, the changed files and how to resume.',
    archive: 'A full save, and an entry in the archive for this stretch of work.',
  },

  topic: 'Topic (optional)',
  changes: 'Changes',
  noChanges: 'The files already say all this.',
  newFile: 'New',
  unchanged: (n: number) => count(n, 'unchanged line'),

  continue: 'Continue in a new session',
  continueNote: 'Passes on what you asked, the open steps and the changed files. You can read and edit the text first.',
  handOff: 'Hand-off',
  handOffText: 'Text of the hand-off',
  editable: 'You can edit it',
  edited: 'Edited',
  discardEdits: 'Discard edits',
  confirmDiscard: 'Discard your edits, and make the hand-off again?',
  discard: 'Discard',
  outdated: 'The work has moved on since you began editing. Discard your edits to get the latest.',
  leftOut: (omissions: string[]) => `Left out for lack of room: ${omissions.join(', ')}.`,
  omitted: {
    requests: (n: number) => `${number(n)} of your requests`,
    parts: (n: number) => `parts of ${count(n, 'request')}`,
    lines: (n: number) => `${count(n, 'line')} in all`,
  },
  lengthen: 'Make it longer',

  target: 'Where to continue',
  anyAgent: 'Any agent',
  opensNote: 'The text waits in a new session for you to send.',
  copiesNote: 'Copy the text, and paste it into a new session.',
  commandNote: (agent: string) => `Run this in a terminal to start ${agent} with the text.`,
  command: 'Command',
  tooLong: 'The text is too long for a command. Copy it, and paste it into the agent.',
  alsoSave: 'Also save notes in _project_specs/session',
  openNewSession: 'Open a new session',
  copy: 'Copy the text',
  copyCommand: 'Copy the command',
  copied: 'Hand-off copied. Paste it into a new session.',
  copiedInstead: 'No session could be opened, so the hand-off was copied. Paste it into a new session.',
  commandCopied: 'Command copied. Run it in a terminal.',
  notCopied: 'The browser did not allow copying. Copy the selected text yourself.',

  state: 'Where the work stands',
  source: 'View the file',
  blankState: 'The file has only its headings so far. A save fills them from the log.',
  done: 'Done',
  open: 'Open',
  decisions: 'Decisions',
  landmarks: 'Landmarks',
  missing: 'Missing',
  archive: 'Archive',
  addWith: { decisions: 'To record a decision:', landmarks: 'To add a landmark:' },

  /** These name the files' headings and labels, by the keys that the server gives them. */
  terms: {
    activeTask: 'Active task',
    status: 'Status',
    summary: 'Summary',
    files: 'Files being modified',
    nextSteps: 'Next steps',
    keyContext: 'Key context',
    resume: 'How to resume',
    phase: 'Phase',
    progress: 'Progress',
    blockers: 'Blockers',
    decision: 'Decision',
    context: 'Context',
    options: 'Options',
    choice: 'Choice',
    reasoning: 'Reasoning',
    tradeOffs: 'Trade-offs',
    references: 'References',
    entry: 'Entry point',
    logic: 'Core logic',
    config: 'Configuration',
    pattern: 'Pattern',
    testing: 'Testing',
    gotcha: 'Gotcha',
  },
}

const zh: typeof en = {
  fileLanguage: 'zh',
  saving: '保存的笔记',
  never: '尚未保存',
  intro:
    '保存会把工作进展写入 _project_specs/session 中的几个 Markdown 文件，供你编辑或提交。你在其中补充的内容会写进每次交接。',
  savedAt: (time) => `上次保存于 ${time}`,
  savedSometime: '保存时间未知',
  notDue: '暂时无需保存',
  callsSince: (n) => `上次完整保存后有 ${number(n)} 次工具调用`,
  due: { quick: '建议快速保存', full: '建议完整保存', archive: '建议归档' },
  reasons: {
    'todo-finished': (n) => `完成了 ${number(n)} 项待办`,
    'tool-calls': (n) => `${number(n)} 次工具调用尚未保存`,
    'context-pressure': (percent) => `上下文已用 ${percent}%`,
  },

  unarchivedCalls: (n) => `${number(n)} 次工具调用尚未归档`,
  warnings: (n) => `这些文件有 ${number(n)} 条警告`,

  startSave: '保存…',
  saveTitle: '保存笔记',
  save: '保存',
  saved: '笔记已保存',
  tier: '保存范围',
  tiers: { quick: '快速', full: '完整', archive: '归档' },
  tierNotes: {
    quick: '任务、进展和下一步。',
    full: '任务和下一步，以及摘要、修改的文件和恢复方法。',
    archive: '完整保存，并为这一段工作添加一条归档。',
  },

  topic: '主题（可选）',
  changes: '改动',
  noChanges: '文件中已有这些内容。',
  newFile: '新建',
  unchanged: (n) => `${number(n)} 行未改动`,

  continue: '在新会话中继续',
  continueNote: '交接你的要求、未完成的步骤和改动的文件。发出之前可以查看和编辑。',
  handOff: '交接',
  handOffText: '交接内容',
  editable: '可直接编辑',
  edited: '已编辑',
  discardEdits: '放弃编辑',
  confirmDiscard: '放弃你的编辑，并重新生成交接内容？',
  discard: '放弃',
  outdated: '你开始编辑后，工作又有了新进展。放弃编辑即可获取最新内容。',
  leftOut: (omissions) => `因篇幅所限未列出：${omissions.join('，')}。`,
  omitted: {
    requests: (n) => `你的 ${number(n)} 条要求`,
    parts: (n) => `${number(n)} 条要求的部分内容`,
    lines: (n) => `共 ${number(n)} 行`,
  },
  lengthen: '加长篇幅',

  target: '在哪里继续',
  anyAgent: '任意智能体',
  opensNote: '内容会放入新会话的输入框，由你发送。',
  copiesNote: '复制内容，再粘贴到新会话。',
  commandNote: (agent) => `在终端运行此命令，即可带着交接内容启动 ${agent}。`,
  command: '命令',
  tooLong: '内容太长，无法放入命令。请复制内容，再粘贴给智能体。',
  alsoSave: '同时把笔记保存到 _project_specs/session',
  openNewSession: '打开新会话',
  copy: '复制内容',
  copyCommand: '复制命令',
  copied: '已复制交接内容，请粘贴到新会话。',
  copiedInstead: '无法打开新会话，已改为复制交接内容，请粘贴到新会话。',
  commandCopied: '已复制命令，请在终端运行。',
  notCopied: '浏览器不允许复制。请手动复制选中的文本。',

  state: '工作现状',
  source: '查看文件',
  blankState: '文件目前只有标题。保存后会根据日志填写。',
  done: '已完成',
  open: '未完成',
  decisions: '决策',
  landmarks: '代码地标',
  missing: '已不存在',
  archive: '归档',
  addWith: { decisions: '记录一项决策：', landmarks: '添加一个地标：' },

  terms: {
    activeTask: '活动任务',
    status: '当前状态',
    summary: '上下文摘要',
    files: '正在修改的文件',
    nextSteps: '下一步',
    keyContext: '关键上下文',
    resume: '恢复指令',
    phase: '阶段',
    progress: '进展',
    blockers: '阻塞问题',
    decision: '决策',
    context: '上下文',
    options: '考虑的选项',
    choice: '选择',
    reasoning: '理由',
    tradeOffs: '权衡',
    references: '参考',
    entry: '入口点',
    logic: '核心逻辑',
    config: '配置',
    pattern: '关键模式',
    testing: '测试',
    gotcha: '陷阱',
  },
}

export type Words = typeof en

export function useWords(): Words {
  return useLanguage().tag === 'en' ? en : zh
}

/** Translates a key. Returns undefined for the user's own headings, and for keys that only a newer server knows. */
export function termFor({ terms }: Words, key: string | null): string | undefined {
  return Object.entries(terms).find(([known]) => known === key)?.[1]
}
