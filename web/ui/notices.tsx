import type { Problem } from '../api/types.ts'
import { type Messages, useLanguage } from '../i18n/language.ts'
import { Button } from './controls.tsx'
import { Icon } from './Icon.tsx'

/** For these codes the translated headline says everything, so the server's message is left out. */
const SELF_EXPLAINED = new Set([
  'session-not-found',
  'unauthorized',
  'forbidden',
  'unreadable',
  'binary-file',
  'log-changed',
])

export function explain(problem: Problem, say: Messages): { headline: string; detail: string } {
  const headlines: Record<string, string | undefined> = say.problems
  return {
    headline: headlines[problem.code] ?? say.serverMessages[problem.code] ?? say.problems.other,
    detail: SELF_EXPLAINED.has(problem.code) ? '' : problem.message,
  }
}

/** Shows the server's own message, for the path or cause in it. It is English, so other languages fold it away. */
export function ServerText({ children }: { children: string }) {
  const { tag, say } = useLanguage()
  if (tag === 'en') return <p class="wi-detail">{children}</p>
  return (
    <details class="wi-detail wi-server-text">
      <summary>{say.serverText}</summary>
      <p class="wi-typed" lang="en">
        {children}
      </p>
    </details>
  )
}

export function Placeholder({ children }: { children: string }) {
  return <p class="wi-placeholder">{children}</p>
}

export function Loading() {
  return (
    <p class="wi-placeholder wi-loading" role="status">
      {useLanguage().say.loading}
    </p>
  )
}

interface ProblemProps {
  problem: Problem
  /** This replaces the usual headline, for a code that only the caller has words for. */
  headline?: string
  onRetry?(): void
}

export function ProblemNotice({ problem, headline: given, onRetry }: ProblemProps) {
  const { say } = useLanguage()
  const { headline, detail } = given ? { headline: given, detail: '' } : explain(problem, say)
  return (
    <div class="wi-notice" role="alert">
      <Icon name="warning" tone="caution" />
      <div>
        <p>{headline}</p>
        {detail && <ServerText>{detail}</ServerText>}
        {onRetry && <Button onClick={onRetry}>{say.retry}</Button>}
      </div>
    </div>
  )
}

export function Warnings({ summary, warnings }: { summary: string; warnings: Problem[] }) {
  const { tag, say } = useLanguage()
  if (warnings.length === 0) return null
  const messagesOf = (code: string) => warnings.filter((each) => each.code === code).map(({ message }) => message)
  return (
    <div class="wi-notice">
      <Icon name="warning" tone="caution" />
      <details>
        <summary>{summary}</summary>
        {tag === 'en'
          ? warnings.map(({ message }) => <ServerText key={message}>{message}</ServerText>)
          : [...new Set(warnings.map(({ code }) => code))].map((code) => (
              <div key={code}>
                <p class="wi-detail">{explain({ code, message: '' }, say).headline}</p>
                <ServerText>{messagesOf(code).join('\n')}</ServerText>
              </div>
            ))}
      </details>
    </div>
  )
}

/** Shows a request's error or, until its answer arrives, that it is loading. */
export function FetchStatus({ of }: { of: { body?: unknown; problem?: Problem; reload(): void } }) {
  if (of.problem) return <ProblemNotice problem={of.problem} onRetry={of.reload} />
  return of.body === undefined ? <Loading /> : null
}

export function Caution({ children }: { children: string }) {
  return (
    <div class="wi-notice">
      <Icon name="warning" tone="caution" />
      <p class="wi-detail">{children}</p>
    </div>
  )
}
