import { h } from 'preact'
import { useMemo } from 'preact/hooks'
import type { DiffLine, FileChange } from '../../api/types.ts'
import { useLanguage } from '../../i18n/language.ts'
import { nameOf } from '../../session/paths.ts'
import { Chip } from '../../ui/inline.tsx'
import { useShowMore } from '../../ui/show-more.tsx'
import { useWords } from './words.ts'

type DiffRow = DiffLine | { kind: 'gap'; count: number }

const CONTEXT_LINES = 2

/** The program's own marker comment changes with nearly every save, so the diff hides it. */
const isShown = ({ text }: DiffLine) => !/^<!-- workspace-inspector .*-->\s*$/.test(text)
const isChange = ({ kind }: DiffLine) => kind !== 'same'

export const changesIn = (diff: DiffLine[]) => diff.filter(isChange).filter(isShown)

/** Returns the changed lines with a little context, and one gap for each run of other lines. */
function rowsOf(diff: DiffLine[]): DiffRow[] {
  const lines = diff.filter(isShown)
  const rows: DiffRow[] = []
  for (const [i, line] of lines.entries()) {
    const last = rows.at(-1)
    if (lines.slice(Math.max(0, i - CONTEXT_LINES), i + CONTEXT_LINES + 1).some(isChange)) rows.push(line)
    else if (last?.kind === 'gap') last.count++
    else rows.push({ kind: 'gap', count: 1 })
  }
  return rows
}

const ELEMENTS = { same: 'span', removed: 'del', added: 'ins' }
const FIRST_ROWS = 300

export function Diff({ file: { name, created, diff } }: { file: FileChange }) {
  const { format } = useLanguage()
  const words = useWords()
  const allRows = useMemo(() => rowsOf(diff), [diff])
  const [rows, more] = useShowMore(allRows, FIRST_ROWS)
  const changes = changesIn(diff)
  const added = changes.filter(({ kind }) => kind === 'added').length
  return (
    <div class="wi-diff">
      <div class="wi-diff-heading">
        <span class="wi-text wi-name" title={format.fileName(name)}>
          {format.fileName(nameOf(name))}
        </span>
        {created && <Chip tone="good">{words.newFile}</Chip>}
        <span class="wi-meta">
          +{format.count(added)} −{format.count(changes.length - added)}
        </span>
      </div>
      <div class="wi-diff-lines">
        {rows.map((row) =>
          row.kind === 'gap'
            ? h('p', { class: 'wi-rule' }, words.unchanged(row.count))
            : h(ELEMENTS[row.kind], null, row.text),
        )}
      </div>
      {more}
    </div>
  )
}
