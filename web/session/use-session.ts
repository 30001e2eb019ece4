// This folder holds what all features share about the session on show: its live state, fetching more about it, moving
// within it, and wording its figures and paths. This file follows the session and its outline.

import { createContext } from 'preact'
import { useContext, useEffect, useMemo, useRef, useState } from 'preact/hooks'
import { get, problemOf } from '../api/client.ts'
import { coalesce } from '../api/coalesce.ts'
import { useLive } from '../api/live.ts'
import type { OutlineEntry, Place, Problem, Session, SessionEvent } from '../api/types.ts'
import { type Entry, inWrittenOrder } from './entries.ts'

interface Outline {
  /** These are all the entries, undone ones included, in the order that they were written. */
  entries?: Entry[]
  entryAt(index: number | null): Entry | undefined
  /** The indexes of `entries` hold for this epoch of the log. */
  epoch?: string
  problem?: Problem
  retry(): void
}

/** Keeps the whole outline up to date with `update`, by fetching only the entries that can have changed. */
function useOutline(id: string, update: SessionEvent | undefined): Outline {
  const [state, setState] = useState<Pick<Outline, 'entries' | 'epoch' | 'problem'>>({})
  const wanted = useRef(update)

  const catchUp = useMemo(() => {
    let cached = { epoch: '', revision: '', settled: 0, live: [] as OutlineEntry[], undone: [] as OutlineEntry[] }
    return coalesce(async () => {
      if (!wanted.current || wanted.current.outline.revision === cached.revision) return
      const { epoch, revision, settled } = wanted.current.outline
      const kept = cached.live.slice(0, epoch === cached.epoch ? cached.settled : 0)
      const keptUndone = epoch === cached.epoch ? cached.undone : []
      const lacksUndone = keptUndone.length !== (wanted.current.session.undoneCount ?? 0)
      try {
        const [added, undone] = await Promise.all([
          get('sessions/{id}/outline', { id, offset: kept.length }),
          lacksUndone ? get('sessions/{id}/outline', { id, undone: true }) : { entries: keptUndone },
        ])
        cached = { epoch, revision, settled, live: kept.concat(added.entries), undone: undone.entries }
        setState({ entries: inWrittenOrder(cached.live, cached.undone), epoch })
      } catch (error) {
        setState((old) => ({ ...old, problem: problemOf(error) }))
      }
    })
  }, [id])

  useEffect(() => {
    wanted.current = update
    catchUp()
  }, [update, catchUp])

  return useMemo(() => {
    const byIndex = new Map<number | null, Entry>(state.entries?.map((entry) => [entry.index, entry]))
    return { ...state, entryAt: (index) => byIndex.get(index), retry: catchUp }
  }, [state, catchUp])
}

/** Holds the present state of one session. */
interface SessionState {
  id: string
  /** The session's description is known even for some logs that have no figures. */
  session?: Session
  update?: SessionEvent
  /** Says why there are no figures. */
  problem?: Problem
  outage: Problem | null
  outline: Outline
}

/** Follows a session. The component that calls it needs the session's id as its key. */
export function useSessionState(id: string): SessionState {
  const [state, setState] = useState<Pick<SessionState, 'session' | 'update' | 'problem'>>({})
  const outage = useLive(
    [
      ['session', id],
      ['wait', 'true'],
    ],
    (event) => {
      if (event.name === 'session') setState({ update: event.data, session: event.data.session })
      if (event.name === 'problem') setState({ problem: event.data.error, session: event.data.session })
    },
  )
  const outline = useOutline(id, state.update)
  return useMemo(() => ({ id, ...state, outage, outline }), [id, state, outage, outline])
}

export const SessionContext = createContext<SessionState | undefined>(undefined)

export function useSession(): SessionState {
  const state = useContext(SessionContext)
  if (!state) throw new Error('there is no SessionContext above')
  return state
}

/** Returns the entry that `place` named when it was given, even after a rewind has changed that entry's index. */
export function useEntryOf(place: Place | undefined): Entry | undefined {
  const { entries, entryAt } = useSession().outline
  const found = useRef<{ place?: Place; key?: string }>({})
  const known = found.current.place === place ? entries?.find(({ key }) => key === found.current.key) : undefined
  const entry = known ?? entryAt(place?.entry ?? null)
  found.current = { place, key: entry?.key }
  return entry
}
