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
  byStep: 'The next call after a step',
  task: 'Task',
  folder: 'Folder',
  context: 'Context',
  deniedIn: (time: string) => `Denied in ${time}`,
  deniedInHint: 'A call that nobody answers is denied',
  answers: { continue: 'Continue', step: 'Step', deny: 'Deny', stop: 'Stop' },
  answerHints: {
    continue: 'Let it run',
    step: 'Let it run, and pause at the next call',
    deny: 'Refuse it. The model is told, and carries on',
    stop: 'Refuse it, and end the turn',
  },

  message: 'Note to the model',
  sendDenial: 'Deny the call',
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
  willPause: 'Will pause at the next call',
  enabled: (rule: string) => `Enabled: ${rule}`,
  remove: (rule: string) => `Remove: ${rule}`,
  fromConfig: 'From the config file. Change it there',
  anyCall: 'Any call',
  /** Each pair is the text before a condition's value and the text after it. */
  conditions: {
    gate: ['Gate', ''],
    tool: ['', ''],
    match: ['containing', ''],
    path: ['touching', ''],
    contextOver: ['with context over', '%'],
    costOver: ['with cost over', ''],
    repeats: ['repeated', '×'],
  },

  actions: { pause: 'Pause', stop: 'Stop', log: 'Log' },
  scopes: { session: 'This session', project: 'This project', all: 'Everywhere' },
  otherSession: 'Another session',
  once: 'Once',

  kind: 'Break at',
  kinds: { call: 'A tool call', gate: 'A pipeline’s gate' },
  fields: {
    gate: 'Gate',
    tool: 'Tool',
    match: 'Arguments contain',
    path: 'Path',
    contextOver: 'Context over',
    costOver: 'Cost over',
    repeats: 'Repeats',
  },

  examples: { gate: 'e.g. review', tool: 'e.g. bash, or *', match: 'e.g. git push', path: 'e.g. src/**/*.sql' },
  allMustMatch: 'Fill in one or more. A call must fit them all.',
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
  byStep: '单步之后的下一次调用',
  task: '任务',
  folder: '目录',
  context: '上下文',
  deniedIn: (time) => `${time} 后拒绝`,
  deniedInHint: '无人答复的调用会被拒绝',
  answers: { continue: '继续', step: '单步', deny: '拒绝', stop: '停止' },
  answerHints: {
    continue: '放行这次调用',
    step: '放行，并在下一次调用前暂停',
    deny: '不执行。模型会收到说明并继续工作',
    stop: '不执行，并结束本轮',
  },

  message: '给模型的说明',
  sendDenial: '拒绝调用',
  tooLate: '这次调用已不在暂停中。',
  elsewhere: (n) => `其他会话中有 ${number(n)} 次调用已暂停`,
  show: '展开',
  hide: '收起',
  openSession: '打开所在会话',

  rules: '规则',
  intro: '断点会在工具调用之前拦住智能体，直到你放行。它由代码强制执行，模型无法忽略。',
  addRule: '添加规则',
  pauseNext: '在下一次调用前暂停',
  willPause: '将在下一次调用前暂停',
  enabled: (rule) => `启用：${rule}`,
  remove: (rule) => `删除：${rule}`,
  fromConfig: '来自配置文件，请在那里修改',
  anyCall: '任意调用',
  conditions: {
    gate: ['关卡', ''],
    tool: ['', ''],
    match: ['包含', ''],
    path: ['涉及', ''],
    contextOver: ['上下文超过', '%'],
    costOver: ['费用超过', ''],
    repeats: ['连续重复', ' 次'],
  },

  actions: { pause: '暂停', stop: '停止', log: '记录' },
  scopes: { session: '本会话', project: '本项目', all: '全部' },
  otherSession: '其他会话',
  once: '仅一次',

  kind: '断点位置',
  kinds: { call: '工具调用', gate: '流水线关卡' },
  fields: {
    gate: '关卡',
    tool: '工具',
    match: '参数包含',
    path: '路径',
    contextOver: '上下文超过',
    costOver: '费用超过',
    repeats: '连续重复',
  },

  examples: { gate: '如 review', tool: '如 bash 或 *', match: '如 git push', path: '如 src/**/*.sql' },
  allMustMatch: '任选填写，所填条件须同时满足。',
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
