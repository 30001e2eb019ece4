import type { Context } from '../api/types.ts'
import { useLanguage } from '../i18n/language.ts'
import { useSession } from '../session/use-session.ts'
import { Placeholder } from '../ui/notices.tsx'
import { Section } from '../ui/Section.tsx'
import { Shares } from '../ui/Shares.tsx'
import { Heaviest } from './Heaviest.tsx'
import { PromptChart } from './PromptChart.tsx'

const PARTS = ['system', 'tools', 'prompt', 'injected', 'reply', 'toolResult'] as const

export function ContextTab() {
  const { say } = useLanguage()
  const context = useSession().update?.context
  if (!context || Object.values(context.parts).every((tokens) => tokens === 0)) {
    return <Placeholder>{say.window.empty}</Placeholder>
  }
  return (
    <>
      <MakeUp context={context} />
      <PromptChart />
      <Heaviest />
    </>
  )
}

function MakeUp({ context: { parts, forecast, projectedTokens, percent } }: { context: Context }) {
  const { say, format } = useLanguage()
  const shares = PARTS.map((name) => {
    const amount = parts[`${name}Tokens`]
    return { name: `window-${name}`, label: say.window.parts[name], amount, value: format.estimate(amount) }
  })
  const total = shares.reduce((sum, { amount }) => sum + amount, 0)
  return (
    <Section name="make-up" title={say.window.title} aside={<span class="wi-count">{format.estimate(total)}</span>}>
      <div class="wi-card">
        <Shares shares={shares} />
        {projectedTokens !== null && (
          <p class="wi-detail">
            {say.window.counted(
              format.estimate(projectedTokens),
              percent === null ? undefined : format.percent(percent),
            )}
          </p>
        )}
        {forecast && (
          <div class="wi-card-footer">
            <p>{say.context.turnsLeft(forecast.turnsLeft)}</p>
            <p class="wi-detail">
              {say.window.pace(
                forecast.turnsMeasured,
                format.estimate(forecast.tokensPerTurn),
                format.count(forecast.compactsAtTokens),
              )}
            </p>
          </div>
        )}
      </div>
    </Section>
  )
}
