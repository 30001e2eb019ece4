import type { Session } from '../api/types.ts'
import type { Messages } from '../i18n/en.ts'
import { useLanguage } from '../i18n/language.ts'
import { nameOf } from '../session/paths.ts'
import { Placeholder } from '../ui/notices.tsx'
import { RowList } from '../ui/RowList.tsx'
import { useNow } from '../ui/use-now.ts'

const ROW_HEIGHT = 54

const keyOf = (session: Session) => session.id

export function titleOf(session: Session, say: Messages): string {
  return session.title || session.firstPrompt || (session.readable ? say.untitled : session.id)
}

interface Props {
  sessions: Session[]
  current: string | undefined
  remaining: number
  onMore(): void
}

export function SessionList({ sessions, current, remaining, onMore }: Props) {
  const { say, format } = useLanguage()
  useNow()
  if (sessions.length === 0) return <Placeholder>{say.page.noSessions}</Placeholder>
  return (
    <div class="wi-scroller">
      <RowList items={sessions} keyOf={keyOf} usualHeight={ROW_HEIGHT} role="list" label={say.page.sessions}>
        {(session, tabIndex) => (
          <a
            class="wi-session"
            href={`#${new URLSearchParams({ session: session.id })}`}
            aria-current={session.id === current}
            data-main
            tabIndex={tabIndex}
          >
            <span class="wi-text" dir="auto">
              {titleOf(session, say)}
            </span>
            <time class="wi-meta">{format.time(session.updatedAt)}</time>
            <span class="wi-text wi-meta" title={session.cwd ?? undefined}>
              {[
                session.cwd && nameOf(session.cwd),
                session.parentId && (session.subagent ? say.page.subagent : say.page.fork),
              ]
                .filter(Boolean)
                .join(' · ')}
            </span>
            <span class="wi-meta">
              {session.allTokens === null ? say.page.unreadable : say.tokens(format.compact(session.allTokens))}
            </span>
          </a>
        )}
      </RowList>
      {remaining > 0 && (
        <button type="button" class="wi-button wi-more-sessions" onClick={onMore}>
          {say.showMore(remaining)}
        </button>
      )}
    </div>
  )
}
