import { useEffect, useRef, useState } from 'preact/hooks'
import { useNow } from '../ui/state.ts'
import { mayBeRunning } from './figures.ts'
import { useSession } from './use-session.ts'

const PAUSE_MS = 3000
const SUBAGENT_POLL_MS = 30_000

/** Follows `value`, but changes at most once in a few seconds. The last value always arrives. */
export function useThrottled<Value>(value: Value): Value {
  const [shown, setShown] = useState(value)
  const changedAt = useRef(performance.now())
  useEffect(() => {
    if (value === shown) return
    const show = () => {
      changedAt.current = performance.now()
      setShown(value)
    }
    const timer = setTimeout(show, changedAt.current + PAUSE_MS - performance.now())
    return () => clearTimeout(timer)
  }, [value, shown])
  return shown
}

/** Gives `useDetail` a revision for an answer that reads the whole session, and so is too costly for every event. */
export function useSlowRevision(): string {
  const { session, update, outline } = useSession()
  const now = useNow(SUBAGENT_POLL_MS)
  // A subagent's work changes nothing in its parent's log.
  const isAtWork = outline.entries?.at(-1)?.status === 'open' || mayBeRunning(session, now)
  const poll = useRef({ at: now, count: 0 })
  if (isAtWork && now - poll.current.at >= SUBAGENT_POLL_MS) poll.current = { at: now, count: poll.current.count + 1 }
  const progress = useThrottled(`${update?.outline.revision} ${session?.updatedAt} ${poll.current.count}`)
  return `${update?.outline.epoch} ${update?.pricesRevision} ${progress}`
}
