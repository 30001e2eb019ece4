// These are the sentences that explain a finding, say what to do about it, and total findings by kind.

import type { Finding, FindingKind } from '../../api/types.ts'
import { count, number } from '../../i18n/formats.ts'
import { useLanguage } from '../../i18n/language.ts'
import { HABITS, habitOf } from './headline.ts'

type ByKind<Subject = Finding> = Record<FindingKind, (subject: Subject, size: string) => string>
type Kind = Pick<Finding, 'kind' | 'cause'>

const explanations: ByKind = {
  loop: (f) => `The same call ${f.cause === 'failing' ? 'failed in the same way' : 'gave the same result'} each time.`,
  'failing-command': () => 'It failed in different ways, and has not passed since.',
  'cache-break': () => 'The context was paid for again at the full price.',
  reread: () => 'It was unchanged, and its text was still in the context.',
  'large-result': (f, size) => `It returned ≈${size} tokens, which ${count(f.count, 'model call')} then carried.`,
  'unused-tools': (f, size) =>
    `Every request carried ≈${size} tokens for ${f.subject ? 'this MCP server’s tools' : 'their schemas'}.`,
  'slow-call': (f) =>
    `That was most of ${f.count === 1 ? 'its turn' : count(f.count, 'turn')}.${f.cause === 'approval' ? ' It is past the time limit, so it probably waited for your approval.' : ''}`,
  'retry-storm': () => 'The model call failed and was tried again for most of the turn.',
}

const advice: ByKind = {
  loop: () => 'Stop the agent and tell it what it is missing. A breakpoint on repeats pauses the next such run.',
  'failing-command': () =>
    'Run it yourself. If it needs set-up or other flags, put them in the project’s instructions.',
  'cache-break': (f) =>
    ({
      idle: 'The cache expires during a pause. Before a break, compact a long context or hand off to a new session.',
      'model-switch': 'Switch models at the start of a session, or right after a compaction.',
      tools: 'Connect MCP servers and choose the mode before the first prompt.',
      'system-prompt': 'Change instructions and modes between sessions, and keep the time out of the system prompt.',
    })[habitOf(f)],
  reread: () => 'Ask the agent to use what it has read, or to read only the lines that it needs.',
  'large-result': () => 'Have such output filtered or read by a subagent, or compact once it has been used.',
  'unused-tools': (f) =>
    f.subject
      ? 'Disconnect that server in projects that do not need it.'
      : 'Switch off the tools that this project does not need.',
  'slow-call': (f) =>
    f.cause === 'approval'
      ? 'Allow the command for good if you trust it, or switch on notifications to hear of such waits.'
      : 'Tell the agent of a narrower command, or to run this one in the background with a time limit.',
  'retry-storm': () => 'Check the provider’s status and your rate limit, or run fewer agents at once.',
}

const kinds: ByKind<Kind> = {
  loop: () => 'loops',
  'failing-command': () => 'commands that kept failing',
  'cache-break': (kind) => `cache breaks ${HABITS.en[habitOf(kind)]}`,
  reread: () => 'files read again unchanged',
  'large-result': () => 'carrying large results',
  'unused-tools': () => 'tools that were never called',
  'slow-call': ({ cause }) => (cause === 'approval' ? 'commands that probably waited for approval' : 'slow calls'),
  'retry-storm': () => 'retries',
}

const en = {
  title: 'Findings',
  explanations,
  advice,
  kinds,
  cost: 'Cost: ',
  whatToDo: 'What to do: ',
  step: (turn: number, step: number) => `Turn ${turn}, step ${step}`,
  morePlaces: (n: number) => `${number(n)} more`,
  inSubagent: (name: string) => `In the subagent “${name}”`,
  findings: (n: number) => count(n, 'finding'),
  wentTo: (amount: string, kind: string) => `${amount} went to ${kind}`,
  none: 'No loops, cache breaks or other waste were found in these sessions.',
  overlap: 'These are estimates, and they can overlap: a large result may be carried through a loop.',
  unlisted: (n: number) => `${count(n, 'smaller one')} not listed. Choose a shorter period or one project.`,
  refresh: 'Look again',
}

const zh: typeof en = {
  title: '发现的问题',
  explanations: {
    loop: (f) => `同一调用每次都${f.cause === 'failing' ? '以相同的方式失败' : '返回相同的结果'}。`,
    'failing-command': () => '它以不同的方式失败，此后一直没有成功。',
    'cache-break': () => '上下文按全价重新计费。',
    reread: () => '文件没有变化，且其内容仍在上下文中。',
    'large-result': (f, size) => `它返回了 ≈${size} tokens，随后的 ${number(f.count)} 次模型调用都携带了这些内容。`,
    'unused-tools': (f, size) =>
      `每次请求都为${f.subject ? '此 MCP 服务器的工具' : '它们的定义'}携带了 ≈${size} tokens。`,
    'slow-call': (f) =>
      `这占了${f.count === 1 ? '该轮' : ` ${number(f.count)} 轮`}的大部分时间。${f.cause === 'approval' ? '它超出了时限，很可能是在等你批准。' : ''}`,
    'retry-storm': () => '该轮的大部分时间都在重试失败的模型调用。',
  },
  advice: {
    loop: () => '停止智能体，告诉它遗漏了什么。针对重复调用的断点可以在下次出现时暂停。',
    'failing-command': () => '自己运行一次。如果需要准备步骤或其他参数，请写进项目说明。',
    'cache-break': (f) =>
      ({
        idle: '缓存会在停顿期间过期。离开前先压缩较长的上下文，或交接给新会话。',
        'model-switch': '在会话开始时或刚压缩后再切换模型。',
        tools: '在第一次提问前连接 MCP 服务器并选好模式。',
        'system-prompt': '在会话之间修改说明和模式，不要把时间写进系统提示词。',
      })[habitOf(f)],
    reread: () => '让智能体使用已读过的内容，或只读取需要的行。',
    'large-result': () => '先过滤这类输出或交给子代理阅读，或在用完后压缩。',
    'unused-tools': (f) => (f.subject ? '在不需要它的项目中断开该服务器。' : '关闭此项目不需要的工具。'),
    'slow-call': (f) =>
      f.cause === 'approval'
        ? '如果信任该命令，可以始终允许；或开启通知，及时得知这类等待。'
        : '告诉智能体改用范围更小的命令，或设置时限并在后台运行。',
    'retry-storm': () => '检查服务商的状态和你的速率限制，或减少同时运行的智能体。',
  },
  kinds: {
    loop: () => '循环',
    'failing-command': () => '反复失败的命令',
    'cache-break': (kind) => `${HABITS.zh[habitOf(kind)]}的缓存失效`,
    reread: () => '重复读取未变化的文件',
    'large-result': () => '携带大结果',
    'unused-tools': () => '从未调用的工具',
    'slow-call': ({ cause }) => (cause === 'approval' ? '很可能在等待批准的命令' : '缓慢的调用'),
    'retry-storm': () => '重试',
  },
  cost: '代价：',
  whatToDo: '建议：',
  step: (turn, step) => `第 ${turn} 轮第 ${step} 步`,
  morePlaces: (n) => `另有 ${number(n)} 处`,
  inSubagent: (name) => `在子代理“${name}”中`,
  findings: (n) => `${number(n)} 个问题`,
  wentTo: (amount, kind) => `${amount} 花在了${kind}上`,
  none: '这些会话中没有发现循环、缓存失效或其他浪费。',
  overlap: '这些是估算值，并且可能重叠：大结果可能在循环中被反复携带。',
  unlisted: (n) => `另有 ${number(n)} 个较小的问题未列出。请缩短时间范围或只选一个项目。`,
  refresh: '重新查找',
}

export function useFindingWords(): typeof en {
  return useLanguage().tag === 'en' ? en : zh
}
