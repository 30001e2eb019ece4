import { useEffect, useRef } from 'preact/hooks'
import { api } from '../api/client.ts'
import { languageFor } from '../i18n/language.ts'
import { Placeholder } from '../ui/notices.tsx'
import { usePreference } from '../ui/preference.ts'
import { Root } from '../ui/Root.tsx'
import { useAddress, useVisitedPages } from './address.ts'
import { HealthContext } from './data/health.ts'
import type { Sessions } from './data/types.ts'
import { useAnswer } from './data/use-answer.ts'
import { IndexingBar } from './IndexingBar.tsx'
import { Pages } from './Pages.tsx'
import { SessionColumns } from './SessionColumns.tsx'
import { Sidebar } from './Sidebar.tsx'
import { useSearchKey } from './search/use-search-key.ts'
import { useSessionList } from './sessions/use-session-list.ts'
import { usePageLanguage } from './words/language.ts'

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
function useDefaultSession(list: Sessions | undefined): string | undefined {
  const kept = useRef<string | undefined>(undefined)
  if (!list) return kept.current
  const { sessions, total } = list
  const isGone = sessions.length === total && !sessions.some(({ id }) => id === kept.current)
  if (!kept.current || isGone) kept.current = (sessions.find(({ subagent }) => !subagent) ?? sessions[0])?.id
  return kept.current
}

function Columns({ onOtherLanguage }: { onOtherLanguage(): void }) {
  const { say } = usePageLanguage()
  const address = useAddress()
  const visited = useVisitedPages(address)
  useSearchKey(visited)
  const { body: health } = useAnswer({}, api.health)
  const list = useSessionList({})
  const fallback = useDefaultSession(list.body)
  const sessionId = address.page ? undefined : (address.session ?? fallback)

  return (
    <HealthContext.Provider value={health}>
      <div class="wi-page" data-shows={address.view}>
        {health?.sample && (
          <aside class="wi-sample" aria-label={say.page.sample}>
            <strong>{say.page.sample}</strong> {say.page.sampleNote}
          </aside>
        )}
        <Sidebar {...{ list, visited, sessionId, onOtherLanguage }} page={address.page} />
        <main>
          <Pages visited={visited} current={address.page} />
          {sessionId && <SessionColumns key={sessionId} sessionId={sessionId} address={address} />}
          {!sessionId && !address.page && list.body && <Placeholder>{say.page.chooseSession}</Placeholder>}
        </main>
        <IndexingBar />
      </div>
    </HealthContext.Provider>
  )
}
