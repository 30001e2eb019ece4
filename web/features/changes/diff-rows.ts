// This file turns the server's hunks into the rows that a diff shows, in one column or in two.

import type { DiffHunk } from '../../api/types.ts'
import { changedWords, type Range, rewrittenLines } from './align.ts'

export interface Line {
  kind: 'same' | 'removed' | 'added'
  text: string
  ending: 'lf' | 'crlf' | 'none'
  /** This is true if the line's end is part of the change, which would otherwise be invisible. */
  showsEnding: boolean
  /** A number is null if the line is not on that side, or if nothing says where the hunk lies. */
  oldNumber: number | null
  newNumber: number | null
  changed: Range[]
}

/** A row is a line, two lines side by side, or the gap between two hunks. */
export type Row = { line: Line } | { left: Line | undefined; right: Line | undefined } | { skipped: number | null }

export interface Hunk {
  /** This counts the lines since the hunk before, if both have numbers. */
  skipped: number | null
  lines: Line[]
  sideBySide: Row[]
}

function linesOf({ oldStart, newStart, lines: given }: DiffHunk): Line[] {
  const lines: Line[] = []
  let [oldNumber, newNumber] = [oldStart, newStart]
  for (const [i, signed] of given.entries()) {
    if (signed.startsWith('\\')) continue
    const kind = signed.startsWith('-') ? 'removed' : signed.startsWith('+') ? 'added' : 'same'
    const ending = given[i + 1]?.startsWith('\\') ? 'none' : signed.endsWith('\r') ? 'crlf' : 'lf'
    lines.push({
      kind,
      text: signed.slice(1, ending === 'crlf' ? -1 : undefined),
      ending,
      showsEnding: ending === 'none' && kind !== 'same',
      oldNumber: kind === 'added' || oldNumber === null ? null : oldNumber++,
      newNumber: kind === 'removed' || newNumber === null ? null : newNumber++,
      changed: [],
    })
  }
  return lines
}

/** Marks what differs within the rewritten lines of one change, and puts each beside its rewrite. */
function compare(change: Line[]): Row[] {
  const removed = change.filter(({ kind }) => kind === 'removed')
  const added = change.filter(({ kind }) => kind === 'added')
  const rows: Row[] = []
  let [i, j] = [0, 0]
  const addRowsUpTo = (leftEnd: number, rightEnd: number) => {
    while (i < leftEnd || j < rightEnd) {
      rows.push({ left: i < leftEnd ? removed[i++] : undefined, right: j < rightEnd ? added[j++] : undefined })
    }
  }
  const textsOf = (lines: Line[]) => lines.map(({ text }) => text)
  for (const [a, b] of rewrittenLines(textsOf(removed), textsOf(added))) {
    addRowsUpTo(a, b)
    const [left, right] = [removed[i++], added[j++]] as [Line, Line]
    ;[left.changed, right.changed] = changedWords(left.text, right.text)
    left.showsEnding = right.showsEnding = left.ending !== right.ending
    rows.push({ left, right })
  }
  addRowsUpTo(removed.length, added.length)
  return rows
}

function sideBySideOf(lines: Line[]): Row[] {
  const groups: Row[][] = []
  let changeStart = 0
  for (const [i, line] of lines.entries()) {
    if (line.kind !== 'same') continue
    groups.push(compare(lines.slice(changeStart, i)), [{ left: line, right: line }])
    changeStart = i + 1
  }
  return [...groups, compare(lines.slice(changeStart))].flat()
}

export function parseHunks(hunks: DiffHunk[]): Hunk[] {
  let next: number | null = null
  return hunks.map((hunk) => {
    const lines = linesOf(hunk)
    const { newStart } = hunk
    const skipped = next !== null && newStart !== null && newStart > next ? newStart - next : null
    next = newStart === null ? null : newStart + lines.filter(({ kind }) => kind !== 'removed').length
    return { skipped, lines, sideBySide: sideBySideOf(lines) }
  })
}

export function rowsOf(hunks: Hunk[], isSplit: boolean): Row[] {
  return hunks.flatMap(({ skipped, lines, sideBySide }, i): Row[] => [
    ...(i > 0 ? [{ skipped }] : []),
    ...(isSplit ? sideBySide : lines.map((line) => ({ line }))),
  ])
}

/** Writes hunks as a unified diff. A hunk whose place is unknown gets a header without numbers. */
export function diffText(hunks: DiffHunk[], name: string): string {
  const span = (start: number, lines: string[], otherSign: string) => {
    const count = lines.filter((line) => !line.startsWith(otherSign) && !line.startsWith('\\')).length
    return `${count === 0 ? start - 1 : start},${count}`
  }
  const body = hunks.flatMap(({ oldStart, newStart, lines }) => [
    oldStart === null || newStart === null
      ? '@@'
      : `@@ -${span(oldStart, lines, '+')} +${span(newStart, lines, '-')} @@`,
    ...lines,
  ])
  const path = name.replace(/^\//, '')
  return `${[`--- a/${path}`, `+++ b/${path}`, ...body].join('\n')}\n`
}
