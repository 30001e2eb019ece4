import type { ComponentChildren } from 'preact'
import { useCallback, useContext, useRef, useState } from 'preact/hooks'
import { get } from '../../api/client.ts'
import type { Active, ActiveDecision, ListedSession } from '../../api/types.ts'
import { linkTo } from '../../page/parts/address.ts'
import { useFilters } from '../../page/parts/filters.tsx'
import { Heading } from '../../page/parts/Heading.tsx'
import { usePageLanguage } from '../../page/parts/language.ts'
import { PAGE_SIZE, Pager } from '../../page/parts/Pager.tsx'
import { hasSessionFilter, SessionFilters, sessionFiltersIn } from '../../page/parts/session-filters.tsx'
import { Origin, titleOf } from '../../page/parts/session-labels.tsx'
import { QueryStatus, useQuery } from '../../page/parts/use-query.tsx'
import { Figure } from '../../ui/figures.tsx'
import { Icon } from '../../ui/Icon.tsx'
import { Chip } from '../../ui/inline.tsx'
import { Placeholder } from '../../ui/notices.tsx'
import { ShownContext } from '../../ui/Root.tsx'
import { Section } from '../../ui/Section.tsx'
import { type Message, Toast, ToastContext } from '../../ui/Toast.tsx'
import { PausedGates } from '../breakpoints/PausedGates.tsx'
import { ReloadContext } from '../breakpoints/routes.ts'
import { FinishedCard, WaitingCard, WorkingCard } from './active/cards.tsx'
import { NotificationSwitch } from './active/notifications.tsx'
import { PausedGatesContext, useReloadOnWaits } from './active/use-waiting.ts'
import { FiguresNote } from './FiguresNote.tsx'
import { fetchActive } from './routes.ts'

/** Sorts by creation time. Sorted by last activity, sessions that work side by side would keep swapping places. */
const byAge = (a: ListedSession, b: ListedSession) =>
  (a.createdAt ?? 0) - (b.createdAt ?? 0) || a.id.localeCompare(b.id)

/** Shows the sessions that wait, work or have just finished, and why each of the others is not shown. */
export function ActivePage() {
  const { say } = usePageLanguage()
  const [filters] = useFilters()
  const query = { ...sessionFiltersIn(filters), offset: filters.offset, limit: PAGE_SIZE }
  const answer = useQuery(query, fetchActive, { canExpire: () => true })
  const { body, reload } = answer
  useReloadOnWaits(reload, useContext(ShownContext))
  const [toast, setToast] = useState<Message | null>(null)
  const clearToast = useCallback(() => setToast(null), [])
  const content = useRef<HTMLDivElement>(null)
  const moveFocus = () => content.current?.focus({ preventScroll: true })
  const gateIds = useContext(PausedGatesContext)
  return (
    <>
      <Heading title={say.active.title} />
      <div class="wi-scroller">
        <div class="wi-page-body wi-active" ref={content} tabIndex={-1}>
          <div class="wi-controls">
            <SessionFilters />
            <NotificationSwitch />
          </div>
          <QueryStatus of={answer} />
          {body?.sessions.length === 0 && gateIds.length === 0 && (
            <div class="wi-card">
              <Placeholder>
                {hasSessionFilter(filters) ? say.active.noMatch : say.active.empty(body.idleMinutes)}
              </Placeholder>
            </div>
          )}
          <ToastContext.Provider value={setToast}>
            <PausedGates ids={gateIds} moveFocus={moveFocus} />
            <ReloadContext.Provider value={reload}>
              {body && <Groups active={body} moveFocus={moveFocus} />}
            </ReloadContext.Provider>
          </ToastContext.Provider>
          {body && body.sessions.length > 0 && <FiguresNote />}
          {body && body.candidateCount > 0 && <ActiveReasons active={body} />}
        </div>
      </div>
      {toast && <Toast message={toast} onDone={clearToast} />}
    </>
  )
}

function Groups({ active: { sessions, now }, moveFocus }: { active: Active; moveFocus(): void }) {
  const hitIds = sessions.flatMap(({ waiting }) => waiting?.hit ?? [])
  const paused = useQuery(hitIds.length > 0 ? hitIds : undefined, () => get('hits', { limit: 0 }), { isLive: false })
  const held = paused.body?.held ?? []
  const others = sessions.filter(({ waiting }) => !waiting).sort(byAge)
  // The server puts the longest wait first.
  const waiting = sessions.flatMap((session) => {
    const wait = session.waiting
    const hit = held.find(({ id }) => id === wait?.hit)
    return wait ? <WaitingCard key={session.id} {...{ session, wait, hit, moveFocus }} /> : []
  })
  const working = others.flatMap((session) =>
    session.work ? <WorkingCard key={session.id} session={session} work={session.work} /> : [],
  )
  const finished = others.flatMap((session) =>
    session.work ? [] : <FinishedCard key={session.id} session={session} now={now} />,
  )
  return (
    <>
      <Group state="waiting" cards={waiting} />
      <Group state="working" cards={working} />
      <Group state="finished" cards={finished} />
    </>
  )
}

function Group({ state, cards }: { state: 'waiting' | 'working' | 'finished'; cards: ComponentChildren[] }) {
  const { say, format } = usePageLanguage()
  if (cards.length === 0) return null
  return (
    <Section name="live-group" title={say.active.states[state]} count={format.count(cards.length)}>
      <ul class="wi-live-cards">{cards}</ul>
    </Section>
  )
}

const TIMES = ['createdAt', 'updatedAt', 'movedAt'] as const

/** Lists why the server showed or hid each session, exactly as the server recorded it. */
function ActiveReasons({ active: { candidates, candidateCount, now, idleMinutes } }: { active: Active }) {
  const { say, format } = usePageLanguage()
  const [{ offset }] = useFilters()
  const [isOpen, setOpen] = useState(Boolean(offset))
  return (
    <section class="wi-section wi-verdicts" aria-label={say.active.why}>
      <h2>
        <button type="button" class="wi-row" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          <Icon name="chevron" />
          {say.active.why}
          <span class="wi-meta">{format.count(candidateCount)}</span>
        </button>
      </h2>
      {isOpen && (
        <>
          <p class="wi-detail wi-footnote">{say.active.basis(format.moment(now), idleMinutes)}</p>
          <ul class="wi-card wi-flush wi-results">
            {candidates?.map((candidate) => (
              <ReasonRow key={candidate.id} candidate={candidate} />
            ))}
          </ul>
          <Pager total={candidateCount} />
        </>
      )}
    </section>
  )
}

function ReasonRow({ candidate }: { candidate: ActiveDecision }) {
  const language = usePageLanguage()
  const { say, format } = language
  const { id, verdict, rule, supersededBy, supersededAt } = candidate
  return (
    <li class="wi-verdict">
      <Chip tone={verdict === 'SHOW' ? 'good' : undefined}>{say.active.verdicts[verdict]}</Chip>
      <a class="wi-verdict-session" href={linkTo(id)} title={id}>
        <bdi class="wi-text wi-name">{titleOf(candidate, language)}</bdi>
        <Origin of={candidate} />
      </a>
      <p class="wi-verdict-rule wi-detail">
        <code>{rule}</code>
        <span>{say.active.rules[rule]}</span>
        {supersededBy && (
          <span>
            <a href={linkTo(supersededBy)}>{supersededBy}</a>{' '}
            <span>{say.active.begun(format.moment(supersededAt))}</span>
          </span>
        )}
      </p>
      <dl class="wi-breakdown">
        {TIMES.map((time) => (
          <Figure key={time} name={time} label={say.active.times[time]} value={format.moment(candidate[time])} />
        ))}
      </dl>
    </li>
  )
}
