// These are the controls that every kind of part shares.

import type { EditStep, Part, TextExcerpt, ToolCall } from '../../../api/types.ts'
import { useLanguage } from '../../../i18n/language.ts'
import { Chip } from '../../../ui/inline.tsx'

/** This is as much of a logged edit as the reader shows. */
export type ShownEdit = Pick<EditStep, 'place' | 'name' | 'oldName' | 'status' | 'notes' | 'hunks'>

export interface PartProps {
  part: Part
  /** For an answer, this is the call that it answers or refuses. */
  answered?: ToolCall | null
  /** These are the edits that the log records for a call. They are missing while they load. */
  steps?: ShownEdit[]
  isRunning: boolean
  /** True in an exported file, which has no server to act on. */
  isExported?: boolean
  isOpen: boolean
  /** True if the user asked to see the part without truncation. */
  isWhole: boolean
  /** True while the rest of the part's text is being fetched. */
  isLoading: boolean
  /** This is set if the part has the current match of a find, and is a new object for each match. */
  found?: object
  isRawOpen: boolean
  onToggle(isOpen: boolean): void
  onToggleRaw(isOpen: boolean): void
  onShowAll(): void
}

/** Gives the focus to the part, for a button in it that is about to disappear. */
export function focusPartOf({ currentTarget }: MouseEvent): void {
  ;(currentTarget as HTMLElement).closest<HTMLElement>('.wi-part')?.focus({ preventScroll: true })
}

export function ShowAll({ of, onClick }: { of: TextExcerpt; onClick(): void }) {
  const { say, format } = useLanguage()
  if (!of.truncated) return null
  const showAll = (event: MouseEvent) => {
    focusPartOf(event)
    onClick()
  }
  return (
    <button type="button" class="wi-link" onClick={showAll}>
      {say.reader.showAll(format.size(of.bytes))}
    </button>
  )
}

export function Attachments({ count }: { count: number }) {
  const { say } = useLanguage()
  return count > 0 ? <Chip>{say.outline.attachments(count)}</Chip> : null
}
