// This folder is the panel's shell: its tabs, and the sheets and toasts over them. The views come from features/. This
// file is the entry point of panel.js, which a host such as DSH mounts in its own page.

import { type ComponentChildren, render } from 'preact'
import { get } from '../api/client.ts'
import type { Health, Place } from '../api/types.ts'
import { gateIdsIn, useLivePausedCalls } from '../features/breakpoints/use-paused-calls.ts'
import type { Host, JumpOptions, PanelModule } from '../host.ts'
import { useLanguage } from '../i18n/language.ts'
import { isUndone } from '../session/entries.ts'
import { useDetail } from '../session/use-detail.ts'
import { SessionContext, useSession, useSessionState } from '../session/use-session.ts'
import { IconButton } from '../ui/controls.tsx'
import { HealthProvider } from '../ui/health.tsx'
import { lazy } from '../ui/lazy.tsx'
import { Root } from '../ui/Root.tsx'
import { Panel, showTabEverywhere } from './Panel.tsx'

await new Promise((resolve, reject) => {
  const href = new URL('panel-style.css', import.meta.url).href
  const link = Object.assign(document.createElement('link'), { rel: 'stylesheet', href })
  link.onload = resolve
  link.onerror = reject
  document.head.append(link)
})

/** The next session's panel starts from this, so that its amounts do not show in dollars for a moment. */
let lastHealth: Health | undefined

/** Fetches the settings again whenever the session's event says that they have changed. */
function FollowedHealth({ children }: { children: ComponentChildren }) {
  const { update } = useSession()
  const { body } = useDetail(() => get('health', {}), { revision: update?.pricesRevision, initial: lastHealth })
  lastHealth = body
  return <HealthProvider health={body}>{children}</HealthProvider>
}

function HostedPanel({ sessionId, jump, openSession, announce, draftNewSession, draftMessage, close }: Host) {
  const { say } = useLanguage()
  const state = useSessionState(sessionId)
  const jumpInChat = async (place: Place, options: JumpOptions) => {
    // The chat has no row for what was undone.
    if (isUndone(place)) return false
    const { entry, part, source, ...within } = place
    const messageId = state.outline.entryAt(entry)?.messageId
    return jump && (messageId || within.step) ? jump({ ...within, messageId }, options) : false
  }
  return (
    <SessionContext.Provider value={state}>
      <FollowedHealth>
        <Panel
          jump={jumpInChat}
          openSession={openSession}
          announce={announce}
          draftNewSession={draftNewSession}
          draftMessage={draftMessage}
          onlyAgent="dsh"
        >
          {close && <IconButton icon="close" label={say.close} onClick={close} />}
        </Panel>
      </FollowedHealth>
    </SessionContext.Provider>
  )
}

export const showBreakpoints: PanelModule['showBreakpoints'] = () => showTabEverywhere('breakpoints')

const GatesAlone = lazy(async () => (await import('../features/breakpoints/GatesAlone.tsx')).GatesAlone)

function FollowedGates() {
  const ids = gateIdsIn(useLivePausedCalls())
  return ids.length > 0 ? <GatesAlone ids={ids} /> : null
}

export const mountGates: PanelModule['mountGates'] = (element, locale) => {
  render(
    <Root locale={locale} isInDsh>
      <FollowedGates />
    </Root>,
    element,
  )
  return () => render(null, element)
}

export const mountPanel: PanelModule['mountPanel'] = (element, firstHost) => {
  const update = (host: Host) =>
    render(
      <Root locale={host.locale} isInDsh>
        <HostedPanel key={host.sessionId} {...host} />
      </Root>,
      element,
    )
  update(firstHost)
  return { update, unmount: () => render(null, element) }
}
