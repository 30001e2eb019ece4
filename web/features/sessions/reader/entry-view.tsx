// These components draw an entry that is already at hand, for the reader and for an exported HTML file.

import type { Bill, OutlineEntry, Part } from '../../../api/types.ts'
import { joinWithDots } from '../../../i18n/formats.ts'
import { useLanguage } from '../../../i18n/language.ts'
import { billText, sumTokens } from '../../../session/figures.ts'
import { Button } from '../../../ui/controls.tsx'
import { Disclosure } from '../../../ui/Disclosure.tsx'
import { Icon } from '../../../ui/Icon.tsx'
import { Chip } from '../../../ui/inline.tsx'
import { marksOf } from '../entry-marks.ts'
import { describeRun } from './injected.ts'
import { PartView } from './PartView.tsx'
import type { PartProps } from './part-controls.tsx'
import { indexOfAnsweredCall, type ReaderState, slotsOf, type Target } from './reader-state.ts'

interface Props extends Pick<PartProps, 'isRunning' | 'isExported'> {
  parts: Part[]
  state: ReaderState
  /** Makes a change to `state`, and renders again. */
  edit(change: () => void): void
  stepsOf(part: Part): PartProps['steps']
  target?: Target
  /** This is the index of the part at `target`, or -1. */
  targeted?: number
  /** These are the indexes of the parts that are being fetched whole. */
  loading?: number[]
}

export function EntryParts(props: Props) {
  const { parts, state, edit, stepsOf, isRunning, isExported, target, targeted = -1, loading = [] } = props
  const { say } = useLanguage()
  const partAt = (i: number, part = parts[i] as Part) => {
    const isCut = part.content.truncated || Boolean(part.tool?.arguments.truncated)
    const isLoading = isCut && loading.includes(i)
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
          answered={parts[indexOfAnsweredCall(parts, i)]?.tool}
          steps={state.isOpen.get(i) ? stepsOf(part) : undefined}
          found={i === targeted ? target?.match : undefined}
          {...{ isRunning, isExported, isWhole, isLoading }}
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
          run.flatMap((i) => parts[i] ?? []),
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

  return <>{slotsOf(parts, targeted, state).map((slot) => ('run' in slot ? runOf(slot.run) : gap(slot)))}</>
}

export function EntryHeading(props: { entry: OutlineEntry; cost?: Bill | null; isRunning: boolean; link?: string }) {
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
