// Days, weeks and months as consecutive numbers, so that a chart can leave gaps without listing them.
import type { Grouping, Period } from '../data/types.ts'

const DAY_MS = 86_400_000
/** Weeks start on Monday, and 1970 started on a Thursday. */
const DAYS_SINCE_MONDAY = 3

export const isPeriod = (by: Grouping): by is Period => by === 'day' || by === 'week' || by === 'month'

/** For a day (2026-03-01) or a month (2026-03). */
export function slotOf(key: string, period: Period): number {
  const date = new Date(key)
  if (period === 'month') return (date.getUTCFullYear() - 1970) * 12 + date.getUTCMonth()
  const day = date.getTime() / DAY_MS
  return period === 'day' ? day : Math.floor((day + DAYS_SINCE_MONDAY) / 7)
}

export function startOf(slot: number, period: Period): Date {
  if (period === 'month') return new Date(Date.UTC(1970, slot))
  return new Date((period === 'day' ? slot : slot * 7 - DAYS_SINCE_MONDAY) * DAY_MS)
}

/** The server will refuse a zone that the browser does not know, and say so. */
function todayIn(timeZone: string | undefined): Date {
  try {
    const [month = 1, day, year = 0] = new Date().toLocaleDateString('en-US', { timeZone }).split('/').map(Number)
    return new Date(Date.UTC(year, month - 1, day))
  } catch {
    return todayIn(undefined)
  }
}

/** As 2026-03-01. */
export function daysAgo(days: number, timeZone: string | undefined): string {
  return new Date(todayIn(timeZone).getTime() - days * DAY_MS).toISOString().slice(0, 10)
}
