import { get } from '../../../../api/client.ts'
import type { EditStep, Part } from '../../../../api/types.ts'
import { useDetail } from '../../../../session/use-detail.ts'
import { useSession } from '../../../../session/use-session.ts'
import { editsAt } from '../reader-state.ts'

const MAX_LINES = 20_000

/**
 * Fetches the edits that the log records for an entry, once `isWanted`. It returns a function that gives a call's edits,
 * or nothing while they load. After an error it gives none, so the call shows what it asked for.
 */
export function useEditSteps(entry: number | null, parts: Part[] | undefined, isWanted: boolean, kept: Kept) {
  const { id, session } = useSession()
  const hasSucceeded = ({ tool }: Part) => tool?.status === 'succeeded'
  const revision = `${entry} ${parts?.filter(hasSucceeded).length}`
  const fetchSteps = async () => {
    const { files } = await get('sessions/{id}/changes', {
      id,
      entry: entry ?? 0,
      detail: 'steps',
      maxLines: MAX_LINES,
    })
    return files.flatMap(({ steps }) => steps ?? []).filter(({ sessionId }) => sessionId === session?.id)
  }
  const { body, problem } = useDetail(fetchSteps, {
    revision,
    initial: kept.steps,
    isPaused: !isWanted || entry === null,
    retriesAtNewRevision: true,
  })
  kept.steps = body

  return ({ place }: Part): EditStep[] | undefined => {
    if (!body) return problem || entry === null ? [] : undefined
    const steps = editsAt(body, place)
    return steps.some(({ truncated }) => truncated) ? [] : steps
  }
}

interface Kept {
  steps?: EditStep[]
}
