import { useMemo, useState } from 'preact/hooks'
import { Choice } from '../../ui/Choice.tsx'
import { Section } from '../../ui/Section.tsx'
import type { Filters } from '../address.ts'
import type { Report } from '../data/types.ts'
import { useFilters } from '../parts/filters.ts'
import { usePageLanguage } from '../words/language.ts'
import { Bars } from './Bars.tsx'
import { Leaders } from './Leaders.tsx'
import { isPeriod } from './periods.ts'
import { rowName } from './row-name.ts'
import { amountText, type Measure, type Series, seriesIn, sumOf } from './series.ts'

/** Stacked by model. The legend gives the figures of the bar that is pointed at, or else of them all. */
export function UsageChart({ report, range, measure }: { report: Report; range: Filters; measure: Measure }) {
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
          <Bars {...chart} by={by} range={range} readout={`${title}, ${total}`} />
        ) : (
          <Leaders {...chart} by={by} />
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
