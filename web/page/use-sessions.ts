import { useMemo, useRef, useState } from 'preact/hooks'
import { api, problemOf } from '../api/client.ts'
import { coalesce } from '../api/coalesce.ts'
import { useLive } from '../api/live.ts'
import type { Health, Problem, Session } from '../api/types.ts'

const PAGE = 200

interface SessionsState {
  sessions?: Session[]
  remaining: number
  health?: Health
  problem?: Problem
}

/** The newest sessions, kept up to date. */
export function useSessions(): SessionsState & { showMore(): void; retry?(): void } {
  const [state, setState] = useState<SessionsState>({ remaining: 0 })
  const limit = useRef(PAGE)

  const reload = useMemo(
    () =>
      coalesce(async () => {
        try {
          const [{ sessions, total }, health] = await Promise.all([api.sessions(limit.current), api.health()])
          setState({ sessions, remaining: total - sessions.length, health })
        } catch (error) {
          setState((old) => ({ ...old, problem: problemOf(error) }))
        }
      }),
    [],
  )
  const outage = useLive([['sessions', 'true']], (event) => event.name === 'sessions' && reload())

  const showMore = () => {
    limit.current += PAGE
    reload()
  }
  // Once there is a list there is a panel beside it, which tells of an outage. That mends itself.
  if (outage) return { ...state, problem: state.sessions?.length ? undefined : outage, showMore }
  return { ...state, showMore, retry: reload }
}
