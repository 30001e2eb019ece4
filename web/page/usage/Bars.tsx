import { indexAfterKey } from '../../ui/keys.ts'
import type { Filters } from '../address.ts'
import type { Period, ReportRow } from '../data/types.ts'
import { usePageLanguage } from '../words/language.ts'
import { startOf } from './periods.ts'
import { levelsFor, timeAxis } from './scales.ts'
import { amountOf, type Chart, sumOf } from './series.ts'

interface Props extends Chart {
  by: Period
  range: Filters
  /** What a screen reader says for the bar that is pointed at. */
  readout: string
}

/** Of its period's room, and of the whole chart, which keeps a lone bar from filling it. */
const WIDEST = { inPeriod: 0.72, inChart: 0.08 }
const HEIGHT = 100

/** A stacked bar for each period with calls. One tab stop, walked by arrow keys. */
export function Bars({ rows, by, range, series, measure, pointed, readout, onPoint }: Props) {
  const { say, format } = usePageLanguage()
  const { width, centres, labels } = timeAxis(rows, by, range)
  const levels = levelsFor(rows.reduce((most, row) => Math.max(most, amountOf(row, measure)), 0))
  const top = levels.at(-1) || 1
  const barWidth = Math.min(WIDEST.inPeriod, WIDEST.inChart * width)
  const last = rows.length - 1

  const stack = (row: ReportRow, centre: number) => {
    let y = HEIGHT
    return series.map((models, colour) => {
      const sum = sumOf(models, [row])
      if (!sum) return null
      const height = (HEIGHT * amountOf(sum, measure)) / top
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
          <span>{(measure === 'cost' ? '$' : '') + format.compact(level)}</span>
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
        {labels.map(({ slot, share }) => (
          <span key={slot} class="wi-report-date" style={{ left: `${100 * share}%` }}>
            {format.date(startOf(slot, by), by === 'month' ? 'month' : 'shortDay')}
          </span>
        ))}
      </div>
    </div>
  )
}
