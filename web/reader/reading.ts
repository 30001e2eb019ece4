import { useState } from 'preact/hooks'
import type { FullEntry, Part, Place } from '../api/detail-types.ts'

/** What was fetched and opened of an entry. It outlives the entry's time in the page. Parts go by their index. */
export interface Reading {
  body?: FullEntry
  isOpen: Map<number, boolean>
  whole: number[]
  /** The stretches of parts that have been shown. One that has stays. */
  stretches: Set<number>
}

const BODIES_KEPT = 200
const STRETCH = 100

export function useReadings(): (entry: number | null) => Reading {
  const [readings] = useState(() => new Map<number | null, Reading>())
  return (entry) => {
    const reading = readings.get(entry) ?? { isOpen: new Map(), whole: [], stretches: new Set() }
    readings.delete(entry) // so that the map is in the order of use
    readings.set(entry, reading)
    const oldest = readings.size > BODIES_KEPT ? [...readings.values()].at(-BODIES_KEPT - 1) : undefined
    if (oldest) oldest.body = undefined
    return reading
  }
}

/** Some providers give the calls of every step the same ids, so the step counts too. */
export function indexOfTarget(parts: Part[], { callId, turn, step }: Place): number {
  if (!callId && !step) return -1
  return parts.findIndex(
    ({ place }) => (!callId || place.callId === callId) && (!step || (place.turn === turn && place.step === step)),
  )
}

/** A part to show or, standing for `hidden` parts, a gap with the stretch that it would reveal. */
export type Slot = { index: number } | { hidden: number; stretch: number }

/** A very long entry shows its start, its end and the stretch around the target. */
export function slotsOf(count: number, target: number, { stretches }: Reading): Slot[] {
  const stretchOf = (index: number) => Math.floor(index / STRETCH)
  for (const index of [0, target, count - STRETCH, count - 1]) stretches.add(stretchOf(index))

  const slots: Slot[] = []
  for (let index = 0; index < count; index++) {
    const last = slots.at(-1)
    if (stretches.has(stretchOf(index))) slots.push({ index })
    else if (last && 'hidden' in last) last.hidden++
    else slots.push({ hidden: 1, stretch: stretchOf(index) })
  }
  return slots
}
