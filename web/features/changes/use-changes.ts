// This folder shows what a session changed and who wrote a line, and takes edits back. This file follows the session's
// line counts, which the Overview shows too, and so is part of the panel's first load.

import { createContext } from 'preact'
import { useContext, useState } from 'preact/hooks'
import { get } from '../../api/client.ts'
import type { Changes, TouchedFile } from '../../api/types.ts'
import { mayBeRunning, sumTokens } from '../../session/figures.ts'
import { type Detail, useDetail } from '../../session/use-detail.ts'
import { useSession } from '../../session/use-session.ts'
import { useNow } from '../../ui/state.ts'

/** Says what the Changes tab shows: one entry or, with null, the whole session. `path` names a file to open. */
export interface Scope {
  entry: number | null
  path?: string
}

export interface LiveChanges {
  /** These are the changes of the whole session, without their diffs. */
  counts: Detail<Changes>
  /** It changes whenever an edit may have landed. */
  revision: string
  /** Has everything fetched again, after a file has changed on disk. */
  refresh(): void
  scope: Scope
  setScope(scope: Scope): void
}

const SUBAGENT_POLL_MS = 10_000

export function useLiveChanges(touched: Detail<TouchedFile[]>, tab: string): LiveChanges {
  const { id, session, update, outline } = useSession()
  const [scope, setScope] = useState<Scope>({ entry: null })
  const [refreshes, setRefreshes] = useState(0)
  const now = useNow(SUBAGENT_POLL_MS)

  const writes = touched.body?.reduce((sum, file) => sum + file.writes, 0) ?? 0
  const { subagentCount, withSubagents, own } = update?.usage ?? {}
  const hasEdits = Boolean(writes || subagentCount || session?.undoneCount || touched.problem)
  const last = outline.entries?.at(-1)
  // A subagent's edits change nothing in its parent's log.
  const isPolled = subagentCount && (last?.status === 'open' || mayBeRunning(session, now))
  const revision = [
    update?.outline.epoch,
    writes,
    // A turn's commands may have changed the files by the time that it ends.
    outline.entries?.findLast(({ status }) => status !== 'open')?.key,
    withSubagents && own && sumTokens(withSubagents) - sumTokens(own),
    isPolled && Math.floor(now / SUBAGENT_POLL_MS),
    refreshes,
  ].join()
  const counts = useDetail(() => get('sessions/{id}/changes', { id, detail: 'counts' }), {
    revision,
    retriesAtNewRevision: true,
    isPaused: !update || !(tab === 'changes' || (tab === 'overview' && hasEdits)),
  })
  return { counts, revision, refresh: () => setRefreshes((n) => n + 1), scope, setScope }
}

export const ChangesContext = createContext<LiveChanges | undefined>(undefined)

export function useChanges(): LiveChanges {
  const changes = useContext(ChangesContext)
  if (!changes) throw new Error('there is no ChangesContext above')
  return changes
}
