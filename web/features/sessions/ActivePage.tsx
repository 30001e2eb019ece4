import type { Active, ActiveDecision, ListedSession } from '../../api/types.ts'
import { linkTo } from '../../page/parts/address.ts'
import { useFilters } from '../../page/parts/filters.tsx'
import { Heading } from '../../page/parts/Heading.tsx'
import { usePageLanguage } from '../../page/parts/language.ts'
import { PAGE_SIZE, Pager } from '../../page/parts/Pager.tsx'
import { hasSessionFilter, SessionFilters, sessionFiltersIn } from '../../page/parts/session-filters.tsx'
import { Origin, StatusLabel, titleOf } from '../../page/parts/session-labels.tsx'
import { QueryStatus, useQuery } from '../../page/parts/use-query.tsx'
import { billText } from '../../session/figures.ts'
import { Figure, Gauge } from '../../ui/figures.tsx'
import { Chip } from '../../ui/inline.tsx'
import { Placeholder } from '../../ui/notices.tsx'
import { Section } from '../../ui/Section.tsx'
import { FiguresNote } from './FiguresNote.tsx'
import { fetchActive } from './routes.ts'

/** Sorts by creation time. Sorted by last activity, sessions that work side by side would keep swapping places. */
const byAge = (a: ListedSession, b: ListedSession) =>
  (a.createdAt ?? 0) - (b.createdAt ?? 0) || a.id.localeCompare(b.id)

/** Shows the sessions that are active now, and why each of the others is not. */
export function ActivePage() {
  const { say } = usePageLanguage()
  const [filters] = useFilters()
  const query = { ...sessionFiltersIn(filters), offset: filters.offset, limit: PAGE_SIZE }
  const answer = useQuery(query, fetchActive, { canExpire: () => true })
  const { body } = answer
  return (
    <>
      <Heading title={say.active.title} />
      <div class="wi-scroller">
        <div class="wi-page-body">
          <div class="wi-controls">
            <SessionFilters />
          </div>
          <QueryStatus of={answer} />
          {body?.sessions.length === 0 && (
            <div class="wi-card">
              <Placeholder>
                {hasSessionFilter(filters) ? say.active.noMatch : say.active.empty(body.idleMinutes)}
              </Placeholder>
            </div>
          )}
          {body && body.sessions.length > 0 && (
            <ul class="wi-live-cards">
              {body.sessions.toSorted(byAge).map((session) => (
                <li key={session.id}>
                  <ActiveCard session={session} now={body.now} />
                </li>
              ))}
            </ul>
          )}
          {body && body.sessions.length > 0 && <FiguresNote />}
          {body && body.candidateCount > 0 && <ActiveReasons active={body} />}
        </div>
      </div>
    </>
  )
}

function ActiveCard({ session, now }: { session: ListedSession; now: number }) {
  const language = usePageLanguage()
  const { say, format } = language
  const { contextPercent, contextTokens, contextWindow, contextWindowAssumed, allTokens, cost } = session
  const { columns } = say.sessions
  return (
    <a class="wi-card wi-live-card" href={linkTo(session.id)}>
      <div class="wi-result">
        <bdi class="wi-text wi-name">{titleOf(session, language)}</bdi>
        <StatusLabel status={session.status} />
        <Origin of={session} />
        <span class="wi-meta">{format.ago(session.lastActivityAt, now)}</span>
      </div>
      {contextPercent === null ? (
        <p class="wi-detail">{contextTokens === null ? say.context.noSample : say.context.noWindow}</p>
      ) : (
        <Gauge percent={contextPercent} isAssumed={contextWindowAssumed} />
      )}
      <dl class="wi-breakdown wi-card-footer">
        <Figure
          name="live-context"
          label={columns.context}
          value={`${contextTokens === null ? '' : '≈'}${format.compact(contextTokens)} / ${format.compact(contextWindow)}`}
          hint={session.model ?? undefined}
        />
        <Figure name="live-tokens" label={columns.tokens} value={format.compact(allTokens)} />
        <Figure name="live-cost" label={columns.cost} value={billText(language, cost)} />
      </dl>
    </a>
  )
}

const TIMES = ['createdAt', 'updatedAt', 'movedAt'] as const

/** Lists why the server showed or hid each session, exactly as the server recorded it. */
function ActiveReasons({ active: { candidates, candidateCount, now, idleMinutes } }: { active: Active }) {
  const { say, format } = usePageLanguage()
  return (
    <Section name="verdicts" title={say.active.why} count={format.count(candidateCount)}>
      <p class="wi-detail wi-footnote">{say.active.basis(format.moment(now), idleMinutes)}</p>
      <ul class="wi-card wi-flush wi-results">
        {candidates?.map((candidate) => (
          <ReasonRow key={candidate.id} candidate={candidate} />
        ))}
      </ul>
      <Pager total={candidateCount} />
    </Section>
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
