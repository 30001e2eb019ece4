import { useRef } from 'preact/hooks'
import type { ListedSession } from '../../api/types.ts'
import { linkTo } from '../../page/parts/address.ts'
import { type PageLanguage, usePageLanguage } from '../../page/parts/language.ts'
import { Origin, StatusDot, statusOf, titleOf } from '../../page/parts/session-labels.tsx'
import { Chip } from '../../ui/inline.tsx'
import { Placeholder } from '../../ui/notices.tsx'
import { useNow } from '../../ui/state.ts'
import { type SessionList, SessionRows } from './session-list.tsx'

const ROW_HEIGHT = 54

/** Returns the visited sessions whose subagents are shown. None collapses again, since that would move the rows. */
function useVisitedParents(sessions: ListedSession[], current: string | undefined): ReadonlySet<string> {
  const visited = useRef(new Set<string>())
  const parent = sessions.find((session) => [session, ...session.subagents].some(({ id }) => id === current))
  if (parent && !visited.current.has(parent.id)) visited.current = new Set(visited.current).add(parent.id)
  return visited.current
}

function tokensText({ allTokens, hasTranscript }: ListedSession, { say, format }: PageLanguage): string {
  if (allTokens !== null) return say.tokens(format.compact(allTokens))
  return hasTranscript ? say.statuses.unreadable : say.noTranscript.title
}

function LiveDot({ session }: { session: ListedSession }) {
  const status = statusOf(session)
  const label = usePageLanguage().say.statuses[status]
  if (status !== 'waiting' && status !== 'running' && status !== 'active') return null
  return (
    <span role="img" aria-label={label} title={label}>
      <StatusDot status={status} />
    </span>
  )
}

/** Lists the recent sessions in the sidebar. */
export function RecentSessions({ list, current }: { list: SessionList; current: string | undefined }) {
  const language = usePageLanguage()
  const { say, format } = language
  const opened = useVisitedParents(list.body?.sessions ?? [], current)
  useNow()
  if (list.body?.total === 0) return <Placeholder>{say.page.noSessions}</Placeholder>
  return (
    <SessionRows list={list} name="sidebar" label={say.page.recent} opened={opened} rowHeight={ROW_HEIGHT}>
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
            <LiveDot session={session} />
            <bdi class="wi-text">{titleOf(session, language)}</bdi>
            <time class="wi-meta">{format.briefTime(session.lastActivityAt)}</time>
          </span>
          <span class="wi-session-line">
            <Origin of={isNested ? { ...session, cwd: null, projectFolder: null } : session} />
            {session.waiting ? (
              <Chip tone="caution" aria-hidden="true">
                {say.statuses.waiting}
              </Chip>
            ) : (
              <span class="wi-meta">{tokensText(session, language)} </span>
            )}
          </span>
        </a>
      )}
    </SessionRows>
  )
}
