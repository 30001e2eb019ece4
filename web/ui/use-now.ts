import { useEffect, useState } from 'preact/hooks'

const TICK_MS = 30_000

/** The time, for a view that must change with it ("today", "in progress") even when nothing else does. */
export function useNow(tickMs = TICK_MS): number {
  const [, setTick] = useState(0)
  useEffect(() => {
    const timer = setInterval(() => setTick((tick) => tick + 1), tickMs)
    return () => clearInterval(timer)
  }, [tickMs])
  return Date.now()
}
