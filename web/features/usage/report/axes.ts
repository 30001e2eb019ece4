// This file holds the usage chart's axes. Hours, days, weeks and months are numbered consecutively as
// "slots", so that the chart can leave gaps without listing them.

import type { UsageGrouping, UsageRow } from '../../../api/types.ts'
import type { Filters } from '../../../page/parts/address.ts'
import { namedRanges } from './ranges.ts'

export type Period = Extract<UsageGrouping, 'hour' | 'day' | 'week' | 'month'>

const HOUR_MS = 3_600_000
const DAY_MS = 24 * HOUR_MS
/** Weeks start on Monday, and 1970 started on a Thursday. */
const DAYS_SINCE_MONDAY = 3

export const isPeriod = (by: UsageGrouping): by is Period => ['hour', 'day', 'week', 'month'].includes(by)

/** Reads an hour (2026-03-01 14:00), a day (2026-03-01) or a month (2026-03) as if it were in UTC. */
export const dateOf = (key: string) => new Date(key.replace(/ (.+)/, 'T$1Z'))

function slotOf(key: string, period: Period): number {
  const date = dateOf(key)
  if (period === 'hour') return date.getTime() / HOUR_MS
  if (period === 'month') return (date.getUTCFullYear() - 1970) * 12 + date.getUTCMonth()
  const day = date.getTime() / DAY_MS
  return period === 'day' ? day : Math.floor((day + DAYS_SINCE_MONDAY) / 7)
}

function startOf(slot: number, period: Period): Date {
  if (period === 'hour') return new Date(slot * HOUR_MS)
  if (period === 'month') return new Date(Date.UTC(1970, slot))
  return new Date((period === 'day' ? slot : slot * 7 - DAYS_SINCE_MONDAY) * DAY_MS)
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
  const end = until || (since && namedRanges(timezone).today.since)
  const width = Math.max(end ? slotOf(by === 'hour' ? `${end} 23:00` : end, by) : first, slots.at(-1) ?? 0) - first + 1
  const centreOf = (slot: number) => slot - first + 0.5
  // The hours of several days are labelled by the day, which needs steps of whole days.
  const unit = by === 'hour' && width > 24 ? 24 : 1
  const step = unit * Math.ceil(width / MAX_DATES / unit)
  const labels = Array.from({ length: MAX_DATES }, (_, i) => first + Math.floor((i + 0.5) * step))
    .map((slot) => ({ date: startOf(slot, by), share: centreOf(slot) / width }))
    .filter(({ share }) => share < LAST_LABEL)
  const styles = { hour: unit > 1 ? 'shortDay' : 'clock', day: 'shortDay', week: 'shortDay', month: 'month' } as const
  return { width, centres: slots.map(centreOf), labels, labelStyle: styles[by] }
}
