import type { Hold } from '../api/types.ts'
import { useSession } from '../session/use-session.ts'

/** The session that the panel shows, as rules and hits name it. */
export function usePlace() {
  const { id, session } = useSession()
  // The page's address may have only the start of the id.
  const sessionId = session?.id ?? id
  return {
    sessionId,
    project: session?.cwd ?? undefined,
    /** A gate belongs to no session, and so is at home in each. */
    isElsewhere: (hit: Hold) => hit.sessionId !== null && hit.sessionId !== sessionId && hit.subagentId !== sessionId,
  }
}
