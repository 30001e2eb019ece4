// The bodies of the housekeeping routes, as far as the page reads them. server/http/openapi.json describes them.
import type { Problem } from '../../api/types.ts'

export const CATEGORIES = [
  'sessions',
  'artifacts',
  'attachments',
  'cache',
  'logs',
  'crashes',
  'stale',
  'other',
] as const
export type Category = (typeof CATEGORIES)[number]

export interface Amount {
  bytes: number
  fileCount: number
}

export interface AgentStorage extends Amount {
  name: string
  home: string
  categories: Record<Category, Amount>
}

/** A session, by the space that it takes. */
export interface Holder extends Amount {
  id: string
  agent: string
  title: string | null
  cwd: string | null
  updatedAt: number | null
  subagent: boolean
  leftover: boolean
  mayBeRunning: boolean
}

export interface Chore {
  agent: string
  kind: Category
  /** Without it, the server's default. */
  keepDays?: number
}

export interface Suggestion extends Required<Chore>, Amount {
  toTrash: boolean
}

export interface Storage extends Amount {
  agents: AgentStorage[]
  largest: Holder[]
  sessionCount: number
  freeable: Amount
  suggestions: Suggestion[]
  trash: Amount
  warnings: Problem[]
}

export interface Trashed extends Amount {
  id: string
  agent: string
  title: string | null
  deletedAt: number
  recordCount: number
}

export interface Trash extends Amount {
  items: Trashed[]
  warnings: Problem[]
}

export interface Handled extends Amount {
  id: string | null
  agent: string
  title: string | null
  files: { path: string; bytes: number }[]
  /** The database that each row is in. */
  records: string[]
}

export interface Remark {
  /** A session's id, an agent's name or a path. */
  subject?: string
  code: string
  reason: string
}

/** What an operation did, or would do. */
export interface Work extends Amount {
  toTrash: boolean
  items: Handled[]
  skipped: Remark[]
  failed: Remark[]
  warnings: Problem[]
  plan: string | null
}
