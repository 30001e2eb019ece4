import { agentName } from '../../session/agents.ts'
import { useNavigation } from '../../session/navigation.tsx'
import { useSession } from '../../session/use-session.ts'
import { CopyButton } from '../../ui/code/CopyButton.tsx'
import { IconButton } from '../../ui/controls.tsx'
import { useResumeWords } from './words.ts'

/** Opens the session on show in the panel's host. For another agent's session, it copies the command instead. */
export function ResumeAction() {
  const words = useResumeWords()
  const { session } = useSession()
  const { openSession, onlyAgent } = useNavigation()
  if (!session?.resumeCommand) return null
  if (!openSession || session.agent !== onlyAgent) return <CopyButton text={session.resumeCommand} label={words.copy} />
  return (
    <IconButton icon="resume" label={words.openIn(agentName(session.agent))} onClick={() => openSession(session.id)} />
  )
}
