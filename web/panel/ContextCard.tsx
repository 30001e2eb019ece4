import type { Context } from '../api/types.ts'
import { useLanguage } from '../i18n/language.ts'
import { Figure } from '../ui/Figure.tsx'
import { Section } from '../ui/Section.tsx'
import { TabLink } from './TabLink.tsx'

const CAUTION_PERCENT = 50
const ALARM_PERCENT = 75

function toneOf(percent: number) {
  if (percent >= ALARM_PERCENT) return 'alarm'
  return percent >= CAUTION_PERCENT ? 'caution' : 'calm'
}

export function ContextCard({ context }: { context: Context }) {
  const { say, format } = useLanguage()
  const { projectedTokens, contextWindow, percent, breakdown, forecast } = context
  const tone = toneOf(percent ?? 0)
  const parts = [
    { name: 'system', count: breakdown.systemTokens },
    { name: 'tools', count: breakdown.toolsTokens },
    { name: 'messages', count: breakdown.messageTokens },
  ] as const
  const verdict = tone !== 'calm' && (
    <span class="wi-chip" data-tone={tone}>
      {say.context[tone]}
    </span>
  )

  return (
    <Section name="context" title={say.context.title} aside={verdict}>
      <div class="wi-card">
        <dl class="wi-headline">
          <Figure name="projected" label={say.context.nextRequest} value={format.estimate(projectedTokens)} />
          <Figure name="window" label={say.context.window} value={format.count(contextWindow)} />
        </dl>
        {percent === null ? (
          <p class="wi-detail">{projectedTokens === null ? say.context.noSample : say.context.noWindow}</p>
        ) : (
          <Gauge percent={percent} tone={tone} />
        )}
        <dl class="wi-breakdown wi-card-footer">
          {parts.map(({ name, count }) => (
            <Figure key={name} name={name} label={say.context[name]} value={format.estimate(count)} />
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

function Gauge({ percent, tone }: { percent: number; tone: string }) {
  const { say, format } = useLanguage()
  const filled = Math.min(percent, 100)
  return (
    <div class="wi-gauge" data-tone={tone}>
      <div
        class="wi-bar"
        role="progressbar"
        aria-label={say.context.title}
        aria-valuenow={filled}
        aria-valuetext={format.percent(percent)}
      >
        <span style={{ width: `${filled}%` }} />
        {[CAUTION_PERCENT, ALARM_PERCENT].map((mark) => (
          <i key={mark} style={{ left: `${mark}%` }} />
        ))}
      </div>
      <span data-figure="percent">{format.percent(percent)}</span>
    </div>
  )
}
