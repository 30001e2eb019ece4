// These labels name a session, its origin and its status, wherever it is listed.

import type { ListedSession, SessionStatus } from '../../api/types.ts'
import { joinWithDots } from '../../i18n/formats.ts'
import { agentName } from '../../session/agents.ts'
import { nameOf } from '../../session/paths.ts'
import { withoutTerminalCodes } from '../../ui/terminal-codes.ts'
import { type PageLanguage, usePageLanguage } from './language.ts'

export { agentName }

interface TitledSession {
  id: string
  title: string | null
  firstPrompt?: string | null
  readable?: boolean
  subagentName?: string | null
}

export function titleOf(
  { id, title, firstPrompt, readable, subagentName }: TitledSession,
  { say }: PageLanguage,
): string {
  return withoutTerminalCodes(subagentName || title || firstPrompt || '') || (readable ? say.untitled : id)
}

interface SessionOrigin {
  agent: string
  cwd: string | null
  /** For a session in a worktree, this is the checkout that the worktree was made from. */
  projectFolder?: string | null
  internal?: boolean
  subagent?: boolean
  parentId?: string | null
}

/** Says where a session comes from, such as "shop · Codex · Fork". */
function originOf(origin: SessionOrigin, { say, format }: PageLanguage): string {
  const { agent, internal, subagent, parentId } = origin
  const folder = origin.projectFolder ?? origin.cwd
  const relation = subagent ? say.page.subagent : parentId && say.page.fork
  return joinWithDots([
    folder && format.fileName(nameOf(folder)),
    agentName(agent),
    internal ? say.sessions.internal : relation,
  ])
}

export function Origin({ of }: { of: SessionOrigin }) {
  return (
    <span class="wi-text wi-meta wi-origin" title={of.cwd ?? undefined}>
      {originOf(of, usePageLanguage())}
    </span>
  )
}

type ShownStatus = SessionStatus | 'waiting'

/** That a session waits for the person matters more than that it is running or active. */
export const statusOf = ({ status, waiting }: ListedSession): ShownStatus => (waiting ? 'waiting' : status)

export function StatusDot({ status }: { status: ShownStatus }) {
  return <span class="wi-status-dot" data-status={status} />
}

export function StatusLabel({ status }: { status: ShownStatus }) {
  return (
    <span class="wi-status">
      <StatusDot status={status} />
      {usePageLanguage().say.statuses[status]}
    </span>
  )
}
