// These are the words of the panel's shell, and those that several features share.

import { count, number } from './formats.ts'
import { serverMessagesInChinese } from './server-messages.ts'

const en = {
  overview: 'Overview',
  close: 'Close the overview',
  loading: 'Loading…',
  retry: 'Try again',
  dismiss: 'Dismiss',
  cancel: 'Cancel',
  back: 'Back',
  views: 'Views of this session',
  loadFailed: 'This view could not be loaded. Check that the server runs, then reload the page.',
  untitled: 'Untitled session',
  unreadable: 'Unreadable',
  showMore: (remaining: number) => `Show more (${number(remaining)} left)`,

  warnings: (n: number) => `${count(n, 'warning')} about this log`,
  serverWarnings: (n: number) => `${count(n, 'warning')} from the server`,

  /** These are headlines by error code. The server's own message is shown beneath, where it adds something. */
  problems: {
    unreachable:
      'The server does not answer. Trying again; if it has stopped, start it with “workspace-inspector serve”.',
    'server-unavailable': 'The server is not running. Trying again…',
    unauthorized:
      'This browser needs the token. Add “#token=” and the output of “workspace-inspector token” to the address.',
    'session-not-found': 'No log was found for this session. If it is new, it appears here with its first message.',
    'unsupported-version': 'This session’s figures need a newer Workspace Inspector.',
    'unreadable-log': 'This session’s log cannot be read.',
    forbidden: 'This is outside the folders that may be browsed. To allow it, add it to “roots” in the config file.',
    unreadable: 'This is missing, unreadable, or not an ordinary file.',
    'open-failed': 'The file could not be opened.',
    'secret-file': 'This may hold a secret, so it is not shown.',
    'binary-file': 'This is not a UTF-8 text file, so it is not shown.',
    'entry-not-found': 'The session has no such entry. Choose one in the outline.',
    'log-changed': 'The log changed while it was read.',
    'no-workspace':
      'Saved notes need the session’s working folder. If it is there, add it to “roots” in the config file.',
    'checkpoint-failed': 'The saved notes could not be read or written.',
    'bad-file': 'A file cannot be used as it is. Fix it or move it away.',
    'bad-config': 'The config file has an error, so its latest changes are not in use.',
    other: 'Something went wrong.',
  },
  /** The server writes English, so only other languages need a sentence for each of its remaining codes. */
  serverMessages: {} as Record<string, string | undefined>,
  serverText: 'The server’s own words',

  inDsh: {
    unreachable: 'DSH does not answer. Trying again; if it has stopped, start DSH again and the panel will carry on.',
    unauthorized: 'DSH no longer knows this browser. Reload the page, and sign in to DSH again.',
    loadFailed: 'This view could not be loaded. Check that DSH runs, then reload the page.',
  },

  jump: {
    loading: 'DSH is loading older messages…',
    left: (n: number) => `${count(n, 'prompt')} to go`,
    readHere: 'Read it here now',
  },

  tabs: {
    overview: 'Overview',
    context: 'Context',
    cost: 'Cost',
    activity: 'Activity',
    changes: 'Changes',
    checkpoint: 'Hand-off',
    breakpoints: 'Breakpoints',
  },

  showChanges: 'Show the changes',
  saveDue: 'A save is due',
  callsPaused: (n: number) => `${count(n, 'call')} paused`,
  turn: (n: number) => `Turn ${n}`,
  tokens: (amount: string) => `${amount} tokens`,
  calls: (n: number) => count(n, 'call'),
}

const zh: typeof en = {
  overview: '概览',
  close: '关闭概览',
  loading: '加载中…',
  retry: '重试',
  dismiss: '知道了',
  cancel: '取消',
  back: '返回',
  views: '此会话的视图',
  loadFailed: '无法加载此视图。请确认服务器正在运行，然后刷新页面。',
  untitled: '未命名会话',
  unreadable: '无法读取',
  showMore: (remaining) => `显示更多（还有 ${number(remaining)} 项）`,

  warnings: (n) => `此日志有 ${number(n)} 条警告`,
  serverWarnings: (n) => `服务器有 ${number(n)} 条警告`,

  problems: {
    unreachable: '服务器没有响应，正在重试。如果它已停止，请运行“workspace-inspector serve”。',
    'server-unavailable': '服务器未在运行，正在重试…',
    unauthorized: '此浏览器需要令牌。请在地址后加上“#token=”和“workspace-inspector token”的输出。',
    'session-not-found': '没有找到此会话的日志。如果是新会话，发送第一条消息后会显示在这里。',
    'unsupported-version': '不支持此日志的格式，请更新 Workspace Inspector。',
    'unreadable-log': '无法读取此会话的日志。',
    forbidden: '此位置不在允许浏览的目录内。如需访问，请将其加入配置文件的“roots”。',
    unreadable: '此位置不存在、无法读取或不是普通文件。',
    'open-failed': '无法打开该文件。',
    'secret-file': '此文件可能包含机密信息，因此不予显示。',
    'binary-file': '这不是 UTF-8 文本文件，因此不予显示。',
    'entry-not-found': '此会话没有这一条目，请在消息目录中选择。',
    'log-changed': '日志在读取过程中发生了变化。',
    'no-workspace': '保存笔记需要会话的工作目录。如果该目录存在，请将其加入配置文件的“roots”。',
    'checkpoint-failed': '无法读取或写入保存的笔记。',
    'bad-file': '有文件无法使用，请修正或移走它。',
    'bad-config': '配置文件有误，因此其最新更改未生效。',
    other: '出错了。',
  },
  serverMessages: serverMessagesInChinese,
  serverText: '服务器原文（英文）',

  inDsh: {
    unreachable: 'DSH 没有响应，正在重试。如果它已停止，请重新启动 DSH，面板会自动恢复。',
    unauthorized: 'DSH 的登录已失效。请刷新页面并重新登录 DSH。',
    loadFailed: '无法加载此视图。请确认 DSH 正在运行，然后刷新页面。',
  },

  jump: {
    loading: 'DSH 正在加载更早的消息…',
    left: (n) => `还差 ${number(n)} 条提问`,
    readHere: '直接在此阅读',
  },

  tabs: {
    overview: '概览',
    context: '上下文',
    cost: '费用',
    activity: '活动',
    changes: '更改',
    checkpoint: '交接',
    breakpoints: '断点',
  },

  showChanges: '查看更改',
  saveDue: '该保存了',
  callsPaused: (n) => `${number(n)} 次调用已暂停`,
  turn: (n) => `第 ${n} 轮`,
  tokens: (amount) => `${amount} tokens`,
  calls: (n) => `${number(n)} 次调用`,
}

export const sharedWords = { en, zh }
