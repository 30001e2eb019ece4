import { useEffect, useState } from 'preact/hooks'
import type { Session } from '../api/types.ts'
import { languageFor, useLanguage } from '../i18n/language.ts'
import { Panel } from '../panel/Panel.tsx'
import { Icon } from '../ui/Icon.tsx'
import { Loading, Placeholder, ProblemNotice, Warnings } from '../ui/notices.tsx'
import { usePreference } from '../ui/preference.ts'
import { Root } from '../ui/Root.tsx'
import { SessionList, titleOf } from './SessionList.tsx'
import { useSessions } from './use-sessions.ts'

export function Page() {
  const [locale, setLocale] = usePreference('language', navigator.language)
  const { tag } = languageFor(locale)
  useEffect(() => {
    document.documentElement.lang = tag
  }, [tag])
  return (
    <Root locale={locale}>
      <Columns onOtherLanguage={() => setLocale(tag === 'en' ? 'zh' : 'en')} />
    </Root>
  )
}

function useSessionInAddress(): string | null {
  const [hash, setHash] = useState(location.hash)
  useEffect(() => {
    const update = () => setHash(location.hash)
    addEventListener('hashchange', update)
    return () => removeEventListener('hashchange', update)
  }, [])
  return new URLSearchParams(hash.slice(1)).get('session')
}

/** The newest at the start. It stays, or the panel would change under the user whenever another is written to. */
function useDefaultSession(sessions: Session[] = []): string | undefined {
  const [first, setFirst] = useState<string>()
  const kept = sessions.find(({ id }) => id === first)
  const id = (kept ?? sessions.find(({ subagent }) => !subagent) ?? sessions[0])?.id
  useEffect(() => setFirst(id), [id])
  return id
}

function Columns({ onOtherLanguage }: { onOtherLanguage(): void }) {
  const { say } = useLanguage()
  const { sessions, remaining, health, problem, showMore, retry } = useSessions()
  const chosen = useSessionInAddress()
  const fallback = useDefaultSession(sessions)
  const sessionId = chosen ?? fallback

  return (
    <div class="wi-page" data-shows={chosen ? 'panel' : 'sessions'}>
      {health?.sample && (
        <aside class="wi-sample" aria-label={say.page.sample}>
          <strong>{say.page.sample}</strong> {say.page.sampleNote}
        </aside>
      )}
      <nav class="wi-sidebar" aria-label={say.page.sessions}>
        <div class="wi-heading">
          <img src="icon.svg" alt="" width="20" height="20" />
          <h1>Workspace Inspector</h1>
          <button type="button" class="wi-button" onClick={onOtherLanguage}>
            {say.page.otherLanguage}
          </button>
        </div>
        {problem && <ProblemNotice problem={problem} onRetry={retry} />}
        {health && <Warnings summary={say.serverWarnings(health.warnings.length)} warnings={health.warnings} />}
        {!sessions && !problem && <Loading />}
        {sessions && <SessionList sessions={sessions} current={sessionId} remaining={remaining} onMore={showMore} />}
      </nav>
      <main>
        {sessionId && (
          <Panel key={sessionId} sessionId={sessionId} heading={(session) => <Heading session={session} />} />
        )}
        {!sessionId && sessions && <Placeholder>{say.page.chooseSession}</Placeholder>}
      </main>
    </div>
  )
}

function Heading({ session }: { session: Session | undefined }) {
  const { say } = useLanguage()
  return (
    <>
      <a class="wi-icon-button wi-back" href="#sessions" aria-label={say.page.sessions}>
        <Icon name="back" />
      </a>
      <h1 class="wi-text" dir="auto">
        {session ? titleOf(session, say) : say.overview}
      </h1>
      {session?.model && <span class="wi-chip">{session.model}</span>}
    </>
  )
}
