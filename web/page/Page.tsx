import { useEffect, useState } from 'preact/hooks'
import type { Session } from '../api/types.ts'
import { languageFor, useLanguage } from '../i18n/language.ts'
import { Loading, Placeholder, ProblemNotice, Warnings } from '../ui/notices.tsx'
import { usePreference } from '../ui/preference.ts'
import { Root } from '../ui/Root.tsx'
import { useAddress } from './address.ts'
import { SessionColumns } from './SessionColumns.tsx'
import { SessionList } from './SessionList.tsx'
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
  const address = useAddress()
  const fallback = useDefaultSession(sessions)
  const sessionId = address.session ?? fallback

  return (
    <div class="wi-page" data-shows={address.view}>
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
        {sessionId && <SessionColumns key={sessionId} sessionId={sessionId} address={address} />}
        {!sessionId && sessions && <Placeholder>{say.page.chooseSession}</Placeholder>}
      </main>
    </div>
  )
}
