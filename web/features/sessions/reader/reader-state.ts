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

/** Returns a function that gives the state of the entry with a key. */
export function useReaderStates(): (entry: string) => ReaderState {
  const [states] = useState(() => new Map<string, ReaderState>())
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
export function indexOfTarget(parts: Part[], { callId, turn, step, part, source }: Place): number {
  if (!callId && !step && !part) return -1
  const kind = part === 'arguments' || part === 'result' ? 'tool' : part
  const isAtPlace = ({ place }: Part) =>
    (!callId || place.callId === callId) && (!step || (place.turn === turn && place.step === step))
  // With `reasoning`, a call's place means the reasoning that led to the call, if its step has any.
  const isReasoning = (each: Part) => each.kind === 'reasoning' && each.place.turn === turn && each.place.step === step
  if (part === 'reasoning' && callId && parts.some(isReasoning)) return parts.findIndex(isReasoning)
  const exact = parts.findIndex((each) => isAtPlace(each) && each.kind === kind && (!source || each.source === source))
  return exact >= 0 || (!callId && !step) ? exact : parts.findIndex(isAtPlace)
}

/** Finds the tool call that the part at `index` answers. It is -1 for a part that is no answer. */
export function indexOfAnsweredCall(parts: Part[], index: number): number {
  const answer = parts[index]
  if (answer?.kind !== 'answer') return -1
  return parts.findLastIndex(({ tool, place }, i) => i < index && tool && place.callId === answer.place.callId)
}

/** Orders the parts' indexes so that an answer follows its call, even if other calls were made in between. */
function readingOrder(parts: Part[]): number[] {
  return parts
    .map((_, index) => {
      const call = indexOfAnsweredCall(parts, index)
      return { index, position: call < 0 ? index : call + 0.5 }
    })
    .sort((a, b) => a.position - b.position)
    .map(({ index }) => index)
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
  for (const index of readingOrder(parts)) {
    const last = slots.at(-1)
    if (!shownChunks.has(chunkOf(index))) {
      if (last && 'hidden' in last) last.hidden++
      else slots.push({ hidden: 1, chunk: chunkOf(index) })
    } else if (last && 'run' in last && isInjected(index) && isInjected(last.run[0])) last.run.push(index)
    else slots.push({ run: [index] })
  }
  return slots
}
