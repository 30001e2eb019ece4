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
