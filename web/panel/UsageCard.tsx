import type { Tokens, Usage } from '../api/types.ts'
import { useLanguage } from '../i18n/language.ts'
import { Section } from '../ui/Section.tsx'
import { Figure } from './Figure.tsx'

const totalOf = (tokens: Tokens) => tokens.uncachedInputTokens + tokens.cacheReadTokens + tokens.outputTokens

export function UsageCard({ usage }: { usage: Usage }) {
  const { say, format } = useLanguage()
  const { tokens, totalTokens, own, withSubagents, subagentCount } = usage
  const parts = [
    { name: 'input', label: say.usage.uncachedInput, count: tokens.uncachedInputTokens },
    { name: 'cache', label: say.usage.cacheRead, count: tokens.cacheReadTokens },
    { name: 'output', label: say.usage.output, count: tokens.outputTokens },
  ]

  return (
    <Section name="usage" title={say.usage.title}>
      <div class="wi-card">
        <dl class="wi-headline">
          <Figure name="total" label={say.usage.total} value={format.count(totalTokens)} />
          <Figure
            name="cache-writes"
            label={say.usage.cacheWrites}
            value={format.count(tokens.cacheWriteTokens)}
            hint={say.usage.cacheWritesNote}
          />
        </dl>
        <div class="wi-bar wi-stack">
          {parts.map(
            ({ name, count }) => count > 0 && <span key={name} data-part={name} style={{ flexGrow: count }} />,
          )}
        </div>
        <dl class="wi-figures">
          {parts.map(({ name, label, count }) => (
            <div key={name} data-figure={name}>
              <dt>
                <span class="wi-swatch" data-part={name} />
                {label}
              </dt>
              <dd>{format.count(count)}</dd>
              <dd class="wi-share">{format.percent(totalTokens > 0 ? (100 * count) / totalTokens : null)}</dd>
            </div>
          ))}
        </dl>
        {(totalOf(own) !== totalTokens || subagentCount > 0) && (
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
          </dl>
        )}
      </div>
    </Section>
  )
}
