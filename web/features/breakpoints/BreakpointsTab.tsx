// This folder is the Breakpoints tab. A rule says which tool calls or pipeline gates to pause, stop or log, and a hit
// is one time that a rule matched. The API calls a paused call "held".

import { useContext } from 'preact/hooks'
import { useDetail } from '../../session/use-detail.ts'
import { FetchStatus } from '../../ui/notices.tsx'
import { useRowLimit } from '../../ui/show-more.tsx'
import { Tasks } from '../tasks/Tasks.tsx'
import { PastHits } from './PastHits.tsx'
import { PausedCalls } from './PausedCalls.tsx'
import { Rules } from './Rules.tsx'
import { fetchTabContent, ReloadContext } from './routes.ts'
import { PausedCallsContext } from './use-paused-calls.ts'

export function BreakpointsTab() {
  const { revision } = useContext(PausedCallsContext)
  const [hitCount, moreHits] = useRowLimit(8)
  const detail = useDetail(() => fetchTabContent(hitCount), { request: hitCount, revision })
  if (!detail.body) return <FetchStatus of={detail} />

  const { rules, hits, tasks } = detail.body
  return (
    <ReloadContext.Provider value={detail.reload}>
      <FetchStatus of={detail} />
      <PausedCalls paused={hits.held} rules={rules} />
      <Rules rules={rules} />
      {hits.total > 0 && <PastHits hits={hits} rules={rules} onMore={moreHits} />}
      {tasks.length > 0 && <Tasks tasks={tasks} revision={revision} />}
    </ReloadContext.Provider>
  )
}
