import type { Context } from '../../../api/types.ts'
import { useLanguage } from '../../../i18n/language.ts'
import { TabLink } from '../../../session/navigation.tsx'
import { Figure, Gauge, toneOf } from '../../../ui/figures.tsx'
import { Chip } from '../../../ui/inline.tsx'
import { Section } from '../../../ui/Section.tsx'

export function ContextCard({ context }: { context: Context }) {
  const { say, format } = useLanguage()
  const { projectedTokens, contextWindow, contextWindowAssumed, percent, breakdown, forecast } = context
  const tone = toneOf(percent ?? 0)
  const parts = [
    { name: 'system', count: breakdown.systemTokens },
    { name: 'tools', count: breakdown.toolsTokens },
    { name: 'messages', count: breakdown.messageTokens },
  ] as const
  const warningChip = tone !== 'calm' && <Chip tone={tone}>{say.context[tone]}</Chip>

  return (
    <Section name="context" title={say.context.title} aside={warningChip}>
      <div class="wi-card">
        <dl class="wi-headline">
          <Figure name="projected" label={say.context.nextRequest} value={format.estimate(projectedTokens)} />
          <Figure
            name="window"
            label={contextWindowAssumed ? say.context.assumedWindow : say.context.window}
            value={format.count(contextWindow)}
            hint={contextWindowAssumed ? say.context.assumedNote : undefined}
          />
        </dl>
        {percent === null ? (
          <p class="wi-detail">{projectedTokens === null ? say.context.noSample : say.context.noWindow}</p>
        ) : (
          <Gauge percent={percent} isAssumed={contextWindowAssumed} />
        )}
        <dl class="wi-breakdown wi-card-footer">
          {parts.map(({ name, count }) => (
            <Figure
              key={name}
              name={name}
              label={say.context[name]}
              value={count === null ? say.context.notLogged : format.estimate(count)}
            />
          ))}
        </dl>
        {forecast && (
          <TabLink tab="context">
            <span>{say.context.turnsLeft(forecast.turnsLeft)}</span>
          </TabLink>
        )}
      </div>
    </Section>
  )
}
