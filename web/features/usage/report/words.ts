// These are the words of the Usage page, which stay out of the panel's bundle.

import { count, number } from '../../../i18n/formats.ts'

const en = {
  report: {
    title: 'Usage',
    cached: 'Cache hit rate',
    breakdown: 'Breakdown',
    download: 'Download CSV',
    empty: 'No model calls yet. Chat with your agent and they appear here.',
    noMatch: 'No model calls fit these filters. Choose a longer range, or loosen another.',

    range: 'Date range',
    ranges: {
      today: 'Today',
      days7: '7 days',
      days30: '30 days',
      days90: '90 days',
      thisMonth: 'This month',
      lastMonth: 'Last month',
      allTime: 'All time',
    },
    groupBy: 'Group by',
    groupings: {
      hour: 'Hour',
      day: 'Day',
      week: 'Week',
      month: 'Month',
      model: 'Model',
      project: 'Project',
      agent: 'Agent',
      session: 'Session',
    },

    chart: {
      hour: 'Per hour, by model',
      day: 'Per day, by model',
      week: 'Per week, by model',
      month: 'Per month, by model',
      model: 'Top models',
      project: 'Top projects, by model',
      agent: 'Agents, by model',
      session: 'Top sessions, by model',
    },
    measure: 'What the bars show',
    measures: { cost: 'Cost', tokens: 'Tokens' },
    weekOf: (day: string) => `Week of ${day}`,
    wholeRange: 'Whole range',
    otherModels: 'Other models',
    noProject: 'No folder',

    unpriced: (calls: number, models: string) => `Costs leave out ${count(calls, 'call')} to ${models}.`,
    csvInDollars: 'The CSV stays in US dollars.',
    sessionTokens:
      'These tokens are the billed ones in this range: with subagents and compaction, and without what a fork copied. Lists of sessions count each log alone.',
    deletedMark: 'Log deleted',
    partlyDeleted: 'Part deleted',
    deletedCalls: (calls: number) => `${count(calls, 'call')} from deleted logs`,
    deleted: (calls: number, cost: string) =>
      `Included: ${count(calls, 'call')} (${cost}) from logs that have since been deleted.`,
    unlogged: (tokens: string, cost: string) =>
      `Not included: ${tokens} tokens (${cost}) that Claude Code counted in its own running total but did not log as calls.`,
    basis: (zone: string) =>
      `Each call counts once, whatever forks copied it. Costs are at list prices, or your own. Days are those of ${zone}.`,
  },
}

const zh: typeof en = {
  report: {
    title: '用量',
    cached: '缓存命中率',
    breakdown: '明细',
    download: '下载 CSV',
    empty: '还没有模型调用。与智能体对话后会显示在这里。',
    noMatch: '没有符合筛选条件的模型调用，请扩大日期范围或放宽其他条件。',

    range: '日期范围',
    ranges: {
      today: '今天',
      days7: '近 7 天',
      days30: '近 30 天',
      days90: '近 90 天',
      thisMonth: '本月',
      lastMonth: '上月',
      allTime: '全部',
    },
    groupBy: '分组方式',
    groupings: {
      hour: '小时',
      day: '日',
      week: '周',
      month: '月',
      model: '模型',
      project: '项目',
      agent: '智能体',
      session: '会话',
    },

    chart: {
      hour: '每小时用量（按模型）',
      day: '每日用量（按模型）',
      week: '每周用量（按模型）',
      month: '每月用量（按模型）',
      model: '用量最多的模型',
      project: '用量最多的项目',
      agent: '各智能体的用量',
      session: '用量最多的会话',
    },
    measure: '图表显示的指标',
    measures: { cost: '费用', tokens: 'Tokens' },
    weekOf: (day) => `${day}起的一周`,
    wholeRange: '整个范围',
    otherModels: '其他模型',
    noProject: '无文件夹',

    unpriced: (calls, models) => `费用不含对 ${models} 的 ${number(calls)} 次调用，因为没有价格。`,
    csvInDollars: 'CSV 仍以美元计。',
    sessionTokens: '此处为该范围内的计费 tokens：含子代理和压缩，不含分叉时复制的部分。会话列表只统计各自的日志。',
    deletedMark: '日志已删除',
    partlyDeleted: '部分已删除',
    deletedCalls: (calls) => `${number(calls)} 次调用来自已删除的日志`,
    deleted: (calls, cost) => `已计入：${number(calls)} 次调用（${cost}），其日志已被删除。`,
    unlogged: (tokens, cost) =>
      `未计入：${tokens} tokens（${cost}），仅见于 Claude Code 自己的累计值，没有对应的调用记录。`,
    basis: (zone) =>
      `每次调用只计一次，分叉复制的不重复计算。费用按公开价格或你设置的价格估算。日期按 ${zone} 时区划分。`,
  },
}

export const reportWords = { en, zh }
