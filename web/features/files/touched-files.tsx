// A file is "touched" if the agent read, created or changed it. This file fetches, marks and arranges such files.

import { createContext } from 'preact'
import { useContext } from 'preact/hooks'
import { get } from '../../api/client.ts'
import type { FileMark as Mark, TouchedFile } from '../../api/types.ts'
import { useLanguage } from '../../i18n/language.ts'
import { nameOf, parentOf, pathWithin } from '../../session/paths.ts'
import { type Detail, useDetail } from '../../session/use-detail.ts'
import { useSession } from '../../session/use-session.ts'
import { Chip } from '../../ui/inline.tsx'
import type { TreeRow } from './file-tree-model.ts'

/** Follows the files that the session touched, for all of a panel's views. A log without figures has none. */
export function useLiveTouchedFiles(isWanted: boolean): Detail<TouchedFile[]> {
  const { id, update } = useSession()
  return useDetail(async () => (update ? (await get('sessions/{id}/files', { id })).files : []), {
    isPaused: !isWanted,
  })
}

export const TouchedFilesContext = createContext<Detail<TouchedFile[]>>({ reload() {} })

export const useTouchedFiles = () => useContext(TouchedFilesContext)

const TONES = { read: undefined, created: 'good', changed: 'calm' }

export function FileMark({ mark }: { mark: Mark }) {
  return (
    <Chip data-mark={mark} tone={TONES[mark]}>
      {useLanguage().say.files.marks[mark]}
    </Chip>
  )
}

interface Node {
  path: string
  children: Map<string, Node>
}

const PRECEDENCE: Mark[] = ['read', 'changed', 'created']

/** A file that the agent reached through a link is marked both under that path and where the link leads. */
export function marksByPath(files: TouchedFile[]): Map<string, Mark> {
  const marks = new Map<string, Mark>()
  for (const { path, realPath, mark } of files) {
    for (const each of [path, realPath ?? path]) {
      if (PRECEDENCE.indexOf(mark) >= PRECEDENCE.indexOf(marks.get(each) ?? mark)) marks.set(each, mark)
    }
  }
  return marks
}

/** Returns every folder that contains one of the paths, at any depth. */
export function foldersAbove(paths: Iterable<string>): Set<string> {
  const folders = new Set<string>()
  for (const path of paths) {
    for (let folder = parentOf(path); folder && !folders.has(folder); folder = parentOf(folder)) folders.add(folder)
  }
  return folders
}

/**
 * Builds a tree of the touched files alone. It is made from their paths, so it includes deleted and hidden files. Files
 * outside `root` come last, each under its own folder.
 */
export function touchedRows(root: string, files: TouchedFile[], closed: ReadonlySet<string>): TreeRow[] {
  const tops = new Map<string, Node>([[root, { path: root, children: new Map() }]])
  const childOf = (nodes: Map<string, Node>, name: string, path: string) => {
    if (!nodes.has(name)) nodes.set(name, { path, children: new Map() })
    return nodes.get(name) as Node
  }
  for (const { path } of files) {
    const inside = pathWithin(root, path)
    const top = inside === undefined ? parentOf(path) || '/' : root
    let node = childOf(tops, top, top)
    const names = inside?.split('/') ?? [nameOf(path)]
    for (const [i, name] of names.entries()) {
      node = childOf(node.children, name, i === names.length - 1 ? path : `${node.path.replace(/\/$/, '')}/${name}`)
    }
  }

  const rows: TreeRow[] = []
  const add = (name: string, { path, children }: Node, key: string, depth: number) => {
    const isOpen = children.size > 0 && !closed.has(key)
    const kind = children.size > 0 ? 'dir' : 'file'
    rows.push({ kind: 'entry', key, depth, isOpen, entry: { name, path, kind, size: null, hidden: false, link: null } })
    if (!isOpen) return
    const foldersFirst = [...children].toSorted(
      ([, a], [, b]) => Math.sign(b.children.size) - Math.sign(a.children.size),
    )
    for (const [childName, child] of foldersFirst) add(childName, child, `${key}/${childName}`, depth + 1)
  }
  for (const [top, node] of tops)
    if (node.children.size > 0) add(top === root ? nameOf(root) : top, node, `${top}//`, 0)
  return rows
}
