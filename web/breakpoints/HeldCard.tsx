import { useLanguage } from '../i18n/language.ts'
import { useNavigation } from '../session/navigation.ts'
import { useSession } from '../session/use-session.ts'
import { Chip } from '../ui/Chip.tsx'
import { Gauge } from '../ui/Gauge.tsx'
import { useNow } from '../ui/use-now.ts'
import { Answers } from './Answers.tsx'
import { CallArguments, Fact, RuleOfHit } from './facts.tsx'
import { Glyph } from './Glyph.tsx'
import { revealed } from './plain-text.ts'
import type { Hit, Rule } from './types.ts'
import { usePlace } from './use-place.ts'
import { useWords } from './words.ts'

/** What is about to run, and the ways to answer. */
export function HeldCard({ hit, rules }: { hit: Hit; rules: Rule[] }) {
  const words = useWords()
  const { session } = useSession()
  const { openSession } = useNavigation()
  const isElsewhere = usePlace().isElsewhere(hit)
  const name = revealed(hit.gate ?? hit.tool ?? '?')
  // DSH can open only its own sessions.
  const sessionToOpen = isElsewhere && hit.agent === session?.agent && hit.sessionId
  return (
    <article class="wi-card wi-held" aria-label={`${words.paused}: ${name}`}>
      <header>
        <Glyph name="pause" />
        <h3 class="wi-text" title={name}>
          {name}
        </h3>
        {hit.gate && <Chip>{words.gate}</Chip>}
        {hit.subagentId && <Chip>{words.subagent}</Chip>}
        {hit.heldUntil && <Countdown until={hit.heldUntil} />}
      </header>
      <CallArguments hit={hit} label={words.aboutToRun} />
      {hit.argumentsCut && <p class="wi-detail wi-error">{words.argumentsCut}</p>}
      <dl class="wi-facts">
        <Fact label={words.rule}>
          <RuleOfHit hit={hit} rules={rules} />
        </Fact>
        <Fact label={words.task}>{hit.taskId}</Fact>
        {(isElsewhere || hit.cwd !== session?.cwd) && <Fact label={words.folder}>{hit.cwd}</Fact>}
        {!isElsewhere && !hit.gate && <ContextFact />}
      </dl>
      {sessionToOpen && openSession && (
        <button type="button" class="wi-link" onClick={() => openSession(sessionToOpen)}>
          {words.openSession}
        </button>
      )}
      <Answers hit={hit} />
    </article>
  )
}

function ContextFact() {
  const { format } = useLanguage()
  const words = useWords()
  const context = useSession().update?.context
  if (!context) return null
  const { projectedTokens, contextWindow, contextWindowAssumed, percent } = context
  return (
    <Fact label={words.context}>
      <span>
        {format.estimate(projectedTokens)} / {format.compact(contextWindow)}
      </span>
      {percent !== null && <Gauge percent={percent} isAssumed={contextWindowAssumed} />}
    </Fact>
  )
}

const URGENT_SECONDS = 60

function Countdown({ until }: { until: number }) {
  const words = useWords()
  const seconds = Math.max(0, Math.floor((until - useNow(1000)) / 1000))
  const padded = (part: number) => String(Math.floor(part) % 60).padStart(2, '0')
  const lead = seconds < 3600 ? Math.floor(seconds / 60) : `${Math.floor(seconds / 3600)}:${padded(seconds / 60)}`
  return (
    <span class={seconds < URGENT_SECONDS ? 'wi-meta wi-error' : 'wi-meta'} role="timer" title={words.deniedInHint}>
      {words.deniedIn(`${lead}:${padded(seconds)}`)}
    </span>
  )
}
