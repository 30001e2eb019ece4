// This folder shows findings: the problems that cost a session tokens, money or time. This file names one in a few
// words. The longer sentences are in words.ts, which stays out of the panel's first load.

import type { Finding, FindingKind } from '../../api/types.ts'
import { elapsedText } from '../../i18n/elapsed.ts'
import { count, number } from '../../i18n/formats.ts'
import type { Language } from '../../i18n/language.ts'
import { pathWithin } from '../../session/paths.ts'
import { escapeInvisible } from '../../ui/facts.tsx'
import { withoutTerminalCodes } from '../../ui/terminal-codes.ts'

/** Gives the habit behind a cache break. */
export function habitOf({ cause }: Pick<Finding, 'cause'>) {
  return cause === 'idle' || cause === 'model-switch' || cause === 'tools' ? cause : 'system-prompt'
}

export const HABITS = {
  en: {
    idle: 'after pauses',
    'model-switch': 'after switching models',
    tools: 'after the tools changed',
    'system-prompt': 'after the system prompt changed',
  },
  zh: { idle: '停顿后', 'model-switch': '切换模型后', tools: '工具变化后', 'system-prompt': '系统提示词变化后' },
}

type Headlines = Record<FindingKind, (finding: Finding, duration: string) => string>

const en: Headlines = {
  loop: (f) => `Loop: ${number(f.count)} identical ${f.cause === 'failing' ? 'failures' : 'results'}`,
  'failing-command': (f) => `A command failed ${count(f.count, 'time')}`,
  'cache-break': (f) =>
    `${count(f.count, 'cache break')} ${f.count === 1 && f.cause === 'idle' ? 'after a pause' : HABITS.en[habitOf(f)]}`,
  reread: (f) => `${count(f.count, 'needless reread')} of a file`,
  'large-result': (f) => `A large result, sent ${count(f.count, 'time')}`,
  'unused-tools': (f) => `${count(f.count, 'tool')} never called`,
  'slow-call': (f, duration) => `${f.count === 1 ? 'A call' : count(f.count, 'call')} took ${duration}`,
  'retry-storm': (f, duration) => `${number(f.count)} retries took ${duration}`,
}

const zh: Headlines = {
  loop: (f) => `循环：${number(f.count)} 次相同的${f.cause === 'failing' ? '失败' : '结果'}`,
  'failing-command': (f) => `一条命令失败了 ${number(f.count)} 次`,
  'cache-break': (f) => `${HABITS.zh[habitOf(f)]}缓存失效 ${number(f.count)} 次`,
  reread: (f) => `一个文件被多读了 ${number(f.count)} 次`,
  'large-result': (f) => `一个大结果被发送了 ${number(f.count)} 次`,
  'unused-tools': (f) => `${number(f.count)} 个工具从未被调用`,
  'slow-call': (f, duration) => `${number(f.count)} 次调用耗时 ${duration}`,
  'retry-storm': (f, duration) => `${number(f.count)} 次重试耗时 ${duration}`,
}

export function headlineOf(finding: Finding, language: Language): string {
  return (language.tag === 'en' ? en : zh)[finding.kind](finding, elapsedText(language, finding.durationMs))
}

export const moreText = (n: number, { tag }: Language) => (tag === 'en' ? `+${number(n)} more` : `另有 ${number(n)} 项`)

/** Gives the command, file or server that a finding is about. A file within `cwd` is named from there. */
export function subjectOf({ subject }: Pick<Finding, 'subject'>, cwd?: string | null): string {
  return escapeInvisible(withoutTerminalCodes(pathWithin(cwd, subject ?? '') ?? subject ?? ''))
}

/** Loops are the one kind that may be going on now, and that the person should stop. */
export const toneOfFinding = ({ kind }: Pick<Finding, 'kind'>) => (kind === 'loop' ? 'alarm' : 'caution')
