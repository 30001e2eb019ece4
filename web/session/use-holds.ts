import { createContext } from 'preact'
import { useState } from 'preact/hooks'
import { useLive } from '../api/live.ts'
import type { Holds } from '../api/types.ts'

const NONE: Holds = { held: [], revision: '' }

/** The calls that are paused, in any session. One for the whole panel, so that the badge and the tab agree. */
export function useFollowedHolds(): Holds {
  const [holds, setHolds] = useState(NONE)
  useLive([['holds', 'true']], ({ name, data }) => {
    if (name === 'holds') setHolds((known) => (known.revision === data.revision ? known : data))
  })
  return holds
}

export const HoldsContext = createContext(NONE)
