import { number } from '../../../i18n/formats.ts'
import { useLanguage } from '../../../i18n/language.ts'

const en = {
  title: 'Calls',
  filters: { status: 'Outcome', tool: 'Tool', duration: 'Duration', sort: 'Order' },
  statuses: { '': 'Any outcome', failed: 'Failed', succeeded: 'Succeeded', pending: 'No result' },
  allTools: 'All tools',
  durations: { '': 'Any duration', '1s': '1 s or more', '10s': '10 s or more', '1m': '1 min or more' },
  sorts: { time: 'In order', duration: 'Longest first' },
  noMatch: 'No call fits these filters. Loosen one of them.',
  failedNote: 'Commands that exited with an error, timed out or were killed count as failed.',
  leadsTo: { calls: 'List these calls', failed: 'List the failed calls', time: 'List the longest calls' },
  previous: 'Previous calls',
  next: 'Next calls',
  range: (first: number, last: number, total: number) => `${number(first)}–${number(last)} of ${number(total)}`,
}

const zh: typeof en = {
  title: '调用',
  filters: { status: '结果', tool: '工具', duration: '耗时', sort: '顺序' },
  statuses: { '': '全部结果', failed: '失败', succeeded: '成功', pending: '没有结果' },
  allTools: '全部工具',
  durations: { '': '不限耗时', '1s': '至少 1 秒', '10s': '至少 10 秒', '1m': '至少 1 分钟' },
  sorts: { time: '按先后', duration: '最久的在前' },
  noMatch: '没有符合筛选条件的调用，请放宽条件。',
  failedNote: '以错误码退出、超时或被终止的命令都算作失败。',
  leadsTo: { calls: '列出这些调用', failed: '列出失败的调用', time: '列出最久的调用' },
  previous: '上一页调用',
  next: '下一页调用',
  range: (first, last, total) => `第 ${number(first)}–${number(last)} 项，共 ${number(total)} 项`,
}

export function useCallWords(): typeof en {
  return useLanguage().tag === 'en' ? en : zh
}
