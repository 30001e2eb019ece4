// This file describes the data in an exported file, and decides what is open when the file is first shown.

import type { FullEntry, Part, Session, TextExcerpt } from '../../../api/types.ts'
import type { ShownEdit } from '../../sessions/reader/part-controls.tsx'
import { newReaderState, type ReaderState, showEveryPart } from '../../sessions/reader/reader-state.ts'
import { readCall } from '../../sessions/reader/tools/read-call.ts'

export interface ExportedEntry extends FullEntry {
  edits: ShownEdit[]
}

export interface Transcript {
  session: Session
  redacted: boolean
  /** The first is what came before the first prompt. */
  entries: ExportedEntry[]
}

/** Each open diff is highlighted as the file loads, so only this many start open. */
const MAX_OPEN_EDITS = 50
/** An edit with longer arguments than this would push the conversation out of sight. */
const MAX_OPEN_BYTES = 3000
const EXCERPT_LINES = 20
const EXCERPT_LENGTH = 2048

const isSmallEdit = ({ tool }: Part) =>
  tool?.status === 'succeeded' && tool.arguments.bytes <= MAX_OPEN_BYTES && readCall(tool)?.kind === 'edit'

/** Cuts a long result as the server does for the reader. */
function excerptOf({ text, bytes }: TextExcerpt): TextExcerpt | undefined {
  const start = text.slice(0, EXCERPT_LENGTH).split('\n', EXCERPT_LINES).join('\n')
  return start.length < text.trimEnd().length ? { text: start, bytes, truncated: true } : undefined
}

/** Pairs each entry with a state in which all is open, or nothing is. With undefined, the first small edits are open. */
export function initialStates(entries: ExportedEntry[], isExpanded: boolean | undefined) {
  let openCount = 0
  return entries.map((entry): [ExportedEntry, ReaderState] => {
    const state = newReaderState()
    showEveryPart(entry.parts, state)
    for (const [index, part] of entry.parts.entries()) {
      const isOpen = isExpanded ?? (openCount < MAX_OPEN_EDITS && isSmallEdit(part))
      state.isOpen.set(index, isOpen)
      if (isOpen) openCount++
      const excerpt = (part.tool || part.kind === 'injected') && excerptOf(part.content)
      if (excerpt) state.excerpts.set(index, excerpt)
    }
    return [entry, state]
  })
}
