// This file hands a half-filled rule to the form, which may not be loaded or mounted yet.

import type { Rule } from '../../api/types.ts'
import type { Condition } from './descriptions.tsx'

export interface RuleDraft {
  /** These are the texts of the form's fields. */
  typed?: Partial<Record<Condition, string>>
  collision?: boolean
  scope?: string
  action?: Rule['action']
  once?: boolean
}

let pending: RuleDraft | undefined
const listeners = new Set<(draft: RuleDraft) => void>()

/** Shows the Breakpoints tab with its form filled in. */
export function openRuleForm(draft: RuleDraft): void {
  pending = draft
  for (const listener of listeners) listener(draft)
}

/** Calls `listener` whenever the form is asked for, until the function that it returns is called. */
export function onRuleDraft(listener: (draft: RuleDraft) => void): () => void {
  listeners.add(listener)
  return () => void listeners.delete(listener)
}

/** Sets the draft that the next form to be mounted starts from, and returns the one that was set before. */
export function swapPendingDraft(draft?: RuleDraft): RuleDraft | undefined {
  const before = pending
  pending = draft
  return before
}
