import { get, problemOf } from '../../api/client.ts'
import { coalesce } from '../../api/coalesce.ts'
import type { FileEntry, Problem } from '../../api/types.ts'
import { nameOf } from '../../session/paths.ts'

export type TreeRow = { key: string; depth: number } & (
  | { kind: 'entry'; entry: FileEntry; isOpen: boolean }
  | { kind: 'more'; folder: string; remaining: number }
  | { kind: 'loading' | 'empty' }
  | { kind: 'problem'; problem: Problem }
)

/** A row's key is its root's key followed by its path from there, since one root can contain another. */
const keyOfRoot = (path: string) => `${path}//`

const OUTAGES = ['unreachable', 'server-unavailable']

interface Folder {
  pages: number
  content?: { entries: FileEntry[]; total: number } | Problem
  reload(): void
}

/** Tracks which folders are open in one workspace's tree, and loads what they contain. */
export class FileTreeModel {
  #root: string
  /** These are the roots from the settings, except those inside the working folder. */
  #otherRoots: string[] = []
  #withHidden: boolean
  #onChange: () => void
  #open: Set<string>
  #folders = new Map<string, Folder>()

  /** Open folders are remembered by root, since DSH mounts a new panel for each session of the same workspace. */
  static #openFolders = new Map<string, Set<string>>()

  constructor(root: string, withHidden: boolean, onChange: () => void) {
    this.#root = root
    this.#withHidden = withHidden
    this.#onChange = onChange
    this.#open = FileTreeModel.#openFolders.get(root) ?? new Set([keyOfRoot(root)])
    FileTreeModel.#openFolders.set(root, this.#open)
  }

  /**
   * Returns the rows from top to bottom and the open folders among them. It starts loading any folder that it lacks.
   */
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

  /** Loads folders again. The old rows stay until the new ones arrive, so nothing jumps. */
  refresh(paths = this.view().folders): void {
    for (const path of paths) this.#folders.get(path)?.reload()
    if (paths.includes(this.#root)) this.#reloadOtherRoots()
  }

  #reloadOtherRoots = coalesce(async () => {
    const isWithin = (inner: string, outer: string) => `${inner}/`.startsWith(outer.replace(/\/?$/, '/'))
    const health = await get('health', {}).catch(() => undefined)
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
        // During an outage the old rows stay: the panel reports it, and every folder is reloaded when it ends.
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
    let listing = await get('files', { path, offset: 0, hidden: this.#withHidden })
    let { entries } = listing
    for (let page = 1; page < pages && listing.truncated; page++) {
      // A file made between two pages pushes an entry from one onto the next.
      const seen = new Set(entries.map((entry) => entry.path))
      listing = await get('files', { path, offset: entries.length, hidden: this.#withHidden })
      entries = entries.concat(listing.entries.filter((entry) => !seen.has(entry.path)))
    }
    return { entries, total: listing.total }
  }
}
