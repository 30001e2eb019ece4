import { useState } from 'preact/hooks'
import { LiveConnection, LiveContext } from '../api/live.ts'
import type { Place } from '../api/types.ts'
import { ResumeAction } from '../features/resume/ResumeAction.tsx'
import { EntrySheet } from '../features/sessions/reader/EntrySheet.tsx'
import { useLanguage } from '../i18n/language.ts'
import { NavigationContext, useNavigation } from '../session/navigation.tsx'
import { SessionContext, useSessionState } from '../session/use-session.ts'
import { Loading, ProblemNotice } from '../ui/notices.tsx'
import { Sheet } from '../ui/Sheet.tsx'

interface Props {
  sessionId: string
  place: Place
  onClose(): void
}

/** Shows an entry of a subagent, or of any agent's other session, where the host cannot open it at that place. */
export function OtherSessionSheet(props: Props) {
  // An event stream follows only one session.
  const [connection] = useState(() => new LiveConnection('other-session'))
  return (
    <LiveContext.Provider value={connection}>
      <OtherEntry {...props} />
    </LiveContext.Provider>
  )
}

function OtherEntry({ sessionId, place: firstPlace, onClose }: Props) {
  const { say } = useLanguage()
  const navigation = useNavigation()
  const state = useSessionState(sessionId)
  const [place, read] = useState(firstPlace)
  const problem = state.problem ?? state.outage ?? state.outline.problem
  if (!state.outline.entries) {
    return (
      <Sheet title={state.session?.title ?? say.loading} onClose={onClose}>
        <div class="wi-sections">{problem ? <ProblemNotice problem={problem} /> : <Loading />}</div>
      </Sheet>
    )
  }
  return (
    <SessionContext.Provider value={state}>
      <NavigationContext.Provider value={{ ...navigation, read, goTo: async (to) => read(to) }}>
        <EntrySheet place={place} firstAction={<ResumeAction />} onClose={onClose} />
      </NavigationContext.Provider>
    </SessionContext.Provider>
  )
}
