// The bodies of the checkpoint routes. Their texts are inline Markdown from files that anyone can edit.
import type { Problem } from './types.ts'

export type Tier = 'quick' | 'full' | 'archive'

export interface Reason {
  tier: Tier
  code: 'todo-finished' | 'tool-calls' | 'context-pressure'
  value: number
  threshold: number
}

export interface StateLine {
  kind: 'text' | 'item' | 'row' | 'code'
  label: string | null
  text: string
  done: boolean | null
  cells: string[]
}

export interface StateSection {
  /** Null for a section of the user's own. */
  key: string | null
  title: string
  lines: StateLine[]
}

export interface Decision {
  date: string
  title: string
  fields: { label: string | null; values: string[] }[]
}

export interface Landmark {
  section: string | null
  sectionTitle: string
  location: string
  purpose: string | null
  notes: string | null
  missing: boolean
}

export interface Checkpoint {
  workspace: string
  due: { tier: Tier; reasons: Reason[] } | null
  toolCallsSinceSave: number | null
  state: { updatedAt: number | null; sections: StateSection[] } | null
  decisions: Decision[]
  landmarks: Landmark[]
  archive: { name: string; path: string }[]
  warnings: Problem[]
}

export interface DiffLine {
  kind: 'same' | 'removed' | 'added'
  text: string
}

export interface FileChange {
  name: string
  created: boolean
  diff: DiffLine[]
}
