import { useContext } from 'preact/hooks'
import { useDetail } from '../session/use-detail.ts'
import { HoldsContext } from '../session/use-holds.ts'
import { FetchStatus } from '../ui/notices.tsx'
import { useRowLimit } from '../ui/show-more.tsx'
import { HeldCalls } from './HeldCalls.tsx'
import { PastHits } from './PastHits.tsx'
import { Rules } from './Rules.tsx'
import { fetchAll } from './routes.ts'
import { Tasks } from './Tasks.tsx'
import { ReloadContext } from './use-change.ts'

export function BreakpointsTab() {
  const { revision } = useContext(HoldsContext)
  const [hitCount, moreHits] = useRowLimit(8)
  const detail = useDetail(() => fetchAll(hitCount), { request: hitCount, revision })
  if (!detail.body) return <FetchStatus of={detail} />

  const { rules, hits, tasks } = detail.body
  return (
    <ReloadContext.Provider value={detail.reload}>
      <FetchStatus of={detail} />
      <HeldCalls held={hits.held} rules={rules} />
      <Rules rules={rules} />
      {hits.total > 0 && <PastHits hits={hits} rules={rules} onMore={moreHits} />}
      {tasks.length > 0 && <Tasks tasks={tasks} />}
    </ReloadContext.Provider>
  )
}
