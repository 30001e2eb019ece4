import type { ComponentChildren } from 'preact'
import { useCallback, useState } from 'preact/hooks'
import { useLive } from '../api/live.ts'
import type { Problem, Session, SessionUpdate } from '../api/types.ts'
import type { Host } from '../host.ts'
import { useLanguage } from '../i18n/language.ts'
import { explain, Loading, Placeholder, ProblemNotice, Warnings } from '../ui/notices.tsx'
import { type Message, Toast, ToastContext } from '../ui/Toast.tsx'
import { ContextCard } from './ContextCard.tsx'
import { FileTree } from './FileTree.tsx'
import { Outline } from './Outline.tsx'
import { UsageCard } from './UsageCard.tsx'

interface Props extends Pick<Host, 'sessionId' | 'jump'> {
  heading(session: Session | undefined): ComponentChildren
}

/** One session's overview. Give it the session's id as its key. */
export function Panel({ sessionId, jump, heading }: Props) {
  const [state, setState] = useState<{ update?: SessionUpdate; problem?: Problem; session?: Session }>({})
  const [toast, setToast] = useState<Message | null>(null)
  const clearToast = useCallback(() => setToast(null), [])
  const outage = useLive(
    [
      ['session', sessionId],
      ['wait', 'true'],
    ],
    (event) => {
      if (event.name === 'session') setState({ update: event.data, session: event.data.session })
      if (event.name === 'problem') setState({ problem: event.data.error, session: event.data.session })
    },
  )

  const { update, problem, session } = state
  return (
    <div class="wi-panel">
      <div class="wi-heading">{heading(session)}</div>
      {outage && <ProblemNotice problem={outage} />}
      <div class="wi-scroller">
        <div class="wi-overview">
          {problem && <NoFigures problem={problem} />}
          {!update && !problem && !outage && <Loading />}
          <ToastContext.Provider value={setToast}>
            {update && <FromTheLog update={update} jump={jump} />}
            {session && <FileTree key={session.cwd} root={session.cwd} />}
          </ToastContext.Provider>
        </div>
      </div>
      {toast && <Toast message={toast} onDone={clearToast} />}
    </div>
  )
}

function NoFigures({ problem }: { problem: Problem }) {
  const { say } = useLanguage()
  if (problem.code !== 'session-not-found') return <ProblemNotice problem={problem} />
  return <Placeholder>{explain(problem, say).headline}</Placeholder>
}

function FromTheLog({ update, jump }: { update: SessionUpdate } & Pick<Host, 'jump'>) {
  const { say } = useLanguage()
  const { session, usage, context, outline } = update
  return (
    <>
      <Warnings summary={say.warnings(session.warnings.length)} warnings={session.warnings} />
      <UsageCard usage={usage} />
      <ContextCard context={context} />
      <Outline session={session} stamp={outline} jump={jump} />
    </>
  )
}
