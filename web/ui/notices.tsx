import type { Problem } from '../api/types.ts'
import type { Messages } from '../i18n/en.ts'
import { useLanguage } from '../i18n/language.ts'
import { Button } from './Button.tsx'
import { Icon } from './Icon.tsx'

/** For these, our own words say all that the server's do. */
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
    headline: headlines[problem.code] ?? say.problems.other,
    detail: SELF_EXPLAINED.has(problem.code) ? '' : problem.message,
  }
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
  /** Words for it that only the caller has. */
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
        {detail && <p class="wi-detail">{detail}</p>}
        {onRetry && <Button onClick={onRetry}>{say.retry}</Button>}
      </div>
    </div>
  )
}

export function Warnings({ summary, warnings }: { summary: string; warnings: Problem[] }) {
  if (warnings.length === 0) return null
  return (
    <div class="wi-notice">
      <Icon name="warning" tone="caution" />
      <details>
        <summary>{summary}</summary>
        {warnings.map(({ message }) => (
          <p key={message} class="wi-detail" lang="en">
            {message}
          </p>
        ))}
      </details>
    </div>
  )
}

/** What goes above something that is fetched: its problem or, until it is there, that it is loading. */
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
