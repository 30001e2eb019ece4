import { focusSearchBox } from '../features/search/SearchPage.tsx'
import { useWaitingCount } from '../features/sessions/active/use-waiting.ts'
import { RecentSessions } from '../features/sessions/RecentSessions.tsx'
import { activeCount, type SessionList } from '../features/sessions/session-list.tsx'
import { Button } from '../ui/controls.tsx'
import { useHealth } from '../ui/health.tsx'
import { Icon, PathIcon } from '../ui/Icon.tsx'
import { Chip } from '../ui/inline.tsx'
import { Loading, ProblemNotice, Warnings } from '../ui/notices.tsx'
import { linkToPage, type PageName, type Visited } from './parts/address.ts'
import { usePageLanguage } from './parts/language.ts'

const ICONS = {
  sessions: 'M5.75 4h7.75M5.75 8h7.75M5.75 12h7.75M2.5 4h.5M2.5 8h.5M2.5 12h.5',
  active: 'M1.75 8.25h2.75L6.25 3.5l3.5 9 1.75-4.25h2.75',
  usage: 'M2.5 13.5h11M4.5 11V7.5M8 11V3M11.5 11V5.5',
  storage: 'M2 9.25 3.75 3.5h8.5L14 9.25v3.25H2Zm0 0h12M11.5 11v.01',
}

interface Props {
  list: SessionList
  visited: Visited
  page: PageName | undefined
  sessionId: string | undefined
  onOtherLanguage(): void
}

export function Sidebar({ list, visited, page, sessionId, onOtherLanguage }: Props) {
  const { say, format } = usePageLanguage()
  const warnings = useHealth()?.warnings ?? []
  const waitingCount = useWaitingCount()
  const { body, problem, reload } = list
  const counts = { sessions: body?.total, active: body && activeCount(body), usage: undefined, storage: undefined }
  const link = (name: PageName) => ({
    href: linkToPage(name, visited[name]),
    'aria-current': name === page && ('page' as const),
    onClick: name === 'search' ? focusSearchBox : undefined,
  })
  // The main column already reports an outage, so the sidebar does not repeat it.
  const isReportedElsewhere = problem?.code === 'unreachable' && Boolean(page ?? sessionId)

  return (
    <nav class="wi-sidebar" aria-label={say.page.menu}>
      <div class="wi-heading">
        <img src="icon.svg" alt="" width="20" height="20" />
        <h1 class="wi-text">Workspace Inspector</h1>
        <Button onClick={onOtherLanguage}>{say.page.otherLanguage}</Button>
      </div>
      <div class="wi-menu">
        <a class="wi-field" aria-keyshortcuts="/ Control+K Meta+K" {...link('search')}>
          <Icon name="search" />
          <span>{say.search.title}</span>
          <kbd>/</kbd>
        </a>
        {(['sessions', 'active', 'usage', 'storage'] as const).map((name) => (
          <a key={name} {...link(name)}>
            <PathIcon name={name} path={ICONS[name]} />
            <span>{say[name === 'usage' ? 'report' : name].title}</span>
            {name === 'active' && waitingCount > 0 && (
              <Chip tone="caution">{say.active.waitingCount(waitingCount)}</Chip>
            )}
            {Boolean(counts[name]) && <span class="wi-meta">{format.count(counts[name] ?? null)}</span>}
          </a>
        ))}
      </div>
      {problem && !isReportedElsewhere && <ProblemNotice problem={problem} onRetry={reload} />}
      <Warnings summary={say.serverWarnings(warnings.length)} warnings={warnings} />
      {!body && !problem && <Loading />}
      {body && <RecentSessions list={list} current={sessionId} />}
    </nav>
  )
}
