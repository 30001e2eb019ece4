// This file finds what two lists have in common: the lines that were rewritten, and the words that they kept.

export type Range = [start: number, end: number]
type Pair = [before: number, after: number]

/** Comparing takes time for each pair of items, so longer lists are not compared. */
const MAX_WORD_PAIRS = 40_000
const MAX_LINE_PAIRS = 2500
/** Two lines that share less than this are different lines, and marking their words would only add noise. */
const MIN_LIKENESS = 0.4

/** Pairs items in order, so that the scores add up to the most. A score of 0 never makes a pair. */
function align<Item>(before: Item[], after: Item[], score: (a: Item, b: Item) => number): Pair[] {
  const width = after.length + 1
  const best = new Float64Array((before.length + 1) * width)
  const bestFrom = (i: number, j: number) => best[i * width + j] ?? 0
  for (const [i, a] of [...before.entries()].reverse()) {
    for (let j = after.length - 1; j >= 0; j--) {
      const paired = score(a, after[j] as Item) + bestFrom(i + 1, j + 1)
      best[i * width + j] = Math.max(paired, bestFrom(i + 1, j), bestFrom(i, j + 1))
    }
  }
  const pairs: Pair[] = []
  for (let i = 0, j = 0; i < before.length && j < after.length; ) {
    if (bestFrom(i, j) === bestFrom(i + 1, j)) i++
    else if (bestFrom(i, j) === bestFrom(i, j + 1)) j++
    else pairs.push([i++, j++])
  }
  return pairs
}

/** Chinese has no spaces, so each of its characters counts as a word. */
const WORD = /(?:(?!\p{sc=Han})[\p{L}\p{N}\p{M}_])+|\s+|.(?:\p{M}|\p{Emoji_Modifier}|\u200d.)*/gsu

const wordsOf = (text: string): string[] => text.match(WORD) ?? []
const vocabularyOf = (text: string) => new Set(wordsOf(text).filter((word) => word.trim()))

/** Returns the share of their words that two lines have in common, or 0 if it is too little. */
function likeness(a: Set<string>, b: Set<string>): number {
  let shared = 0
  for (const word of a) if (b.has(word)) shared++
  const share = a.size + b.size === 0 ? 1 : (2 * shared) / (a.size + b.size)
  return share < MIN_LIKENESS ? 0 : share
}

/** Pairs each removed line with the added line that is a rewrite of it, if any is. */
export function rewrittenLines(removed: string[], added: string[]): Pair[] {
  if (removed.length === 0 || added.length === 0) return []
  const [before, after] = [removed.map(vocabularyOf), added.map(vocabularyOf)]
  if (before.length * after.length <= MAX_LINE_PAIRS) return align(before, after, likeness)
  return before.flatMap((words, i): Pair[] => (after[i] && likeness(words, after[i]) ? [[i, i]] : []))
}

function rangesOutside(words: string[], kept: Set<number>): Range[] {
  const ranges: Range[] = []
  let start = 0
  for (const [i, word] of words.entries()) {
    const end = start + word.length
    const last = ranges.at(-1)
    // A space between two changed words is marked with them, which reads as one change.
    const isChanged = !kept.has(i) || (word === ' ' && last?.[1] === start && i + 1 < words.length && !kept.has(i + 1))
    if (isChanged && last?.[1] === start) last[1] = end
    else if (isChanged) ranges.push([start, end])
    start = end
  }
  return ranges
}

/** Returns the stretches of each line that the other lacks. */
export function changedWords(oldText: string, newText: string): [Range[], Range[]] {
  const [before, after] = [wordsOf(oldText), wordsOf(newText)]
  const shorter = Math.min(before.length, after.length)
  const pairs: Pair[] = []
  let head = 0
  let tail = 0
  for (; head < shorter && before[head] === after[head]; head++) pairs.push([head, head])
  for (; head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail); tail++) {
    pairs.push([before.length - 1 - tail, after.length - 1 - tail])
  }
  const [a, b] = [before.slice(head, before.length - tail), after.slice(head, after.length - tail)]
  if (a.length * b.length <= MAX_WORD_PAIRS) {
    for (const [i, j] of align(a, b, (x, y) => (x === y ? x.length : 0))) pairs.push([head + i, head + j])
  }
  return [rangesOutside(before, new Set(pairs.map(([i]) => i))), rangesOutside(after, new Set(pairs.map(([, j]) => j)))]
}
