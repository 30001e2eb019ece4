import { useEffect, useRef, useState } from 'preact/hooks'
import type { BreakpointHit, Rule } from '../../api/types.ts'
import { useLanguage } from '../../i18n/language.ts'
import { useNavigation } from '../../session/navigation.tsx'
import { useSession } from '../../session/use-session.ts'
import { Button } from '../../ui/controls.tsx'
import { escapeInvisible, Fact } from '../../ui/facts.tsx'
import { Gauge } from '../../ui/figures.tsx'
import { Icon } from '../../ui/Icon.tsx'
import { Chip } from '../../ui/inline.tsx'
import { Section } from '../../ui/Section.tsx'
import { useNow } from '../../ui/state.ts'
import { BreakpointIcon } from './BreakpointIcon.tsx'
import { CallArguments, RuleOfHit, useSessionScope } from './descriptions.tsx'
import { answerHit, type HitAnswer, useChange } from './routes.ts'
import { useWords } from './words.ts'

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
  const { openSession, showTab } = useNavigation()
  const isElsewhere = useSessionScope().isElsewhere(hit)
  const name = escapeInvisible(hit.gate ?? hit.tool ?? '?')
  // DSH can open only its own sessions.
  const sessionToOpen = isElsewhere && hit.agent === session?.agent && hit.sessionId
  return (
    <article class="wi-card wi-held" aria-label={`${words.paused}: ${name}`}>
      <header>
        <BreakpointIcon name="pause" />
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
      <AnswerButtons hit={hit} moveFocus={() => showTab('breakpoints')} />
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

export function Countdown({ until }: { until: number }) {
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

const MAX_MESSAGE_LENGTH = 1000

/** Shows the buttons Continue, Step, Deny and Stop. Deny first asks what to tell the model. */
export function AnswerButtons({ hit, moveFocus }: { hit: BreakpointHit; moveFocus(): void }) {
  const words = useWords()
  const change = useChange()
  const [isBusy, setBusy] = useState(false)
  const [isDenying, setDenying] = useState(false)

  const send = async (answer: HitAnswer, message?: string) => {
    if (isBusy) return
    setBusy(true)
    moveFocus() // The card is about to disappear.
    await change(answerHit(hit.id, answer, message))
    setBusy(false)
  }
  const choose = (answer: HitAnswer, { detail: clicks }: MouseEvent) => {
    // The second half of a double click could land on the next call's card.
    if (clicks > 1) return
    if (answer === 'deny') setDenying(!isDenying)
    else send(answer)
  }
  return (
    <>
      <div class="wi-buttons wi-answers">
        {(['continue', 'step', 'deny', 'stop'] as const).map((answer) => (
          <Button
            key={answer}
            isPrimary={answer === 'continue' && !isDenying}
            title={words.answerHints[answer]}
            aria-expanded={answer === 'deny' ? isDenying : undefined}
            onClick={isBusy ? undefined : (event) => choose(answer, event)}
          >
            <BreakpointIcon name={answer} />
            {words.answers[answer]}
          </Button>
        ))}
      </div>
      {isDenying && <DenialForm onSend={(message) => send('deny', message)} />}
    </>
  )
}

function DenialForm({ onSend }: { onSend(message: string): void }) {
  const words = useWords()
  const input = useRef<HTMLInputElement>(null)
  useEffect(() => input.current?.focus(), [])
  const submit = (event: Event) => {
    event.preventDefault()
    onSend(input.current?.value ?? '')
  }
  return (
    <form class="wi-denial" onSubmit={submit}>
      <label class="wi-field">
        <input
          ref={input}
          aria-label={words.message}
          placeholder={words.message}
          maxLength={MAX_MESSAGE_LENGTH}
          autocomplete="off"
        />
      </label>
      <button type="submit" class="wi-button wi-primary">
        {words.sendDenial}
      </button>
    </form>
  )
}
