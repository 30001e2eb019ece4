import { useEffect, useMemo, useRef, useState } from 'preact/hooks'
import { type BodyOf, post, problemOf } from '../../api/client.ts'
import { coalesce } from '../../api/coalesce.ts'
import type { Problem, Trial } from '../../api/types.ts'
import { joinWithDots } from '../../i18n/formats.ts'
import { useLanguage } from '../../i18n/language.ts'
import { agentName } from '../../session/agents.ts'
import { useNavigation } from '../../session/navigation.tsx'
import { escapeInvisible } from '../../ui/facts.tsx'
import { ShowMore, useRowLimit } from '../../ui/show-more.tsx'
import { RuleWarnings } from './descriptions.tsx'
import { useWords } from './words.ts'

type TrialRequest = BodyOf<'breakpoints/try'>

const TYPING_PAUSE_MS = 350
const PERIOD_MS = 30 * 86_400_000

/** Tries a rule once typing pauses. One request is under way at a time, since the server cannot cancel one. */
function useTrial(rule: TrialRequest, limit: number): { trial?: Trial; problem?: Problem } {
  const key = JSON.stringify(rule)
  const wanted = useRef({ key, rule, limit })
  wanted.current = { key, rule, limit }
  const [outcome, setOutcome] = useState<{ key?: string; trial?: Trial; problem?: Problem }>({})
  const run = useMemo(
    () =>
      coalesce(async () => {
        const { key, rule, limit } = wanted.current
        const since = new Date(Date.now() - PERIOD_MS).toISOString().slice(0, 10)
        const answer = await post('breakpoints/try', {}, { ...rule, since, timezone: 'UTC', limit }).then(
          (trial) => ({ trial }),
          (error) => ({ problem: problemOf(error) }),
        )
        if (key === wanted.current.key) setOutcome({ key, ...answer })
      }),
    [],
  )
  // biome-ignore lint/correctness/useExhaustiveDependencies: `run` reads the rule and the limit from `wanted`.
  useEffect(() => {
    const timer = setTimeout(run, TYPING_PAUSE_MS)
    return () => clearTimeout(timer)
  }, [key, limit])
  return outcome.key === key ? outcome : {}
}

interface Props {
  rule: TrialRequest
  /** This names the sessions that the rule is for. */
  scope: string
  /** This is called before a past call is shown, which may replace the panel with another session's. */
  onLeave(): void
}

/** Says how often a rule would have fired lately, and links to those calls. */
export function RuleTrial({ rule, scope, onLeave }: Props) {
  const { format } = useLanguage()
  const words = useWords().trial
  const { readIn } = useNavigation()
  const [limit, more] = useRowLimit(4)
  const { trial, problem } = useTrial(rule, limit)
  const failure = problem && (problem.code === 'bad-parameter' ? words.invalid : words.failed)
  // The server takes whole days, so the end of its list can be a few hours too old.
  const hits = trial?.hits.slice(0, trial.last30Days) ?? []
  return (
    <div class="wi-trial">
      <div role="status">
        <p class={trial ? 'wi-name' : 'wi-detail'}>{trial ? words.fired(trial.last30Days) : (failure ?? words.busy)}</p>
        {trial && <p class="wi-detail">{joinWithDots([scope, words.tried(trial.callsTried)])}</p>}
      </div>
      <RuleWarnings warnings={trial?.warnings} />
      {hits.map(({ sessionId, place, agent, title, time, summary }) => (
        <button
          key={JSON.stringify([sessionId, place])}
          type="button"
          class="wi-trial-hit"
          title={escapeInvisible(summary)}
          onClick={() => {
            onLeave()
            readIn(sessionId, place)
          }}
        >
          <code class="wi-text">{escapeInvisible(summary)}</code>
          <span class="wi-text wi-meta">
            {joinWithDots([time && format.time(time), agentName(agent), title && escapeInvisible(title)])}
          </span>
        </button>
      ))}
      {trial && <ShowMore remaining={trial.last30Days - hits.length} onClick={more} />}
    </div>
  )
}
