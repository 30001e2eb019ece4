import { useMemo, useState } from 'preact/hooks'
import { api } from '../api/client.ts'
import type { Bill, Part, Place } from '../api/detail-types.ts'
import type { OutlineEntry } from '../api/types.ts'
import { dotted } from '../i18n/formats.ts'
import { useLanguage } from '../i18n/language.ts'
import { marksOf } from '../session/entry-marks.ts'
import { allOf, billText, mayBeRunning } from '../session/figures.ts'
import { useDetail } from '../session/use-detail.ts'
import { useSession } from '../session/use-session.ts'
import { Button } from '../ui/Button.tsx'
import { Chip } from '../ui/Chip.tsx'
import { Fold } from '../ui/Fold.tsx'
import { Icon } from '../ui/Icon.tsx'
import { FetchStatus } from '../ui/notices.tsx'
import { useNow } from '../ui/use-now.ts'
import { PartView } from './PartView.tsx'
import { indexOfTarget, type Reading, slotsOf } from './reading.ts'

interface Props {
  /** Null for what came before the first prompt. */
  index: number | null
  reading: Reading
  /** The place in it to open and highlight. */
  target?: Place
  link?: string
}

export function EntryReader({ index, reading, target, link }: Props) {
  const { say } = useLanguage()
  const { id, session, update, outline } = useSession()
  const [, setEdits] = useState(0)
  const edit = (change: () => void) => {
    change()
    setEdits((n) => n + 1)
  }
  const isSettled = update !== undefined && (index ?? -1) < update.outline.settled && update.outline.total > 0
  const detail = useDetail(() => api.entry(id, index, reading.whole), {
    request: reading.whole.length,
    revision: isSettled ? `${update.outline.epoch} ${update.pricesRevision}` : undefined,
    initial: reading.body,
  })
  reading.body = detail.body

  const parts = detail.body?.parts
  const entry = index === null ? undefined : outline.entries?.[index]
  const isRunning = mayBeRunning(session, useNow()) && (index ?? -1) === (update?.outline.total ?? 0) - 1
  const targeted = useMemo(() => {
    const found = parts && target ? indexOfTarget(parts, target) : -1
    if (found >= 0 && !reading.isOpen.has(found)) reading.isOpen.set(found, true)
    return found
  }, [parts, target, reading])

  const partAt = (i: number, part = parts?.[i] as Part) => (
    <div key={i} class="wi-part" data-kind={part.kind} data-target={i === targeted} tabIndex={-1}>
      <PartView
        part={part}
        isRunning={isRunning}
        isOpen={reading.isOpen.get(i) ?? false}
        onToggle={(isOpen) => edit(() => reading.isOpen.set(i, isOpen))}
        onShowAll={() => edit(() => reading.whole.push(i))}
      />
    </div>
  )
  const runOf = (run: [number, ...number[]]) => {
    const [first] = run
    if (run.length === 1) return partAt(first)
    if (!reading.isRunOpen.has(first) && run.some((i) => reading.isOpen.get(i))) reading.isRunOpen.set(first, true)
    return (
      <Fold
        key={first}
        name={say.reader.injectedRun(run.length)}
        subject={[...new Set(run.flatMap((i) => parts?.[i]?.source ?? []))].join(', ')}
        isOpen={reading.isRunOpen.get(first) ?? false}
        onToggle={(isOpen) => edit(() => reading.isRunOpen.set(first, isOpen))}
      >
        {run.map((i) => partAt(i))}
      </Fold>
    )
  }
  const gap = ({ hidden, stretch }: { hidden: number; stretch: number }) => (
    <p key={`gap ${stretch}`} class="wi-rule wi-gap">
      <Button onClick={() => edit(() => reading.stretches.add(stretch))}>{say.showMore(hidden)}</Button>
    </p>
  )

  return (
    <article class="wi-reader" data-entry={index ?? 'start'} aria-busy={!parts} aria-current={Boolean(target)}>
      <Heading entry={entry} cost={detail.body?.cost} isRunning={isRunning} link={link} />
      <FetchStatus of={detail} />
      {slotsOf(parts ?? [], targeted, reading).map((slot) => ('run' in slot ? runOf(slot.run) : gap(slot)))}
    </article>
  )
}

function Heading(props: { entry?: OutlineEntry; cost?: Bill | null; isRunning: boolean; link?: string }) {
  const { entry, cost, isRunning, link } = props
  const language = useLanguage()
  const { say, format } = language
  if (!entry) return <p class="wi-rule">{say.reader.opening}</p>

  const hasCalls = allOf(entry.tokens) > 0
  const facts = [
    say.turn(entry.turn),
    format.time(entry.time),
    hasCalls && say.tokens(format.compact(allOf(entry.tokens))),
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
      <span class="wi-meta">{dotted(facts)}</span>
      {link && (
        <a class="wi-permalink" href={link} title={say.reader.link}>
          <Icon name="permalink" label={say.reader.link} />
        </a>
      )}
    </header>
  )
}
