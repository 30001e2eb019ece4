import type { Bill } from '../api/detail-types.ts'
import type { Session, Tokens } from '../api/types.ts'
import { UNKNOWN } from '../i18n/formats.ts'
import type { Language } from '../i18n/language.ts'

/** A log cannot tell a running turn from one whose agent died, so its age decides what we call it. */
const RUNNING_MS = 10 * 60_000

export const mayBeRunning = (session: Session | undefined, now: number) => now - (session?.updatedAt ?? 0) < RUNNING_MS

export const allOf = (tokens: Tokens) =>
  tokens.uncachedInputTokens + tokens.cacheReadTokens + tokens.cacheWriteTokens + tokens.outputTokens

export const percentOf = (part: number, whole: number) => (whole > 0 ? (100 * part) / whole : null)

/** A "+" says that something without a price is left out. */
export function costText({ say, format }: Language, usd: number | null, isPartial = false): string {
  return usd === null ? say.cost.unpriced : format.dollars(usd) + (isPartial ? '+' : '')
}

export function billText(language: Language, bill: Bill | null): string {
  return bill ? costText(language, bill.usd, bill.unpricedCalls > 0) : UNKNOWN
}
