import type { Grouping } from '../data/types.ts'
import { usePageLanguage } from '../words/language.ts'
import { rowName } from './row-name.ts'
import { amountOf, amountText, type Chart, sumOf } from './series.ts'

const MOST_BARS = 10

/** The chart of rows that have no order in time: a stacked bar for each of the largest. */
export function Leaders({ rows, series, measure, onPoint, by }: Chart & { by: Grouping }) {
  const language = usePageLanguage()
  const leaders = rows
    .map((row, index) => ({ row, index, amount: amountOf(row, measure) }))
    .sort((a, b) => b.amount - a.amount)
    .slice(0, MOST_BARS)
  const longest = leaders[0]?.amount || 1
  return (
    <ol class="wi-report-leaders" onPointerLeave={() => onPoint(undefined)}>
      {leaders.map(({ row, index }) => (
        <li key={row.key ?? ''} onPointerEnter={() => onPoint(index)}>
          <bdi class="wi-text">{rowName(row, by, language)}</bdi>
          <span class="wi-report-leader">
            {series.map((models, colour) => {
              const sum = sumOf(models, [row])
              const width = sum && `${(100 * amountOf(sum, measure)) / longest}%`
              return sum && <span key={models.join()} data-series={colour} style={{ width }} />
            })}
          </span>
          <span>{amountText(row, measure, language)}</span>
        </li>
      ))}
    </ol>
  )
}
