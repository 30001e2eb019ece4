import { useCallback } from 'preact/hooks'
import type { Place } from '../api/detail-types.ts'
import { useLanguage } from '../i18n/language.ts'
import { Panel } from '../panel/Panel.tsx'
import { SessionContext, useSessionState } from '../session/use-session.ts'
import { Icon } from '../ui/Icon.tsx'
import { lazy } from '../ui/lazy.tsx'
import { type Address, linkTo, visit } from './address.ts'
import { titleOf } from './SessionList.tsx'

const Conversation = lazy(async () => (await import('./Conversation.tsx')).Conversation)

const openSession = (id: string) => visit(linkTo(id))

/** The conversation and the panel. Give it the session's id as its key. */
export function SessionColumns({ sessionId, address }: { sessionId: string; address: Address }) {
  const { say } = useLanguage()
  const state = useSessionState(sessionId)
  const { session, update } = state
  const read = useCallback((place: Place) => visit(linkTo(sessionId, { place })), [sessionId])
  const isReading = address.view === 'conversation'

  return (
    <SessionContext.Provider value={state}>
      <div class="wi-heading wi-title">
        <a class="wi-icon-button wi-back" href="#sessions" aria-label={say.page.sessions}>
          <Icon name="back" />
        </a>
        <h1 class="wi-text" dir="auto">
          {session ? titleOf(session, say) : say.overview}
        </h1>
        {session?.model && <span class="wi-chip">{session.model}</span>}
        <a class="wi-button wi-other-column" href={linkTo(sessionId, { view: isReading ? 'panel' : 'conversation' })}>
          {isReading ? say.page.details : say.page.conversation}
        </a>
      </div>
      <section class="wi-conversation" aria-label={say.page.conversation}>
        {update && <Conversation place={address.place} />}
      </section>
      <Panel read={read} openSession={openSession} />
    </SessionContext.Provider>
  )
}
