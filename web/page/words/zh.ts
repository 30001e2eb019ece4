import { number } from '../../i18n/numbers.ts'
import type { enPage } from './en.ts'

export const zhPage: typeof enPage = {
  page: {
    menu: '页面与最近的会话',
    recent: '最近的会话',
    noSessions: '还没有会话。与智能体对话后会显示在这里。',
    chooseSession: '选择一个会话以查看概览。',
    sample: '示例数据',
    sampleNote: '这些会话和文件均为虚构，用于演示面板的功能。',
    subagent: '子代理',
    fork: '分叉',
    conversation: '对话',
    details: '详情',
    otherLanguage: 'English',
    partOf: (part, whole) => `${part} / ${whole}`,
  },

  indexing: {
    title: '建立索引',
    sessions: '正在读取日志，从最新的开始',
    text: '正在为搜索建立文本索引',
    housekeeping: '正在处理文件',
  },

  filters: {
    agent: '智能体',
    allAgents: '全部智能体',
    project: '项目',
    anyProject: '任意项目',
    since: '从',
    until: '至',
    timezone: '时区',
    refused: '地址中有无法使用的筛选条件。',
    clear: '清除筛选条件',
    backwards: '结束日期早于开始日期，请修改其中一个。',
  },

  pager: {
    previous: '上一页',
    next: '下一页',
    range: (first, last, total) => `第 ${number(first)}–${number(last)} 项，共 ${number(total)} 项`,
    pastTheEnd: '已超出最后一页。',
  },

  statuses: {
    running: '运行中',
    active: '活跃',
    idle: '空闲',
    archived: '已归档',
    empty: '空',
    unreadable: '无法读取',
  },

  sessions: {
    title: '会话',
    all: '全部',
    columns: {
      title: '会话',
      status: '状态',
      activity: '最近活动',
      tokens: 'Tokens',
      cost: '费用',
      context: '上下文',
      size: '大小',
    },
    subagents: (n) => `${number(n)} 个子代理`,
    empty: '没有找到日志。请先与智能体对话，或运行“workspace-inspector doctor”查看查找过的位置。',
    noMatch: '没有符合筛选条件的会话，请放宽条件。',
    ambiguous: (n, isCut) =>
      `此 ID 匹配 ${number(n)} 个会话，${isCut ? '请从最近的会话中选择，或输入更完整的 ID' : '请选择一个'}。`,
  },

  active: {
    title: '当前活跃',
    empty: (minutes) => `当前没有活跃的会话。向智能体发送消息后，会话会显示在这里，直到静止 ${number(minutes)} 分钟。`,
    noMatch: '没有符合筛选条件的活跃会话，请放宽条件。',
    why: '显示或隐藏的原因',
    basis: (time, minutes) =>
      `于 ${time} 按第一条适用的规则判定。空闲时限为 ${number(minutes)} 分钟，即配置文件中的“idleMinutes”。`,
    verdicts: { SHOW: '显示', HIDE: '隐藏' },
    rules: {
      subagent: '它的活动计入父会话。',
      running: '有运行中的进程正在使用它。',
      archived: '已被智能体归档。',
      empty: '其中还没有任何内容。',
      idle: '空闲时限内没有写入。',
      cleared: '已清空，此后没有新的提问。',
      'turn-open': '有一轮已开始但尚未结束。',
      superseded: '已被同一项目中较新的会话取代：',
      recent: '空闲时限内有写入。',
    },
    begun: (time) => `（创建于 ${time}）`,
    times: { createdAt: '创建', updatedAt: '最后事件', movedAt: '文件写入' },
  },

  search: {
    title: '搜索',
    label: '搜索全部会话',
    prompt: '输入关键词，在所有智能体的会话标题、目录、ID、提问和回复中查找。',
    tools: '包含工具调用',
    toolsNote: '同时搜索工具的参数和输出。需要读取日志，因此较慢。',
    noMatch: (hasTools) =>
      `没有同时包含这些词的内容。请减少关键词或放宽筛选条件${hasTools ? '' : '，也可以包含工具调用'}。`,
    best: '按匹配程度排序',
    count: (n) => `${number(n)} 条结果`,
    fields: { title: '标题', path: '目录', id: 'ID', prompt: '提问', reply: '回复', tool: '工具调用' },
  },
}
