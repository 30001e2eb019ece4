// This folder is the Usage page, which reports the tokens and cost of all sessions as a chart and a table.

import { useState } from 'preact/hooks'
import { download, get, getFile, problemOf } from '../../../api/client.ts'
import type { Problem, UsageReport, UsageTotals } from '../../../api/types.ts'
import type { Filters } from '../../../page/parts/address.ts'
import { DateFilters, isRangeReversed, localZone, SessionFilters, useFilters } from '../../../page/parts/filters.tsx'
import { Heading } from '../../../page/parts/Heading.tsx'
import { reportingProgress } from '../../../page/parts/indexing.tsx'
import { usePageLanguage } from '../../../page/parts/language.ts'
import { QueryStatus, useQuery } from '../../../page/parts/use-query.tsx'
import { billText, costText, percentOf } from '../../../session/figures.ts'
import { Button, Choice } from '../../../ui/controls.tsx'
import { Figure } from '../../../ui/figures.tsx'
import { Icon } from '../../../ui/Icon.tsx'
import { Caution, Placeholder, ProblemNotice, Warnings } from '../../../ui/notices.tsx'
import { daysAgo } from './axes.ts'
import { UsageChart } from './UsageChart.tsx'
import { UsageTable } from './UsageTable.tsx'

/** Reports what all sessions of all agents have used. */
export function UsagePage() {
  const { say } = usePageLanguage()
  const [filters] = useFilters()
  const { by, agent, project, since, until, timezone = localZone() } = filters
  const query = isRangeReversed(filters) ? undefined : { by, agent, project, since, until, timezone }
  const answer = useQuery(query, (query) => reportingProgress(get('usage', query)))

  const [downloadProblem, setDownloadProblem] = useState<Problem>()
  const downloadCsv = () => {
    setDownloadProblem(undefined)
    if (!query) return
    getFile('usage', { ...query, format: 'csv' }).then(download, (error) => setDownloadProblem(problemOf(error)))
  }

  return (
    <>
      <Heading title={say.report.title}>
        <div class="wi-buttons">
          <Button onClick={query && downloadCsv}>
            <Icon name="download" />
            {say.report.download}
          </Button>
        </div>
      </Heading>
      <div class="wi-scroller">
        <div class="wi-page-body">
          {downloadProblem && <ProblemNotice problem={downloadProblem} onRetry={downloadCsv} />}
          <Controls />
          {query ? <QueryStatus of={answer} /> : <Placeholder>{say.filters.backwards}</Placeholder>}
          {answer.body && answer.query && <Results report={answer.body} asked={answer.query} />}
        </div>
      </div>
    </>
  )
}

function Results({ report, asked }: { report: UsageReport; asked: Filters }) {
  const { say } = usePageLanguage()
  const [{ measure: chosen = report.usd ? 'cost' : 'tokens' }] = useFilters()
  const measure = chosen === 'cost' ? 'cost' : 'tokens'
  if (report.rows.length === 0) {
    const isFiltered = asked.since || asked.until || asked.agent || asked.project
    return (
      <>
        <Placeholder>{isFiltered ? say.report.noMatch : say.report.empty}</Placeholder>
        <Notes report={report} />
      </>
    )
  }
  return (
    <>
      <Totals total={report} />
      <Notes report={report} />
      <UsageChart report={report} range={asked} measure={measure} />
      <UsageTable key={report.by} report={report} measure={measure} />
      <p class="wi-detail wi-footnote">{say.report.basis(report.timezone)}</p>
    </>
  )
}

const RECENT_DAYS = [7, 30, 90]

function Controls() {
  const { report: say } = usePageLanguage().say
  const [{ by = 'day', since = '', until, timezone }, change] = useFilters()
  const starts = Object.fromEntries(RECENT_DAYS.map((days) => [daysAgo(days - 1, timezone), say.lastDays(days)]))
  return (
    <>
      <div class="wi-controls">
        <Choice label={say.groupBy} titles={say.groupings} current={by} onChoose={(by) => change({ by })} />
        <Choice
          label={say.range}
          titles={{ ...starts, '': say.allTime }}
          current={until ? undefined : since}
          onChoose={(since) => change({ since, until: '' })}
        />
      </div>
      <div class="wi-controls">
        <SessionFilters />
        <DateFilters />
      </div>
    </>
  )
}

function Totals({ total }: { total: UsageTotals }) {
  const language = usePageLanguage()
  const { say, format } = language
  const { allTokens, tokens, calls } = total
  const hitPercent = percentOf(tokens.cacheReadTokens, allTokens - tokens.outputTokens)
  return (
    <dl class="wi-report-totals">
      <Figure name="report-cost" label={say.report.measures.cost} value={billText(language, total)} />
      <Figure
        name="report-tokens"
        label={say.report.measures.tokens}
        value={format.compact(allTokens)}
        hint={format.count(allTokens)}
      />
      <Figure name="report-calls" label={say.cost.modelCalls} value={format.count(calls)} />
      <Figure name="report-cached" label={say.report.cached} value={format.percent(hitPercent)} />
    </dl>
  )
}

/** Says what the totals include and what they leave out. */
function Notes({ report }: { report: UsageReport }) {
  const language = usePageLanguage()
  const { say, format } = language
  const { unpricedCalls, unpricedModels, deleted, unlogged, warnings } = report
  const unpriced = unpricedModels.map((model) => model ?? say.cost.unnamedModel).join(', ')
  return (
    <div class="wi-report-notes">
      <Warnings summary={say.serverWarnings(warnings.length)} warnings={warnings} />
      {unpricedCalls > 0 && <Caution>{say.report.unpriced(unpricedCalls, unpriced)}</Caution>}
      {deleted.calls > 0 && (
        <p class="wi-detail wi-footnote">{say.report.deleted(deleted.calls, billText(language, deleted))}</p>
      )}
      {unlogged.allTokens > 0 && (
        <p class="wi-detail wi-footnote">
          {say.report.unlogged(format.count(unlogged.allTokens), costText(language, unlogged.usd, !unlogged.complete))}
        </p>
      )}
    </div>
  )
}
