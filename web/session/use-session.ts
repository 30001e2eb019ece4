import { createContext } from 'preact'
import { useContext, useMemo, useState } from 'preact/hooks'
import { useLive } from '../api/live.ts'
import type { Problem, Session, SessionUpdate } from '../api/types.ts'
import { type Outline, useOutline } from './use-outline.ts'

/** One session as it is now. */
export interface SessionState {
  id: string
  /** Known even for some logs that have no figures. */
  session?: Session
  update?: SessionUpdate
  /** Why there are no figures. */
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
