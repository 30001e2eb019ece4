import type { Bill, Session, Tokens } from '../api/types.ts'
import { UNKNOWN } from '../i18n/formats.ts'
import type { Language } from '../i18n/language.ts'

/** A log cannot tell a running turn from one whose agent died, so a turn counts as running only this long. */
const RUNNING_MS = 10 * 60_000

export const mayBeRunning = (session: Session | undefined, now: number) => now - (session?.updatedAt ?? 0) < RUNNING_MS

/** Sums every kind of token, cache writes included. */
export const sumTokens = (tokens: Tokens) =>
  tokens.uncachedInputTokens + tokens.cacheReadTokens + tokens.cacheWriteTokens + tokens.outputTokens

export const percentOf = (part: number, whole: number) => (whole > 0 ? (100 * part) / whole : null)

/** Formats a cost. A trailing "+" says that calls without a price are left out. */
export function costText({ say, format }: Language, usd: number | null, isPartial = false): string {
  return usd === null ? say.cost.unpriced : format.money(usd) + (isPartial ? '+' : '')
}

/** States the exchange rate, or returns undefined if amounts are shown in US dollars. */
export function exchangeRateText({ say, currency: { code, perUsd } }: Language): string | undefined {
  return code === 'USD' ? undefined : say.cost.exchangeRate(code, perUsd)
}

export function billText(language: Language, bill: Bill | null): string {
  return bill ? costText(language, bill.usd, bill.unpricedCalls > 0) : UNKNOWN
}
