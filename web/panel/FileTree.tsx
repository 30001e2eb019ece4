import { useEffect, useMemo, useState } from 'preact/hooks'
import { type Topics, useLive } from '../api/live.ts'
import { useLanguage } from '../i18n/language.ts'
import { useTouchedFiles } from '../session/use-touched-files.ts'
import { IconButton } from '../ui/IconButton.tsx'
import { Placeholder } from '../ui/notices.tsx'
import { usePreference } from '../ui/preference.ts'
import { RowList } from '../ui/RowList.tsx'
import { Section } from '../ui/Section.tsx'
import { Switch } from '../ui/Switch.tsx'
import { useSet } from '../ui/use-set.ts'
import { FileRow } from './FileRow.tsx'
import { FileTreeModel, type TreeRow } from './file-tree-model.ts'
import { foldersAbove, touchedRows } from './touched-tree.ts'

const ROW_HEIGHT = 26

// What fits in one request for an event stream, beside the checkpoint's two folders. Further open folders are polled.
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
  // biome-ignore lint/correctness/useExhaustiveDependencies: the model changes in place, and `changes` counts that
  const { rows, folders } = useMemo(() => model.view(), [model, changes])
  useFolderUpdates(model, folders)
  const touched = useTouched(root)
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
        <RowList
          items={touched.rows ?? rows}
          keyOf={keyOf}
          usualHeight={ROW_HEIGHT}
          role="tree"
          label={say.files.title}
        >
          {(row, tabIndex) => (
            <FileRow
              row={row}
              tabIndex={tabIndex}
              mark={touched.markOf(row)}
              onToggle={toggle}
              onMore={(folder) => model.showMore(folder)}
            />
          )}
        </RowList>
      </div>
    </Section>
  )
}

/** What the agent touched, and the rows of a tree of only that while the user asks for it. */
function useTouched(root: string) {
  const { body: files } = useTouchedFiles()
  const [isOnly, setIsOnly] = useState(false)
  const [closed, setClosed] = useSet()
  const marks = useMemo(() => new Map(files?.map(({ path, mark }) => [path, mark])), [files])
  const folders = useMemo(() => foldersAbove(files ?? []), [files])
  const rows = useMemo(
    () => (isOnly && files?.length ? touchedRows(root, files, closed) : undefined),
    [isOnly, root, files, closed],
  )
  return {
    count: marks.size,
    rows,
    markOf(row: TreeRow) {
      if (row.kind !== 'entry') return undefined
      return row.entry.kind === 'dir' ? folders.has(row.entry.path) : marks.get(row.entry.path)
    },
    toggleOnly: () => setIsOnly(!isOnly),
    setOpen: (key: string, isOpen: boolean) => setClosed(key, !isOpen),
  }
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
