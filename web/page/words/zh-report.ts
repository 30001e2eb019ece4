import { number } from '../../i18n/numbers.ts'
import type { enReport } from './en-report.ts'

export const zhReport: typeof enReport = {
  report: {
    title: '用量',
    cached: '缓存命中率',
    breakdown: '明细',
    download: '下载 CSV',
    empty: '还没有模型调用。与智能体对话后会显示在这里。',
    noMatch: '没有符合筛选条件的模型调用，请扩大日期范围或放宽其他条件。',

    range: '日期范围',
    lastDays: (n) => `近 ${n} 天`,
    allTime: '全部',
    groupBy: '分组方式',
    groupings: { day: '日', week: '周', month: '月', model: '模型', project: '项目', agent: '智能体', session: '会话' },

    chart: {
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

    unpriced: (calls, models) =>
      `费用不含对 ${models} 的 ${number(calls)} 次调用，因为没有价格。可在配置文件的“prices”中添加。`,
    deletedMark: '日志已删除',
    partlyDeleted: '部分已删除',
    deletedCalls: (calls) => `${number(calls)} 次调用来自已删除的日志`,
    deleted: (calls, cost) => `已计入：${number(calls)} 次调用（${cost}），其日志已被删除。`,
    unlogged: (tokens, cost) =>
      `未计入：${tokens} tokens（${cost}），仅见于 Claude Code 自己的累计值，没有对应的调用记录。`,
    basis: (zone) =>
      `每次调用只计一次，分叉复制的不重复计算。以美元计，按公开价格或你设置的价格估算。日期按 ${zone} 时区划分。`,
  },
}
