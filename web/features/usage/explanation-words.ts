// These words explain a cost. They load with the Cost tab.

import { number } from '../../i18n/formats.ts'
import { useLanguage } from '../../i18n/language.ts'

const en = {
  webSearches: (n: number) => `${number(n)} web ${n === 1 ? 'search' : 'searches'}`,
  offPeak: (saving: string, share: string) => `Outside peak hours it would have cost ${saving} less (${share}).`,

  rates: 'Rates used',
  perMillion: 'per million tokens',
  hourCacheWrite: '1-hour cache write',
  origins: {
    'built-in': 'List price',
    downloaded: 'Updated list price',
    config: 'Your price, from the config file',
    entered: 'Your price',
    log: 'From the agent’s own figure',
  },
  multipliers: {
    peak: 'Peak hours',
    fast: 'Fast mode',
    priority: 'Priority tier',
    flex: 'Flex tier',
    'us-only': 'US inference',
    regional: 'Regional endpoint',
  },
  assumed: ' (assumed)',
  pricedAs: (model: string) => `Priced as ${model}`,
  above: (tokens: string) => `Prompts over ${tokens} tokens`,
  from: (day: string) => `From ${day}`,
  until: (day: string) => `Until ${day}`,

  billedTokens: 'Tokens billed',
  steps: {
    overview: 'Total in the Overview',
    cacheWrites: 'Cache writes',
    listed: 'As in lists of sessions',
    inherited: 'Copied by the fork',
    aside: 'Compaction and side calls',
    subagents: 'Subagents',
    billed: 'As on the Usage page',
  },
  billedToParent: 'Billed to its parent',
}

const zh: typeof en = {
  webSearches: (n) => `${number(n)} 次网络搜索`,
  offPeak: (saving, share) => `若避开高峰时段，可节省 ${saving}（${share}）。`,

  rates: '所用单价',
  perMillion: '每百万 tokens',
  hourCacheWrite: '1 小时缓存写入',
  origins: {
    'built-in': '公开价格',
    downloaded: '更新后的公开价格',
    config: '配置文件中的价格',
    entered: '你设置的价格',
    log: '按智能体记录的费用推算',
  },
  multipliers: {
    peak: '高峰时段',
    fast: '快速模式',
    priority: '优先服务层级',
    flex: '弹性服务层级',
    'us-only': '美国境内推理',
    regional: '区域端点',
  },
  assumed: '（推测）',
  pricedAs: (model) => `按 ${model} 计价`,
  above: (tokens) => `提示超过 ${tokens} tokens`,
  from: (day) => `${day} 起`,
  until: (day) => `截至 ${day}`,

  billedTokens: '计费 Tokens',
  steps: {
    overview: '概览中的总计',
    cacheWrites: '缓存写入',
    listed: '会话列表中的用量',
    inherited: '分叉时复制',
    aside: '压缩及旁路调用',
    subagents: '子代理',
    billed: '计费用量（同用量页）',
  },
  billedToParent: '计入父会话',
}

export function useExplanationWords(): typeof en {
  return useLanguage().tag === 'en' ? en : zh
}
