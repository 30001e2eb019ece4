import { useCallback } from 'preact/hooks'
import type { Place } from '../api/detail-types.ts'
import { NoTranscript } from '../panel/NoTranscript.tsx'
import { Panel } from '../panel/Panel.tsx'
import { SessionContext, useSessionState } from '../session/use-session.ts'
import { Chip } from '../ui/Chip.tsx'
import { lazy } from '../ui/lazy.tsx'
import { type Address, linkTo, visit } from './address.ts'
import { Heading } from './parts/Heading.tsx'
import { agentName, titleOf } from './parts/names.ts'
import { Namesakes } from './sessions/Namesakes.tsx'
import { usePageLanguage } from './words/language.ts'

const Conversation = lazy(async () => (await import('./Conversation.tsx')).Conversation)

const openSession = (id: string) => visit(linkTo(id))

/** The conversation and the panel. Give it the session's id as its key. */
export function SessionColumns({ sessionId, address }: { sessionId: string; address: Address }) {
  const language = usePageLanguage()
  const { say } = language
  const state = useSessionState(sessionId)
  const { session, update, problem } = state
  const read = useCallback((place: Place) => visit(linkTo(sessionId, { place })), [sessionId])
  const isReading = address.view === 'conversation'
  if (problem?.code === 'session-not-found') return <Namesakes typed={sessionId} address={address} />

  return (
    <SessionContext.Provider value={state}>
      <Heading title={session ? titleOf(session, language) : say.overview}>
        {session && <Chip>{agentName(session.agent)}</Chip>}
        {session?.model && <Chip>{session.model}</Chip>}
        <a class="wi-button wi-other-column" href={linkTo(sessionId, { view: isReading ? 'panel' : 'conversation' })}>
          {isReading ? say.page.details : say.page.conversation}
        </a>
      </Heading>
      <section class="wi-conversation" aria-label={say.page.conversation}>
        {update && <Conversation place={address.place} />}
        {problem?.code === 'no-transcript' && <NoTranscript>{say.noTranscript.conversation}</NoTranscript>}
      </section>
      <Panel read={read} openSession={openSession} />
    </SessionContext.Provider>
  )
}
