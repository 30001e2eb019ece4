// These words load with the reader. Those that the outline shares with it are in ../words.ts.

import { number } from '../../../i18n/formats.ts'
import { useLanguage } from '../../../i18n/language.ts'

const en = {
  raw: 'Raw arguments',
  rawWithResult: 'Raw arguments and result',
  notApplied: 'Not applied',
  proposed: 'Proposed',
  everyOccurrence: 'Every occurrence',
  fileStatus: { created: 'Created', deleted: 'Deleted', unchanged: 'Unchanged' },
  movedFrom: (name: string) => `Moved from ${name}`,
  oldTextUnknown: 'The log lacks the old text',
  oldTextAssumed: 'The old text is from earlier in the log',
  noOutput: 'No output',
  allLines: (n: number) => `Show all (${number(n)} lines)`,
  todos: { pending: 'To do', in_progress: 'In progress', completed: 'Done', dropped: 'Dropped' },
  todosDone: (done: number, total: number) => `${done} of ${total} done`,
  task: (id: string) => `Task ${id}`,

  find: {
    label: 'Find in this session',
    position: (at: number, total: number) => `${number(at)} of ${number(total)}`,
    none: 'No match',
    byWords: 'Matched as separate words',
    previous: 'Previous match (Shift+Enter)',
    next: 'Next match (Enter)',
    close: 'Close (Esc)',
  },
}

const zh: typeof en = {
  raw: '原始参数',
  rawWithResult: '原始参数和结果',
  notApplied: '未应用',
  proposed: '待应用',
  everyOccurrence: '替换全部',
  fileStatus: { created: '已创建', deleted: '已删除', unchanged: '无变化' },
  movedFrom: (name) => `移自 ${name}`,
  oldTextUnknown: '日志中没有原文',
  oldTextAssumed: '原文取自日志中较早的记录',
  noOutput: '没有输出',
  allLines: (n) => `显示全部（${number(n)} 行）`,
  todos: { pending: '待办', in_progress: '进行中', completed: '已完成', dropped: '已取消' },
  todosDone: (done, total) => `已完成 ${done}/${total}`,
  task: (id) => `任务 ${id}`,

  find: {
    label: '在此会话中查找',
    position: (at, total) => `${number(at)} / ${number(total)}`,
    none: '没有匹配',
    byWords: '已按单个词匹配',
    previous: '上一个匹配（Shift+Enter）',
    next: '下一个匹配（Enter）',
    close: '关闭（Esc）',
  },
}

export type ReaderWords = typeof en

export const useReaderWords = () => (useLanguage().tag === 'en' ? en : zh)
