import { createContext } from 'preact'
import { useContext, useEffect, useRef, useState } from 'preact/hooks'
import { LiveConnection } from '../../../api/live.ts'
import type { WaitingSessions } from '../../../api/types.ts'
import { gateIdsIn } from '../../breakpoints/use-paused-calls.ts'

export type WaitingSession = WaitingSessions['sessions'][number]

/** One tab keeps the stream open, and the others ask this often. */
const POLL_MS = 3000

const connection = new LiveConnection('waiting', POLL_MS)

/**
 * Follows the sessions that wait for the person. It has a stream of its own, since the views' stream closes while the
 * tab is hidden, which is when the title and the notifications matter most.
 */
export function useLiveWaiting(): WaitingSession[] {
  const [waiting, setWaiting] = useState<WaitingSession[]>([])
  useEffect(
    () =>
      connection.listen({
        topics: [['waiting', 'true']],
        onEvent({ name, data }) {
          if (name !== 'waiting') return
          setWaiting((known) => (JSON.stringify(known) === JSON.stringify(data.sessions) ? known : data.sessions))
        },
        onOutage() {},
      }),
    [],
  )
  return waiting
}

export const WaitingContext = createContext<WaitingSession[]>([])

/** Follows the ids of the paused gates, which wait for the person too but belong to no session. */
export function useLiveGates(): number[] {
  const [ids, setIds] = useState<number[]>([])
  useEffect(
    () =>
      connection.listen({
        topics: [['holds', 'true']],
        onEvent({ name, data }) {
          if (name === 'holds') setIds((known) => (String(known) === String(gateIdsIn(data)) ? known : gateIdsIn(data)))
        },
        onOutage() {},
      }),
    [],
  )
  return ids
}

export const PausedGatesContext = createContext<number[]>([])

/** Counts the sessions and the gates that wait. */
export const useWaitingCount = () => useContext(WaitingContext).length + useContext(PausedGatesContext).length

/** Calls `reload` when a wait begins or ends, which need not change any log. */
export function useReloadOnWaits(reload: () => void, isShown: boolean): void {
  const waiting = useContext(WaitingContext)
  const seen = useRef(waiting)
  useEffect(() => {
    if (!isShown || seen.current === waiting) return
    seen.current = waiting
    reload()
  }, [waiting, isShown, reload])
}
