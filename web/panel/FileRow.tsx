import type { FileMark as Mark } from '../api/detail-types.ts'
import { useLanguage } from '../i18n/language.ts'
import { useNavigation } from '../session/navigation.ts'
import { Icon } from '../ui/Icon.tsx'
import { explain } from '../ui/notices.tsx'
import { useToast } from '../ui/Toast.tsx'
import { FileMark } from './FileMark.tsx'
import type { TreeRow } from './file-tree-model.ts'
import { useOpener } from './use-opener.ts'

interface Props {
  row: TreeRow
  tabIndex: number
  /** What the agent did to a file or, for a folder, whether it touched anything in it. */
  mark: Mark | boolean | undefined
  onToggle(key: string, isOpen: boolean): void
  onMore(folder: string): void
}

const LINK_MARKS = {
  inside: { name: 'link' },
  outside: { name: 'lock', tone: 'caution' },
  broken: { name: 'warning', tone: 'caution' },
} as const

export function FileRow({ row, tabIndex, mark, onToggle, onMore }: Props) {
  const { say, format } = useLanguage()
  const { showFile } = useNavigation()
  const open = useOpener()
  const toast = useToast()
  const item = {
    role: 'treeitem',
    'aria-level': row.depth + 1,
    'data-main': true,
    tabIndex,
    style: { '--wi-depth': row.depth },
  } as const

  if (row.kind === 'more') {
    return (
      <button type="button" class="wi-row wi-file wi-more" {...item} onClick={() => onMore(row.folder)}>
        {say.showMore(row.remaining)}
      </button>
    )
  }
  if (row.kind !== 'entry') {
    const notes = { loading: say.loading, empty: say.files.empty }
    // The server gives the same answer for a working folder that is gone, as an old session's often is.
    const isRootRefused = row.kind === 'problem' && row.problem.code === 'forbidden' && row.depth === 1
    const note = row.kind === 'problem' ? explain(row.problem, say).headline : notes[row.kind]
    return (
      <div class="wi-file wi-note" {...item}>
        {isRootRefused ? say.files.rootRefused : note}
      </div>
    )
  }

  const { entry, isOpen } = row
  const isFolder = entry.kind === 'dir'
  const onKeyDown = ({ key }: KeyboardEvent) => {
    if (isFolder && (key === 'ArrowRight' || key === 'ArrowLeft')) onToggle(row.key, key === 'ArrowRight')
    else if (key === 'ArrowRight') showFile(entry.path)
  }
  const onClick = ({ target }: MouseEvent) => {
    if (isFolder) onToggle(row.key, !isOpen)
    else if (entry.link === 'outside') toast({ headline: say.files.leaves(format.fileName(entry.name)) })
    // A tree's item may hold no button of its own.
    else if ((target as Element).closest('.wi-peek, [data-mark]')) showFile(entry.path)
    else open(entry.path)
  }
  return (
    <button
      type="button"
      class="wi-row wi-file"
      {...item}
      title={format.fileName(entry.path)}
      data-faint={entry.hidden || entry.link === 'outside' || entry.link === 'broken'}
      aria-expanded={isFolder ? isOpen : undefined}
      aria-keyshortcuts={isFolder ? undefined : 'ArrowRight'}
      onClick={onClick}
      onKeyDown={onKeyDown}
    >
      <span class="wi-twisty">{isFolder && <Icon name="chevron" />}</span>
      <Icon name={isFolder ? 'folder' : 'file'} tone={isFolder ? 'calm' : undefined} />
      <span class="wi-text">{format.fileName(entry.name)}</span>
      {entry.link && <Icon {...LINK_MARKS[entry.link]} label={say.files.link[entry.link]} />}
      {typeof mark === 'string' && <FileMark mark={mark} />}
      {mark === true && !isOpen && <span class="wi-dot" role="img" aria-label={say.files.holdsTouched} />}
      <span class="wi-meta">{entry.size !== null && format.size(entry.size)}</span>
      {!isFolder && (
        <span class="wi-peek" title={say.files.preview}>
          <Icon name="eye" />
        </span>
      )}
    </button>
  )
}
