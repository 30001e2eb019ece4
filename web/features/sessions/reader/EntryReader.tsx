// This folder shows entries in full. An entry is one prompt and all that followed it, and its parts are the texts and
// tool calls in it. This file shows one entry.

import { useLayoutEffect, useState } from 'preact/hooks'
import { get } from '../../../api/client.ts'
import type { Bill, OutlineEntry, Part } from '../../../api/types.ts'
import { joinWithDots } from '../../../i18n/formats.ts'
import { useLanguage } from '../../../i18n/language.ts'
import { billText, mayBeRunning, sumTokens } from '../../../session/figures.ts'
import { useDetail } from '../../../session/use-detail.ts'
import { useSession } from '../../../session/use-session.ts'
import { Button } from '../../../ui/controls.tsx'
import { Disclosure } from '../../../ui/Disclosure.tsx'
import { Icon } from '../../../ui/Icon.tsx'
import { Chip } from '../../../ui/inline.tsx'
import { FetchStatus } from '../../../ui/notices.tsx'
import { useNow } from '../../../ui/state.ts'
import { marksOf } from '../entry-marks.ts'
import { describeRun } from './injected.ts'
import { PartView } from './PartView.tsx'
import {
  indexOfAnsweredCall,
  partsToFetchWhole,
  type ReaderState,
  revealTarget,
  slotsOf,
  type Target,
} from './reader-state.ts'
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

  const partAt = (i: number, part = parts?.[i] as Part) => {
    const isCut = part.content.truncated || Boolean(part.tool?.arguments.truncated)
    const isLoading = isCut && wanted.includes(i) && !detail.problem
    const isWhole = state.whole.has(i)
    const excerpt = isWhole ? undefined : state.excerpts.get(i)
    return (
      <div
        key={i}
        class="wi-part"
        data-kind={part.kind}
        data-target={i === targeted}
        data-half={i === targeted ? target?.part : undefined}
        aria-busy={isLoading}
        tabIndex={-1}
      >
        <PartView
          part={excerpt ? { ...part, content: excerpt } : part}
          answered={parts?.[indexOfAnsweredCall(parts, i)]?.tool}
          steps={state.isOpen.get(i) ? stepsOf(part) : undefined}
          found={i === targeted ? target?.match : undefined}
          {...{ isRunning, isWhole, isLoading }}
          isOpen={state.isOpen.get(i) ?? false}
          isRawOpen={state.rawOpen.has(i)}
          onToggle={(isOpen) => edit(() => state.isOpen.set(i, isOpen))}
          onToggleRaw={(isOpen) => edit(() => state.rawOpen[isOpen ? 'add' : 'delete'](i))}
          onShowAll={() => edit(() => state.whole.add(i))}
        />
      </div>
    )
  }
  const runOf = (run: [number, ...number[]]) => {
    const [first] = run
    if (run.length === 1) return partAt(first)
    if (!state.isRunOpen.has(first) && run.some((i) => state.isOpen.get(i))) state.isRunOpen.set(first, true)
    return (
      <Disclosure
        key={first}
        name={say.reader.injectedRun(run.length)}
        subject={describeRun(
          run.flatMap((i) => parts?.[i] ?? []),
          say,
        )}
        isOpen={state.isRunOpen.get(first) ?? false}
        onToggle={(isOpen) => edit(() => state.isRunOpen.set(first, isOpen))}
      >
        {run.map((i) => partAt(i))}
      </Disclosure>
    )
  }
  const gap = ({ hidden, chunk }: { hidden: number; chunk: number }) => (
    <p key={`gap ${chunk}`} class="wi-rule wi-gap">
      <Button onClick={() => edit(() => state.shownChunks.add(chunk))}>{say.showMore(hidden)}</Button>
    </p>
  )

  return (
    <article
      class="wi-reader"
      data-entry={index ?? 'start'}
      data-undone={entry?.undone}
      aria-busy={!parts}
      aria-current={Boolean(target)}
    >
      {index === null && <p class="wi-rule">{say.reader.opening}</p>}
      {entry && <Heading entry={entry} cost={detail.body?.cost} isRunning={isRunning} link={link} />}
      <FetchStatus of={detail} />
      {slotsOf(parts ?? [], targeted, state).map((slot) => ('run' in slot ? runOf(slot.run) : gap(slot)))}
    </article>
  )
}

function Heading(props: { entry: OutlineEntry; cost?: Bill | null; isRunning: boolean; link?: string }) {
  const { entry, cost, isRunning, link } = props
  const language = useLanguage()
  const { say, format } = language
  const hasCalls = sumTokens(entry.tokens) > 0
  const facts = [
    say.turn(entry.turn),
    format.time(entry.time),
    hasCalls && say.tokens(format.compact(sumTokens(entry.tokens))),
    hasCalls && cost && billText(language, cost),
    entry.steered && say.outline.steered,
    entry.inherited && say.outline.inherited,
  ]
  return (
    <header class="wi-chips">
      {marksOf({ ...entry, compactions: 0 }, isRunning, say).map(({ label, tone }) => (
        <Chip key={label} tone={tone}>
          {label}
        </Chip>
      ))}
      <span class="wi-meta">{joinWithDots(facts)}</span>
      {link && (
        <a class="wi-permalink" href={link} title={say.reader.link}>
          <Icon name="permalink" label={say.reader.link} />
        </a>
      )}
    </header>
  )
}
