// This folder is the standalone page's shell: the sidebar, the pages about all sessions, and the columns of one
// session. The views come from features/. This file is the entry point of page.js.

import { type ComponentChildren, render } from 'preact'
import { useEffect, useRef } from 'preact/hooks'
import { get, setToken } from '../api/client.ts'
import type { Sessions } from '../api/types.ts'
import { ResumeProvider } from '../features/resume/ResumeDialog.tsx'
import { useSearchKey } from '../features/search/SearchPage.tsx'
import { useWaitNotifications } from '../features/sessions/active/notifications.tsx'
import {
  PausedGatesContext,
  useLiveGates,
  useLiveWaiting,
  WaitingContext,
} from '../features/sessions/active/use-waiting.ts'
import { useSessionList } from '../features/sessions/session-list.tsx'
import { languageFor } from '../i18n/language.ts'
import { HealthProvider } from '../ui/health.tsx'
import { Placeholder } from '../ui/notices.tsx'
import { Root } from '../ui/Root.tsx'
import { usePreference, withStorage } from '../ui/state.ts'
import { Pages } from './Pages.tsx'
import { useAddress, useVisitedPages } from './parts/address.ts'
import { Heading } from './parts/Heading.tsx'
import { IndexingBar } from './parts/indexing.tsx'
import { usePageLanguage } from './parts/language.ts'
import { useQuery } from './parts/use-query.tsx'
import { SessionColumns } from './SessionColumns.tsx'
import { Sidebar } from './Sidebar.tsx'

function Page() {
  const [locale, setLocale] = usePreference('language', navigator.language)
  const { tag } = languageFor(locale)
  useEffect(() => {
    document.documentElement.lang = tag
  }, [tag])
  return (
    <Root locale={locale}>
      <FollowedWaits>
        <ResumeProvider>
          <Columns onOtherLanguage={() => setLocale(tag === 'en' ? 'zh' : 'en')} />
        </ResumeProvider>
      </FollowedWaits>
    </Root>
  )
}

function FollowedWaits({ children }: { children: ComponentChildren }) {
  const waiting = useLiveWaiting()
  useWaitNotifications(waiting)
  const gates = useLiveGates()
  return (
    <WaitingContext.Provider value={waiting}>
      <PausedGatesContext.Provider value={gates}>{children}</PausedGatesContext.Provider>
    </WaitingContext.Provider>
  )
}

/** Picks the newest session once and keeps it, so that the panel does not switch whenever another log is written. */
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
  const { body: health } = useQuery({}, () => get('health', {}))
  const list = useSessionList({})
  const fallback = useDefaultSession(list.body)
  const sessionId = address.page ? undefined : (address.session ?? fallback)

  return (
    <HealthProvider health={health}>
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
          {!sessionId && !address.page && list.body && (
            <>
              <Heading title={say.overview} />
              <Placeholder>{say.page.chooseSession}</Placeholder>
            </>
          )}
        </main>
        <IndexingBar />
      </div>
    </HealthProvider>
  )
}

const TOKEN_KEY = 'workspace-inspector.token'

/** Moves a token out of the address, where it would be copied along with a link to a session. */
function adoptToken(): void {
  const fragment = new URLSearchParams(location.hash.slice(1))
  const token = fragment.get('token')
  if (!token) return
  setToken(token)
  withStorage(() => sessionStorage.setItem(TOKEN_KEY, token))
  fragment.delete('token')
  history.replaceState(null, '', `#${fragment}`)
}

setToken(withStorage(() => sessionStorage.getItem(TOKEN_KEY)))
adoptToken()
addEventListener('hashchange', adoptToken)
render(<Page />, document.body)
