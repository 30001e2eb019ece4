// This folder shows the workspace's files: the tree, a file's preview, and opening a file in its application. This file
// is the tree.

import { useEffect, useMemo, useState } from 'preact/hooks'
import { type Topics, useLive } from '../../api/live.ts'
import type { ChangedFile, FileMark as Mark } from '../../api/types.ts'
import { useLanguage } from '../../i18n/language.ts'
import { useNavigation } from '../../session/navigation.tsx'
import { IconButton, Switch } from '../../ui/controls.tsx'
import { Icon } from '../../ui/Icon.tsx'
import { explain, Placeholder } from '../../ui/notices.tsx'
import { RowList } from '../../ui/RowList.tsx'
import { Section } from '../../ui/Section.tsx'
import { usePreference, useSet } from '../../ui/state.ts'
import { useToast } from '../../ui/Toast.tsx'
import { isOnLineCounts, LineCounts } from '../changes/LineCounts.tsx'
import { useChanges } from '../changes/use-changes.ts'
import { FileTreeModel, type TreeRow } from './file-tree-model.ts'
import { FileMark, foldersAbove, marksByPath, touchedRows, useTouchedFiles } from './touched-files.tsx'
import { useOpener } from './use-opener.ts'

const ROW_HEIGHT = 26

// One event stream's URL has room for this much beside the checkpoint's two folders. Other open folders are polled.
const STREAMED_FOLDERS = 62
const STREAMED_URL_BYTES = 6000
const POLL_MS = 3000

const keyOf = (row: TreeRow) => row.key

export function FileTree({ root }: { root: string | null }) {
  const { say } = useLanguage()
  if (root) return <Tree root={root} />
  return (
    <Section name="files" title={say.files.title}>
      <Placeholder>{say.files.noFolder}</Placeholder>
    </Section>
  )
}

function Tree({ root }: { root: string }) {
  const { say } = useLanguage()
  const [hiddenFiles, setHiddenFiles] = usePreference('hiddenFiles', 'hide')
  const withHidden = hiddenFiles === 'show'
  const [changes, setChanges] = useState(0)
  const [model] = useState(() => new FileTreeModel(root, withHidden, () => setChanges((n) => n + 1)))
  // biome-ignore lint/correctness/useExhaustiveDependencies: The model changes in place, and `changes` counts that.
  const { rows, folders } = useMemo(() => model.view(), [model, changes])
  useFolderUpdates(model, folders)
  const touched = useTouched(root)
  const changed = useChangedFiles(root)
  const toggle = touched.rows ? touched.setOpen : (key: string, isOpen: boolean) => model.setOpen(key, isOpen)

  const toggleHidden = () => {
    setHiddenFiles(withHidden ? 'hide' : 'show')
    model.setWithHidden(!withHidden)
  }
  const tools = (
    <>
      <Switch isOn={withHidden} onClick={toggleHidden}>
        {say.files.hidden}
      </Switch>
      <IconButton icon="refresh" label={say.files.refresh} onClick={() => model.refresh()} />
    </>
  )
  return (
    <Section name="files" title={say.files.title} aside={tools}>
      <div class="wi-card wi-flush">
        {touched.count > 0 && (
          <div class="wi-filter">
            <span class="wi-meta">{say.files.touched(touched.count)}</span>
            <Switch isOn={Boolean(touched.rows)} onClick={touched.toggleOnly}>
              {say.files.onlyTouched}
            </Switch>
          </div>
        )}
        <div class="wi-scroller">
          <RowList
            items={touched.rows ?? rows}
            keyOf={keyOf}
            estimatedHeight={ROW_HEIGHT}
            role="tree"
            label={say.files.title}
          >
            {(row, tabIndex) => (
              <FileRow
                row={row}
                tabIndex={tabIndex}
                mark={touched.markOf(row)}
                change={row.kind === 'entry' ? changed.get(row.entry.path) : undefined}
                onToggle={toggle}
                onMore={(folder) => model.showMore(folder)}
              />
            )}
          </RowList>
        </div>
      </div>
    </Section>
  )
}

/** Returns the marks of the touched files and, while "Only these" is on, the rows of a tree of those alone. */
function useTouched(root: string) {
  const { body: files } = useTouchedFiles()
  const [isOnly, setIsOnly] = useState(false)
  const [closed, setClosed] = useSet()
  const marks = useMemo(() => marksByPath(files ?? []), [files])
  const folders = useMemo(() => foldersAbove(marks.keys()), [marks])
  const rows = useMemo(
    () => (isOnly && files?.length ? touchedRows(root, files, closed) : undefined),
    [isOnly, root, files, closed],
  )
  return {
    count: files?.length ?? 0,
    rows,
    markOf(row: TreeRow) {
      if (row.kind !== 'entry') return undefined
      return row.entry.kind === 'dir' ? folders.has(row.entry.path) : marks.get(row.entry.path)
    },
    toggleOnly: () => setIsOnly(!isOnly),
    setOpen: (key: string, isOpen: boolean) => setClosed(key, !isOpen),
  }
}

/** Returns the files with changed lines, both by their logged path and by their path in the tree. */
function useChangedFiles(root: string): Map<string, ChangedFile> {
  const files = useChanges().counts.body?.files
  return useMemo(() => {
    const byPath = new Map<string, ChangedFile>()
    for (const file of files ?? []) {
      if (file.added + file.removed > 0) byPath.set(file.path, file).set(`${root}/${file.name}`, file)
    }
    return byPath
  }, [root, files])
}

function useFolderUpdates(model: FileTreeModel, folders: string[]): void {
  const topics: Topics = []
  let bytes = 0
  for (const folder of folders.slice(0, STREAMED_FOLDERS)) {
    bytes += new URLSearchParams({ folder }).toString().length + 1
    if (bytes <= STREAMED_URL_BYTES) topics.push(['folder', folder])
  }
  useLive(topics, (event) => event.name === 'files' && model.refresh([event.data.path]))

  const streamed = topics.length
  const isAllStreamed = streamed === folders.length
  useEffect(() => {
    if (isAllStreamed) return
    const timer = setInterval(() => model.refresh(model.view().folders.slice(streamed)), POLL_MS)
    return () => clearInterval(timer)
  }, [model, streamed, isAllStreamed])
}

interface RowProps {
  row: TreeRow
  tabIndex: number
  /** For a file, this is what the agent did to it. For a folder, it is whether the agent touched anything inside. */
  mark: Mark | boolean | undefined
  change: ChangedFile | undefined
  onToggle(key: string, isOpen: boolean): void
  onMore(folder: string): void
}

const LINK_MARKS = {
  inside: { name: 'link' },
  outside: { name: 'lock', tone: 'caution' },
  broken: { name: 'warning', tone: 'caution' },
} as const

function FileRow({ row, tabIndex, mark, change, onToggle, onMore }: RowProps) {
  const { say, format } = useLanguage()
  const { showFile, showChanges } = useNavigation()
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
  const onClick = (event: MouseEvent) => {
    if (isFolder) onToggle(row.key, !isOpen)
    else if (isOnLineCounts(event)) showChanges(null, change?.path)
    else if (entry.link === 'outside') toast({ headline: say.files.leaves(format.fileName(entry.name)) })
    // ARIA allows no button inside a tree item, so the row handles clicks on its preview icon.
    else if ((event.target as Element).closest('.wi-peek, [data-mark]')) showFile(entry.path)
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
      {mark === true && !isOpen && <span class="wi-dot" role="img" aria-label={say.files.containsTouched} />}
      {change && <LineCounts of={change} title={say.showChanges} />}
      <span class="wi-meta">{entry.size !== null && format.size(entry.size)}</span>
      {!isFolder && (
        <span class="wi-peek" title={say.files.preview}>
          <Icon name="eye" />
        </span>
      )}
    </button>
  )
}
