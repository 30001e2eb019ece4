import type { Messages } from './en.ts'

const number = (n: number) => n.toLocaleString('zh')

export const zh: Messages = {
  overview: '概览',
  close: '关闭概览',
  loading: '加载中…',
  retry: '重试',
  dismiss: '知道了',
  untitled: '未命名会话',
  showMore: (remaining) => `显示更多（还有 ${number(remaining)} 项）`,

  usage: {
    title: 'Token 用量',
    uncachedInput: '输入（未缓存）',
    cacheRead: '缓存读取',
    output: '输出',
    total: '总计',
    cacheWrites: '缓存写入',
    cacheWritesNote: '不计入总计',
    sinceFork: '分叉之后',
    withSubagents: (n) => `含 ${number(n)} 个子代理`,
  },

  context: {
    title: '上下文压力',
    nextRequest: '下一次请求',
    window: '上下文窗口',
    caution: '已用过半',
    alarm: '即将用满',
    noSample: '模型首次回复后显示。',
    noWindow: '日志未记录该模型的上下文窗口。',
    system: '系统提示',
    tools: '工具定义',
    messages: '消息',
  },

  outline: {
    title: '消息目录',
    filter: '筛选提问与回复',
    matches: (shown, total) => `${number(shown)} / ${number(total)}`,
    empty: '还没有提问。发送一条消息后会显示在这里。',
    noMatch: '没有匹配项，请减少关键词。',
    details: '回复与工具调用',
    noReply: '没有文本回复',
    noText: '（无文本）',
    toolCalls: (n) => `${number(n)} 次工具调用`,
    attachments: (n) => `${number(n)} 个附件`,
    compacted: (n) => (n === 1 ? '已压缩' : `已压缩 ${n} 次`),
    steered: '中途插入',
    inherited: '来自分叉之前',
    status: {
      running: '进行中',
      open: '未结束',
      failed: '失败',
      interrupted: '已中断',
      'output-limit': '达到输出上限',
      blocked: '已阻止',
    },
    jumpFailed: '在对话中没有找到这条消息，请刷新页面后重试。',
  },

  files: {
    title: '工作区文件',
    hidden: '隐藏文件',
    refresh: '刷新',
    empty: '空',
    noFolder: '此会话没有工作目录。',
    link: { inside: '链接', outside: '指向工作区之外的链接', broken: '失效的链接' },
    opened: (name) => `已打开 ${name}`,
    confirm: (name) => `打开 ${name} 可能会将其作为程序运行。`,
    openAnyway: '仍要打开',
    cancel: '取消',
  },

  page: {
    sessions: '会话',
    noSessions: '还没有会话。与代理对话后会显示在这里。',
    chooseSession: '选择一个会话以查看概览。',
    sample: '示例数据',
    sampleNote: '这些会话和文件均为虚构，用于演示面板的功能。',
    subagent: '子代理',
    unreadable: '无法读取',
    tokens: (amount) => `${amount} tokens`,
    otherLanguage: 'English',
  },

  warnings: (n) => `此日志有 ${number(n)} 条警告`,
  serverWarnings: (n) => `服务器有 ${number(n)} 条警告`,

  problems: {
    unreachable: '服务器没有响应，正在重试。如果它已停止，请运行“workspace-inspector serve”。',
    'server-unavailable': '服务器未在运行，正在重试…',
    unauthorized: '此浏览器需要令牌。请在地址后加上“#token=”和“workspace-inspector token”的输出。',
    'session-not-found': '此会话还没有日志，发送第一条消息后会显示在这里。',
    'unsupported-version': '不支持此日志的格式，请更新 Workspace Inspector。',
    'unreadable-log': '无法读取此会话的日志。',
    forbidden: '此位置不在允许浏览的目录内。如需访问，请将其加入配置文件的“roots”。',
    unreadable: '此位置已不存在或无法读取。',
    'open-failed': '无法打开该文件。',
    other: '出错了。',
  },
}
