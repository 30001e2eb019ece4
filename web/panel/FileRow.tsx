import type { FileEntry } from '../api/types.ts'
import { useLanguage } from '../i18n/language.ts'
import { Icon } from '../ui/Icon.tsx'
import { explain } from '../ui/notices.tsx'
import type { FileTreeModel, TreeRow } from './file-tree-model.ts'

interface Props {
  row: TreeRow
  tabIndex: number
  model: FileTreeModel
  onOpen(entry: FileEntry): void
}

const LINK_MARKS = {
  inside: { name: 'link' },
  outside: { name: 'lock', tone: 'caution' },
  broken: { name: 'warning', tone: 'caution' },
} as const

export function FileRow({ row, tabIndex, model, onOpen }: Props) {
  const { say, format } = useLanguage()
  const item = {
    role: 'treeitem',
    'aria-level': row.depth + 1,
    'data-main': true,
    tabIndex,
    style: { '--wi-depth': row.depth },
  } as const

  if (row.kind === 'more') {
    return (
      <button type="button" class="wi-row wi-file wi-more" {...item} onClick={() => model.showMore(row.folder)}>
        {say.showMore(row.remaining)}
      </button>
    )
  }
  if (row.kind !== 'entry') {
    const notes = { loading: say.loading, empty: say.files.empty }
    return (
      <div class="wi-file wi-note" {...item}>
        {row.kind === 'problem' ? explain(row.problem, say).headline : notes[row.kind]}
      </div>
    )
  }

  const { entry, isOpen } = row
  const isFolder = entry.kind === 'dir'
  const onKeyDown = ({ key }: KeyboardEvent) => {
    if (isFolder && (key === 'ArrowRight' || key === 'ArrowLeft')) model.setOpen(row.key, key === 'ArrowRight')
  }
  return (
    <button
      type="button"
      class="wi-row wi-file"
      {...item}
      title={format.fileName(entry.path)}
      data-faint={entry.hidden || entry.link === 'outside' || entry.link === 'broken'}
      aria-expanded={isFolder ? isOpen : undefined}
      onClick={() => (isFolder ? model.setOpen(row.key, !isOpen) : onOpen(entry))}
      onKeyDown={onKeyDown}
    >
      <span class="wi-twisty">{isFolder && <Icon name="chevron" />}</span>
      <Icon name={isFolder ? 'folder' : 'file'} tone={isFolder ? 'calm' : undefined} />
      <span class="wi-text">{format.fileName(entry.name)}</span>
      {entry.link && <Icon {...LINK_MARKS[entry.link]} label={say.files.link[entry.link]} />}
      {entry.size !== null && <span class="wi-meta">{format.size(entry.size)}</span>}
    </button>
  )
}
