import { number } from '../../i18n/formats.ts'
import { useLanguage } from '../../i18n/language.ts'

const en = {
  title: 'Where the time went',
  empty: 'Nothing has taken any time yet. Send a prompt and it appears here.',
  totals: { model: 'Model', tool: 'Tools', waiting: 'Waiting for you', retry: 'Retries', other: 'Other' },
  kinds: {
    model: 'Model',
    tool: 'Tools',
    subagent: 'Subagents',
    waiting: 'Waiting for you',
    retry: 'Retries',
    compaction: 'Compaction',
  },
  retry: 'Retry',
  subagent: 'Subagent',
  step: (n: number) => `step ${n}`,
  basis: 'Overlaps count once. The time between turns is left out.',
  approvalsUnknown: 'This agent does not log approvals, so a tool’s time may include a wait for yours.',
  longest: 'Longest',
  turns: 'Timeline',
  turnList: 'Turns',
  longestFirst: 'Longest first',
  waterfall: (turn: number) => `Turn ${turn} in detail`,
  onlyLongest: (shown: number, total: number) => `These are the longest ${number(shown)} of ${number(total)}.`,
  noSpans: 'The log gives no times within this turn.',
}

const zh: typeof en = {
  title: '时间去向',
  empty: '还没有耗时记录。发送消息后会显示在这里。',
  totals: { model: '模型', tool: '工具', waiting: '等你处理', retry: '重试', other: '其他' },
  kinds: { model: '模型', tool: '工具', subagent: '子代理', waiting: '等你处理', retry: '重试', compaction: '压缩' },
  retry: '重试',
  subagent: '子代理',
  step: (n) => `第 ${n} 步`,
  basis: '重叠的时间只计一次，不含各轮之间的间隔。',
  approvalsUnknown: '此智能体不记录审批，因此工具的耗时可能包含等你批准的时间。',
  longest: '耗时最久',
  turns: '时间线',
  turnList: '各轮',
  longestFirst: '最久的在前',
  waterfall: (turn) => `第 ${turn} 轮详情`,
  onlyLongest: (shown, total) => `这里是 ${number(total)} 项中最久的 ${number(shown)} 项。`,
  noSpans: '日志没有给出这一轮内部的时间。',
}

export function useTimelineWords(): typeof en {
  return useLanguage().tag === 'en' ? en : zh
}
