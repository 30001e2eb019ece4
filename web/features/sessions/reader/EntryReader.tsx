// This folder shows entries in full. An entry is one prompt and all that followed it, and its parts are the texts and
// tool calls in it. This file shows one entry.

import { useMemo, useState } from 'preact/hooks'
import { get } from '../../../api/client.ts'
import type { Bill, OutlineEntry, Part, Place } from '../../../api/types.ts'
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
import { indexOfAnsweredCall, indexOfTarget, type ReaderState, slotsOf } from './reader-state.ts'

interface Props {
  /** This is the entry's index, or null for what came before the first prompt. */
  index: number | null
  state: ReaderState
  /** This is the place within the entry to open and highlight. */
  target?: Place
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
  const fetchEntry = () =>
    get('sessions/{id}/entries/{index}', { id, index: String(index ?? 'start'), whole: state.whole.join() })
  const detail = useDetail(fetchEntry, {
    request: `${index} ${state.whole.length}`,
    // After a rewind, the index may name another entry until the outline has caught up.
    isPaused: outline.epoch !== update?.outline.epoch && !outline.problem,
    revision: isSettled ? `${update.outline.epoch} ${update.pricesRevision}` : undefined,
    initial: state.body,
  })
  state.body = detail.body

  const parts = detail.body?.parts
  const entry = outline.entryAt(index)
  const isRunning = mayBeRunning(session, useNow()) && (index ?? -1) === (update?.outline.total ?? 0) - 1
  const targeted = useMemo(() => {
    const found = parts && target ? indexOfTarget(parts, target) : -1
    if (found >= 0 && !state.isOpen.has(found)) state.isOpen.set(found, true)
    return found
  }, [parts, target, state])

  const partAt = (i: number, part = parts?.[i] as Part) => (
    <div
      key={i}
      class="wi-part"
      data-kind={part.kind}
      data-target={i === targeted}
      data-half={i === targeted ? target?.part : undefined}
      tabIndex={-1}
    >
      <PartView
        part={part}
        answered={parts?.[indexOfAnsweredCall(parts, i)]?.tool}
        isRunning={isRunning}
        isOpen={state.isOpen.get(i) ?? false}
        onToggle={(isOpen) => edit(() => state.isOpen.set(i, isOpen))}
        onShowAll={() => edit(() => state.whole.push(i))}
      />
    </div>
  )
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
