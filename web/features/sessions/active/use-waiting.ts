import { createContext } from 'preact'
import { useContext, useEffect, useRef, useState } from 'preact/hooks'
import { LiveConnection } from '../../../api/live.ts'
import type { WaitingSessions } from '../../../api/types.ts'

export type WaitingSession = WaitingSessions['sessions'][number]

/** One tab keeps the stream open, and the others ask this often. */
const POLL_MS = 3000

/**
 * Follows the sessions that wait for the person. It has a stream of its own, since the views' stream closes while the
 * tab is hidden, which is when the title and the notifications matter most.
 */
export function useLiveWaiting(): WaitingSession[] {
  const [waiting, setWaiting] = useState<WaitingSession[]>([])
  useEffect(
    () =>
      new LiveConnection('waiting', POLL_MS).listen({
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
