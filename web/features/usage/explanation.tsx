// These parts of the Cost tab explain the total: what it paid for, at which rates, and for which tokens.

import type { Cost, KnownUsage, RateUse } from '../../api/types.ts'
import { useLanguage } from '../../i18n/language.ts'
import { billText, percentOf, sumTokens } from '../../session/figures.ts'
import { useSession } from '../../session/use-session.ts'
import { Figure, Shares } from '../../ui/figures.tsx'
import { Chip } from '../../ui/inline.tsx'
import { Section } from '../../ui/Section.tsx'
import { useShowMore } from '../../ui/show-more.tsx'
import { RateFigures } from '../prices/RateFigures.tsx'
import { useExplanationWords } from './explanation-words.ts'

/** Splits the priced part of the total by what it paid for, and says what peak hours added. */
export function Breakdown({ cost: { breakdown, offPeakSavingUsd, total } }: { cost: Cost }) {
  const { say, format } = useLanguage()
  const words = useExplanationWords()
  if (!total.usd) return null
  const shares = [
    { name: 'cost-input', label: say.usage.uncachedInput, amount: breakdown.inputUsd },
    { name: 'cost-cache-read', label: say.usage.cacheRead, amount: breakdown.cacheReadUsd },
    { name: 'cost-cache-write', label: say.usage.cacheWrites, amount: breakdown.cacheWriteUsd },
    { name: 'cost-output', label: say.usage.output, amount: breakdown.outputUsd },
    { name: 'cost-searches', label: words.webSearches(breakdown.webSearches), amount: breakdown.webSearchUsd },
  ].filter(({ amount }) => amount > 0)
  return (
    <>
      <Shares shares={shares.map((share) => ({ ...share, value: format.money(share.amount) }))} />
      {offPeakSavingUsd > 0 && (
        <p class="wi-detail wi-card-footer">
          {words.offPeak(format.money(offPeakSavingUsd), format.percent(percentOf(offPeakSavingUsd, total.usd)))}
        </p>
      )}
    </>
  )
}

const FIRST_RATES = 4

/** Lists each rate that calls were billed at, with the reasons for it. */
export function RatesUsed({ rates }: { rates: RateUse[] }) {
  const words = useExplanationWords()
  const [shown, more] = useShowMore(rates, FIRST_RATES)
  if (rates.length === 0) return null
  // A price's dates are a reason only where the same model was also billed at a price of other dates.
  const needsDates = ({ model, price }: RateUse) =>
    rates.some(
      (other) => other.model === model && (other.price.from !== price.from || other.price.until !== price.until),
    )
  return (
    <Section name="rates" title={words.rates} count={words.perMillion}>
      <div class="wi-card">
        <ul class="wi-rate-list">
          {shown.map((rate) => (
            <RateRow key={JSON.stringify({ ...rate, cost: null })} rate={rate} showsDates={needsDates(rate)} />
          ))}
        </ul>
        {more}
      </div>
    </Section>
  )
}

function RateRow({ rate, showsDates }: { rate: RateUse; showsDates: boolean }) {
  const language = useLanguage()
  const { say, format } = language
  const words = useExplanationWords()
  const { model, pricedAs, origin, source, price, multipliers, cost } = rate
  const conditions = [
    pricedAs !== model && words.pricedAs(pricedAs),
    price.above !== null && words.above(format.compact(price.above)),
    price.hours && `${price.hours} UTC`,
    showsDates && price.from && words.from(price.from.slice(0, 10)),
    showsDates && price.until && words.until(price.until.slice(0, 10)),
  ].filter((text) => typeof text === 'string')
  const hasWrites = cost.tokens.cacheWriteTokens > 0
  return (
    <li>
      <div class="wi-readout">
        <bdi class="wi-text wi-name" title={model}>
          {model || say.cost.unnamedModel}
        </bdi>
        <span class="wi-value">{billText(language, cost)}</span>
      </div>
      <div class="wi-chips">
        {multipliers.map(({ reason, factor, assumed }) => (
          <Chip key={reason} tone={factor > 1 ? 'caution' : 'good'}>
            {`${words.multipliers[reason]} ×${factor}${assumed ? words.assumed : ''}`}
          </Chip>
        ))}
        <Chip title={source ?? undefined}>{words.origins[origin]}</Chip>
        {conditions.map((text) => (
          <Chip key={text}>{text}</Chip>
        ))}
        <Chip>{say.calls(cost.calls)}</Chip>
      </div>
      <RateFigures rates={price} showsCacheWrite={hasWrites}>
        {hasWrites && price.cacheWrite1h !== price.cacheWrite && (
          <Figure name="rate-cacheWrite1h" label={words.hourCacheWrite} value={format.price(price.cacheWrite1h)} />
        )}
      </RateFigures>
    </li>
  )
}

/** Leads from the Overview's total to the tokens that were billed, if the two differ. */
export function BilledTokens({ cost, usage }: { cost: Cost; usage: KnownUsage }) {
  const { format } = useLanguage()
  const words = useExplanationWords()
  const { session } = useSession()
  // The Usage page has no row for a subagent.
  const labels = session?.subagent ? { ...words.steps, billed: words.billedToParent } : words.steps
  const own = sumTokens(usage.own)
  const changes = {
    inherited: own - usage.allTokens,
    aside: sumTokens(cost.own.tokens) - own,
    subagents: sumTokens(cost.parts.subagents.tokens),
  }
  const { cacheWriteTokens } = usage.tokens
  const differsFromList = Object.values(changes).some(Boolean)
  if (!differsFromList && cacheWriteTokens === 0) return null

  type Step = keyof typeof words.steps
  const row = (step: Step, value: string) => <Figure name={`billed-${step}`} label={labels[step]} value={value} />
  const change = (step: Step, tokens: number) =>
    tokens !== 0 && row(step, (tokens < 0 ? '−' : '+') + format.count(Math.abs(tokens)))
  return (
    <Section name="billed-tokens" title={words.billedTokens}>
      <div class="wi-card">
        <dl class="wi-figures">
          {row('overview', format.count(usage.totalTokens))}
          {change('cacheWrites', cacheWriteTokens)}
          {differsFromList && cacheWriteTokens > 0 && row('listed', format.count(usage.allTokens))}
          {change('inherited', changes.inherited)}
          {change('aside', changes.aside)}
          {change('subagents', changes.subagents)}
          {row('billed', format.count(sumTokens(cost.total.tokens)))}
        </dl>
      </div>
    </Section>
  )
}
