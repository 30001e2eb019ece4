// This folder holds what all features share about the session on show: its live state, fetching more about it, moving
// within it, and wording its figures and paths. This file follows the session and its outline.

import { createContext } from 'preact'
import { useContext, useEffect, useMemo, useRef, useState } from 'preact/hooks'
import { get, problemOf } from '../api/client.ts'
import { coalesce } from '../api/coalesce.ts'
import { useLive } from '../api/live.ts'
import type { OutlineEntry, OutlineStamp, Problem, Session, SessionEvent } from '../api/types.ts'

interface Outline {
  entries?: OutlineEntry[]
  problem?: Problem
  retry(): void
}

/** Keeps the whole outline up to date with `stamp`, by fetching only the entries that can have changed. */
function useOutline(sessionId: string, stamp: OutlineStamp | undefined): Outline {
  const [state, setState] = useState<Omit<Outline, 'retry'>>({})
  const wanted = useRef(stamp)

  const catchUp = useMemo(() => {
    let cached = { epoch: '', revision: '', settled: 0, entries: [] as OutlineEntry[] }
    return coalesce(async () => {
      if (!wanted.current || wanted.current.revision === cached.revision) return
      const { epoch, revision, settled } = wanted.current
      const kept = cached.entries.slice(0, epoch === cached.epoch ? cached.settled : 0)
      try {
        const { entries } = await get('sessions/{id}/outline', { id: sessionId, offset: kept.length })
        cached = { epoch, revision, settled, entries: kept.concat(entries) }
        setState({ entries: cached.entries })
      } catch (error) {
        setState(({ entries }) => ({ entries, problem: problemOf(error) }))
      }
    })
  }, [sessionId])

  useEffect(() => {
    wanted.current = stamp
    catchUp()
  }, [stamp, catchUp])

  return useMemo(() => ({ ...state, retry: catchUp }), [state, catchUp])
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
  const outline = useOutline(id, state.update?.outline)
  return useMemo(() => ({ id, ...state, outage, outline }), [id, state, outage, outline])
}

export const SessionContext = createContext<SessionState | undefined>(undefined)

export function useSession(): SessionState {
  const state = useContext(SessionContext)
  if (!state) throw new Error('there is no SessionContext above')
  return state
}
