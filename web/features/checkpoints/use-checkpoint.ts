import { createContext } from 'preact'
import { useContext, useEffect, useRef, useState } from 'preact/hooks'
import { get } from '../../api/client.ts'
import { type Topics, useLive } from '../../api/live.ts'
import type { Checkpoint } from '../../api/types.ts'
import { type Detail, useDetail } from '../../session/use-detail.ts'
import { useSession } from '../../session/use-session.ts'

const FOLDERS = ['_project_specs/session', '_project_specs/session/archive']
/** The file tree leaves this much room in the event stream's URL. */
const STREAMED_URL_BYTES = 1800
/** Requests are at least this far apart while only the tab's badge needs them. */
const BADGE_INTERVAL_MS = 5000

interface LiveCheckpoint extends Detail<Checkpoint | undefined> {
  /** This changes whenever the session or the checkpoint files do. */
  revision: string
}

/** Follows the session's checkpoint. The panel calls this once, so that the badge and the tab agree. */
export function useLiveCheckpoint(isShown: boolean): LiveCheckpoint {
  const { id, update } = useSession()
  const edits = useEditCount(update?.session.cwd)
  const latest = update ? JSON.stringify([update.outline.revision, update.usage, edits, isShown]) : ''
  const revision = useThrottled(latest, isShown ? 0 : BADGE_INTERVAL_MS)
  const detail = useDetail(async () => update && get('sessions/{id}/checkpoint', { id }), {
    revision,
    retriesAtNewRevision: true,
  })
  return { ...detail, revision }
}

function useEditCount(workspace: string | null | undefined): number {
  const [count, setCount] = useState(0)
  const folders = workspace ? FOLDERS.map((folder) => `${workspace}/${folder}`) : []
  const topics: Topics = folders.map((folder) => ['folder', folder])
  useLive(String(new URLSearchParams(topics)).length <= STREAMED_URL_BYTES ? topics : [], (event) => {
    if (event.name === 'files' && folders.includes(event.data.path)) setCount((n) => n + 1)
  })
  return count
}

/** Follows `value`, but keeps each value for at least `restMs`. */
function useThrottled(value: string, intervalMs: number): string {
  const [throttled, setThrottled] = useState(value)
  const changedAt = useRef(-Infinity)
  useEffect(() => {
    if (value === throttled) return
    const take = () => {
      changedAt.current = performance.now()
      setThrottled(value)
    }
    const timer = setTimeout(take, Math.max(0, changedAt.current + intervalMs - performance.now()))
    return () => clearTimeout(timer)
  }, [value, throttled, intervalMs])
  return throttled
}

export const CheckpointContext = createContext<LiveCheckpoint>({ revision: '', reload() {} })

export function useCheckpoint(): LiveCheckpoint {
  return useContext(CheckpointContext)
}
