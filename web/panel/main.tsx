// This folder is the panel's shell: its tabs, and the sheets and toasts over them. The views come from features/. This
// file is the entry point of panel.js, which a host such as DSH mounts in its own page.

import { render } from 'preact'
import type { Place } from '../api/types.ts'
import type { Host, PanelModule } from '../host.ts'
import { useLanguage } from '../i18n/language.ts'
import { isUndone } from '../session/entries.ts'
import { SessionContext, useSessionState } from '../session/use-session.ts'
import { IconButton } from '../ui/controls.tsx'
import { Root } from '../ui/Root.tsx'
import { Panel, showTabEverywhere } from './Panel.tsx'

await new Promise((resolve, reject) => {
  const href = new URL('panel-style.css', import.meta.url).href
  const link = Object.assign(document.createElement('link'), { rel: 'stylesheet', href })
  link.onload = resolve
  link.onerror = reject
  document.head.append(link)
})

function HostedPanel({ sessionId, jump, openSession, draftNewSession, close }: Host) {
  const { say } = useLanguage()
  const state = useSessionState(sessionId)
  const jumpInChat = async (place: Place) => {
    // The chat has no row for what was undone.
    if (isUndone(place)) return false
    const { entry, part, source, ...within } = place
    const messageId = state.outline.entryAt(entry)?.messageId
    return jump && (messageId || within.step) ? jump({ ...within, messageId }) : false
  }
  return (
    <SessionContext.Provider value={state}>
      <Panel jump={jumpInChat} openSession={openSession} draftNewSession={draftNewSession}>
        {close && <IconButton icon="close" label={say.close} onClick={close} />}
      </Panel>
    </SessionContext.Provider>
  )
}

export const showBreakpoints: PanelModule['showBreakpoints'] = () => showTabEverywhere('breakpoints')

export const mountPanel: PanelModule['mountPanel'] = (element, firstHost) => {
  const update = (host: Host) =>
    render(
      <Root locale={host.locale}>
        <HostedPanel key={host.sessionId} {...host} />
      </Root>,
      element,
    )
  update(firstHost)
  return { update, unmount: () => render(null, element) }
}
