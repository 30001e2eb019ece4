// These are the words of the Checkpoint tab. They load with it, and so stay out of the panel's first load.

import { count, number } from '../../i18n/formats.ts'
import { useLanguage } from '../../i18n/language.ts'
import type { SaveRequest } from './routes.ts'

const en = {
  fileLanguage: 'en' as SaveRequest['language'],
  saving: 'Save and hand off',
  never: 'No checkpoint yet',
  intro:
    'A checkpoint is a few Markdown files in the workspace’s _project_specs/session folder. They say where the work stands, so that a new session can carry it on. Nothing is written until you save one.',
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
  saveTitle: 'Save a checkpoint',
  save: 'Save',
  saved: 'Checkpoint saved',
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
  opensNote: 'Continuing saves an archive, and puts the hand-off in a new session’s composer for you to send.',
  copiesNote: 'Continuing saves an archive, and copies the hand-off for you to paste into a new session.',
  copied: 'Hand-off copied. Paste it into a new session.',
  handOff: 'Hand-off',
  notCopied: 'The checkpoint is saved, but the browser did not allow copying. Copy this text into a new session.',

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
  saving: '保存与交接',
  never: '还没有检查点',
  intro:
    '检查点是工作区 _project_specs/session 目录中的几个 Markdown 文件，记录工作进展，供新会话接着做。在你保存之前不会写入任何内容。',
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
  saveTitle: '保存检查点',
  save: '保存',
  saved: '检查点已保存',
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
  opensNote: '继续时会先归档，再把交接提示放入新会话的输入框，由你发送。',
  copiesNote: '继续时会先归档，再复制交接提示，供你粘贴到新会话。',
  copied: '已复制交接提示，请粘贴到新会话。',
  handOff: '交接提示',
  notCopied: '检查点已保存，但浏览器不允许复制。请将以下文本复制到新会话。',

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
