// The bodies that explain a session, as far as the panel reads them. server/http/openapi.json describes them.
import type { OutlineEntry, Tokens } from './types.ts'

export interface Place {
  /** Null before the first prompt. */
  entry: number | null
  turn?: number
  step?: number
  callId?: string | null
}

export interface WindowItem {
  kind: 'system' | 'prompt' | 'injected' | 'reply' | 'tool-result'
  tokens: number
  tool: string | null
  label: string | null
  reread: boolean
  pruned: boolean
  place: Place
}

export interface WindowContent {
  items: WindowItem[]
  itemCount: number
  toolSchemas: { name: string; tokens: number; calls: number; place: Place | null }[]
  toolSchemaCount: number
  rereads: { path: string; label: string; copies: number; spareTokens: number; place: Place }[]
  rereadCount: number
}

export interface CacheBreak {
  call: number
  time: number
  place: Place
  causes: ('model-switch' | 'system-prompt' | 'tools' | 'compaction' | 'pruning' | 'idle')[]
  missedTokens: number
  idleMs: number
  extraUsd: number | null
}

export interface ModelCall {
  index: number
  time: number
  place: Place
  model: string | null
  purpose: 'prompted' | 'unprompted' | 'compaction' | 'aside'
  inherited: boolean
  promptTokens: number
  tokens: Tokens
  usd: number | null
  afterCompaction: boolean
  modelSwitched: boolean
  cacheBreak: CacheBreak | null
}

export interface Bill {
  usd: number | null
  calls: number
  unpricedCalls: number
  tokens: Tokens
}

export interface Cost {
  total: Bill
  complete: boolean
  unpricedModels: (string | null)[]
  unreadableSubagents: number
  own: Bill
  parts: Record<'prompted' | 'unprompted' | 'compaction' | 'subagents', Bill>
  inherited: Bill
  models: { model: string | null; cost: Bill }[]
  subagents: { id: string; depth: number; title: string | null; own: Bill | null; total: Bill | null }[]
  entries: { index: number; inherited: boolean; cost: Bill }[]
  entryCount: number
  cache: {
    hitPercent: number | null
    breaks: CacheBreak[]
    breakCount: number
    unpricedBreaks: number
    extraUsd: number | null
  }
  prices: { source: string; date: string }
}

export interface ToolTotals {
  name: string | null
  calls: number
  failures: number
  nonZeroExits: number
  durationMs: number | null
  tokens: number
}

export type FileMark = 'read' | 'created' | 'changed'

export interface TouchedFile {
  path: string
  mark: FileMark
  reads: number
  unchangedRereads: number
  writes: number
  touches: { mark: FileMark; place: Place }[]
}

export interface Preview {
  text: string
  size: number
  truncated: boolean
}

export interface Cutting {
  text: string
  bytes: number
  truncated: boolean
}

export interface ToolCall {
  name: string | null
  subject: string | null
  arguments: Cutting
  status: 'pending' | 'succeeded' | 'failed'
  exitCode: number | null
  durationMs: number | null
  tokens: number | null
  nested: boolean
}

export interface Part {
  kind: 'prompt' | 'injected' | 'reasoning' | 'reply' | 'tool' | 'compaction' | 'failure' | 'turn'
  place: Place
  content: Cutting
  attachments: number
  source: string | null
  tool: ToolCall | null
}

export interface FullEntry {
  entry: OutlineEntry | null
  cost: Bill | null
  parts: Part[]
}
