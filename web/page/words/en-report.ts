import { count } from '../../i18n/numbers.ts'

// The words of the Usage page.

export const enReport = {
  report: {
    title: 'Usage',
    cached: 'Cache hit rate',
    breakdown: 'Breakdown',
    download: 'Download CSV',
    empty: 'No model calls yet. Chat with your agent and they appear here.',
    noMatch: 'No model calls fit these filters. Choose a longer range, or loosen another.',

    range: 'Date range',
    lastDays: (n: number) => `${n} days`,
    allTime: 'All time',
    groupBy: 'Group by',
    groupings: {
      day: 'Day',
      week: 'Week',
      month: 'Month',
      model: 'Model',
      project: 'Project',
      agent: 'Agent',
      session: 'Session',
    },

    chart: {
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

    unpriced: (calls: number, models: string) =>
      `Costs leave out ${count(calls, 'call')} to ${models}. Add a price under “prices” in the config file.`,
    deletedMark: 'Log deleted',
    partlyDeleted: 'Part deleted',
    deletedCalls: (calls: number) => `${count(calls, 'call')} from deleted logs`,
    deleted: (calls: number, cost: string) =>
      `Included: ${count(calls, 'call')} (${cost}) from logs that have since been deleted.`,
    unlogged: (tokens: string, cost: string) =>
      `Not included: ${tokens} tokens (${cost}) that Claude Code counted in its own running total but did not log as calls.`,
    basis: (zone: string) =>
      `Each call counts once, whatever forks copied it. US dollars at list prices, or your own. Days are those of ${zone}.`,
  },
}
