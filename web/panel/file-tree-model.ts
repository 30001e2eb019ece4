import { api, problemOf } from '../api/client.ts'
import { coalesce } from '../api/coalesce.ts'
import type { FileEntry, Problem } from '../api/types.ts'
import { nameOf } from '../session/paths.ts'

export type TreeRow = { key: string; depth: number } & (
  | { kind: 'entry'; entry: FileEntry; isOpen: boolean }
  | { kind: 'more'; folder: string; remaining: number }
  | { kind: 'loading' | 'empty' }
  | { kind: 'problem'; problem: Problem }
)

/** A row's key is its root's and then its path from there, since one root can hold another. */
const keyOfRoot = (path: string) => `${path}//`

const OUTAGES = ['unreachable', 'server-unavailable']

interface Folder {
  pages: number
  content?: { entries: FileEntry[]; total: number } | Problem
  reload(): void
}

/** What is open in one workspace's tree, and what those folders hold. */
export class FileTreeModel {
  #root: string
  /** From the settings, leaving out those that the working folder's tree already holds. */
  #otherRoots: string[] = []
  #withHidden: boolean
  #onChange: () => void
  #open: Set<string>
  #folders = new Map<string, Folder>()

  /** By root. DSH mounts a new panel for each session, and those of one workspace should find the same tree. */
  static #openFolders = new Map<string, Set<string>>()

  constructor(root: string, withHidden: boolean, onChange: () => void) {
    this.#root = root
    this.#withHidden = withHidden
    this.#onChange = onChange
    this.#open = FileTreeModel.#openFolders.get(root) ?? new Set([keyOfRoot(root)])
    FileTreeModel.#openFolders.set(root, this.#open)
  }

  /** The rows from top to bottom, and the open folders among them. Starts to load those that it lacks. */
  view(): { rows: TreeRow[]; folders: string[] } {
    const rows: TreeRow[] = []
    const folders: string[] = []
    const addEntry = (entry: FileEntry, key: string, depth: number) => {
      const isOpen = entry.kind === 'dir' && this.#open.has(key)
      rows.push({ kind: 'entry', key, depth, entry, isOpen })
      if (isOpen) addContent(entry.path, key, depth + 1)
    }
    const addContent = (folder: string, folderKey: string, depth: number) => {
      if (!folders.includes(folder)) folders.push(folder)
      const { content } = this.#folder(folder)
      const note = { key: `${folderKey}//note`, depth }
      if (!content) return rows.push({ ...note, kind: 'loading' })
      if ('code' in content) return rows.push({ ...note, kind: 'problem', problem: content })

      const { entries, total } = content
      for (const [i, entry] of entries.entries()) {
        // Names that are not UTF-8 can come out alike.
        addEntry(entry, `${folderKey}/${entry.name}${entry.name.includes('\uFFFD') ? `//${i}` : ''}`, depth)
      }
      if (total === 0) rows.push({ ...note, kind: 'empty' })
      if (total > entries.length) rows.push({ ...note, kind: 'more', folder, remaining: total - entries.length })
    }

    for (const path of new Set([this.#root, ...this.#otherRoots])) {
      const name = nameOf(path)
      addEntry({ name, path, kind: 'dir', size: null, hidden: false, link: null }, keyOfRoot(path), 0)
    }
    return { rows, folders }
  }

  setOpen(key: string, isOpen: boolean): void {
    if (isOpen) this.#open.add(key)
    else this.#open.delete(key)
    this.#onChange()
  }

  setWithHidden(withHidden: boolean): void {
    this.#withHidden = withHidden
    this.refresh()
  }

  showMore(path: string): void {
    const folder = this.#folder(path)
    folder.pages++
    folder.reload()
  }

  /** The old rows stay until the new ones are there, so nothing jumps. */
  refresh(paths = this.view().folders): void {
    for (const path of paths) this.#folders.get(path)?.reload()
    if (paths.includes(this.#root)) this.#reloadOtherRoots()
  }

  #reloadOtherRoots = coalesce(async () => {
    const isWithin = (inner: string, outer: string) => `${inner}/`.startsWith(outer.replace(/\/?$/, '/'))
    const health = await api.health().catch(() => undefined)
    const roots = health?.settings.roots.filter((root) => !isWithin(root, this.#root))
    if (!roots || JSON.stringify(roots) === JSON.stringify(this.#otherRoots)) return
    this.#otherRoots = roots
    this.#onChange()
  })

  #folder(path: string): Folder {
    const known = this.#folders.get(path)
    if (known) return known
    const folder: Folder = {
      pages: 1,
      reload: coalesce(async () => {
        const content = await this.#fetch(path, folder.pages).catch(problemOf)
        // The panel tells of an outage, and the stream has every folder reloaded when it is over.
        const isOutage = 'code' in content && OUTAGES.includes(content.code)
        if (!isOutage || !folder.content) folder.content = content
        this.#onChange()
      }),
    }
    this.#folders.set(path, folder)
    folder.reload()
    return folder
  }

  async #fetch(path: string, pages: number): Promise<{ entries: FileEntry[]; total: number }> {
    let listing = await api.files(path, 0, this.#withHidden)
    let { entries } = listing
    for (let page = 1; page < pages && listing.truncated; page++) {
      // A file made between two pages pushes an entry from one onto the next.
      const seen = new Set(entries.map((entry) => entry.path))
      listing = await api.files(path, entries.length, this.#withHidden)
      entries = entries.concat(listing.entries.filter((entry) => !seen.has(entry.path)))
    }
    return { entries, total: listing.total }
  }
}
