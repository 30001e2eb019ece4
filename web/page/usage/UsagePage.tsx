import { useState } from 'preact/hooks'
import { problemOf } from '../../api/client.ts'
import { download } from '../../api/download.ts'
import type { Problem } from '../../api/types.ts'
import { Button } from '../../ui/Button.tsx'
import { Icon } from '../../ui/Icon.tsx'
import { Placeholder, ProblemNotice } from '../../ui/notices.tsx'
import type { Filters } from '../address.ts'
import { routes } from '../data/routes.ts'
import type { Report } from '../data/types.ts'
import { useAnswer } from '../data/use-answer.ts'
import { AnswerStatus } from '../parts/AnswerStatus.tsx'
import { isBackwards, localZone, useFilters } from '../parts/filters.ts'
import { Heading } from '../parts/Heading.tsx'
import { usePageLanguage } from '../words/language.ts'
import { Controls } from './Controls.tsx'
import { Notes } from './Notes.tsx'
import { Totals } from './Totals.tsx'
import { UsageChart } from './UsageChart.tsx'
import { UsageTable } from './UsageTable.tsx'

/** What all sessions of all agents have used. */
export function UsagePage() {
  const { say } = usePageLanguage()
  const [filters] = useFilters()
  const { by, agent, project, since, until, timezone = localZone() } = filters
  const question = isBackwards(filters) ? undefined : { by, agent, project, since, until, timezone }
  const answer = useAnswer(question, routes.usage)

  const [downloadProblem, setDownloadProblem] = useState<Problem>()
  const downloadCsv = () => {
    setDownloadProblem(undefined)
    if (question) routes.usageCsv(question).then(download, (error) => setDownloadProblem(problemOf(error)))
  }

  return (
    <>
      <Heading title={say.report.title}>
        <div class="wi-buttons">
          <Button onClick={question && downloadCsv}>
            <Icon name="download" />
            {say.report.download}
          </Button>
        </div>
      </Heading>
      <div class="wi-scroller">
        <div class="wi-page-body">
          {downloadProblem && <ProblemNotice problem={downloadProblem} onRetry={downloadCsv} />}
          <Controls />
          {question ? <AnswerStatus of={answer} /> : <Placeholder>{say.filters.backwards}</Placeholder>}
          {answer.body && answer.question && <Results report={answer.body} asked={answer.question} />}
        </div>
      </div>
    </>
  )
}

function Results({ report, asked }: { report: Report; asked: Filters }) {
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
