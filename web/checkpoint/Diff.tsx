import { h } from 'preact'
import { useMemo } from 'preact/hooks'
import type { FileChange } from '../api/checkpoint-types.ts'
import { useLanguage } from '../i18n/language.ts'
import { nameOf } from '../session/paths.ts'
import { Chip } from '../ui/Chip.tsx'
import { useFirstFew } from '../ui/show-more.tsx'
import { changesIn, rowsOf } from './diff-rows.ts'
import { useWords } from './words.ts'

const ELEMENTS = { same: 'span', removed: 'del', added: 'ins' }
const FIRST_ROWS = 300

export function Diff({ file: { name, created, diff } }: { file: FileChange }) {
  const { format } = useLanguage()
  const words = useWords()
  const allRows = useMemo(() => rowsOf(diff), [diff])
  const [rows, more] = useFirstFew(allRows, FIRST_ROWS)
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
