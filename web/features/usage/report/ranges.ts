// This file works out the date ranges that the Usage page offers by name. Days are written like 2026-03-01.

import type { Filters } from '../../../page/parts/address.ts'

const DAY_MS = 86_400_000

/** Falls back to the local zone if the browser does not know this one, as an older one does not know an offset. */
function todayIn(timeZone: string | undefined): [year: number, month: number, day: number] {
  try {
    const [month = 1, day = 1, year = 0] = new Date().toLocaleDateString('en-US', { timeZone }).split('/').map(Number)
    return [year, month, day]
  } catch {
    const now = new Date()
    return [now.getFullYear(), now.getMonth() + 1, now.getDate()]
  }
}

export function namedRanges(timeZone: string | undefined) {
  const [year, month, today] = todayIn(timeZone)
  const dayOf = (month: number, day: number) => new Date(Date.UTC(year, month - 1, day)).toISOString().slice(0, 10)
  const lastDays = (days: number) => ({ since: dayOf(month, today - days + 1), until: '' })
  return {
    today: lastDays(1),
    days7: lastDays(7),
    days30: lastDays(30),
    days90: lastDays(90),
    thisMonth: lastDays(today),
    lastMonth: { since: dayOf(month - 1, 1), until: dayOf(month, 0) },
    allTime: { since: '', until: '' },
  }
}

export type RangeName = keyof ReturnType<typeof namedRanges>

/** Names the filters' days by a named range if they are one, and otherwise by their dates. */
export function periodName({ since = '', until = '', timezone }: Filters, titles: Record<RangeName, string>): string {
  const named = Object.entries(namedRanges(timezone)).find(([, days]) => days.since === since && days.until === until)
  return named ? titles[named[0] as RangeName] : `${since || '…'} – ${until || '…'}`
}

const MOST_DAYS_BY_HOUR = 7

/** Returns the range to show by the hour: the present one if it is short enough, and otherwise its last day. */
export function rangeForHours({ since = '', until = '', timezone }: Filters): Filters {
  const lastDay = until || namedRanges(timezone).today.since
  const isShort = Date.parse(lastDay) - Date.parse(since) < MOST_DAYS_BY_HOUR * DAY_MS
  return { since: isShort ? since : lastDay, until }
}
