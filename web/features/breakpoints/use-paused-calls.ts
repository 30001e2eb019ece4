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

/** A paused gate is the only hit without a session. */
export const gateIdsIn = ({ held }: PausedCallsEvent) =>
  held.filter((hit) => hit.sessionId === null).map(({ id }) => id)

export const PausedCallsContext = createContext(NONE)
