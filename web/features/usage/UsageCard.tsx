import { get } from '../../api/client.ts'
import type { KnownUsage, Tokens } from '../../api/types.ts'
import { UNKNOWN } from '../../i18n/formats.ts'
import { useLanguage } from '../../i18n/language.ts'
import { costText } from '../../session/figures.ts'
import { TabLink } from '../../session/navigation.tsx'
import { useDetail } from '../../session/use-detail.ts'
import { useSession } from '../../session/use-session.ts'
import { Figure, Shares } from '../../ui/figures.tsx'
import { Section } from '../../ui/Section.tsx'

/** Sums tokens as DSH does, which leaves out cache writes. */
const totalOf = (tokens: Tokens) => tokens.uncachedInputTokens + tokens.cacheReadTokens + tokens.outputTokens

export function UsageCard({ usage }: { usage: KnownUsage }) {
  const { say, format } = useLanguage()
  const { tokens, totalTokens, allTokens, own, withSubagents, subagentCount } = usage
  const parts = [
    { name: 'input', label: say.usage.uncachedInput, amount: tokens.uncachedInputTokens },
    { name: 'cache', label: say.usage.cacheRead, amount: tokens.cacheReadTokens },
    { name: 'output', label: say.usage.output, amount: tokens.outputTokens },
  ]

  return (
    <Section name="usage" title={say.usage.title} aside={<CostLink />}>
      <div class="wi-card">
        <dl class="wi-headline">
          <Figure
            name="total"
            label={allTokens === totalTokens ? say.usage.total : say.usage.totalWithoutWrites}
            value={format.count(totalTokens)}
          />
          <Figure
            name="cache-writes"
            label={say.usage.cacheWrites}
            value={format.count(tokens.cacheWriteTokens)}
            hint={say.usage.cacheWritesNote}
          />
        </dl>
        <Shares shares={parts.map((part) => ({ ...part, value: format.count(part.amount) }))} />
        {(allTokens !== totalTokens || totalOf(own) !== totalTokens || subagentCount > 0) && (
          <dl class="wi-figures wi-card-footer">
            {totalOf(own) !== totalTokens && (
              <Figure name="own" label={say.usage.sinceFork} value={format.count(totalOf(own))} />
            )}
            {subagentCount > 0 && (
              <Figure
                name="with-subagents"
                label={say.usage.withSubagents(subagentCount)}
                value={format.count(withSubagents && totalOf(withSubagents))}
              />
            )}
            {allTokens !== totalTokens && (
              <Figure name="all-tokens" label={say.usage.withCacheWrites} value={format.count(allTokens)} />
            )}
          </dl>
        )}
      </div>
    </Section>
  )
}

function CostLink() {
  const language = useLanguage()
  const { id } = useSession()
  const { body: cost } = useDetail(() => get('sessions/{id}/cost', { id, limit: 0 }))
  return (
    <TabLink tab="cost">
      <span>{language.say.cost.title}</span>
      <span class="wi-value">{cost ? costText(language, cost.total.usd, !cost.complete) : UNKNOWN}</span>
    </TabLink>
  )
}
