// This folder is the Usage page, which reports the tokens and cost of all sessions as a chart and a table.

import { useContext, useEffect, useState } from 'preact/hooks'
import { download, get, getFile, problemOf } from '../../../api/client.ts'
import type { Problem, UsageReport, UsageTotals } from '../../../api/types.ts'
import { localZone } from '../../../i18n/time-zone.ts'
import type { Filters } from '../../../page/parts/address.ts'
import { DateFilters, isRangeReversed, useFilters } from '../../../page/parts/filters.tsx'
import { Heading } from '../../../page/parts/Heading.tsx'
import { reportingProgress } from '../../../page/parts/indexing.tsx'
import { usePageLanguage } from '../../../page/parts/language.ts'
import { hasSessionFilter, SessionFilters, sessionFiltersIn } from '../../../page/parts/session-filters.tsx'
import { QueryStatus, useQuery } from '../../../page/parts/use-query.tsx'
import { billText, costText, exchangeRateText, percentOf } from '../../../session/figures.ts'
import { Button, Choice } from '../../../ui/controls.tsx'
import { Figure } from '../../../ui/figures.tsx'
import { Icon } from '../../../ui/Icon.tsx'
import { Placeholder, ProblemNotice, Warnings } from '../../../ui/notices.tsx'
import { ShownContext } from '../../../ui/Root.tsx'
import { FindingTotals } from '../../findings/FindingTotals.tsx'
import { LimitsSection } from '../../limits/LimitsSection.tsx'
import { MissingPrices } from '../../prices/MissingPrices.tsx'
import { PricesSection } from '../../prices/PricesSection.tsx'
import { namedRanges, periodName, type RangeName, rangeForHours } from './ranges.ts'
import { UsageChart } from './UsageChart.tsx'
import { UsageTable } from './UsageTable.tsx'

/** Reports what all sessions of all agents have used. */
export function UsagePage() {
  const { say } = usePageLanguage()
  const [filters] = useFilters()
  const { by, since, until } = filters
  const timezone = filters.timezone || localZone()
  const query = isRangeReversed(filters) ? undefined : { by, ...sessionFiltersIn(filters), since, until, timezone }
  const answer = useQuery(query, (query) => reportingProgress(get('usage', query)))
  const prices = usePriceList()
  const onPricesChange = () => {
    answer.reload()
    prices.reload()
  }

  const [downloadProblem, setDownloadProblem] = useState<Problem>()
  const downloadCsv = () => {
    setDownloadProblem(undefined)
    if (!query) return
    getFile('usage', { ...query, format: 'spreadsheet' }).then(download, (error) =>
      setDownloadProblem(problemOf(error)),
    )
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
          <LimitsSection />
          <Controls />
          {query ? <QueryStatus of={answer} /> : <Placeholder>{say.filters.backwards}</Placeholder>}
          {answer.body && answer.query && (
            <Results report={answer.body} asked={answer.query} onPricesChange={onPricesChange} />
          )}
          {answer.body && prices.body && <PricesSection {...prices.body} onChange={onPricesChange} />}
        </div>
      </div>
    </>
  )
}

/** The list is long, so it is fetched each time that the page is shown, and not at each change of a log. */
function usePriceList() {
  const isShown = useContext(ShownContext)
  const list = useQuery({}, () => get('prices', {}), { isLive: false })
  // biome-ignore lint/correctness/useExhaustiveDependencies: The first answer is fetched without this.
  useEffect(() => {
    if (isShown && !list.isBusy) list.reload()
  }, [isShown])
  return list
}

interface ReportProps {
  report: UsageReport
  onPricesChange(): void
}

function Results({ report, asked, onPricesChange }: ReportProps & { asked: Filters }) {
  const { say } = usePageLanguage()
  const [{ measure: chosen = report.usd ? 'cost' : 'tokens' }] = useFilters()
  const measure = chosen === 'cost' ? 'cost' : 'tokens'
  if (report.rows.length === 0) {
    const isFiltered = asked.since || asked.until || hasSessionFilter(asked)
    return (
      <>
        <Placeholder>{isFiltered ? say.report.noMatch : say.report.empty}</Placeholder>
        <Notes report={report} onPricesChange={onPricesChange} />
      </>
    )
  }
  return (
    <>
      <Totals total={report} />
      <Notes report={report} onPricesChange={onPricesChange} />
      <UsageChart report={report} range={asked} measure={measure} />
      <FindingTotals filters={asked} period={periodName(asked, say.report.ranges)} />
      <UsageTable key={report.by} report={report} measure={measure} />
      <p class="wi-detail wi-footnote">{say.report.basis(report.timezone.replace(/^(?=[+-])/, 'UTC'))}</p>
    </>
  )
}

function Controls() {
  const { report: say } = usePageLanguage().say
  const [filters, change] = useFilters()
  const { by = 'day', since = '', until = '', timezone } = filters
  const ranges = namedRanges(timezone)
  // Two names can mean the same days, as "7 days" and "This month" do on the 7th, so the one pressed last wins.
  const [pressed, setPressed] = useState<RangeName>('allTime')
  const current = [pressed, ...(Object.keys(ranges) as RangeName[])].find(
    (name) => ranges[name].since === since && ranges[name].until === until,
  )
  const chooseRange = (name: string) => {
    setPressed(name as RangeName)
    change(ranges[name as RangeName])
  }
  const chooseGrouping = (by: string) => change({ by, ...(by === 'hour' && rangeForHours(filters)) })
  return (
    <>
      <div class="wi-controls">
        <Choice label={say.groupBy} titles={say.groupings} current={by} onChoose={chooseGrouping} />
        <Choice label={say.range} titles={say.ranges} current={current} onChoose={chooseRange} />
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
function Notes({ report, onPricesChange }: ReportProps) {
  const language = usePageLanguage()
  const { say, format } = language
  const { unpricedCalls, deleted, unlogged, warnings } = report
  const exchangeRate = exchangeRateText(language)
  return (
    <div class="wi-report-notes">
      <Warnings summary={say.serverWarnings(warnings.length)} warnings={warnings} />
      <MissingPrices
        of={report}
        leftOut={(models) => say.report.unpriced(unpricedCalls, models)}
        onChange={onPricesChange}
      />
      {exchangeRate && (
        <p class="wi-detail wi-footnote">
          {exchangeRate} {say.report.csvInDollars}
        </p>
      )}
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
