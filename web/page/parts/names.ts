import { dotted } from '../../i18n/formats.ts'
import { nameOf } from '../../session/paths.ts'
import type { PageLanguage } from '../words/language.ts'

const AGENT_NAMES = new Map([
  ['dsh', 'DSH'],
  ['claude', 'Claude Code'],
  ['codex', 'Codex'],
  ['workbuddy', 'WorkBuddy'],
])

export const agentName = (agent: string) => AGENT_NAMES.get(agent) ?? agent

interface Titled {
  id: string
  title: string | null
  firstPrompt?: string | null
  readable?: boolean
}

export function titleOf({ id, title, firstPrompt, readable }: Titled, { say }: PageLanguage): string {
  return title || firstPrompt || (readable ? say.untitled : id)
}

export interface Located {
  agent: string
  cwd: string | null
  subagent?: boolean
  parentId?: string | null
}

/** Such as "shop · Codex · Fork". */
export function originOf({ agent, cwd, subagent, parentId }: Located, { say, format }: PageLanguage): string {
  const kinship = subagent ? say.page.subagent : parentId && say.page.fork
  return dotted([cwd && format.fileName(nameOf(cwd)), agentName(agent), kinship])
}
