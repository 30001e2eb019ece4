import { billText, percentOf } from '../../session/figures.ts'
import { Figure } from '../../ui/Figure.tsx'
import type { Figures } from '../data/types.ts'
import { usePageLanguage } from '../words/language.ts'

export function Totals({ total }: { total: Figures }) {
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
