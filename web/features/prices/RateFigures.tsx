import type { ComponentChildren } from 'preact'
import type { Rates } from '../../api/types.ts'
import { useLanguage } from '../../i18n/language.ts'
import { Figure } from '../../ui/figures.tsx'
import { usePriceWords } from './words.ts'

const RATE_NAMES = ['input', 'output', 'cacheRead', 'cacheWrite'] as const

interface Props {
  rates: Rates
  showsCacheWrite?: boolean
  /** These are further figures. */
  children?: ComponentChildren
}

/** Shows what a million tokens of each kind cost. */
export function RateFigures({ rates, showsCacheWrite = true, children }: Props) {
  const { format } = useLanguage()
  const words = usePriceWords()
  return (
    <dl class="wi-rate-figures">
      {RATE_NAMES.filter((name) => showsCacheWrite || name !== 'cacheWrite').map((name) => (
        <Figure key={name} name={`rate-${name}`} label={words.rates[name]} value={format.price(rates[name])} />
      ))}
      {children}
    </dl>
  )
}
