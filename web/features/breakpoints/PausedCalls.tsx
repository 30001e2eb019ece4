import { useState } from 'preact/hooks'
import type { BreakpointHit, Rule } from '../../api/types.ts'
import { useLanguage } from '../../i18n/language.ts'
import { useNavigation } from '../../session/navigation.tsx'
import { useSession } from '../../session/use-session.ts'
import { Fact } from '../../ui/facts.tsx'
import { Gauge } from '../../ui/figures.tsx'
import { Icon } from '../../ui/Icon.tsx'
import { lazy } from '../../ui/lazy.tsx'
import { Section } from '../../ui/Section.tsx'
import { Cause } from './Cause.tsx'
import { CallArguments, RuleOfHit, useSessionScope } from './descriptions.tsx'
import { GateCard, PausedCard } from './PausedGates.tsx'
import { useWords } from './words.ts'

const HandOffOffer = lazy(async () => (await import('../checkpoints/HandOffOffer.tsx')).HandOffOffer)

/** Shows this session's paused calls, and a notice that expands to those of other sessions. */
export function PausedCalls({ paused, rules }: { paused: BreakpointHit[]; rules: Rule[] }) {
  const words = useWords()
  const { isElsewhere } = useSessionScope()
  const [showsOthers, setShowsOthers] = useState(false)
  if (paused.length === 0) return null

  const others = paused.filter(isElsewhere)
  const card = (hit: BreakpointHit) => <PausedCallCard key={hit.id} hit={hit} rules={rules} />
  return (
    <Section name="waiting" title={words.waiting}>
      {paused.filter((hit) => !isElsewhere(hit)).map(card)}
      {others.length > 0 && (
        <button
          type="button"
          class="wi-notice wi-elsewhere"
          aria-expanded={showsOthers}
          onClick={() => setShowsOthers(!showsOthers)}
        >
          <Icon name="stopped" tone="caution" />
          <span>{words.elsewhere(others.length)}</span>
          <span class="wi-link">{showsOthers ? words.hide : words.show}</span>
        </button>
      )}
      {showsOthers && others.map(card)}
    </Section>
  )
}

/** Shows a call that is about to run, and the ways to answer it. */
function PausedCallCard({ hit, rules }: { hit: BreakpointHit; rules: Rule[] }) {
  const words = useWords()
  const { session } = useSession()
  const { openSession, showTab, readIn } = useNavigation()
  const isElsewhere = useSessionScope().isElsewhere(hit)
  const moveFocus = () => showTab('breakpoints')
  if (hit.gate) return <GateCard hit={hit} rules={rules} moveFocus={moveFocus} />

  // DSH can open only its own sessions.
  const sessionToOpen = isElsewhere && hit.agent === session?.agent && hit.sessionId
  const handOff = !isElsewhere && session ? <HandOffOffer /> : <p class="wi-detail">{words.cause.handOffThere}</p>
  return (
    <PausedCard hit={hit} moveFocus={moveFocus}>
      <CallArguments hit={hit} label={words.aboutToRun} />
      {hit.argumentsCut && <p class="wi-detail wi-error">{words.argumentsCut}</p>}
      <dl class="wi-facts">
        <Fact label={words.rule}>
          <RuleOfHit hit={hit} rules={rules} />
        </Fact>
        {(isElsewhere || hit.cwd !== session?.cwd) && <Fact label={words.folder}>{hit.cwd}</Fact>}
        {!isElsewhere && <ContextFact />}
      </dl>
      <Cause hit={hit} handOff={handOff} onOpen={({ sessionId, place }) => readIn(sessionId, place)} />
      {sessionToOpen && openSession && (
        <button type="button" class="wi-link" onClick={() => openSession(sessionToOpen)}>
          {words.openSession}
        </button>
      )}
    </PausedCard>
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
