import { Placeholder } from '../../ui/notices.tsx'
import { routes } from '../data/routes.ts'
import type { ListedSession } from '../data/types.ts'
import { useAnswer } from '../data/use-answer.ts'
import { AnswerStatus } from '../parts/AnswerStatus.tsx'
import { SessionFilters } from '../parts/fields.tsx'
import { useFilters } from '../parts/filters.ts'
import { Heading } from '../parts/Heading.tsx'
import { PAGE_SIZE } from '../parts/Pager.tsx'
import { usePageLanguage } from '../words/language.ts'
import { LiveCard } from './LiveCard.tsx'
import { Verdicts } from './Verdicts.tsx'

/** Not by their last activity, or sessions that work side by side would keep swapping places. */
const byAge = (a: ListedSession, b: ListedSession) =>
  (a.createdAt ?? 0) - (b.createdAt ?? 0) || a.id.localeCompare(b.id)

/** The sessions that are live, and why each of the others is not. */
export function ActivePage() {
  const { say } = usePageLanguage()
  const [{ agent, project, offset }] = useFilters()
  const answer = useAnswer({ agent, project, offset, limit: PAGE_SIZE }, routes.active, { ages: () => true })
  const { body } = answer
  return (
    <>
      <Heading title={say.active.title} />
      <div class="wi-scroller">
        <div class="wi-page-body">
          <div class="wi-controls">
            <SessionFilters />
          </div>
          <AnswerStatus of={answer} />
          {body?.sessions.length === 0 && (
            <div class="wi-card">
              <Placeholder>{agent || project ? say.active.noMatch : say.active.empty(body.idleMinutes)}</Placeholder>
            </div>
          )}
          {body && body.sessions.length > 0 && (
            <ul class="wi-live-cards">
              {body.sessions.toSorted(byAge).map((session) => (
                <li key={session.id}>
                  <LiveCard session={session} now={body.now} />
                </li>
              ))}
            </ul>
          )}
          {body && body.candidateCount > 0 && <Verdicts active={body} />}
        </div>
      </div>
    </>
  )
}
