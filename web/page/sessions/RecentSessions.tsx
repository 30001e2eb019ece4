import { useRef } from 'preact/hooks'
import { Placeholder } from '../../ui/notices.tsx'
import { useNow } from '../../ui/use-now.ts'
import { linkTo } from '../address.ts'
import type { ListedSession } from '../data/types.ts'
import { Origin, StatusDot } from '../parts/labels.tsx'
import { titleOf } from '../parts/names.ts'
import { type PageLanguage, usePageLanguage } from '../words/language.ts'
import { SessionRows } from './SessionRows.tsx'
import type { SessionList } from './use-session-list.ts'

const ROW_HEIGHT = 54

/** The families that have been visited. None closes again, which would move the rows under the pointer. */
function useVisitedFamilies(sessions: ListedSession[], current: string | undefined): ReadonlySet<string> {
  const visited = useRef(new Set<string>())
  const head = sessions.find((session) => [session, ...session.subagents].some(({ id }) => id === current))
  if (head && !visited.current.has(head.id)) visited.current = new Set(visited.current).add(head.id)
  return visited.current
}

function tokensText({ allTokens, hasTranscript }: ListedSession, { say, format }: PageLanguage): string {
  if (allTokens !== null) return say.tokens(format.compact(allTokens))
  return hasTranscript ? say.statuses.unreadable : say.noTranscript.title
}

/** The sidebar's list. */
export function RecentSessions({ list, current }: { list: SessionList; current: string | undefined }) {
  const language = usePageLanguage()
  const { say, format } = language
  const opened = useVisitedFamilies(list.body?.sessions ?? [], current)
  useNow()
  if (list.body?.total === 0) return <Placeholder>{say.page.noSessions}</Placeholder>
  return (
    <SessionRows list={list} label={say.page.recent} opened={opened} rowHeight={ROW_HEIGHT}>
      {(session, { tabIndex, isNested }) => (
        <a
          class="wi-session"
          href={linkTo(session.id)}
          aria-current={session.id === current}
          data-nested={isNested}
          data-main
          tabIndex={tabIndex}
        >
          <span class="wi-session-line">
            {(session.status === 'running' || session.status === 'active') && (
              <span role="img" aria-label={say.statuses[session.status]} title={say.statuses[session.status]}>
                <StatusDot status={session.status} />
              </span>
            )}
            <bdi class="wi-text">{titleOf(session, language)}</bdi>
            <time class="wi-meta">{format.time(session.lastActivityAt)}</time>
          </span>
          <span class="wi-session-line">
            <Origin of={isNested ? { ...session, cwd: null } : session} />
            <span class="wi-meta">{tokensText(session, language)} </span>
          </span>
        </a>
      )}
    </SessionRows>
  )
}
