import { useMemo, useRef } from 'preact/hooks'
import type { ReportItem } from '../../api/types.ts'
import { type PageLanguage, usePageLanguage } from '../../page/parts/language.ts'
import { useRowWindow } from '../../ui/use-row-window.ts'
import { itemName } from './labels.ts'

const LAYOUT = { estimatedHeight: 22, renderAllUpTo: 150, margin: 400 }

interface Line {
  kind: 'item' | 'folder' | 'file' | 'record'
  text: string
  amount?: string
}

/** Returns the deepest folder that contains all the paths, with its trailing slash. */
function sharedFolder(paths: string[]): string {
  const parentOf = (path: string) => path.slice(0, path.lastIndexOf('/', path.length - 2) + 1)
  let folder = parentOf(paths[0] ?? '')
  for (const path of paths) while (folder.length > 1 && !path.startsWith(folder)) folder = parentOf(folder)
  return folder.length > 1 ? folder : ''
}

function linesOf(item: ReportItem, language: PageLanguage): Line[] {
  const { say, format } = language
  const folder = sharedFolder(item.files.map(({ path }) => path))
  const line = (kind: Line['kind'], path: string, amount?: string) => ({ kind, text: format.fileName(path), amount })
  return [
    { kind: 'item', text: itemName(item, language), amount: format.size(item.bytes) },
    ...(folder ? [line('folder', folder)] : []),
    ...item.files.map(({ path, bytes }) => line('file', path.slice(folder.length), `${format.count(bytes)} B`)),
    ...[...new Set(item.records)].map((store) =>
      line('record', store, say.storage.records(item.records.filter((each) => each === store).length)),
    ),
  ]
}

/** Lists every file and database row of a preview. There can be thousands, so only those near the view are rendered. */
export function FileList({ items }: { items: ReportItem[] }) {
  const language = usePageLanguage()
  const list = useRef<HTMLUListElement>(null)
  const lines = useMemo(() => items.flatMap((item) => linesOf(item, language)), [items, language])
  const keys = useMemo(() => lines.map((_, index) => String(index)), [lines])
  const { tops, first, end } = useRowWindow(list, keys, LAYOUT)
  return (
    <ul
      class="wi-rows wi-doomed"
      ref={list}
      aria-label={language.say.removal.list}
      style={{ height: `${tops.at(-1)}px` }}
    >
      {lines.slice(first, end).map(({ kind, text, amount }, i) => (
        <li key={keys[first + i]} data-key={keys[first + i]} data-kind={kind} style={{ top: `${tops[first + i]}px` }}>
          <bdi class={kind === 'item' ? 'wi-text wi-name' : undefined}>{text}</bdi>
          <span class="wi-meta">{amount}</span>
        </li>
      ))}
    </ul>
  )
}
