// This file writes amounts of money. The server gives US dollars, and the `currency` setting says how to show them.

import type { Currency } from '../api/types.ts'

export const US_DOLLARS: Currency = { code: 'USD', perUsd: 1 }

/** Returns the shortest sign that cannot be taken for the US dollar's. */
function signOf(code: string): string {
  const signAs = (currencyDisplay: 'narrowSymbol' | 'symbol') =>
    new Intl.NumberFormat('en', { style: 'currency', currency: code, currencyDisplay })
      .formatToParts(0)
      .find(({ type }) => type === 'currency')?.value ?? code
  const short = signAs('narrowSymbol')
  const sign = short === '$' ? signAs('symbol') : short
  return /\p{L}$/u.test(sign) ? `${sign}\u00A0` : sign
}

/** From this amount on, the decimals would only make a column too wide. */
const WHOLE_FROM = 100_000

export function createMoneyFormats(locale: string, { code, perUsd }: Currency) {
  const sign = signOf(code)
  const whole = new Intl.NumberFormat(locale, { maximumFractionDigits: 0 })
  const cents = new Intl.NumberFormat(locale, { minimumFractionDigits: 2, maximumFractionDigits: 2 })
  const significant = new Intl.NumberFormat(locale, { maximumSignificantDigits: 4 })

  return {
    currencySign: sign,

    /** Gives small amounts more digits. Every cost is an estimate from list prices, so it carries "≈". */
    money(usd: number): string {
      const amount = usd * perUsd
      if (amount === 0) return `${sign}0`
      if (amount < 0.00005) return `<${sign}0.0001`
      return `≈${sign}${amount < 1 ? amount.toFixed(4) : (amount < WHOLE_FROM ? cents : whole).format(amount)}`
    },

    /** Writes an amount that someone has set, such as a rate or a budget. It is no estimate. */
    price(usd: number): string {
      const amount = usd * perUsd
      if (amount >= 1000) return sign + whole.format(amount)
      return sign + significant.format(amount).replace(/\.\d$/, '$&0')
    },
  }
}
