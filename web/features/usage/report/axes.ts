// This file holds the usage chart's dates and axes. Days, weeks and months are numbered consecutively as "slots", so
// that the chart can leave gaps without listing them.

import type { UsageGrouping, UsageRow } from '../../../api/types.ts'
import type { Filters } from '../../../page/parts/address.ts'

export type Period = Extract<UsageGrouping, 'day' | 'week' | 'month'>

const DAY_MS = 86_400_000
/** Weeks start on Monday, and 1970 started on a Thursday. */
const DAYS_SINCE_MONDAY = 3

export const isPeriod = (by: UsageGrouping): by is Period => by === 'day' || by === 'week' || by === 'month'

/** Returns the slot that contains a day (2026-03-01) or a month (2026-03). */
function slotOf(key: string, period: Period): number {
  const date = new Date(key)
  if (period === 'month') return (date.getUTCFullYear() - 1970) * 12 + date.getUTCMonth()
  const day = date.getTime() / DAY_MS
  return period === 'day' ? day : Math.floor((day + DAYS_SINCE_MONDAY) / 7)
}

export function startOf(slot: number, period: Period): Date {
  if (period === 'month') return new Date(Date.UTC(1970, slot))
  return new Date((period === 'day' ? slot : slot * 7 - DAYS_SINCE_MONDAY) * DAY_MS)
}

/** Falls back to the local zone if the browser does not know this one, which the server will report as an error. */
function todayIn(timeZone: string | undefined): Date {
  try {
    const [month = 1, day, year = 0] = new Date().toLocaleDateString('en-US', { timeZone }).split('/').map(Number)
    return new Date(Date.UTC(year, month - 1, day))
  } catch {
    return todayIn(undefined)
  }
}

/** Returns the day that many days ago, written like 2026-03-01. */
export function daysAgo(days: number, timeZone: string | undefined): string {
  return new Date(todayIn(timeZone).getTime() - days * DAY_MS).toISOString().slice(0, 10)
}

const MAX_STEPS = 4
const MAX_DATES = 6
/** A label further right than this share of the width would stick out of the chart. */
const LAST_LABEL = 0.94

/** Returns round amounts for the y axis, from 0 up to the first that reaches `highest`. */
export function levelsFor(highest: number): number[] {
  if (highest <= 0) return [0]
  const power = 10 ** Math.floor(Math.log10(highest / MAX_STEPS))
  const step = power * ([1, 2, 5].find((factor) => factor * power * MAX_STEPS >= highest) ?? 10)
  return Array.from({ length: Math.ceil(highest / step) + 1 }, (_, i) => Number((i * step).toPrecision(3)))
}

export function timeAxis(rows: UsageRow[], by: Period, { since, until, timezone }: Filters) {
  const slots = rows.map(({ key }) => slotOf(key ?? '', by))
  const first = since ? slotOf(since, by) : (slots[0] ?? 0)
  // "The last 7 days" ends today, even if today has no calls.
  const end = until || (since && daysAgo(0, timezone))
  const width = Math.max(end ? slotOf(end, by) : first, slots.at(-1) ?? 0) - first + 1
  const centreOf = (slot: number) => slot - first + 0.5
  const step = Math.ceil(width / MAX_DATES)
  const labels = Array.from({ length: MAX_DATES }, (_, i) => first + Math.floor((i + 0.5) * step))
    .map((slot) => ({ slot, share: centreOf(slot) / width }))
    .filter(({ share }) => share < LAST_LABEL)
  return { width, centres: slots.map(centreOf), labels }
}
