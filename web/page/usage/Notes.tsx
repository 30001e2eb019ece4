import { billText, costText } from '../../session/figures.ts'
import { Caution, Warnings } from '../../ui/notices.tsx'
import type { Report } from '../data/types.ts'
import { usePageLanguage } from '../words/language.ts'

/** What the totals include and what they leave out. */
export function Notes({ report }: { report: Report }) {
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
