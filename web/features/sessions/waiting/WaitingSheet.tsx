import { pageUrl } from '../../../api/client.ts'
import type { WaitingSessions } from '../../../api/types.ts'
import { elapsedText } from '../../../i18n/elapsed.ts'
import { joinWithDots } from '../../../i18n/formats.ts'
import { useLanguage } from '../../../i18n/language.ts'
import { agentName } from '../../../session/agents.ts'
import { useNavigation } from '../../../session/navigation.tsx'
import { useSession } from '../../../session/use-session.ts'
import { Icon } from '../../../ui/Icon.tsx'
import { Chip } from '../../../ui/inline.tsx'
import { Placeholder } from '../../../ui/notices.tsx'
import { Sheet } from '../../../ui/Sheet.tsx'
import { useNow } from '../../../ui/state.ts'
import { withoutTerminalCodes } from '../../../ui/terminal-codes.ts'

type WaitingSession = WaitingSessions['sessions'][number]

interface Props {
  waiting: WaitingSessions
  /** If set, the host can open only this agent's sessions, and the others open in the standalone page. */
  onlyAgent: string | undefined
  /** Shows the tab in which a paused call is answered. */
  onBreakpoint(): void
  onClose(): void
}

/** Lists the sessions that wait for the user, the longest wait first. */
export function WaitingSheet({ waiting: { sessions }, onlyAgent, onBreakpoint, onClose }: Props) {
  const { say } = useLanguage()
  const { id: shownId } = useSession()
  const { openSession } = useNavigation()
  const canOpen = ({ id, agent }: WaitingSession) => id === shownId || (openSession && (onlyAgent ?? agent) === agent)
  const open = ({ id, waiting }: WaitingSession) => {
    onClose()
    if (waiting.kind === 'breakpoint') onBreakpoint()
    if (id !== shownId) openSession?.(id)
  }

  return (
    <Sheet title={say.needsYou.title} onClose={onClose}>
      <div class="wi-scroller">
        {sessions.length === 0 && <Placeholder>{say.needsYou.none}</Placeholder>}
        <ul class="wi-waiting-list">
          {sessions.map((session) => (
            <li key={session.id}>
              {canOpen(session) ? (
                <button type="button" class="wi-card" onClick={() => open(session)}>
                  <Summary session={session} isShown={session.id === shownId} />
                </button>
              ) : (
                <a class="wi-card" href={pageUrl({ session: session.id })} target="_blank" rel="noreferrer">
                  <Summary session={session} isElsewhere />
                </a>
              )}
            </li>
          ))}
        </ul>
      </div>
    </Sheet>
  )
}

const SECOND_MS = 1000

function Summary(props: { session: WaitingSession; isShown?: boolean; isElsewhere?: boolean }) {
  const { title, project, agent, waiting } = props.session
  const language = useLanguage()
  const { say, format } = language
  const seconds = Math.max(1, Math.round((useNow(SECOND_MS) - waiting.since) / SECOND_MS))
  return (
    <>
      <span class="wi-waiting-line">
        <bdi class="wi-text wi-name">{withoutTerminalCodes(title ?? '') || say.untitled}</bdi>
        {props.isElsewhere && <Icon name="link" label={say.needsYou.elsewhere} />}
        <span class="wi-meta">{say.needsYou.waited(elapsedText(language, seconds * SECOND_MS))}</span>
      </span>
      {waiting.text && (
        <span class="wi-waiting-text" dir="auto">
          {withoutTerminalCodes(waiting.text)}
        </span>
      )}
      <span class="wi-waiting-line">
        <Chip tone="caution">{say.needsYou.kinds[waiting.kind]}</Chip>
        <span class="wi-text wi-meta">
          {joinWithDots([props.isShown && say.cost.thisSession, project && format.fileName(project), agentName(agent)])}
        </span>
      </span>
    </>
  )
}
