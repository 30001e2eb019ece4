// An entry is one prompt and all that followed it. This file orders and identifies entries, undone ones included.

import type { OutlineEntry, Place } from '../api/types.ts'
import { withoutTerminalCodes } from '../ui/terminal-codes.ts'

export interface Entry extends OutlineEntry {
  /** A rewind changes the indexes of entries, but not their keys. */
  key: string
}

export const isUndone = ({ entry }: Place) => entry !== null && entry < 0

/** Merges the entries of the conversation with the undone ones, in the order that they were written. */
export function inWrittenOrder(live: OutlineEntry[], undone: OutlineEntry[]): Entry[] {
  const positionOf = (entry: OutlineEntry) => (entry.undone ? (entry.follows ?? -1) + 0.5 : entry.index)
  const occurrences = new Map<string, number>()
  return [...live, ...undone]
    .sort((a, b) => positionOf(a) - positionOf(b))
    .map((entry) => {
      // Not every log gives each prompt an id of its own.
      const name = `${entry.time} ${entry.messageId}`
      const occurrence = occurrences.get(name) ?? 0
      occurrences.set(name, occurrence + 1)
      return {
        ...entry,
        summary: withoutTerminalCodes(entry.summary),
        reply: withoutTerminalCodes(entry.reply),
        error: entry.error && withoutTerminalCodes(entry.error),
        key: `${name} ${occurrence}`,
      }
    })
}
