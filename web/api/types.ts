// The bodies that server/http/openapi.json describes, as far as the panel reads them.

export interface Problem {
  code: string
  message: string
}

export interface Session {
  id: string
  agent: string
  title: string | null
  firstPrompt: string | null
  cwd: string | null
  model: string | null
  createdAt: number | null
  updatedAt: number | null
  parentId: string | null
  subagent: boolean
  readable: boolean
  hasTranscript: boolean
  /** In the agent's own words, if it keeps one. */
  agentStatus: string | null
  allTokens: number | null
  warnings: Problem[]
  /** Codes for what this agent's logs cannot tell. */
  blindSpots: string[]
}

export interface Tokens {
  uncachedInputTokens: number
  cacheReadTokens: number
  cacheWriteTokens: number
  outputTokens: number
}

export interface Usage {
  tokens: Tokens
  totalTokens: number
  own: Tokens
  withSubagents: Tokens | null
  subagentCount: number
}

/** Null where the log cannot tell. */
type Preamble = Record<'systemTokens' | 'toolsTokens', number | null>

export interface Context {
  projectedTokens: number | null
  contextWindow: number | null
  contextWindowAssumed: boolean
  percent: number | null
  breakdown: Preamble & { messageTokens: number }
  parts: Preamble & Record<`${'prompt' | 'injected' | 'reply' | 'toolResult'}Tokens`, number>
  forecast: { turnsLeft: number; tokensPerTurn: number; turnsMeasured: number; compactsAtTokens: number } | null
}

export type EntryStatus = 'open' | 'completed' | 'failed' | 'interrupted' | 'output-limit' | 'blocked'

export interface OutlineEntry {
  index: number
  messageId: string
  time: number
  turn: number
  summary: string
  reply: string
  toolCount: number
  attachments: number
  compactions: number
  status: EntryStatus
  error: string | null
  steered: boolean
  inherited: boolean
  tokens: Tokens
}

/** While `epoch` stays the same, so do the first `settled` entries and `settledCalls` calls. */
export interface OutlineStamp {
  total: number
  settled: number
  settledCalls: number
  epoch: string
  revision: string
}

export interface SessionUpdate {
  session: Session
  usage: Usage
  context: Context
  outline: OutlineStamp
  pricesRevision: string
  stateWarnings: Problem[]
}

export interface FileEntry {
  name: string
  path: string
  kind: 'dir' | 'file'
  size: number | null
  hidden: boolean
  link: 'inside' | 'outside' | 'broken' | null
}

export interface Listing {
  entries: FileEntry[]
  truncated: boolean
  total: number
}

export interface Health {
  sample: boolean
  config: { file: string; error: string | null }
  settings: { roots: string[] }
  agents: { name: string }[]
  warnings: Problem[]
}

/** A call that is paused. A gate has no session. */
export interface Hold {
  id: number
  sessionId: string | null
  subagentId: string | null
}

export interface Holds {
  held: Hold[]
  /** Changes with any rule, hit or task. */
  revision: string
}

export type LiveEvent =
  | { name: 'holds'; data: Holds }
  | { name: 'session'; data: SessionUpdate }
  | { name: 'problem'; data: { error: Problem; session?: Session } }
  | { name: 'sessions'; data: object }
  | { name: 'files'; data: { path: string } }
