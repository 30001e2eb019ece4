// These parts send a browser notification once for each wait, if the user has asked for that. The choice and the waits
// that have been announced are in local storage, which all tabs share and a reload keeps.

import { useContext, useEffect, useState } from 'preact/hooks'
import { joinWithDots } from '../../../i18n/formats.ts'
import { linkTo, visit } from '../../../page/parts/address.ts'
import { type PageLanguage, usePageLanguage } from '../../../page/parts/language.ts'
import { agentName, titleOf } from '../../../page/parts/session-labels.tsx'
import { Switch } from '../../../ui/controls.tsx'
import { escapeInvisible } from '../../../ui/facts.tsx'
import { withStorage } from '../../../ui/state.ts'
import { WaitingContext, type WaitingSession } from './use-waiting.ts'

const CHOICE_KEY = 'workspace-inspector.notifications'
const ANNOUNCED_KEY = 'workspace-inspector.announced-waits'
/** No wait lasts over a day, so older ones can be forgotten. */
const REMEMBERED_MS = 2 * 86_400_000

const isSupported = () => 'Notification' in window && isSecureContext

const isSwitchedOn = () =>
  isSupported() && Notification.permission === 'granted' && withStorage(() => localStorage.getItem(CHOICE_KEY)) === 'on'

const keyOf = ({ id, waiting }: WaitingSession) => `${id} ${waiting.kind} ${waiting.since}`

/** Records the waits as announced, and returns those that were not yet. */
function takeUnannounced(sessions: WaitingSession[]): WaitingSession[] {
  const stored: Record<string, number> = withStorage(() => JSON.parse(localStorage.getItem(ANNOUNCED_KEY) ?? '')) ?? {}
  const kept = new Map(Object.entries(stored).filter(([, time]) => Date.now() - time < REMEMBERED_MS))
  const fresh = sessions.filter((session) => !kept.has(keyOf(session)))
  for (const session of fresh) kept.set(keyOf(session), Date.now())
  withStorage(() => localStorage.setItem(ANNOUNCED_KEY, JSON.stringify(Object.fromEntries(kept))))
  return fresh
}

function notify(session: WaitingSession, language: PageLanguage): void {
  const { id, agent, project, waiting } = session
  const notification = new Notification(`${language.say.active.waits[waiting.kind]}: ${titleOf(session, language)}`, {
    body: `${escapeInvisible(waiting.text)}\n${joinWithDots([project, agentName(agent)])}`,
    tag: keyOf(session),
    icon: 'icon.svg',
  })
  notification.onclick = () => {
    window.focus()
    visit(linkTo(id))
    notification.close()
  }
}

/** A tab keeps the lock this long after it writes, since other tabs see local storage change with a delay. */
const SETTLE_MS = 300

export function useWaitNotifications(waiting: WaitingSession[]): void {
  const language = usePageLanguage()
  // biome-ignore lint/correctness/useExhaustiveDependencies: A change of language announces nothing.
  useEffect(() => {
    if (waiting.length === 0 || !isSwitchedOn()) return
    const announce = async () => {
      const fresh = takeUnannounced(waiting)
      for (const session of fresh) notify(session, language)
      if (fresh.length > 0) await new Promise((resolve) => setTimeout(resolve, SETTLE_MS))
    }
    // Chrome on Android has the interface but throws when a page uses it.
    navigator.locks.request(ANNOUNCED_KEY, announce).catch(() => {})
  }, [waiting])
}

export function NotificationSwitch() {
  const { notifications: words } = usePageLanguage().say.active
  const waiting = useContext(WaitingContext)
  const [isOn, setOn] = useState(isSwitchedOn)
  const [refusal, setRefusal] = useState<'blocked' | 'unsupported'>()
  useEffect(() => {
    const update = () => setOn(isSwitchedOn())
    addEventListener('storage', update)
    return () => removeEventListener('storage', update)
  }, [])

  const toggle = async () => {
    if (!isSupported()) return setRefusal('unsupported')
    const isWanted = !isOn
    if (isWanted && Notification.permission !== 'granted') await Notification.requestPermission()
    takeUnannounced(waiting) // The user is looking at these.
    withStorage(() => localStorage.setItem(CHOICE_KEY, isWanted ? 'on' : 'off'))
    setOn(isSwitchedOn())
    setRefusal(isWanted && !isSwitchedOn() ? 'blocked' : undefined)
  }
  return (
    <>
      <Switch isOn={isOn} title={words.hint} onClick={toggle}>
        {words.label}
      </Switch>
      {refusal && (
        <p class="wi-notice wi-detail wi-refusal" role="alert">
          {words[refusal]}
        </p>
      )}
    </>
  )
}
