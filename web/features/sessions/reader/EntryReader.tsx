// This folder shows entries in full. An entry is one prompt and all that followed it, and its parts are the texts and
// tool calls in it. This file fetches and shows one entry.

import { useLayoutEffect, useState } from 'preact/hooks'
import { get } from '../../../api/client.ts'
import type { Part } from '../../../api/types.ts'
import { useLanguage } from '../../../i18n/language.ts'
import { mayBeRunning } from '../../../session/figures.ts'
import { useDetail } from '../../../session/use-detail.ts'
import { useSession } from '../../../session/use-session.ts'
import { FetchStatus } from '../../../ui/notices.tsx'
import { useNow } from '../../../ui/state.ts'
import { EntryHeading, EntryParts } from './entry-view.tsx'
import { partsToFetchWhole, type ReaderState, revealTarget, type Target } from './reader-state.ts'
import { mayEdit, readCall } from './tools/read-call.ts'
import { useEditSteps } from './tools/use-edit-steps.ts'

interface Props {
  /** This is the entry's index, or null for what came before the first prompt. */
  index: number | null
  state: ReaderState
  /** This is the place within the entry to open and highlight. */
  target?: Target
  link?: string
}

export function EntryReader({ index, state, target, link }: Props) {
  const { say } = useLanguage()
  const { id, session, update, outline } = useSession()
  const [, setEdits] = useState(0)
  const edit = (change: () => void) => {
    change()
    setEdits((n) => n + 1)
  }
  const isSettled = update !== undefined && (index ?? -1) < update.outline.settled && update.outline.total > 0
  const targetIn = (parts: Part[] | undefined) => (parts && target ? revealTarget(parts, target, state) : -1)
  targetIn(state.body?.parts)
  const whole = partsToFetchWhole(state)
  const fetchEntry = () =>
    get('sessions/{id}/entries/{index}', { id, index: String(index ?? 'start'), whole: whole.join() })
  const detail = useDetail(fetchEntry, {
    request: `${index} ${whole}`,
    // After a rewind, the index may name another entry until the outline has caught up.
    isPaused: outline.epoch !== update?.outline.epoch && !outline.problem,
    revision: isSettled ? `${update.outline.epoch} ${update.pricesRevision}` : undefined,
    initial: state.body,
  })
  state.body = detail.body

  const parts = detail.body?.parts
  const entry = outline.entryAt(index)
  const isRunning = mayBeRunning(session, useNow()) && (index ?? -1) === (update?.outline.total ?? 0) - 1
  const targeted = targetIn(parts)
  // The parts that have just arrived may call for more text than was asked for.
  const wanted = partsToFetchWhole(state)
  useLayoutEffect(() => {
    if (wanted.length !== whole.length) edit(() => {})
  })
  const showsEdit = [...state.isOpen].some(([i, isOpen]) => {
    const tool = parts?.[i]?.tool
    return isOpen && tool?.status === 'succeeded' && mayEdit(readCall(tool))
  })
  const stepsOf = useEditSteps(index, parts, showsEdit, state)

  return (
    <article
      class="wi-reader"
      data-entry={index ?? 'start'}
      data-undone={entry?.undone}
      aria-busy={!parts}
      aria-current={Boolean(target)}
    >
      {index === null && <p class="wi-rule">{say.reader.opening}</p>}
      {entry && <EntryHeading entry={entry} cost={detail.body?.cost} isRunning={isRunning} link={link} />}
      <FetchStatus of={detail} />
      <EntryParts
        parts={parts ?? []}
        loading={detail.problem ? [] : wanted}
        {...{ state, edit, stepsOf, isRunning, target, targeted }}
      />
    </article>
  )
}
