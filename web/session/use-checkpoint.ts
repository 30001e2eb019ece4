import { createContext } from 'preact'
import { useContext, useEffect, useRef, useState } from 'preact/hooks'
import type { Checkpoint } from '../api/checkpoint-types.ts'
import { api } from '../api/client.ts'
import { type Topics, useLive } from '../api/live.ts'
import { type Detail, useDetail } from './use-detail.ts'
import { useSession } from './use-session.ts'

const FOLDERS = ['_project_specs/session', '_project_specs/session/archive']
/** What the file tree leaves of the event stream's address. */
const STREAMED_URL_BYTES = 1800
/** The least time between requests while only the tab's badge needs them. */
const BADGE_REST_MS = 5000

export interface FollowedCheckpoint extends Detail<Checkpoint | undefined> {
  /** Changes with the session and with the files. */
  revision: string
}

/** One for the whole panel, so that the badge and the tab agree. */
export function useFollowedCheckpoint(isShown: boolean): FollowedCheckpoint {
  const { id, update } = useSession()
  const edits = useEditCount(update?.session.cwd)
  const latest = update ? JSON.stringify([update.outline.revision, update.usage, edits, isShown]) : ''
  const revision = useThrottled(latest, isShown ? 0 : BADGE_REST_MS)
  const detail = useDetail(async () => update && api.checkpoint(id), { revision, isPatient: true })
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

/** Follows `value`, but stays at each for at least `restMs`. */
function useThrottled(value: string, restMs: number): string {
  const [held, setHeld] = useState(value)
  const changedAt = useRef(-Infinity)
  useEffect(() => {
    if (value === held) return
    const take = () => {
      changedAt.current = performance.now()
      setHeld(value)
    }
    const timer = setTimeout(take, Math.max(0, changedAt.current + restMs - performance.now()))
    return () => clearTimeout(timer)
  }, [value, held, restMs])
  return held
}

export const CheckpointContext = createContext<FollowedCheckpoint>({ revision: '', reload() {} })

export function useCheckpoint(): FollowedCheckpoint {
  return useContext(CheckpointContext)
}
