// These are the words of the usage card and the Cost tab. Those that explain a cost are in explanation-words.ts.

import { count, number } from '../../i18n/formats.ts'

const en = {
  usage: {
    title: 'Token usage',
    uncachedInput: 'Uncached input',
    cacheRead: 'Cache read',
    output: 'Output',
    total: 'Total',
    cacheWrites: 'Cache writes',
    cacheWritesNote: 'not in the total',
    totalWithoutWrites: 'Total, without cache writes',
    withCacheWrites: 'With cache writes, as in lists',
    sinceFork: 'Since the fork',
    withSubagents: (n: number) => `With ${count(n, 'subagent')}`,
  },

  cost: {
    title: 'Cost',
    total: 'Total',
    modelCalls: 'Model calls',
    empty: 'No model calls yet. Costs appear with the first reply.',
    unpriced: 'Unpriced',
    unnamedModel: 'Unnamed model',
    purposes: 'By purpose',
    parts: {
      prompted: 'Prompted turns',
      unprompted: 'Turns without a prompt',
      compaction: 'Compaction',
      subagents: 'Subagents',
    },
    inherited: 'Before the fork, not counted',
    leavesOut: (calls: number, models: string) => `The total leaves out ${count(calls, 'call')} to ${models}.`,
    leavesOutSubagents: (n: number) => `The total leaves out ${count(n, 'subagent')} whose log cannot be read.`,
    exchangeRate: (code: string, perUsd: number) => `Shown at 1 USD = ${perUsd} ${code}.`,
    models: 'By model',
    entries: 'Costliest prompts',
    subagents: 'Subagents',
    thisSession: 'This session',
    internal: (n: number) => count(n, 'internal run'),
    internalNote: 'The agent ran these for itself, such as warm-ups and reviews of approvals.',
    ownShare: (amount: string) => `itself ${amount}`,
  },

  cache: {
    title: 'Cache',
    hitRate: 'Hit rate',
    lostTo: (n: number) => `Extra cost of ${count(n, 'break')}`,
    noBreaks: 'No cache breaks',
    missed: (amount: string) => `${amount} tokens missed`,
    unknownCause: 'No cause in the log',
    causes: {
      'model-switch': 'Model switch',
      'system-prompt': 'System prompt changed',
      tools: 'Tools changed',
      compaction: 'Compaction',
      pruning: 'Tool results pruned',
    },
    idle: (duration: string) => `Idle for ${duration}`,
  },
}

const zh: typeof en = {
  usage: {
    title: 'Token 用量',
    uncachedInput: '输入（未缓存）',
    cacheRead: '缓存读取',
    output: '输出',
    total: '总计',
    cacheWrites: '缓存写入',
    cacheWritesNote: '不计入总计',
    totalWithoutWrites: '总计（不含缓存写入）',
    withCacheWrites: '含缓存写入（同会话列表）',
    sinceFork: '分叉之后',
    withSubagents: (n) => `含 ${number(n)} 个子代理`,
  },

  cost: {
    title: '费用',
    total: '总计',
    modelCalls: '模型调用',
    empty: '还没有模型调用。首次回复后显示费用。',
    unpriced: '未定价',
    unnamedModel: '未知模型',
    purposes: '按用途',
    parts: { prompted: '由提问发起的轮次', unprompted: '无提问的轮次', compaction: '压缩', subagents: '子代理' },
    inherited: '分叉之前（不计入）',
    leavesOut: (calls, models) => `总计不含对 ${models} 的 ${number(calls)} 次调用。`,
    leavesOutSubagents: (n) => `总计不含 ${number(n)} 个日志无法读取的子代理。`,
    exchangeRate: (code, perUsd) => `按 1 USD = ${perUsd} ${code} 换算。`,
    models: '按模型',
    entries: '费用最高的提问',
    subagents: '子代理',
    thisSession: '此会话',
    internal: (n) => `${number(n)} 次内部运行`,
    internalNote: '智能体为自身运行的任务，例如预热和审批复核。',
    ownShare: (amount) => `自身 ${amount}`,
  },

  cache: {
    title: '缓存',
    hitRate: '命中率',
    lostTo: (n) => `${number(n)} 次失效的额外费用`,
    noBreaks: '没有缓存失效',
    missed: (amount) => `${amount} tokens 未命中`,
    unknownCause: '日志中未见原因',
    causes: {
      'model-switch': '切换模型',
      'system-prompt': '系统提示变更',
      tools: '工具变更',
      compaction: '压缩',
      pruning: '工具结果被裁剪',
    },
    idle: (duration) => `闲置 ${duration}`,
  },
}

export const usageWords = { en, zh }
