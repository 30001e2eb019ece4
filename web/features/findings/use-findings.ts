import { get } from '../../api/client.ts'
import { useDetail } from '../../session/use-detail.ts'
import { useSession } from '../../session/use-session.ts'
import { useSlowRevision } from '../../session/use-slow-revision.ts'

/** Follows the first `limit` findings of the session on show and its subagents. */
export function useFindings(limit: number) {
  const { id, update } = useSession()
  return useDetail(() => get('sessions/{id}/findings', { id, limit }), {
    request: limit,
    revision: useSlowRevision(),
    retriesAtNewRevision: true,
    isPaused: !update,
  })
}
