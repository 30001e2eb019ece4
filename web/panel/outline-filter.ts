import type { OutlineEntry } from '../api/types.ts'

export interface Filter {
  isEmpty: boolean
  /** Whether each word is in the prompt or the reply, in any case. */
  accepts(entry: OutlineEntry): boolean
  /** Whether the prompt alone does not show why the entry was accepted. */
  needsReply(entry: OutlineEntry): boolean
  /** `text` in pieces, of which every second one is a match. */
  split(text: string): string[]
}

export function createFilter(query: string): Filter {
  const literals = (query.match(/\S+/g) ?? []).map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'))
  const words = literals.map((literal) => new RegExp(literal, 'iu'))
  const anyWord = new RegExp(`(${literals.join('|')})`, 'iu')
  return {
    isEmpty: words.length === 0,
    accepts: (entry) => words.every((word) => word.test(entry.summary) || word.test(entry.reply)),
    needsReply: (entry) => !words.every((word) => word.test(entry.summary)),
    split: (text) => (words.length === 0 ? [text] : text.split(anyWord)),
  }
}
