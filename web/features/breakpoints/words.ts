// These are the words of the Breakpoints tab. They load with it, and so stay out of the panel's first load.

import { count, number } from '../../i18n/formats.ts'
import { useLanguage } from '../../i18n/language.ts'

const en = {
  waiting: 'Waiting for you',
  paused: 'Paused',
  gate: 'Gate',
  subagent: 'Subagent',
  aboutToRun: 'About to run',
  argumentsCut: 'Only the start of the arguments is shown. Continue runs the whole call.',
  rule: 'Rule',
  byStep: 'Stepping',
  task: 'Task',
  folder: 'Folder',
  context: 'Context',
  deniedIn: (time: string) => `Denied in ${time}`,
  deniedInHint: 'A call that nobody answers is denied',
  answers: { continue: 'Continue', step: 'Step', deny: 'Deny', stop: 'Stop' },
  forCall: {
    hints: {
      continue: 'Let it run',
      step: 'Let it run, and pause at each call after it',
      deny: 'Refuse it. The model is told, and carries on',
      stop: 'Refuse it, and end the turn. A note that you have typed is sent too',
    },
    note: 'Note to the model',
    sendDenial: 'Deny the call',
  },
  forGate: {
    hints: {
      continue: 'Let the script pass',
      step: 'Let the script pass, and pause at its next gate',
      deny: 'Refuse it, with a note. The gate fails, and its task is stopped',
      stop: 'Refuse it. The gate fails, and its task is stopped',
    },
    note: 'Reason for refusing',
    sendDenial: 'Deny the gate',
  },
  pausedGates: 'Paused gates',
  gatesUnknown: 'A gate is paused, but its details could not be loaded.',
  answerNotSent: (answer: string) => `“${answer}” was not sent.`,
  noServer: 'The server does not answer.',
  notSent: 'That was not sent, since the server does not answer.',
  sendAgain: 'Send again',

  cause: {
    changed: (file: string, time: string) => `Another session changed ${file} (${time})`,
    readAgain: 'This session has not read it since. Deny tells the model to read the file again.',
    noDiff: 'Its log does not have the lines that it changed.',
    diffFailed: 'Its change could not be loaded.',
    handOffThere: 'Open its session to hand the work off to a new one.',
  },

  stepping: {
    here: 'Stepping through this session',
    elsewhere: (id: string) => `Stepping through another session (${id})`,
    pipeline: (task: string) => `Stepping through ${task ? `task ${task}` : 'a pipeline'}`,
    eachCall: 'Each call pauses, until you continue one or the turn ends.',
    eachGate: 'Each gate pauses, until you continue one.',
    cancel: 'Cancel',
    cancelLabel: 'Cancel stepping',
  },

  enforcement: {
    title: 'Agents',
    deniesAll: 'Every tool call is being denied',
    mendConfig: 'The config file seems to hold rules, but cannot be read. Calls run again as soon as you mend it.',
    notHere: 'No rule applies to this session',
    maybeNotHere: 'Rules may not apply to this session',
    hasNoHook: (agent: string) => `${agent} has no hook through which its calls could be checked.`,
    states: {
      hooked: 'Hooked',
      'not-hooked': 'Not hooked',
      'hooks-disabled': 'Hooks are off',
      'program-missing': 'Hook is broken',
      'bad-settings': 'Unknown',
    },
    remedies: {
      'not-hooked': (agent: string, _file: string) => `${agent} is not hooked. To hook it, run:`,
      'hooks-disabled': (agent: string, file: string) =>
        `“disableAllHooks” turns ${agent}’s hooks off. Remove it from ${file}.`,
      'program-missing': (_agent: string, file: string) =>
        `The hook in ${file} names a program that is no longer there. To mend it, run:`,
      'bad-settings': (agent: string, file: string) => `${agent}’s settings cannot be read. Mend ${file}.`,
    },
    asked: (time: string) => `Last asked ${time}`,
    neverAsked: 'Has not asked yet',
    mayNeedApproval: 'If its next call does not ask, restart it, and approve the hook if it wants that.',
  },

  trial: {
    busy: 'Trying it on past calls…',
    fired: (n: number) =>
      `Would ${n === 0 ? 'not have fired' : `have fired ${n === 1 ? 'once' : count(n, 'time')}`} in the last 30 days`,
    tried: (n: number) => `${count(n, 'call')} tried`,
    invalid: 'It cannot be tried, since a value is not valid.',
    failed: 'It could not be tried on past calls.',
    notInLogs: 'It cannot be tried on past calls, since no log says how full a limit or a budget was.',
  },

  warnings: {
    'duplicate-rule': 'You already had this rule. It is armed, and no second one was added.',
    'no-budget': 'There is no budget to be over. Add one to “budgets” in the config file.',
  },

  carryOver: {
    followed: (n: number) => `${count(n, 'breakpoint rule')} followed you to this session.`,
    leftBehind: (n: number) => `${count(n, 'breakpoint rule')} for “This session” will not apply to the new one.`,
    failed: 'Any breakpoint rules for “This session” could not be carried over to the new one.',
  },

  tooLate: 'That call is no longer paused.',
  elsewhere: (n: number) => `${count(n, 'call')} paused in ${n === 1 ? 'another session' : 'other sessions'}`,
  show: 'Show',
  hide: 'Hide',
  openSession: 'Open its session',

  rules: 'Rules',
  intro:
    'A breakpoint holds an agent just before a tool call, until you let it go on. Code enforces it, so the model cannot ignore it.',
  addRule: 'Add a rule',
  pauseNext: 'Pause at the next call',
  armedForNext: {
    enforced: 'Will pause at the next call',
    unconfirmed: 'Armed for the next call',
    unenforced: 'Armed, but not enforced',
  },
  enabled: (rule: string) => `Enabled: ${rule}`,
  remove: (rule: string) => `Remove: ${rule}`,
  fromConfig: 'From the config file. Change it there',
  anyCall: 'Any call',
  /** Each pair is the text before a condition's value and the text after it. */
  conditions: {
    gate: ['Gate', ''],
    command: ['Command', ''],
    tool: ['', ''],
    match: ['containing', ''],
    path: ['touching', ''],
    contextOver: ['with context over', '%'],
    costOver: ['with cost over', ''],
    repeats: ['repeated', '×'],
    limitOver: ['with a plan’s limit over', '%'],
    budgetOver: ['with a budget over', '%'],
  },
  collides: 'writing a file that another session has just changed',

  actions: { pause: 'Pause', stop: 'Stop', log: 'Log' },
  scopes: { session: 'This session', project: 'This project', all: 'Everywhere' },
  otherSession: 'Another session',
  once: 'Once',

  kind: 'Break at',
  kinds: { call: 'A tool call', gate: 'A pipeline’s gate' },
  fields: {
    gate: 'Gate',
    command: 'Command',
    tool: 'Tool',
    match: 'Arguments contain',
    path: 'Path',
    contextOver: 'Context over',
    costOver: 'Cost over',
    repeats: 'Repeats',
    limitOver: 'Plan limit over',
    budgetOver: 'Budget over',
  },
  collisionField: 'Collides with another session',
  collisionHint: 'The call would write a file that another session changed in the last hour, since this one read it',

  examples: {
    gate: 'e.g. review',
    command: 'e.g. git push',
    tool: 'e.g. edit,write',
    match: 'e.g. DROP TABLE',
    path: 'e.g. src/**/*.sql',
  },
  allMustMatch: 'Fill in one or more. A call must fit them all.',
  invalidField: (label: string) => `“${label}” cannot have this value.`,
  noCondition: 'Fill in at least one condition.',
  scope: 'Where',
  action: 'Then',
  add: 'Add',

  hits: 'Recent hits',
  states: {
    logged: 'Logged',
    held: 'Paused',
    continued: 'Continued',
    stepped: 'Stepped',
    denied: 'Denied',
    stopped: 'Stopped',
    expired: 'Timed out',
    cancelled: 'Cancelled',
  },

  where: 'Where',
  waited: 'Waited',
  told: 'Message',
  report: 'Report',
  noticeFailed: 'The webhook was not reached:',
}

const zh: typeof en = {
  waiting: '等你决定',
  paused: '已暂停',
  gate: '关卡',
  subagent: '子代理',
  aboutToRun: '即将执行',
  argumentsCut: '这里只显示了参数的开头。点“继续”会执行完整的调用。',
  rule: '规则',
  byStep: '单步执行',
  task: '任务',
  folder: '目录',
  context: '上下文',
  deniedIn: (time) => `${time} 后拒绝`,
  deniedInHint: '无人答复的调用会被拒绝',
  answers: { continue: '继续', step: '单步', deny: '拒绝', stop: '停止' },
  forCall: {
    hints: {
      continue: '放行这次调用',
      step: '放行，并在之后的每次调用前暂停',
      deny: '不执行。模型会收到说明并继续工作',
      stop: '不执行，并结束本轮。已填写的说明会一并发送',
    },
    note: '给模型的说明',
    sendDenial: '拒绝调用',
  },
  forGate: {
    hints: {
      continue: '让脚本通过',
      step: '让脚本通过，并在它的下一个关卡暂停',
      deny: '附上原因并拒绝。关卡失败，所属任务随之停止',
      stop: '拒绝。关卡失败，所属任务随之停止',
    },
    note: '拒绝的原因',
    sendDenial: '拒绝通过',
  },
  pausedGates: '已暂停的关卡',
  gatesUnknown: '有关卡已暂停，但无法加载其详情。',
  answerNotSent: (answer) => `“${answer}”未发送。`,
  noServer: '服务器没有响应。',
  notSent: '服务器没有响应，此操作未发送。',
  sendAgain: '重新发送',

  cause: {
    changed: (file, time) => `另一个会话改动了 ${file}（${time}）`,
    readAgain: '本会话此后没有再读取它。点“拒绝”会让模型重新读取该文件。',
    noDiff: '它的日志没有记录改动了哪些行。',
    diffFailed: '无法加载它的改动。',
    handOffThere: '打开所在会话，即可把工作交接给新会话。',
  },

  stepping: {
    here: '正在单步执行本会话',
    elsewhere: (id) => `正在单步执行其他会话（${id}）`,
    pipeline: (task) => `正在单步执行${task ? `任务 ${task}` : '流水线'}`,
    eachCall: '每次调用都会暂停，直到你点“继续”或本轮结束。',
    eachGate: '每个关卡都会暂停，直到你点“继续”。',
    cancel: '取消',
    cancelLabel: '取消单步',
  },

  enforcement: {
    title: '智能体',
    deniesAll: '所有工具调用都在被拒绝',
    mendConfig: '配置文件似乎含有规则，但无法读取。修复后调用会立即恢复。',
    notHere: '规则对本会话不生效',
    maybeNotHere: '规则可能对本会话不生效',
    hasNoHook: (agent) => `${agent} 没有可用于检查调用的钩子。`,
    states: {
      hooked: '已接入',
      'not-hooked': '未接入',
      'hooks-disabled': '钩子已关闭',
      'program-missing': '钩子已失效',
      'bad-settings': '未知',
    },
    remedies: {
      'not-hooked': (agent) => `${agent} 在调用前不会询问。要接入它，请运行：`,
      'hooks-disabled': (agent, file) => `“disableAllHooks”关闭了 ${agent} 的钩子。请从 ${file} 中删除它。`,
      'program-missing': (_agent, file) => `${file} 中的钩子指向的程序已不存在。要修复它，请运行：`,
      'bad-settings': (agent, file) => `无法读取 ${agent} 的设置。请修复 ${file}。`,
    },
    asked: (time) => `上次询问：${time}`,
    neverAsked: '尚未询问过',
    mayNeedApproval: '如果它下次调用时仍不询问，请重启它，并在提示时批准该钩子。',
  },

  trial: {
    busy: '正在用过去的调用试运行…',
    fired: (n) => (n === 0 ? '过去 30 天内不会命中' : `过去 30 天内会命中 ${number(n)} 次`),
    tried: (n) => `已试 ${number(n)} 次调用`,
    invalid: '有一项的值无效，无法试运行。',
    failed: '未能用过去的调用试运行。',
    notInLogs: '日志没有记录每次调用时的限额或预算用量，因此无法试运行。',
  },

  warnings: {
    'duplicate-rule': '已有相同的规则。它已启用，未再重复添加。',
    'no-budget': '尚未设置预算。请在配置文件的“budgets”中添加。',
  },

  carryOver: {
    followed: (n) => `已将 ${number(n)} 条断点规则带到本会话。`,
    leftBehind: (n) => `范围为“本会话”的 ${number(n)} 条断点规则不会作用于新会话。`,
    failed: '未能把范围为“本会话”的断点规则带到新会话。',
  },

  tooLate: '这次调用已不在暂停中。',
  elsewhere: (n) => `其他会话中有 ${number(n)} 次调用已暂停`,
  show: '展开',
  hide: '收起',
  openSession: '打开所在会话',

  rules: '规则',
  intro: '断点会在工具调用之前拦住智能体，直到你放行。它由代码强制执行，模型无法忽略。',
  addRule: '添加规则',
  pauseNext: '在下一次调用前暂停',
  armedForNext: {
    enforced: '将在下一次调用前暂停',
    unconfirmed: '已为下一次调用启用',
    unenforced: '已启用，但不会生效',
  },
  enabled: (rule) => `启用：${rule}`,
  remove: (rule) => `删除：${rule}`,
  fromConfig: '来自配置文件，请在那里修改',
  anyCall: '任意调用',
  conditions: {
    gate: ['关卡', ''],
    command: ['命令', ''],
    tool: ['', ''],
    match: ['包含', ''],
    path: ['涉及', ''],
    contextOver: ['上下文超过', '%'],
    costOver: ['费用超过', ''],
    repeats: ['连续重复', ' 次'],
    limitOver: ['套餐限额超过', '%'],
    budgetOver: ['预算超过', '%'],
  },
  collides: '写入其他会话刚改过的文件',

  actions: { pause: '暂停', stop: '停止', log: '记录' },
  scopes: { session: '本会话', project: '本项目', all: '全部' },
  otherSession: '其他会话',
  once: '仅一次',

  kind: '断点位置',
  kinds: { call: '工具调用', gate: '流水线关卡' },
  fields: {
    gate: '关卡',
    command: '命令',
    tool: '工具',
    match: '参数包含',
    path: '路径',
    contextOver: '上下文超过',
    costOver: '费用超过',
    repeats: '连续重复',
    limitOver: '套餐限额超过',
    budgetOver: '预算超过',
  },
  collisionField: '与其他会话冲突',
  collisionHint: '调用要写入的文件在本会话读取之后、最近一小时内被其他会话改动过',

  examples: {
    gate: '如 review',
    command: '如 git push',
    tool: '如 edit,write',
    match: '如 DROP TABLE',
    path: '如 src/**/*.sql',
  },
  allMustMatch: '任选填写，所填条件须同时满足。',
  invalidField: (label) => `“${label}”的值无效或超出范围，请修改。`,
  noCondition: '请至少填写一个条件。',
  scope: '范围',
  action: '动作',
  add: '添加',

  hits: '最近命中',
  states: {
    logged: '已记录',
    held: '已暂停',
    continued: '已继续',
    stepped: '已单步',
    denied: '已拒绝',
    stopped: '已停止',
    expired: '已超时',
    cancelled: '已取消',
  },

  where: '位置',
  waited: '等待',
  told: '说明',
  report: '报告',
  noticeFailed: 'Webhook 未送达：',
}

export function useWords(): typeof en {
  return useLanguage().tag === 'en' ? en : zh
}
