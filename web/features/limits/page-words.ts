// These are the words of the Usage page's limits and budgets, which stay out of the panel's bundle.

import { count, number } from '../../i18n/formats.ts'

const en = {
  limitCards: {
    title: 'Limits and budgets',
    resetsIn: (time: string, duration: string) => `Resets ${time}, in ${duration}`,
    read: (ago: string) => `Read ${ago}`,
    usedUp: 'Used up',
    over: (amount: string) => `Over by ${amount}`,
    runsOut: (time: string) => `At this pace, runs out by ${time}`,
    lasts: 'At this pace, lasts until it resets',
    spent: 'Spent',
    headingFor: 'Heading for',
    unpriced: (calls: number) => `Leaves out ${count(calls, 'call')} without a price`,
    topSessions: 'Spent most',
    noLimits: 'No plan limit has been read',
    noLimitsHelp:
      'Codex logs its plan’s limits with each reply. Claude Code passes them to its status line, so put this into its settings.json. A reading is shown until its window resets.',
    noBudgets: 'No budget is set',
    noBudgetsHelp: (file: string) =>
      `Add budgets in US dollars to ${file}. “per” is day, week or month, and “agent” or “project” narrows one.`,
    configFile: 'the config file',
  },
}

const zh: typeof en = {
  limitCards: {
    title: '限额与预算',
    resetsIn: (time, duration) => `${time} 重置（${duration}后）`,
    read: (ago) => `读数时间：${ago}`,
    usedUp: '已用尽',
    over: (amount) => `已超出 ${amount}`,
    runsOut: (time) => `按当前速度，将于 ${time} 用尽`,
    lasts: '按当前速度，可用到重置',
    spent: '已花费',
    headingFor: '预计本期',
    unpriced: (calls) => `不含 ${number(calls)} 次未定价的调用`,
    topSessions: '花费最多',
    noLimits: '尚未读到套餐限额',
    noLimitsHelp:
      'Codex 会在每次回复时记录套餐限额。Claude Code 则把限额传给状态栏，请在它的 settings.json 中加入以下内容。读数只显示到其窗口重置为止。',
    noBudgets: '尚未设置预算',
    noBudgetsHelp: (file) =>
      `在 ${file} 中添加预算，单位为美元。“per”可为 day、week 或 month，“agent”或“project”可缩小范围。`,
    configFile: '配置文件',
  },
}

export const limitPageWords = { en, zh }
