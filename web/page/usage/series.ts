import { costText } from '../../session/figures.ts'
import type { Figures, Report, ReportRow } from '../data/types.ts'
import type { PageLanguage } from '../words/language.ts'

export type Measure = 'cost' | 'tokens'
export type Sum = Pick<Figures, 'usd' | 'unpricedCalls' | 'allTokens'>

/** One colour of the chart: a model, or all the smallest ones together. */
export type Series = (string | null)[]

/** What either kind of chart draws. */
export interface Chart {
  rows: ReportRow[]
  series: Series[]
  measure: Measure
  /** The index of a row. */
  pointed: number | undefined
  onPoint(index: number | undefined): void
}

/** As many as usage.css has. */
const COLOURS = 7

export const amountOf = (sum: Sum, measure: Measure) => (measure === 'cost' ? (sum.usd ?? 0) : sum.allTokens)

export function amountText(sum: Sum | undefined, measure: Measure, language: PageLanguage): string {
  if (sum && measure === 'cost') return costText(language, sum.usd, sum.unpricedCalls > 0)
  return language.format.compact(sum?.allTokens ?? null)
}

/** The models with the greatest share of tokens and cost together, whichever is measured, so that each keeps its colour. */
export function seriesIn(report: Report): Series[] {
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

/** Undefined if the series has no calls in these rows. Its cost is null if none of them has a price. */
export function sumOf(series: Series, rows: ReportRow[]): Sum | undefined {
  const parts: Sum[] = rows.flatMap((row) => row.models).filter(({ model }) => series.includes(model))
  if (parts.length === 0) return undefined
  return parts.reduce((a, b) => ({
    usd: a.usd === null ? b.usd : a.usd + (b.usd ?? 0),
    unpricedCalls: a.unpricedCalls + b.unpricedCalls,
    allTokens: a.allTokens + b.allTokens,
  }))
}
