// The bodies that server/http/openapi.json describes, as far as this tab reads them.
import type { Hold, Problem } from '../api/types.ts'

export const CONDITIONS = ['gate', 'tool', 'match', 'path', 'contextOver', 'costOver', 'repeats'] as const
export type Condition = (typeof CONDITIONS)[number]
export type Action = 'pause' | 'stop' | 'log'
export type Answer = 'continue' | 'step' | 'deny' | 'stop'

export interface Rule extends Record<Condition, string | number | null> {
  id: string
  enabled: boolean
  fromConfig: boolean
  /** As flags of `break add`. */
  description: string
  session: string | null
  project: string | null
  action: Action
  once: boolean
}

export type NewRule = Partial<Record<Condition | 'session' | 'project', string>> & Pick<Rule, 'action' | 'once'>

export interface Hit extends Hold {
  time: number
  state: 'logged' | 'held' | 'continued' | 'stepped' | 'denied' | 'stopped' | 'expired' | 'cancelled'
  /** Null for a step. */
  ruleId: string | null
  /** The rule's description at the time. */
  rule: string
  message: string | null
  heldUntil: number | null
  answeredAt: number | null
  summary: string
  gate: string | null
  taskId: string | null
  agent: string | null
  cwd: string | null
  tool: string | null
  arguments: string | null
  argumentsCut: boolean
  report: string | null
  notice: { error: string | null } | null
}

export interface Hits {
  held: Hit[]
  past: Hit[]
  /** Of those that are past. */
  total: number
}

export interface Task {
  id: string
  title: string
  status: 'pending' | 'running' | 'done' | 'stopped' | 'stalled'
  reason: string | null
  createdAt: number
  closedAt: number | null
  onEndError: string | null
}

export interface Moment {
  time: number
  kind: string
  actor: string | null
  text: string
}

export interface TaskStory extends Task {
  timeline: Moment[]
  warnings: Problem[]
}
