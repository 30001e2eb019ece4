// This file lists the changed files. A file's diff is fetched only once it is opened.

import { useContext, useLayoutEffect, useRef, useState } from 'preact/hooks'
import { type Topics, useLive } from '../../api/live.ts'
import type { ChangedFile, Changes } from '../../api/types.ts'
import { useLanguage } from '../../i18n/language.ts'
import type { Entry } from '../../session/entries.ts'
import { Icon } from '../../ui/Icon.tsx'
import { Chip } from '../../ui/inline.tsx'
import { Placeholder } from '../../ui/notices.tsx'
import { ShownContext } from '../../ui/Root.tsx'
import { ShowMore, useRowLimit } from '../../ui/show-more.tsx'
import { FileChange } from './FileChange.tsx'
import { FileName } from './FileName.tsx'
import { LineCounts } from './LineCounts.tsx'
import { useChanges } from './use-changes.ts'
import { useWords } from './words.ts'

const FIRST_FILES = 100
const FILES_WITHOUT_FILTER = 12
/** A change that is no larger than this starts with its files open. */
const SMALL_CHANGE = { files: 5, lines: 200 }
/** The file tree's folders and a previewed file leave this much of an event stream's URL. */
const WATCHED = { files: 16, urlBytes: 1000 }

export function ChangedFiles({ changes, entry }: { changes: Changes; entry: Entry | undefined }) {
  const words = useWords()
  const { scope } = useChanges()
  const [query, setQuery] = useState('')
  const [limit, more] = useRowLimit(FIRST_FILES)
  const isSmall = changes.total <= SMALL_CHANGE.files && changes.added + changes.removed <= SMALL_CHANGE.lines
  const [opened, setOpened] = useState(isSmall ? changes.files.map(({ path }) => path) : [])
  const setOpen = (path: string, isOpen: boolean) =>
    setOpened((paths) => [...paths.filter((other) => other !== path), ...(isOpen ? [path] : [])])
  const diskRevisions = useDiskRevisions(opened)

  const list = useRef<HTMLUListElement>(null)
  // biome-ignore lint/correctness/useExhaustiveDependencies: Only a new scope asks for a file.
  useLayoutEffect(() => {
    if (!scope.path) return
    setQuery('')
    setOpen(scope.path, true)
    const frame = requestAnimationFrame(() => {
      const item = [...(list.current?.querySelectorAll('li') ?? [])].find(({ dataset }) => dataset.path === scope.path)
      item?.querySelector('button')?.focus({ preventScroll: true })
      item?.scrollIntoView({ block: 'start' })
    })
    return () => cancelAnimationFrame(frame)
  }, [scope])

  const wanted = query.trim().toLowerCase()
  const matching = changes.files.filter(({ name, oldName }) =>
    `${name}\n${oldName ?? ''}`.toLowerCase().includes(wanted),
  )
  const shown = matching.filter(({ path }, i) => i < limit || opened.includes(path))
  return (
    <div class="wi-card wi-flush">
      {(changes.total > FILES_WITHOUT_FILTER || query) && (
        <label class="wi-filter">
          <Icon name="search" />
          <input
            type="search"
            aria-label={words.filter}
            placeholder={words.filter}
            value={query}
            onInput={(event) => setQuery(event.currentTarget.value)}
          />
        </label>
      )}
      {matching.length === 0 && <Placeholder>{words.noMatch}</Placeholder>}
      <ul class="wi-changed-files" aria-label={words.changedFiles} ref={list}>
        {shown.map((file) => {
          const isOpen = opened.includes(file.path)
          return (
            <li key={file.path} class="wi-changed-file" data-path={file.path}>
              <FileRow file={file} isOpen={isOpen} onToggle={() => setOpen(file.path, !isOpen)} />
              {isOpen && <FileChange file={file} entry={entry} diskRevision={diskRevisions.get(file.path) ?? 0} />}
            </li>
          )
        })}
      </ul>
      <ShowMore remaining={matching.length - shown.length} onClick={more} />
    </div>
  )
}

/** Watches the files that were opened last, and counts how often each has changed on disk. */
function useDiskRevisions(paths: string[]): ReadonlyMap<string, number> {
  const { refresh } = useChanges()
  const isShown = useContext(ShownContext)
  const [seen] = useState(new Map<string, string>())
  const [changeCounts] = useState(new Map<string, number>())
  const topics: Topics = []
  let bytes = 0
  for (const file of isShown ? paths.slice(-WATCHED.files).reverse() : []) {
    bytes += new URLSearchParams({ file }).toString().length + 1
    if (bytes <= WATCHED.urlBytes) topics.push(['file', file])
  }
  useLive(topics, ({ name, data }) => {
    if (name !== 'file') return
    const before = seen.get(data.path)
    seen.set(data.path, data.revision)
    if (before === undefined || before === data.revision) return
    changeCounts.set(data.path, (changeCounts.get(data.path) ?? 0) + 1)
    refresh()
  })
  return changeCounts
}

const STATUS_TONES = { created: 'good', deleted: 'alarm', moved: 'calm', unchanged: undefined }

function FileRow({ file, isOpen, onToggle }: { file: ChangedFile; isOpen: boolean; onToggle(): void }) {
  const { format } = useLanguage()
  const words = useWords()
  const { name, status, disk, notes } = file
  const doubts = [...(disk === 'agrees' ? [] : [words.disk[disk]]), ...notes.map((note) => words.notes[note])]
  return (
    <button type="button" class="wi-row" aria-expanded={isOpen} onClick={onToggle}>
      <Icon name="chevron" />
      <FileName name={name} />
      {disk === 'undone' ? (
        <Icon name="undone" label={words.disk.undone} />
      ) : (
        doubts.length > 0 && <Icon name="warning" tone="caution" label={doubts.join(' ')} />
      )}
      {status !== 'modified' && (
        <Chip
          tone={STATUS_TONES[status]}
          title={file.oldName ? words.movedFrom(format.fileName(file.oldName)) : undefined}
        >
          {words.statuses[status]}
        </Chip>
      )}
      {file.added + file.removed > 0 && <LineCounts of={file} />}
    </button>
  )
}
