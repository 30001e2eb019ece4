import { useState } from 'preact/hooks'
import type { EditStep, FullEntry, Part, Place, TextExcerpt } from '../../../api/types.ts'

/** This is a place to show. A find also says which part has the match, and which of the part's matches it is. */
export interface Target extends Place {
  match?: { part: number; occurrence: number }
}

/** Remembers what was fetched and opened of an entry, even while it is scrolled out of the page. Parts go by index. */
export interface ReaderState {
  body?: FullEntry
  steps?: EditStep[]
  /** This is the last target that was opened, which the user may close again. */
  revealed?: Target
  isOpen: Map<number, boolean>
  /** Says which runs of injected parts are open, by the index of each run's first part. */
  isRunOpen: Map<number, boolean>
  /** These are the calls whose raw arguments are open. */
  rawOpen: Set<number>
  /** These are the parts that the user asked to see without truncation. */
  whole: Set<number>
  fetchedWhole: Set<number>
  /** A call that is fetched whole for the sake of its arguments still shows this start of its result. */
  excerpts: Map<number, TextExcerpt>
  /** These are the chunks of parts that have been shown. A chunk is never hidden again. */
  shownChunks: Set<number>
}

const BODIES_KEPT = 200
const CHUNK_SIZE = 100

export const newReaderState = (): ReaderState => ({
  isOpen: new Map(),
  isRunOpen: new Map(),
  rawOpen: new Set(),
  whole: new Set(),
  fetchedWhole: new Set(),
  excerpts: new Map(),
  shownChunks: new Set(),
})

/** Lists what is open in an entry, in a form that can be stored. */
export const openPartsOf = ({ isOpen, isRunOpen, rawOpen, whole, shownChunks }: ReaderState) => ({
  isOpen: [...isOpen],
  isRunOpen: [...isRunOpen],
  rawOpen: [...rawOpen],
  whole: [...whole],
  shownChunks: [...shownChunks],
})

export type OpenParts = ReturnType<typeof openPartsOf>

export function reopenParts(state: ReaderState, open: OpenParts): void {
  state.isOpen = new Map(open.isOpen)
  state.isRunOpen = new Map(open.isRunOpen)
  state.rawOpen = new Set(open.rawOpen)
  state.whole = new Set(open.whole)
  state.shownChunks = new Set(open.shownChunks)
}

/** Returns a function that gives the state of the entry with a key. */
export function useReaderStates(): (entry: string) => ReaderState {
  const [states] = useState(() => new Map<string, ReaderState>())
  return (entry) => {
    const state = states.get(entry) ?? newReaderState()
    states.delete(entry) // Adding it again keeps the map in order of use.
    states.set(entry, state)
    const oldest = states.size > BODIES_KEPT ? [...states.values()].at(-BODIES_KEPT - 1) : undefined
    if (oldest) Object.assign(oldest, { body: undefined, steps: undefined })
    return state
  }
}

/** Finds the part at a place. Some providers reuse call ids in every step, so the step must match too. */
export function indexOfTarget(parts: Part[], { callId, turn, step, part, source, match }: Target): number {
  if (match) return match.part < parts.length ? match.part : -1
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

/** Finds the edits of the call at a place. Some providers reuse call ids in every step. */
export function editsAt<Edit extends Pick<EditStep, 'place'>>(edits: Edit[], { callId, turn, step }: Place): Edit[] {
  return edits.filter(({ place }) => place.callId === callId && place.turn === turn && place.step === step)
}

/** Opens whatever hides the target, once for each target. Returns the index of its part, or -1. */
export function revealTarget(parts: Part[], target: Target, state: ReaderState): number {
  const index = indexOfTarget(parts, target)
  const part = parts[index]
  if (!part || state.revealed === target) return index
  state.revealed = target
  state.isOpen.set(index, true)
  let startOfRun = index
  while (part.kind === 'injected' && parts[startOfRun - 1]?.kind === 'injected') {
    state.isRunOpen.set(startOfRun--, true)
  }
  state.isRunOpen.set(startOfRun, true)
  if (target.match) state.whole.add(index)
  return index
}

/** Longer arguments than this are fetched only on request. */
const MAX_ARGUMENT_BYTES = 1_000_000

/** Lists the parts to fetch without truncation. Arguments that are cut short cannot be read, so open calls are among them. */
export function partsToFetchWhole(state: ReaderState): number[] {
  for (const [index, isOpen] of state.isOpen) {
    const { tool, content } = state.body?.parts[index] ?? {}
    if (isOpen && tool?.arguments.truncated && tool.arguments.bytes <= MAX_ARGUMENT_BYTES) {
      state.fetchedWhole.add(index)
      if (content?.truncated) state.excerpts.set(index, content)
    }
  }
  for (const index of state.whole) {
    const { tool, content } = state.body?.parts[index] ?? {}
    if (!content || content.truncated || tool?.arguments.truncated) state.fetchedWhole.add(index)
  }
  return [...state.fetchedWhole]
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

const chunkOf = (index: number) => Math.floor(index / CHUNK_SIZE)

export function showEveryPart(parts: Part[], { shownChunks }: ReaderState): void {
  for (const index of parts.keys()) shownChunks.add(chunkOf(index))
}

/** Lays out an entry's parts. A very long entry shows only its start, its end and the chunk around the target. */
export function slotsOf(parts: Part[], target: number, { shownChunks }: ReaderState): Slot[] {
  const count = parts.length
  const isInjected = (index: number) => parts[index]?.kind === 'injected'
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
