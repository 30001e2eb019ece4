// This file makes diffs from what a call asked for. They stand in where the log has no record of a change, as for a call
// that failed or is still waiting. They have no line numbers, since the arguments give none.

import type { DiffHunk } from '../../../../api/types.ts'

export interface FileEdit {
  name: string
  hunks: DiffHunk[]
  /** This is the whole new text, if the call wrote one. */
  text?: string
  oldName?: string | null
  status?: string
  notes?: string[]
  replacesAll?: boolean
}

const unplaced = (lines: string[]): DiffHunk => ({ oldStart: null, newStart: null, lines })

/** The lines that both texts start and end with become context. */
export function hunkOf(before: string, after: string): DiffHunk {
  const [old = [], fresh = []] = [before, after].map((text) => (text ? text.split('\n') : []))
  const shorter = Math.min(old.length, fresh.length)
  let head = 0
  while (head < shorter && old[head] === fresh[head]) head++
  let tail = 0
  while (tail < shorter - head && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++
  const led = (sign: string, lines: string[]) => lines.map((line) => sign + line)
  return unplaced([
    ...led(' ', old.slice(0, head)),
    ...led('-', old.slice(head, old.length - tail)),
    ...led('+', fresh.slice(head, fresh.length - tail)),
    ...led(' ', old.slice(old.length - tail)),
  ])
}

/** Reads the input of `apply_patch`. */
export function parsePatch(patch: string): FileEdit[] {
  const files: FileEdit[] = []
  for (const line of patch.trim().split('\n')) {
    const [, verb, name = ''] = /^\*\*\* (Add File|Update File|Delete File|Move to): (.+)/.exec(line) ?? []
    const file = files.at(-1)
    if (verb === 'Move to' && file) Object.assign(file, { oldName: file.name, name })
    else if (verb) files.push({ name, hunks: [unplaced([])], status: verb === 'Delete File' ? 'deleted' : undefined })
    else if (line.startsWith('@@')) file?.hunks.push(unplaced([]))
    else if (!line.startsWith('***')) file?.hunks.at(-1)?.lines.push(/^[ +-]/.test(line) ? line : ` ${line}`)
  }
  return files.map((file) => ({ ...file, hunks: file.hunks.filter(({ lines }) => lines.length > 0) }))
}
