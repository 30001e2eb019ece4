// These are the words of the Sessions and Active pages, which stay out of the panel's bundle.

import { count, number } from '../../i18n/formats.ts'

const en = {
  sessions: {
    title: 'Sessions',
    all: 'All',
    columns: {
      title: 'Session',
      status: 'Status',
      activity: 'Last activity',
      tokens: 'Tokens',
      cost: 'Cost',
      context: 'Context',
      size: 'Size',
    },
    subagents: (n: number) => count(n, 'subagent'),
    empty: 'No logs were found. Chat with your agent, or run “workspace-inspector doctor” to see where it looked.',
    figuresNote: 'Tokens are those of the session’s own log, with cache writes. Cost includes subagents.',
    internal: 'Internal',
    showHidden: (n: number) => (n > 0 ? `Show ${number(n)} hidden` : 'Show hidden'),
    hiddenNote: 'Empty sessions, copies, and the agents’ internal runs, such as warm-ups.',
    onlyHidden: 'There are only empty sessions, copies or internal runs here. Show the hidden ones to see them.',
    noMatch: 'No session fits these filters. Loosen one of them.',
    ambiguous: (n: number, isCut: boolean) =>
      `This id fits ${count(n, 'session')}. ${isCut ? 'Choose one of the latest, or give more of the id.' : 'Choose one.'}`,
  },

  active: {
    title: 'Active now',
    empty: (minutes: number) =>
      `No session is live. Send a prompt to an agent: its session stays here until it has been still for ${count(minutes, 'minute')}.`,
    noMatch: 'No live session fits these filters. Loosen one of them.',
    states: { waiting: 'Needs you', working: 'Working', finished: 'Finished' },
    waits: {
      approval: 'Awaiting approval',
      question: 'Awaiting an answer',
      breakpoint: 'Paused at a breakpoint',
      limit: 'Stopped at a usage limit',
    },
    waitingCount: (n: number) => `${number(n)} waiting`,
    modelAtWork: 'The model is answering…',
    subagent: 'Subagent',
    argumentsCut: 'The arguments are too long to show in full.',
    notifications: {
      label: 'Notify me',
      hint: 'Send a browser notification when a session begins to wait for you.',
      blocked: 'This browser blocks notifications from this page. Allow them in its site settings, then try again.',
      unsupported: 'This browser offers no notifications here. Open the page at localhost or over HTTPS.',
    },
    why: 'Why each is shown or hidden',
    basis: (time: string, minutes: number) =>
      `Decided at ${time} by the first rule that fits. The idle time is ${count(minutes, 'minute')}: “idleMinutes” in the config file.`,
    verdicts: { SHOW: 'SHOW', HIDE: 'HIDE' },
    rules: {
      subagent: 'Its work counts for its parent.',
      running: 'A live process has it open.',
      archived: 'It is in the agent’s archive.',
      empty: 'Nothing has happened in it.',
      idle: 'Not written within the idle time.',
      cleared: 'Cleared, with no prompt since.',
      'turn-open': 'A turn has begun and not ended.',
      waiting: 'It waits for you.',
      'in-tool-call': 'A tool call is running.',
      superseded: 'A newer session in this project took over:',
      recent: 'Written within the idle time.',
    },
    begun: (time: string) => `(created ${time})`,
    times: { createdAt: 'Created', updatedAt: 'Last event', movedAt: 'File written' },
  },
}

const zh: typeof en = {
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
    figuresNote: 'Tokens 为会话自身日志中的用量，含缓存写入。费用包含子代理。',
    internal: '内部',
    showHidden: (n) => (n > 0 ? `显示 ${number(n)} 个隐藏会话` : '显示隐藏会话'),
    hiddenNote: '空会话、副本，以及智能体的内部运行（例如预热）。',
    onlyHidden: '这里只有空会话、副本或内部运行。显示隐藏会话即可查看。',
    noMatch: '没有符合筛选条件的会话，请放宽条件。',
    ambiguous: (n, isCut) =>
      `此 ID 匹配 ${number(n)} 个会话，${isCut ? '请从最近的会话中选择，或输入更完整的 ID' : '请选择一个'}。`,
  },

  active: {
    title: '当前活跃',
    empty: (minutes) => `当前没有活跃的会话。向智能体发送消息后，会话会显示在这里，直到静止 ${number(minutes)} 分钟。`,
    noMatch: '没有符合筛选条件的活跃会话，请放宽条件。',
    states: { waiting: '等你处理', working: '工作中', finished: '已结束' },
    waits: { approval: '等待批准', question: '等待回答', breakpoint: '已在断点暂停', limit: '已达用量上限' },
    waitingCount: (n) => `${number(n)} 个待处理`,
    modelAtWork: '模型正在回答…',
    subagent: '子代理',
    argumentsCut: '参数过长，无法完整显示。',
    notifications: {
      label: '通知我',
      hint: '有会话开始等你处理时，发送浏览器通知。',
      blocked: '浏览器已禁止此页面发送通知。请在网站设置中允许，然后重试。',
      unsupported: '浏览器在此处不支持通知。请通过 localhost 或 HTTPS 打开此页面。',
    },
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
      waiting: '正在等你处理。',
      'in-tool-call': '有工具调用正在运行。',
      superseded: '已被同一项目中较新的会话取代：',
      recent: '空闲时限内有写入。',
    },
    begun: (time) => `（创建于 ${time}）`,
    times: { createdAt: '创建', updatedAt: '最后事件', movedAt: '文件写入' },
  },
}

export const sessionPageWords = { en, zh }
