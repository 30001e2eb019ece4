import { createContext } from 'preact'
import { useState } from 'preact/hooks'
import { useLive } from '../../api/live.ts'
import type { PausedCallsEvent } from '../../api/types.ts'

const NONE: PausedCallsEvent = { held: [], revision: '' }

/** Follows the paused calls of all sessions. The panel calls this once, so that the badge and the tab agree. */
export function useLivePausedCalls(): PausedCallsEvent {
  const [pausedCalls, setPausedCalls] = useState(NONE)
  useLive([['holds', 'true']], ({ name, data }) => {
    if (name === 'holds') setPausedCalls((known) => (known.revision === data.revision ? known : data))
  })
  return pausedCalls
}

export const PausedCallsContext = createContext(NONE)
