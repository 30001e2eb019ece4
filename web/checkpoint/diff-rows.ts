import type { DiffLine } from '../api/checkpoint-types.ts'

export type DiffRow = DiffLine | { kind: 'gap'; count: number }

const CONTEXT_LINES = 2

/** The stamp is the program's own bookkeeping, and changes with nearly every save. */
const isForPeople = ({ text }: DiffLine) => !/^<!-- workspace-inspector .*-->\s*$/.test(text)
const isChange = ({ kind }: DiffLine) => kind !== 'same'

export const changesIn = (diff: DiffLine[]) => diff.filter(isChange).filter(isForPeople)

/** The changed lines with a little context, and a gap for each run of others. */
export function rowsOf(diff: DiffLine[]): DiffRow[] {
  const lines = diff.filter(isForPeople)
  const rows: DiffRow[] = []
  for (const [i, line] of lines.entries()) {
    const last = rows.at(-1)
    if (lines.slice(Math.max(0, i - CONTEXT_LINES), i + CONTEXT_LINES + 1).some(isChange)) rows.push(line)
    else if (last?.kind === 'gap') last.count++
    else rows.push({ kind: 'gap', count: 1 })
  }
  return rows
}
