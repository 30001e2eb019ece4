import { api } from '../api/client.ts'
import type { Cost } from '../api/detail-types.ts'
import { useLanguage } from '../i18n/language.ts'
import { billText, costText } from '../session/figures.ts'
import { useDetail } from '../session/use-detail.ts'
import { useSession } from '../session/use-session.ts'
import { Figure } from '../ui/Figure.tsx'
import { Caution } from '../ui/notices.tsx'
import { Section } from '../ui/Section.tsx'
import { Shares } from '../ui/Shares.tsx'

const PARTS = ['prompted', 'unprompted', 'compaction', 'subagents'] as const

export function TotalCard({ cost }: { cost: Cost }) {
  const language = useLanguage()
  const { say, format } = language
  const { total, parts, inherited, unpricedModels, unreadableSubagents } = cost
  const { update } = useSession()
  const config = useDetail(api.health, { revision: update?.pricesRevision }).body?.config
  const shares = PARTS.filter((name) => parts[name].calls > 0).map((name) => ({
    name: `cost-${name}`,
    label: say.cost.parts[name],
    amount: parts[name].usd,
    value: billText(language, parts[name]),
  }))
  const unpriced = unpricedModels.map((model) => model ?? say.cost.unnamedModel).join(', ')

  return (
    <Section name="cost" title={say.cost.title}>
      <div class="wi-card">
        <dl class="wi-headline">
          <Figure name="cost" label={say.cost.total} value={costText(language, total.usd, !cost.complete)} />
          <Figure name="calls" label={say.cost.modelCalls} value={format.count(total.calls)} />
        </dl>
        {shares.some(({ name }) => name !== 'cost-prompted') && <Shares shares={shares} />}
        {inherited.calls > 0 && (
          <dl class="wi-figures wi-card-footer">
            <Figure name="cost-inherited" label={say.cost.inherited} value={billText(language, inherited)} />
          </dl>
        )}
        {total.unpricedCalls > 0 && (
          <Caution>{say.cost.leavesOut(total.unpricedCalls, unpriced, config?.file ?? say.cost.configFile)}</Caution>
        )}
        {config?.error && <Caution>{config.error}</Caution>}
        {unreadableSubagents > 0 && <Caution>{say.cost.leavesOutSubagents(unreadableSubagents)}</Caution>}
      </div>
    </Section>
  )
}
