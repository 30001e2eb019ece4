// This file groups the report's models into the chart's series, and names its rows and amounts.

import type { UsageGrouping, UsageReport, UsageRow, UsageTotals } from '../../../api/types.ts'
import type { PageLanguage } from '../../../page/parts/language.ts'
import { agentName } from '../../../page/parts/session-labels.tsx'
import { costText } from '../../../session/figures.ts'
import { withoutTerminalCodes } from '../../../ui/terminal-codes.ts'
import { dateOf, isPeriod } from './axes.ts'

export type Measure = 'cost' | 'tokens'
export type Sum = Pick<UsageTotals, 'usd' | 'unpricedCalls' | 'allTokens'>

/** A series is one colour of the chart: one model, or all the smallest ones together. */
export type Series = (string | null)[]

/** Both kinds of chart take these properties. */
export interface Chart {
  rows: UsageRow[]
  series: Series[]
  measure: Measure
  /** This is the index of the row under the pointer. */
  pointed: number | undefined
  onPoint(index: number | undefined): void
}

/** This must equal the number of series colours in report.css. */
const COLOURS = 7

export const amountOf = (sum: Sum, measure: Measure) => (measure === 'cost' ? (sum.usd ?? 0) : sum.allTokens)

export function amountText(sum: Sum | undefined, measure: Measure, language: PageLanguage): string {
  if (sum && measure === 'cost') return costText(language, sum.usd, sum.unpricedCalls > 0)
  return language.format.compact(sum?.allTokens ?? null)
}

/** Ranks models by their share of tokens and cost together, so that each keeps its colour under either measure. */
export function seriesIn(report: UsageReport): Series[] {
  const weightOf = (model: string | null) => {
    const sum = sumOf([model], report.rows)
    const shareOf = (measure: Measure) => (sum ? amountOf(sum, measure) / (amountOf(report, measure) || 1) : 0)
    return shareOf('cost') + shareOf('tokens')
  }
  const names = new Set(report.rows.flatMap((row) => row.models.map(({ model }) => model)))
  const models = [...names]
    .map((model) => ({ model, weight: weightOf(model) }))
    .sort((a, b) => b.weight - a.weight)
    .map(({ model }) => model)
  const alone = models.slice(0, COLOURS - 1).map((model) => [model])
  return models.length < COLOURS ? alone : [...alone, models.slice(COLOURS - 1)]
}

/** Sums a series over the rows. Returns undefined if it has no calls there, and a null cost if none has a price. */
export function sumOf(series: Series, rows: UsageRow[]): Sum | undefined {
  const parts: Sum[] = rows.flatMap((row) => row.models).filter(({ model }) => series.includes(model))
  if (parts.length === 0) return undefined
  return parts.reduce((a, b) => ({
    usd: a.usd === null ? b.usd : a.usd + (b.usd ?? 0),
    unpricedCalls: a.unpricedCalls + b.unpricedCalls,
    allTokens: a.allTokens + b.allTokens,
  }))
}

export function rowName({ key, title, name }: UsageRow, by: UsageGrouping, { say, format }: PageLanguage): string {
  if (key === null) return by === 'model' ? say.cost.unnamedModel : say.report.noProject
  if (by === 'project') return format.fileName(name ?? key)
  if (by === 'agent') return agentName(key)
  if (!isPeriod(by)) return withoutTerminalCodes(title ?? '') || key
  // Without the year, a narrow table still has room for the hour.
  if (by === 'hour' && key.startsWith(String(new Date().getFullYear()))) return format.date(dateOf(key), 'shortHour')
  const date = format.date(dateOf(key), by === 'week' ? 'day' : by)
  return by === 'week' ? say.report.weekOf(date) : date
}
