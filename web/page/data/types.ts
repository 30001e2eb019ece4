// The bodies that span all sessions, as far as the page reads them. server/http/openapi.json describes them.
import type { Bill, Place } from '../../api/detail-types.ts'
import type { Problem, Session } from '../../api/types.ts'

export const STATUSES = ['running', 'active', 'idle', 'archived', 'empty', 'unreadable'] as const
export type Status = (typeof STATUSES)[number]

export interface ListedSession extends Session {
  status: Status
  lastActivityAt: number | null
  cost: Bill | null
  contextPercent: number | null
  contextTokens: number | null
  contextWindow: number | null
  contextWindowAssumed: boolean
  sizeBytes: number
  subagentCount: number
  subagents: ListedSession[]
}

export interface Sessions {
  sessions: ListedSession[]
  total: number
  counts: Record<Status, number>
}

export interface Candidate {
  id: string
  agent: string
  title: string | null
  cwd: string | null
  verdict: 'SHOW' | 'HIDE'
  rule: 'subagent' | 'running' | 'archived' | 'empty' | 'idle' | 'cleared' | 'turn-open' | 'superseded' | 'recent'
  createdAt: number | null
  updatedAt: number | null
  movedAt: number
  supersededBy: string | null
  supersededAt: number | null
}

export interface Active {
  sessions: ListedSession[]
  now: number
  idleMinutes: number
  candidates: Candidate[]
  candidateCount: number
}

export interface Hit {
  sessionId: string
  agent: string
  title: string | null
  cwd: string | null
  subagent: boolean
  field: 'title' | 'path' | 'id' | 'prompt' | 'reply' | 'tool'
  place: Place | null
  time: number | null
  snippet: string
  highlights: [start: number, end: number][]
}

export type Period = 'day' | 'week' | 'month'
export type Grouping = Period | 'model' | 'project' | 'agent' | 'session'

export interface Figures extends Bill {
  allTokens: number
}

export interface ReportRow extends Figures {
  key: string | null
  title: string | null
  deletedCalls: number
  models: (Figures & { model: string | null })[]
}

export interface Report extends Figures {
  by: Grouping
  timezone: string
  rows: ReportRow[]
  unpricedModels: (string | null)[]
  deleted: Figures
  unlogged: { allTokens: number; usd: number | null; complete: boolean }
  warnings: Problem[]
}

export interface Progress {
  doneBytes: number
  totalBytes: number
}

export type Indexing = Record<'sessions' | 'text' | 'housekeeping', Progress | null>
