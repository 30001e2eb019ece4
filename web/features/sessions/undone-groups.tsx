// The outline and the conversation both fold consecutive undone entries into one row, at the place where they were.

import { useMemo, useRef, useState } from 'preact/hooks'
import { useLanguage } from '../../i18n/language.ts'
import type { Entry } from '../../session/entries.ts'
import { Icon } from '../../ui/Icon.tsx'

export interface UndoneGroup {
  key: string
  members: Entry[]
  isOpen: boolean
}

export type EntryRow = Entry | UndoneGroup

interface Options {
  /** True if an entry that a rewind has just undone must stay on show, because the user is reading it. */
  isInUse(entry: Entry): boolean
  /** This is whether a group is open until the user chooses. */
  startsOpen?: boolean
  /** Each new `request` opens the group that holds the entry with this `key`. */
  reveal?: { request: object; key: string }
}

/** Returns the rows to show for `entries`, and a function that opens or closes a group. */
export function useUndoneGroups(
  entries: Entry[],
  { isInUse, startsOpen = false, reveal }: Options,
): [EntryRow[], (group: UndoneGroup, isOpen: boolean) => void] {
  // The choices go by entry, because a later rewind can merge groups.
  const [choices, setChoices] = useState(new Map<string, boolean>())
  const before = useRef({ liveKeys: new Set<string>(), request: undefined as object | undefined }).current

  // biome-ignore lint/correctness/useExhaustiveDependencies: `isInUse` is asked only when the entries change.
  const rows = useMemo(() => {
    for (const entry of entries) {
      const isRevealed = entry.key === reveal?.key && reveal.request !== before.request
      const isKept = entry.undone && before.liveKeys.has(entry.key) && isInUse(entry)
      if (isKept || (entry.undone && isRevealed)) choices.set(entry.key, true)
    }
    before.liveKeys = new Set(entries.filter(({ undone }) => !undone).map(({ key }) => key))
    before.request = reveal?.request
    return toRows(entries, ({ key }) => choices.get(key) ?? startsOpen)
  }, [entries, choices, startsOpen, reveal?.request, reveal?.key])

  const setOpen = ({ members }: UndoneGroup, isOpen: boolean) =>
    setChoices(new Map([...choices, ...members.map(({ key }) => [key, isOpen] as const)]))
  return [rows, setOpen]
}

function toRows(entries: Entry[], wantsOpen: (entry: Entry) => boolean): EntryRow[] {
  const rows: EntryRow[] = []
  for (const entry of entries) {
    const last = rows.at(-1)
    if (!entry.undone) rows.push(entry)
    else if (last && 'members' in last && last.members[0]?.follows === entry.follows) {
      last.members.push(entry)
      last.isOpen ||= wantsOpen(entry)
    } else rows.push({ key: `undone ${entry.key}`, members: [entry], isOpen: wantsOpen(entry) })
  }
  return rows.flatMap((row) => ('members' in row && row.isOpen ? [row, ...row.members] : row))
}

/** Finds the element of the row with this key, if it is rendered. */
export const rowElement = (list: HTMLElement | null, key: string) =>
  list?.querySelector<HTMLElement>(`[data-key="${CSS.escape(key)}"]`)

/** True if the user has scrolled away from the end, and some of the row with this key is in view. */
export function isScrolledTo(scroller: HTMLElement | null, key: string): boolean {
  const row = rowElement(scroller, key)?.getBoundingClientRect()
  if (!scroller || !row) return false
  const view = scroller.getBoundingClientRect()
  const isAtEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 3
  return !isAtEnd && row.bottom > view.top && row.top < view.bottom
}

interface Props {
  group: UndoneGroup
  tabIndex?: number
  onToggle(group: UndoneGroup, isOpen: boolean): void
}

export function UndoneGroupRow({ group, tabIndex, onToggle }: Props) {
  const { say } = useLanguage()
  const onKeyDown = ({ key }: KeyboardEvent) => {
    if (key === 'ArrowRight' || key === 'ArrowLeft') onToggle(group, key === 'ArrowRight')
  }
  return (
    <button
      type="button"
      class="wi-row wi-undone-group"
      data-main
      tabIndex={tabIndex}
      aria-expanded={group.isOpen}
      onClick={() => onToggle(group, !group.isOpen)}
      onKeyDown={onKeyDown}
    >
      <Icon name="chevron" />
      {say.undone.count(group.members.length)}
    </button>
  )
}

export function UndoneNote() {
  const { say } = useLanguage()
  return <p class="wi-undone-note">{say.undone.note}</p>
}
