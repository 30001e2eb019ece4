import { useState } from 'preact/hooks'
import type { FullEntry, Part, Place } from '../../../api/types.ts'

/** Remembers what was fetched and opened of an entry, even while it is scrolled out of the page. Parts go by index. */
export interface ReaderState {
  body?: FullEntry
  isOpen: Map<number, boolean>
  /** Says which runs of injected parts are open, by the index of each run's first part. */
  isRunOpen: Map<number, boolean>
  /** These are the parts that the user asked to see without truncation. */
  whole: number[]
  /** These are the chunks of parts that have been shown. A chunk is never hidden again. */
  shownChunks: Set<number>
}

const BODIES_KEPT = 200
const CHUNK_SIZE = 100

export function useReaderStates(): (entry: number | null) => ReaderState {
  const [states] = useState(() => new Map<number | null, ReaderState>())
  return (entry) => {
    const state = states.get(entry) ?? { isOpen: new Map(), isRunOpen: new Map(), whole: [], shownChunks: new Set() }
    states.delete(entry) // Adding it again keeps the map in order of use.
    states.set(entry, state)
    const oldest = states.size > BODIES_KEPT ? [...states.values()].at(-BODIES_KEPT - 1) : undefined
    if (oldest) oldest.body = undefined
    return state
  }
}

/** Finds the part at a place. Some providers reuse call ids in every step, so the step must match too. */
export function indexOfTarget(parts: Part[], { callId, turn, step }: Place): number {
  if (!callId && !step) return -1
  return parts.findIndex(
    ({ place }) => (!callId || place.callId === callId) && (!step || (place.turn === turn && place.step === step)),
  )
}

/**
 * A slot is one part, a run of injected parts, or a gap that hides parts and reveals a chunk when clicked. Claude Code
 * and Codex inject up to a dozen texts at once, which would bury the conversation if shown one by one.
 */
type Slot = { run: [number, ...number[]] } | { hidden: number; chunk: number }

/** Lays out an entry's parts. A very long entry shows only its start, its end and the chunk around the target. */
export function slotsOf(parts: Part[], target: number, { shownChunks }: ReaderState): Slot[] {
  const count = parts.length
  const isInjected = (index: number) => parts[index]?.kind === 'injected'
  const chunkOf = (index: number) => Math.floor(index / CHUNK_SIZE)
  for (const index of [0, target, count - CHUNK_SIZE, count - 1]) shownChunks.add(chunkOf(index))

  const slots: Slot[] = []
  for (let index = 0; index < count; index++) {
    const last = slots.at(-1)
    if (!shownChunks.has(chunkOf(index))) {
      if (last && 'hidden' in last) last.hidden++
      else slots.push({ hidden: 1, chunk: chunkOf(index) })
    } else if (last && 'run' in last && isInjected(index) && isInjected(index - 1)) last.run.push(index)
    else slots.push({ run: [index] })
  }
  return slots
}
