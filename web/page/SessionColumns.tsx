import { useCallback, useEffect, useState } from 'preact/hooks'
import type { OperationReport, Place, Problem } from '../api/types.ts'
import { onRuleDraft } from '../features/breakpoints/rule-draft.ts'
import { ResumeButton } from '../features/resume/ResumeDialog.tsx'
import { NoTranscript } from '../features/sessions/log-notices.tsx'
import { SessionIdMatches } from '../features/sessions/SessionIdMatches.tsx'
import { DeleteButton } from '../features/storage/DeleteButton.tsx'
import { ReportNotices } from '../features/storage/ReportNotices.tsx'
import { Panel } from '../panel/Panel.tsx'
import { SessionContext, useSessionState } from '../session/use-session.ts'
import { IconButton } from '../ui/controls.tsx'
import { Chip } from '../ui/inline.tsx'
import { lazy } from '../ui/lazy.tsx'
import { Loading, ProblemNotice } from '../ui/notices.tsx'
import { type Address, linkTo, visit } from './parts/address.ts'
import { Heading } from './parts/Heading.tsx'
import { usePageLanguage } from './parts/language.ts'
import { agentName, titleOf } from './parts/session-labels.tsx'

const Conversation = lazy(async () => (await import('../features/sessions/reader/Conversation.tsx')).Conversation)

const openSession = (id: string, place?: Place) => visit(linkTo(id, { place }))

const isPanelHidden = () => !document.querySelector('.wi-panel')?.checkVisibility({ visibilityProperty: true })

/** Shows a session's conversation beside its panel. The caller must pass the session's id as the key. */
export function SessionColumns({ sessionId, address }: { sessionId: string; address: Address }) {
  const language = usePageLanguage()
  const { say } = language
  const state = useSessionState(sessionId)
  const { session, update, problem, outage } = state
  const read = useCallback((place: Place) => visit(linkTo(sessionId, { place })), [sessionId])
  const [findCount, setFindCount] = useState(0)
  const [report, setReport] = useState<OperationReport>()
  // The address may name no session, and the page would then move on to another before Restore could be offered.
  const onDeleted = (outcome: OperationReport) => {
    setReport({ ...outcome, warnings: [] })
    if (!address.session) visit(linkTo(sessionId))
  }
  const isReading = address.view === 'conversation'
  // In a narrow window the conversation hides the panel, and with it the form for a rule.
  useEffect(() => onRuleDraft(() => isPanelHidden() && visit(linkTo(sessionId, { view: 'panel' }))), [sessionId])
  if (problem?.code === 'session-not-found')
    return <SessionIdMatches typed={sessionId} address={address} onRestored={setReport} />

  return (
    <SessionContext.Provider value={state}>
      <Heading title={session ? titleOf(session, language) : say.overview}>
        {session && <Chip>{agentName(session.agent)}</Chip>}
        {session?.model && <Chip>{session.model}</Chip>}
        {update && (
          <span class="wi-find-button">
            <IconButton icon="search" label={say.page.find} onClick={() => setFindCount(findCount + 1)} />
          </span>
        )}
        {session && <ResumeButton id={session.id} title={titleOf(session, language)} agent={session.agent} />}
        {session && <DeleteButton id={session.id} onDone={onDeleted} />}
        <a class="wi-button wi-other-column" href={linkTo(sessionId, { view: isReading ? 'panel' : 'conversation' })}>
          {isReading ? say.page.details : say.page.conversation}
        </a>
      </Heading>
      <section class="wi-conversation" aria-label={say.page.conversation}>
        {report && <ReportNotices report={report} />}
        {update && <Conversation address={address} findCount={findCount} />}
        {problem && <NoConversation problem={problem} />}
        {!update && !problem && (outage ? <ProblemNotice problem={outage} /> : <Loading />)}
      </section>
      <Panel read={read} openSession={openSession} showsPlanLimits />
    </SessionContext.Provider>
  )
}

/** Says why the column is empty, and what to do about it. */
function NoConversation({ problem }: { problem: Problem }) {
  const { say } = usePageLanguage()
  if (problem.code === 'no-transcript') return <NoTranscript>{say.noTranscript.conversation}</NoTranscript>
  const advice: Record<string, string | undefined> = say.page.unreadableAdvice
  return (
    <>
      <ProblemNotice problem={problem} />
      <p class="wi-advice">{advice[problem.code] ?? advice.other}</p>
    </>
  )
}
