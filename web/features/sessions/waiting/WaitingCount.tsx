// This folder tells the panel's user which sessions wait for them. This file is the count in the panel's heading.

import { useState } from 'preact/hooks'
import { useLive } from '../../../api/live.ts'
import type { WaitingSessions } from '../../../api/types.ts'
import { useLanguage } from '../../../i18n/language.ts'
import { useSession } from '../../../session/use-session.ts'
import { Icon } from '../../../ui/Icon.tsx'

/** The next session's panel starts from this, so that the count does not vanish for a moment. */
let lastKnown: WaitingSessions = { sessions: [], total: 0 }

/** Follows the waiting sessions of all agents. */
export function useLiveWaiting(): WaitingSessions {
  const { update, problem } = useSession()
  const [waiting, setWaiting] = useState(lastKnown)
  // A stream's first events come together, and reading a day's logs must not hold up the session's figures.
  useLive(update || problem ? [['waiting', 'true']] : [], ({ name, data }) => {
    if (name !== 'waiting' || JSON.stringify(data) === JSON.stringify(waiting)) return
    lastKnown = data
    setWaiting(data)
  })
  return waiting
}

export function WaitingCount({ total, onClick }: { total: number; onClick(): void }) {
  const { say, format } = useLanguage()
  if (total === 0) return null
  const label = say.needsYou.count(total)
  return (
    <button type="button" class="wi-waiting-count" aria-label={label} title={say.needsYou.title} onClick={onClick}>
      <Icon name="bell" />
      <span class="wi-waiting-long">{label}</span>
      <span class="wi-waiting-short">{format.count(total)}</span>
    </button>
  )
}
