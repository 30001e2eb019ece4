// This folder is the Breakpoints tab. A rule says which tool calls or pipeline gates to pause, stop or log, and a hit
// is one time that a rule matched. The API calls a paused call "held".

import { useContext } from 'preact/hooks'
import { useDetail } from '../../session/use-detail.ts'
import { adoptStyles } from '../../ui/adopt-styles.ts'
import { FetchStatus } from '../../ui/notices.tsx'
import { useRowLimit } from '../../ui/show-more.tsx'
import { useNow } from '../../ui/state.ts'
import { Tasks } from '../tasks/Tasks.tsx'
import { useSessionScope } from './descriptions.tsx'
import { EnforcementNotices, HookedAgents } from './Enforcement.tsx'
import { PastHits } from './PastHits.tsx'
import { PausedCalls } from './PausedCalls.tsx'
import { Rules } from './Rules.tsx'
import { fetchTabContent, ReloadContext } from './routes.ts'
import { Stepping } from './Stepping.tsx'
import styles from './tab.css' with { type: 'text' }
import { PausedCallsContext } from './use-paused-calls.ts'

adoptStyles(styles)

/** No event says that a hook was installed or has asked, so the tab looks again this often. */
const REFRESH_MS = 5000

export function BreakpointsTab() {
  const { held, revision } = useContext(PausedCallsContext)
  const { project } = useSessionScope()
  const [hitCount, moreHits] = useRowLimit(8)
  const tick = Math.floor(useNow(REFRESH_MS) / REFRESH_MS)
  const detail = useDetail(() => fetchTabContent(hitCount, project), {
    // A new pause is fetched at once, since on a busy machine a new revision can wait for ten seconds.
    request: `${hitCount} ${project} ${held.map(({ id }) => id)}`,
    revision: `${revision} ${tick}`,
  })
  if (!detail.body) return <FetchStatus of={detail} />

  const { list, hits, tasks } = detail.body
  const { rules, enforcement, stepping } = list
  return (
    <ReloadContext.Provider value={detail.reload}>
      <FetchStatus of={detail} />
      <EnforcementNotices list={list} />
      <PausedCalls paused={hits.held} rules={rules} />
      <Stepping stepping={stepping} />
      <Rules rules={rules} enforcement={enforcement} />
      <HookedAgents enforcement={enforcement} />
      {hits.total > 0 && <PastHits hits={hits} rules={rules} onMore={moreHits} />}
      {tasks.length > 0 && <Tasks tasks={tasks} revision={revision} />}
    </ReloadContext.Provider>
  )
}
