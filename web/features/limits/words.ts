// These are the words of the panel's notice about a budget or a plan's limit.

const en = {
  limits: {
    budgets: { day: 'Daily budget', week: 'Weekly budget', month: 'Monthly budget' },
    windows: {
      minute: (n: number) => `${n}-minute limit`,
      hour: (n: number) => `${n}-hour limit`,
      day: (n: number) => `${n}-day limit`,
    },
    used: (percent: string) => `${percent} used`,
    spent: (spent: string, budget: string) => `${spent} of ${budget}`,
    resets: (time: string) => `Resets ${time}`,
  },
}

const zh: typeof en = {
  limits: {
    budgets: { day: '每日预算', week: '每周预算', month: '每月预算' },
    windows: { minute: (n) => `${n} 分钟限额`, hour: (n) => `${n} 小时限额`, day: (n) => `${n} 天限额` },
    used: (percent) => `已用 ${percent}`,
    spent: (spent, budget) => `${spent} / ${budget}`,
    resets: (time) => `${time} 重置`,
  },
}

export const limitWords = { en, zh }
