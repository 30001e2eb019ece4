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
  if (!context || Object.values(context.parts).every((tokens) => !tokens)) {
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

function MakeUp({ context }: { context: Context }) {
  const { parts, forecast, projectedTokens, percent, contextWindowAssumed } = context
  const { say, format } = useLanguage()
  const isThresholdObserved = useSession().session?.blindSpots.includes('threshold')
  const unlogged = PARTS.filter((name) => parts[`${name}Tokens`] === null).map((name) => say.window.parts[name])
  const shares = PARTS.flatMap((name) => {
    const amount = parts[`${name}Tokens`]
    if (amount === null) return []
    return { name: `window-${name}`, label: say.window.parts[name], amount, value: format.estimate(amount) }
  })
  const total = shares.reduce((sum, { amount }) => sum + amount, 0)
  return (
    <Section name="make-up" title={say.window.title} count={format.estimate(total)}>
      <div class="wi-card">
        <Shares shares={shares} />
        {unlogged.length > 0 && <p class="wi-detail">{say.window.leavesOut(unlogged)}</p>}
        {projectedTokens !== null && (
          <p class="wi-detail">
            {say.window.counted(
              format.estimate(projectedTokens),
              percent === null ? undefined : format.percent(percent),
              contextWindowAssumed,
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
                (isThresholdObserved ? say.window.observedLimit : say.window.defaultLimit)(
                  format.count(forecast.compactsAtTokens),
                ),
              )}
            </p>
          </div>
        )}
      </div>
    </Section>
  )
}
