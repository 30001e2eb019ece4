// The two axes of the usage chart. Its x counts periods from the first one shown.

import type { Filters } from '../address.ts'
import type { Period, ReportRow } from '../data/types.ts'
import { daysAgo, slotOf } from './periods.ts'

const MOST_STEPS = 4
const MOST_DATES = 6
/** A label further right than this share of the width would stick out of the chart. */
const LAST_LABEL = 0.94

/** Round amounts from 0 up to the first that holds `highest`. */
export function levelsFor(highest: number): number[] {
  if (highest <= 0) return [0]
  const power = 10 ** Math.floor(Math.log10(highest / MOST_STEPS))
  const step = power * ([1, 2, 5].find((factor) => factor * power * MOST_STEPS >= highest) ?? 10)
  return Array.from({ length: Math.ceil(highest / step) + 1 }, (_, i) => Number((i * step).toPrecision(3)))
}

export function timeAxis(rows: ReportRow[], by: Period, { since, until, timezone }: Filters) {
  const slots = rows.map(({ key }) => slotOf(key ?? '', by))
  const first = since ? slotOf(since, by) : (slots[0] ?? 0)
  // "The last 7 days" ends today, even if today has no calls.
  const end = until || (since && daysAgo(0, timezone))
  const width = Math.max(end ? slotOf(end, by) : first, slots.at(-1) ?? 0) - first + 1
  const centreOf = (slot: number) => slot - first + 0.5
  const step = Math.ceil(width / MOST_DATES)
  const labels = Array.from({ length: MOST_DATES }, (_, i) => first + Math.floor((i + 0.5) * step))
    .map((slot) => ({ slot, share: centreOf(slot) / width }))
    .filter(({ share }) => share < LAST_LABEL)
  return { width, centres: slots.map(centreOf), labels }
}
