// These helpers name a plan's limit or a budget, and say how much of it is used.

import type { BudgetStatus, PlanLimit } from '../../api/types.ts'
import { joinWithDots } from '../../i18n/formats.ts'
import type { Language } from '../../i18n/language.ts'
import { nameOf } from '../../session/paths.ts'

export function limitName({ windowMinutes, name }: PlanLimit, { say }: Language): string {
  const { minute, hour, day } = say.limits.windows
  // Early Codex builds give a window one minute less than its length.
  const hours = Math.round(windowMinutes / 60)
  if (hours === 0 || Math.abs(windowMinutes - hours * 60) > 1) return joinWithDots([minute(windowMinutes), name])
  return joinWithDots([hours % 24 === 0 ? day(hours / 24) : hour(hours), name])
}

export function budgetName({ per, project }: BudgetStatus, { say, format }: Language): string {
  return joinWithDots([say.limits.budgets[per], project && format.fileName(nameOf(project))])
}

export function spentText({ spentUsd, usd, unpricedCalls }: BudgetStatus, { say, format }: Language): string {
  return say.limits.spent(format.money(spentUsd) + (unpricedCalls > 0 ? '+' : ''), format.price(usd))
}

/** Rounds down, so that 100% always means used up. */
export const usedText = (percent: number, { format }: Language) => `${format.count(Math.floor(percent))}%`

export function toneOfUse({ usedPercent, near }: PlanLimit | BudgetStatus) {
  if (usedPercent >= 100) return 'alarm'
  return near ? 'caution' : 'calm'
}
