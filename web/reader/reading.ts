import { useState } from 'preact/hooks'
import type { FullEntry, Part, Place } from '../api/detail-types.ts'

/** What was fetched and opened of an entry. It outlives the entry's time in the page. Parts go by their index. */
export interface Reading {
  body?: FullEntry
  isOpen: Map<number, boolean>
  /** For runs of injected parts, by the index of the first. */
  isRunOpen: Map<number, boolean>
  whole: number[]
  /** The stretches of parts that have been shown. One that has stays. */
  stretches: Set<number>
}

const BODIES_KEPT = 200
const STRETCH = 100

export function useReadings(): (entry: number | null) => Reading {
  const [readings] = useState(() => new Map<number | null, Reading>())
  return (entry) => {
    const reading = readings.get(entry) ?? { isOpen: new Map(), isRunOpen: new Map(), whole: [], stretches: new Set() }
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

/**
 * A part or a run of injected ones to show or, standing for `hidden` parts, a gap with the stretch that it would
 * reveal. Claude Code and Codex inject up to a dozen texts at once, which would bury the conversation.
 */
export type Slot = { run: [number, ...number[]] } | { hidden: number; stretch: number }

/** A very long entry shows its start, its end and the stretch around the target. */
export function slotsOf(parts: Part[], target: number, { stretches }: Reading): Slot[] {
  const count = parts.length
  const isInjected = (index: number) => parts[index]?.kind === 'injected'
  const stretchOf = (index: number) => Math.floor(index / STRETCH)
  for (const index of [0, target, count - STRETCH, count - 1]) stretches.add(stretchOf(index))

  const slots: Slot[] = []
  for (let index = 0; index < count; index++) {
    const last = slots.at(-1)
    if (!stretches.has(stretchOf(index))) {
      if (last && 'hidden' in last) last.hidden++
      else slots.push({ hidden: 1, stretch: stretchOf(index) })
    } else if (last && 'run' in last && isInjected(index) && isInjected(index - 1)) last.run.push(index)
    else slots.push({ run: [index] })
  }
  return slots
}
