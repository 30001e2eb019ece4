import type { Tokens, Usage } from '../api/types.ts'
import { useLanguage } from '../i18n/language.ts'
import { Section } from '../ui/Section.tsx'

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
          <div data-figure="total">
            <dt>{say.usage.total}</dt>
            <dd>{format.count(totalTokens)}</dd>
          </div>
          <div data-figure="cache-writes" title={say.usage.cacheWritesNote}>
            <dt>{say.usage.cacheWrites}</dt>
            <dd>{format.count(tokens.cacheWriteTokens)}</dd>
          </div>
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
              <div data-figure="own">
                <dt>{say.usage.sinceFork}</dt>
                <dd>{format.count(totalOf(own))}</dd>
              </div>
            )}
            {subagentCount > 0 && (
              <div data-figure="with-subagents">
                <dt>{say.usage.withSubagents(subagentCount)}</dt>
                <dd>{format.count(withSubagents && totalOf(withSubagents))}</dd>
              </div>
            )}
          </dl>
        )}
      </div>
    </Section>
  )
}
