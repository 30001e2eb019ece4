// This folder holds the parts of the Active page, and follows the waiting sessions for every page. This file has a
// card for each state of a session: waiting, working and finished.

import type { ComponentChildren } from 'preact'
import { get } from '../../../api/client.ts'
import type { BreakpointHit, ListedSession, Wait, Work } from '../../../api/types.ts'
import { elapsedText } from '../../../i18n/elapsed.ts'
import { linkTo, visit } from '../../../page/parts/address.ts'
import { usePageLanguage } from '../../../page/parts/language.ts'
import { Origin, titleOf } from '../../../page/parts/session-labels.tsx'
import { useQuery } from '../../../page/parts/use-query.tsx'
import { billText } from '../../../session/figures.ts'
import { pathWithin } from '../../../session/paths.ts'
import { useThrottled } from '../../../session/use-slow-revision.ts'
import { escapeInvisible } from '../../../ui/facts.tsx'
import { Figure, Gauge } from '../../../ui/figures.tsx'
import { Icon, PathIcon } from '../../../ui/Icon.tsx'
import { useNow } from '../../../ui/state.ts'
import { withoutTerminalCodes } from '../../../ui/terminal-codes.ts'
import { AnswerButtons, Countdown } from '../../breakpoints/answers.tsx'
import { Cause } from '../../breakpoints/Cause.tsx'
import { CallArguments } from '../../breakpoints/descriptions.tsx'
import { useWords as useBreakpointWords } from '../../breakpoints/words.ts'
import { headlineOf, subjectOf } from '../../findings/headline.ts'

/** Counts up from a time, in whole seconds. */
function Since({ time }: { time: number | null }) {
  const language = usePageLanguage()
  const seconds = Math.max(1, Math.floor((useNow(1000) - (time ?? 0)) / 1000))
  return time === null ? null : <span role="timer">{elapsedText(language, seconds * 1000)}</span>
}

interface CardProps {
  session: ListedSession
  state: 'waiting' | 'working' | 'finished'
  /** This is the first line, which says what state the session is in and since when. */
  status: ComponentChildren
  children: ComponentChildren
}

function Card({ session, state, status, children }: CardProps) {
  const language = usePageLanguage()
  const { say, format } = language
  const { contextPercent, contextTokens, contextWindow, contextWindowAssumed, allTokens, cost } = session
  const { columns } = say.sessions
  const title = titleOf(session, language)
  return (
    <li class="wi-card wi-live-card" data-state={state}>
      <p class="wi-live-state">{status}</p>
      <div class="wi-live-body">
        <a class="wi-live-title" href={linkTo(session.id)} title={title}>
          <bdi class="wi-text wi-name">{title}</bdi>
          <Origin of={session} />
        </a>
        {children}
      </div>
      <div class="wi-card-footer">
        {contextPercent !== null && <Gauge percent={contextPercent} isAssumed={contextWindowAssumed} />}
        <dl class="wi-breakdown">
          <Figure
            name="live-context"
            label={columns.context}
            value={`${contextTokens === null ? '' : '≈'}${format.compact(contextTokens)} / ${format.compact(contextWindow)}`}
            hint={session.model ?? undefined}
          />
          <Figure name="live-tokens" label={columns.tokens} value={format.compact(allTokens)} />
          <Figure name="live-cost" label={columns.cost} value={billText(language, cost)} />
        </dl>
      </div>
    </li>
  )
}

interface WaitingProps {
  session: ListedSession
  wait: Wait
  /** This is the paused call, if the session waits at a breakpoint. */
  hit: BreakpointHit | undefined
  moveFocus(): void
}

export function WaitingCard({ session, wait: { kind, text, since }, hit, moveFocus }: WaitingProps) {
  const { active: words } = usePageLanguage().say
  const status = (
    <>
      <Icon name="stopped" />
      <strong>{words.waits[kind]}</strong>
      <Since time={since} />
    </>
  )
  const handOff = <p class="wi-detail">{useBreakpointWords().cause.handOffThere}</p>
  const isCall = kind === 'approval' || kind === 'breakpoint'
  return (
    <Card session={session} state="waiting" status={status}>
      {hit?.arguments ? (
        <>
          <p class="wi-name">{escapeInvisible(hit.tool ?? '')}</p>
          <CallArguments hit={hit} label={words.waits.breakpoint} />
          {hit.argumentsCut && <p class="wi-detail wi-error">{words.argumentsCut}</p>}
        </>
      ) : (
        <p class={isCall ? 'wi-code' : 'wi-asked'} dir="auto">
          {escapeInvisible(text)}
        </p>
      )}
      {hit && (
        <Cause hit={hit} handOff={handOff} onOpen={({ sessionId, place }) => visit(linkTo(sessionId, { place }))} />
      )}
      {hit && <AnswerButtons key={hit.id} hit={hit} moveFocus={moveFocus} />}
      {hit?.heldUntil && <Countdown until={hit.heldUntil} />}
    </Card>
  )
}

export function WorkingCard({ session, work }: { session: ListedSession; work: Work }) {
  const { active: words } = usePageLanguage().say
  const status = (
    <>
      <Icon name="running" />
      <strong>{words.states.working}</strong>
      <Since time={work.since} />
    </>
  )
  return (
    <Card session={session} state="working" status={status}>
      <LoopNotice session={session} since={work.since ?? work.subagents[0]?.since ?? 0} />
      {work.since !== null && <RunningCalls id={session.id} cwd={session.cwd} calls={work.calls} />}
      {work.subagents.map(({ id, name, since, calls }) => (
        <div key={id} class="wi-live-subagent">
          <a class="wi-running" href={linkTo(id)} title={name}>
            <span class="wi-text">
              <span class="wi-faint">{words.subagent}</span> <bdi class="wi-name">{name}</bdi>
            </span>
            <Since time={since} />
          </a>
          <RunningCalls id={id} cwd={session.cwd} calls={calls} />
        </div>
      ))}
    </Card>
  )
}

function RunningCalls({ id, cwd, calls }: { id: string; cwd: string | null; calls: Work['calls'] }) {
  const { active: words } = usePageLanguage().say
  if (calls.length === 0) return <p class="wi-running wi-faint">{words.modelAtWork}</p>
  return (
    <div>
      {calls.map(({ name, subject, since, place }) => {
        const text = escapeInvisible(pathWithin(cwd, subject ?? '') ?? subject ?? '')
        return (
          <a key={place.callId} class="wi-running" href={linkTo(id, { place })} title={text}>
            <span class="wi-text">
              <span class="wi-name">{name}</span> <code>{text}</code>
            </span>
            <Since time={since} />
          </a>
        )
      })}
    </div>
  )
}

const LOOPS_FETCHED = 20

/** Names a loop in the turn that began at `since`, since a session in a loop otherwise looks like any that works. */
function LoopNotice({ session: { id, cwd, lastActivityAt }, since }: { session: ListedSession; since: number }) {
  const language = usePageLanguage()
  const query = { id, activity: useThrottled(lastActivityAt) }
  const { body } = useQuery(query, () => get('sessions/{id}/findings', { id, limit: LOOPS_FETCHED }), { isLive: false })
  const loop = body?.findings.find(({ kind, time }) => kind === 'loop' && (time ?? 0) >= since)
  if (!loop) return null
  return (
    <a class="wi-findings-line" data-tone="alarm" href={linkTo(loop.sessionId, { place: loop.place })}>
      <Icon name="warning" />
      <span class="wi-text">
        <span class="wi-name">{headlineOf(loop, language)}</span> <bdi>{subjectOf(loop, cwd) || loop.tool}</bdi>
      </span>
      <Icon name="chevron" />
    </a>
  )
}

/** The end of a reply is too little to render as Markdown, so the marks of bold text and code are left out. */
const withoutMarks = (text: string) => text.replace(/`([^`]+)`|\*\*(\S.*?)\*\*/g, '$1$2')

const TICK = 'm3.5 8.5 3 3 6-7'

export function FinishedCard({ session, now }: { session: ListedSession; now: number }) {
  const { say, format } = usePageLanguage()
  const status = (
    <>
      <PathIcon name="finished" path={TICK} />
      <strong>{say.active.states.finished}</strong>
      <span>{format.ago(session.lastActivityAt, now)}</span>
    </>
  )
  return (
    <Card session={session} state="finished" status={status}>
      <p class="wi-last-reply" dir="auto">
        {withoutMarks(withoutTerminalCodes(session.lastReply ?? '')) || say.outline.noReply}
      </p>
    </Card>
  )
}
