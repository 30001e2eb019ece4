import { useMemo, useState } from 'preact/hooks'
import type { UsageGrouping, UsageReport, UsageRow } from '../../../api/types.ts'
import type { Filters } from '../../../page/parts/address.ts'
import { useFilters } from '../../../page/parts/filters.tsx'
import { usePageLanguage } from '../../../page/parts/language.ts'
import { Choice } from '../../../ui/controls.tsx'
import { indexAfterKey } from '../../../ui/keyboard.ts'
import { Section } from '../../../ui/Section.tsx'
import { isPeriod, levelsFor, type Period, timeAxis } from './axes.ts'
import {
  amountOf,
  amountText,
  type Chart,
  type Measure,
  rowName,
  type Series,
  type Sum,
  seriesIn,
  sumOf,
} from './series.ts'

/** Draws usage stacked by model. The legend gives the figures of the bar that is pointed at, or else of all bars. */
export function UsageChart({ report, range, measure }: { report: UsageReport; range: Filters; measure: Measure }) {
  const language = usePageLanguage()
  const { say } = language
  const { rows, by } = report
  const [, change] = useFilters()
  const [pointed, setPointed] = useState<number>()
  const series = useMemo(() => seriesIn(report), [report])

  const row = rows[pointed ?? -1]
  const title = row ? rowName(row, by, language) : say.report.wholeRange
  const total = amountText(row ?? report, measure, language)
  const nameOf = (models: Series) => (models.length > 1 ? say.report.otherModels : (models[0] ?? say.cost.unnamedModel))
  const chart = { rows, series, measure, pointed, onPoint: setPointed }

  const choice = (
    <Choice
      label={say.report.measure}
      titles={say.report.measures}
      current={measure}
      onChoose={(measure) => change({ measure })}
    />
  )
  return (
    <Section name="report-chart" title={say.report.chart[by]} aside={choice}>
      <div class="wi-card">
        {isPeriod(by) ? (
          <PeriodBars {...chart} by={by} range={range} readout={`${title}, ${total}`} />
        ) : (
          <TopRowBars {...chart} by={by} />
        )}
        <dl class="wi-figures wi-report-legend">
          <div>
            <dt>
              <bdi class="wi-text">{title}</bdi>
            </dt>
            <dd>{total}</dd>
          </div>
          {series.map((models, colour) => (
            <div key={models.join()}>
              <dt title={models.join(', ')}>
                <span class="wi-swatch" data-series={colour} />
                <span class="wi-text">{nameOf(models)}</span>
              </dt>
              <dd>{amountText(sumOf(models, row ? [row] : rows), measure, language)}</dd>
            </div>
          ))}
        </dl>
      </div>
    </Section>
  )
}

interface PeriodBarsProps extends Chart {
  by: Period
  range: Filters
  /** A screen reader says this for the bar that is pointed at. */
  readout: string
}

/** A bar takes at most these shares of its period's width and of the chart's, so a lone bar does not fill the chart. */
const WIDEST = { inPeriod: 0.72, inChart: 0.08 }
const HEIGHT = 100

/** Draws a stacked bar for each period that has calls. The chart is one tab stop, and arrow keys move within it. */
function PeriodBars({ rows, by, range, series, measure, pointed, readout, onPoint }: PeriodBarsProps) {
  const { say, format, currency } = usePageLanguage()
  const { width, centres, labels, labelStyle } = timeAxis(rows, by, range)
  // The levels are round in the currency that is shown.
  const heightOf = (sum: Sum) => amountOf(sum, measure) * (measure === 'cost' ? currency.perUsd : 1)
  const levels = levelsFor(rows.reduce((most, row) => Math.max(most, heightOf(row)), 0))
  const top = levels.at(-1) || 1
  const barWidth = Math.min(WIDEST.inPeriod, WIDEST.inChart * width)
  const last = rows.length - 1

  const stack = (row: UsageRow, centre: number) => {
    let y = HEIGHT
    return series.map((models, colour) => {
      const sum = sumOf(models, [row])
      if (!sum) return null
      const height = (HEIGHT * heightOf(sum)) / top
      y -= height
      return (
        <rect
          key={models.join()}
          data-series={colour}
          x={centre - barWidth / 2}
          y={y}
          width={barWidth}
          height={height}
        />
      )
    })
  }
  const pointAtNearest = ({ currentTarget, clientX }: PointerEvent) => {
    const box = (currentTarget as Element).getBoundingClientRect()
    const distances = centres.map((centre) => Math.abs(centre - (width * (clientX - box.left)) / box.width))
    onPoint(distances.indexOf(Math.min(...distances)))
  }
  const onKeyDown = (event: KeyboardEvent) => {
    const next = indexAfterKey(event, { ArrowLeft: -1, ArrowRight: 1 }, pointed ?? rows.length, rows.length)
    if (next !== undefined) onPoint(next)
  }

  return (
    <div
      class="wi-report-bars"
      role="slider"
      tabIndex={0}
      aria-label={say.report.chart[by]}
      aria-valuemin={0}
      aria-valuemax={last}
      aria-valuenow={Math.min(pointed ?? last, last)}
      aria-valuetext={readout}
      onKeyDown={onKeyDown}
      onBlur={() => onPoint(undefined)}
      onPointerMove={pointAtNearest}
      onPointerDown={pointAtNearest}
      // A finger leaves as soon as it is lifted, before the figures can be read.
      onPointerLeave={({ pointerType }) => pointerType === 'mouse' && onPoint(undefined)}
    >
      {levels.map((level) => (
        <span key={level} class="wi-report-level" style={{ bottom: `${(100 * level) / top}%` }}>
          <span>{(measure === 'cost' ? format.currencySign : '') + format.compact(level)}</span>
        </span>
      ))}
      <svg viewBox={`0 0 ${width} ${HEIGHT}`} preserveAspectRatio="none" aria-hidden="true">
        {rows.map((row, i) => (
          <g key={row.key} data-dimmed={pointed !== undefined && pointed !== i}>
            {stack(row, centres[i] ?? 0)}
          </g>
        ))}
      </svg>
      <div>
        {labels.map(({ date, share }) => (
          <span key={share} class="wi-report-date" style={{ left: `${100 * share}%` }}>
            {format.date(date, labelStyle)}
          </span>
        ))}
      </div>
    </div>
  )
}

const MAX_BARS = 10

/** Draws a stacked bar for each of the largest rows, for groupings that have no order in time. */
function TopRowBars({ rows, series, measure, onPoint, by }: Chart & { by: UsageGrouping }) {
  const language = usePageLanguage()
  const largest = rows
    .map((row, index) => ({ row, index, amount: amountOf(row, measure) }))
    .sort((a, b) => b.amount - a.amount)
    .slice(0, MAX_BARS)
  const longest = largest[0]?.amount || 1
  return (
    <ol class="wi-report-leaders" onPointerLeave={() => onPoint(undefined)}>
      {largest.map(({ row, index }) => (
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
