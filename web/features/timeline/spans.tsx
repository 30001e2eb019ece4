// A span is a stretch of time that one thing took, such as a model call or a tool call. These parts name and open one.

import type { Span, TimeTotals } from '../../api/types.ts'
import { elapsedText } from '../../i18n/elapsed.ts'
import { useLanguage } from '../../i18n/language.ts'
import { useNavigation } from '../../session/navigation.tsx'
import { pathWithin } from '../../session/paths.ts'
import { useSession } from '../../session/use-session.ts'
import { Icon } from '../../ui/Icon.tsx'
import { withoutTerminalCodes } from '../../ui/terminal-codes.ts'
import { useTimelineWords } from './words.ts'

const PARTS = ['model', 'tool', 'waiting', 'retry', 'other'] as const

export const partsOf = (totals: TimeTotals) => PARTS.map((part) => ({ part, ms: totals[`${part}Ms`] }))

/** A compaction is the model's work, and has its colour. */
export const laneOf = ({ kind }: Span) => (kind === 'compaction' ? 'model' : kind)

export const longestFirst = (a: Span, b: Span) => b.durationMs - a.durationMs

export interface KeyedSpan extends Span {
  key: string
}

/** Gives each span a key that it keeps while it grows. Calls that began together may differ in nothing else. */
export function withKeys(spans: Span[]): KeyedSpan[] {
  const occurrences = new Map<string, number>()
  return spans.map((span) => {
    const name = `${span.kind} ${span.start} ${span.sessionId ?? span.place.callId}`
    const occurrence = occurrences.get(name) ?? 0
    occurrences.set(name, occurrence + 1)
    return { ...span, key: `${name} ${occurrence}` }
  })
}

export function SpanName({ span }: { span: Span }) {
  const { say } = useLanguage()
  const words = useTimelineWords()
  const { session } = useSession()
  const { kind, name, subject, place, failed } = span
  const title = { ...words.kinds, tool: name, retry: words.retry, subagent: words.subagent }[kind]
  const step = kind === 'model' && place.step ? words.step(place.step) : ''
  const detail = withoutTerminalCodes(subject || (kind === 'tool' ? '' : name) || step)
  return (
    <span class="wi-text wi-span-name" title={detail}>
      {failed && <Icon name="failed" tone="alarm" label={say.outline.status.failed} />}
      <span class="wi-name">{title}</span> <bdi>{pathWithin(session?.cwd, detail) ?? detail}</bdi>
    </span>
  )
}

/** The log tells only how long an unfinished span or turn has lasted at least, which a "+" says. */
export function Duration({ ms, isOpen }: { ms: number; isOpen: boolean }) {
  const language = useLanguage()
  if (!isOpen) return <span class="wi-duration">{elapsedText(language, ms)}</span>
  const { open } = language.say.outline.status
  return (
    <span class="wi-duration" title={open}>
      {ms < 1000 ? open : `${elapsedText(language, ms)}+`}
    </span>
  )
}

/** Returns a function that shows a span in the conversation, or opens its subagent. */
export function useOpenSpan(): (span: Span) => void {
  const { goTo, openSession } = useNavigation()
  return ({ sessionId, place }) => (sessionId && openSession ? openSession(sessionId) : goTo(place))
}
