import { useEffect, useMemo, useState } from 'preact/hooks'
import { api, problemOf } from '../api/client.ts'
import { type Topics, useLive } from '../api/live.ts'
import type { FileEntry } from '../api/types.ts'
import { useLanguage } from '../i18n/language.ts'
import { Icon } from '../ui/Icon.tsx'
import { explain, Placeholder } from '../ui/notices.tsx'
import { usePreference } from '../ui/preference.ts'
import { RowList } from '../ui/RowList.tsx'
import { Section } from '../ui/Section.tsx'
import { useToast } from '../ui/Toast.tsx'
import { FileRow } from './FileRow.tsx'
import { FileTreeModel, type TreeRow } from './file-tree-model.ts'

const ROW_HEIGHT = 26

// What fits in one request for an event stream. Further open folders are polled.
const STREAMED_FOLDERS = 64
const STREAMED_URL_BYTES = 7000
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
  const open = useOpener()

  const toggleHidden = () => {
    setHiddenFiles(withHidden ? 'hide' : 'show')
    model.setWithHidden(!withHidden)
  }
  const { refresh } = say.files
  const tools = (
    <>
      <button type="button" class="wi-switch" role="switch" aria-checked={withHidden} onClick={toggleHidden}>
        {say.files.hidden}
      </button>
      <button type="button" class="wi-icon-button" aria-label={refresh} title={refresh} onClick={() => model.refresh()}>
        <Icon name="refresh" />
      </button>
    </>
  )
  return (
    <Section name="files" title={say.files.title} aside={tools}>
      <div class="wi-card wi-flush">
        <RowList items={rows} keyOf={keyOf} usualHeight={ROW_HEIGHT} role="tree" label={say.files.title}>
          {(row, tabIndex) => <FileRow row={row} tabIndex={tabIndex} model={model} onOpen={open} />}
        </RowList>
      </div>
    </Section>
  )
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

function useOpener(): (entry: FileEntry) => void {
  const { say, format } = useLanguage()
  const toast = useToast()
  const open = async (entry: FileEntry, isConfirmed = false) => {
    const name = format.fileName(entry.name)
    if (entry.link === 'outside') return toast({ headline: say.files.leaves(name) })
    try {
      await api.open(entry.path, isConfirmed)
      toast({ headline: say.files.opened(name), isFleeting: true })
    } catch (error) {
      const problem = problemOf(error)
      if (problem.code !== 'confirmation-needed') return toast(explain(problem, say))
      const action = { label: say.files.openAnyway, run: () => open(entry, true) }
      toast({ headline: say.files.confirm(name), action })
    }
  }
  return open
}
