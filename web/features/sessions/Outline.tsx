// The outline lists a session's entries, one for each prompt, with a filter above them.

import type { RefObject } from 'preact'
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks'
import type { OutlineEntry } from '../../api/types.ts'
import { elapsedText } from '../../i18n/elapsed.ts'
import { useLanguage } from '../../i18n/language.ts'
import type { Entry } from '../../session/entries.ts'
import { mayBeRunning, sumTokens } from '../../session/figures.ts'
import { useNavigation } from '../../session/navigation.tsx'
import { useSession } from '../../session/use-session.ts'
import { Icon } from '../../ui/Icon.tsx'
import { Chip, Highlighted, Snippet } from '../../ui/inline.tsx'
import { Loading, Placeholder, ProblemNotice } from '../../ui/notices.tsx'
import { RowList } from '../../ui/RowList.tsx'
import { Section } from '../../ui/Section.tsx'
import { useNow } from '../../ui/state.ts'
import { isOnLineCounts, LineCounts } from '../changes/LineCounts.tsx'
import { useChanges } from '../changes/use-changes.ts'
import { type Mark, marksOf } from './entry-marks.ts'
import {
  type Direction,
  FAILURE_KEYS,
  FailureMark,
  FailureStepper,
  firstFailureIn,
  holdsFailure,
  neighbouringFailure,
} from './outline-failures.tsx'
import { createFilter, type Filter, type TextMatch, useTextMatches } from './outline-filter.ts'
import {
  type EntryRow,
  isScrolledTo,
  rowElement,
  type UndoneGroup,
  UndoneGroupRow,
  useUndoneGroups,
} from './undone-groups.tsx'

const ROW_HEIGHT = 28

const keyOf = (row: EntryRow) => row.key

interface Visit {
  key: string
  isBusy: boolean
}

/** Goes to entries, and keeps track of the last one. `reveal` is set when the list should scroll to it. */
function useVisits(shown: Entry[]) {
  const { id } = useSession()
  const { goTo } = useNavigation()
  const [visited, setVisited] = useState<Visit>()
  const [reveal, setReveal] = useState<{ key: string }>()
  const latest = useRef<Visit | undefined>(undefined)

  const visit = async ({ index, key }: Entry, target: 'prompt' | 'failure') => {
    const thisVisit = { key, isBusy: true }
    latest.current = thisVisit
    setVisited(thisVisit)
    const place = target === 'failure' ? await firstFailureIn(id, index) : { entry: index }
    if (latest.current === thisVisit) await goTo(place)
    if (latest.current === thisVisit) setVisited({ key, isBusy: false })
  }
  const step = (direction: Direction, fromKey = latest.current?.key) => {
    const entry = neighbouringFailure(shown, fromKey, direction)
    if (!entry) return
    setReveal({ key: entry.key })
    visit(entry, 'failure')
  }
  return { visited, reveal, visit, step }
}

export function Outline() {
  const { say, format } = useLanguage()
  const { session, update, outline } = useSession()
  const { entries, problem, retry } = outline
  const now = useNow()
  const [query, setQuery] = useState('')
  const filter = useMemo(() => createFilter(query), [query])
  const search = useTextMatches(query)
  const { matches } = search
  const shown = useMemo(
    () => entries?.filter((entry) => filter.accepts(entry) || matches.has(entry.index)) ?? [],
    [entries, filter, matches],
  )
  const visits = useVisits(shown)
  const stepper = <FailureStepper count={shown.filter(holdsFailure).length} onStep={visits.step} />

  const total = entries?.length ?? update?.outline.total ?? 0
  const liveCount = entries?.filter(({ undone }) => !undone).length ?? total
  const count = filter.isEmpty ? format.count(liveCount) : say.outline.matches(shown.length, total)
  return (
    <Section name="outline" title={say.outline.title} count={count} aside={stepper}>
      {problem && <ProblemNotice problem={problem} onRetry={retry} />}
      {search.problem && <ProblemNotice problem={search.problem} onRetry={search.reload} />}
      <div class="wi-card wi-flush">
        {total > 0 && (
          <label class="wi-filter">
            <Icon name={search.isSearching ? 'running' : 'search'} />
            <input
              type="search"
              aria-label={say.outline.filter}
              placeholder={say.outline.filter}
              value={query}
              onInput={(event) => setQuery(event.currentTarget.value)}
            />
          </label>
        )}
        {(entries ? shown.length === 0 && search.isSearching : !problem) && <Loading />}
        {entries && shown.length === 0 && !search.isSearching && !search.problem && (
          <Placeholder>{total ? say.outline.noMatch : say.outline.empty}</Placeholder>
        )}
        <Entries
          entries={shown}
          filter={filter}
          matches={matches}
          visits={visits}
          isRunning={mayBeRunning(session, now)}
        />
      </div>
    </Section>
  )
}

interface EntriesProps {
  entries: Entry[]
  filter: Filter
  matches: Map<number, TextMatch>
  visits: ReturnType<typeof useVisits>
  isRunning: boolean
}

function Entries({ entries, filter, matches, visits: { visited, reveal, visit, step }, isRunning }: EntriesProps) {
  const { say } = useLanguage()
  const [choices, setChoices] = useState(new Map<string, boolean>())
  const scroller = useRef<HTMLDivElement>(null)
  const [rows, setGroupOpen] = useUndoneGroups(entries, {
    isInUse: ({ key }) => choices.get(key) || isScrolledTo(scroller.current, key),
    startsOpen: !filter.isEmpty,
  })
  const toggleGroup = (group: UndoneGroup, isOpen: boolean) => {
    setGroupOpen(group, isOpen)
    const showFirst = () =>
      rowElement(scroller.current, group.members[0]?.key ?? '')?.scrollIntoView({ block: 'nearest' })
    if (isOpen) requestAnimationFrame(showFirst)
  }

  // Like the chat, the list starts at its end and follows it. Once scrolled away, it stays where the user left it.
  const wasAtEnd = !scroller.current || distanceToEnd(scroller.current) < 2
  const lastFilter = useRef(filter)
  const noteHeight = useKeptAtEnd(scroller)
  // biome-ignore lint/correctness/useExhaustiveDependencies: Expanding a row must not scroll the list.
  useLayoutEffect(() => {
    const isNewFilter = lastFilter.current !== filter
    lastFilter.current = filter
    if (filter.isEmpty ? isNewFilter || wasAtEnd : isNewFilter)
      scroller.current?.scrollTo({ top: filter.isEmpty ? 1e9 : 0 })
    noteHeight()
  }, [entries.length, filter])

  const onKeyDown = (event: KeyboardEvent) => {
    const direction = FAILURE_KEYS[event.key]
    if (!direction || event.ctrlKey || event.metaKey || event.altKey) return
    event.preventDefault()
    step(direction, (event.target as HTMLElement).closest<HTMLElement>('[data-key]')?.dataset.key)
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: The keys come from the rows' buttons.
    <div class="wi-scroller" ref={scroller} hidden={entries.length === 0} onKeyDown={onKeyDown}>
      <RowList
        items={rows}
        keyOf={keyOf}
        estimatedHeight={ROW_HEIGHT}
        role="list"
        reveal={reveal}
        label={say.outline.title}
      >
        {(row, tabIndex) =>
          'members' in row ? (
            <UndoneGroupRow group={row} tabIndex={tabIndex} onToggle={toggleGroup} />
          ) : (
            <OutlineRow
              entry={row}
              filter={filter}
              match={filter.accepts(row) ? undefined : matches.get(row.index)}
              tabIndex={tabIndex}
              isRunning={isRunning}
              isExpanded={choices.get(row.key) ?? filter.needsReply(row)}
              visit={visited?.key === row.key ? visited : undefined}
              onExpand={(isExpanded) => setChoices(new Map(choices).set(row.key, isExpanded))}
              onVisit={(target) => visit(row, target)}
            />
          )
        }
      </RowList>
    </div>
  )
}

/**
 * The list's height depends on what else the Overview shows. When that changes, a list at its end stays there.
 * Call the returned function after scrolling, since the height may change again before the observer has seen it.
 */
function useKeptAtEnd(scroller: RefObject<HTMLElement | null>): () => void {
  const height = useRef(0)
  useLayoutEffect(() => {
    const box = scroller.current
    if (!box) return
    const observer = new ResizeObserver(() => {
      const lost = height.current - box.clientHeight
      height.current = box.clientHeight
      if (lost > 0 && distanceToEnd(box) < lost + 2) box.scrollTop += lost
    })
    observer.observe(box)
    return () => observer.disconnect()
  }, [scroller])
  return () => {
    height.current = Math.max(height.current, scroller.current?.clientHeight ?? 0)
  }
}

function distanceToEnd({ scrollHeight, scrollTop, clientHeight }: HTMLElement): number {
  return scrollHeight - scrollTop - clientHeight
}

interface RowProps {
  entry: OutlineEntry
  filter: Filter
  /** This is set if the filter's words lie beyond what the outline shows of the entry. */
  match: TextMatch | undefined
  tabIndex: number
  isRunning: boolean
  isExpanded: boolean
  /** This is set on the entry that was last jumped to. */
  visit: Visit | undefined
  onExpand(isExpanded: boolean): void
  onVisit(target: 'prompt' | 'failure'): void
}

function OutlineRow({ entry, filter, match, tabIndex, isRunning, isExpanded, visit, onExpand, onVisit }: RowProps) {
  const language = useLanguage()
  const { say, format } = language
  const marks = marksOf(entry, isRunning, say)
  const { showChanges } = useNavigation()
  const change = useChanges().counts.body?.entries.find((each) => each.entry === entry.index)
  const onClick = (event: MouseEvent) => (isOnLineCounts(event) ? showChanges(entry.index) : onVisit('prompt'))
  const element = useRef<HTMLDivElement>(null)
  const expand = (wanted: boolean) => {
    onExpand(wanted)
    if (wanted) requestAnimationFrame(() => element.current?.scrollIntoView({ block: 'nearest' }))
  }
  const toggle = () => expand(!isExpanded)
  const onKeyDown = ({ key }: KeyboardEvent) => {
    if (key === 'ArrowRight' || key === 'ArrowLeft') expand(key === 'ArrowRight')
  }
  const withoutText = entry.attachments > 0 ? say.outline.attachments(entry.attachments) : say.outline.noText

  return (
    <div
      ref={element}
      class="wi-entry"
      data-status={entry.status}
      data-expanded={isExpanded}
      data-inherited={entry.inherited}
      data-undone={entry.undone}
    >
      <div class="wi-row" aria-current={Boolean(visit)}>
        <button
          type="button"
          class="wi-twisty"
          aria-label={say.outline.details}
          aria-expanded={isExpanded}
          tabIndex={tabIndex}
          onClick={toggle}
        >
          <Icon name="chevron" />
        </button>
        {entry.failedToolCount > 0 && (
          <FailureMark count={entry.failedToolCount} tabIndex={tabIndex} onClick={() => onVisit('failure')} />
        )}
        <button type="button" data-main tabIndex={tabIndex} onClick={onClick} onKeyDown={onKeyDown}>
          {entry.steered && <Icon name="steered" label={say.outline.steered} />}
          <span class="wi-text" dir="auto" title={isExpanded ? undefined : entry.summary}>
            <Highlighted pieces={filter.split(entry.summary || withoutText)} />
          </span>
          {visit?.isBusy && <Icon name="running" label={say.loading} />}
          {marks.map((mark) => (
            <Icon key={mark.name} {...mark} />
          ))}
          {change && <LineCounts of={change} title={say.showChanges} />}
          {entry.durationMs > 0 && (
            <span class="wi-meta wi-entry-duration" title={say.outline.duration}>
              {elapsedText(language, entry.durationMs)}
            </span>
          )}
          <time class="wi-meta">{format.time(entry.time)}</time>
        </button>
      </div>
      {match && (
        <p class="wi-entry-match" dir="auto">
          <span class="wi-meta">{say.outline.matchIn[match.field]}</span> <Snippet {...match} />
        </p>
      )}
      {isExpanded && (
        <Details entry={entry} filter={filter} marks={marks} hasEdits={Boolean(change)} tabIndex={tabIndex} />
      )}
    </div>
  )
}

function Details({
  entry,
  filter,
  marks,
  hasEdits,
  tabIndex,
}: Pick<RowProps, 'entry' | 'filter' | 'tabIndex'> & { marks: Mark[]; hasEdits: boolean }) {
  const { say, format } = useLanguage()
  const { read, showChanges } = useNavigation()
  const withoutReply = entry.status === 'open' ? say.outline.noReplyYet : say.outline.noReply
  const facts = [
    say.outline.toolCalls(entry.toolCount),
    sumTokens(entry.tokens) > 0 && say.tokens(format.compact(sumTokens(entry.tokens))),
    entry.attachments > 0 && say.outline.attachments(entry.attachments),
    entry.steered && say.outline.steered,
    entry.inherited && say.outline.inherited,
  ]
  const chips: Omit<Mark, 'name'>[] = [...facts.flatMap((label) => (label ? { label } : [])), ...marks]
  return (
    <div class="wi-entry-details">
      {(entry.reply || !entry.error) && (
        <p dir="auto">{entry.reply ? <Highlighted pieces={filter.split(entry.reply)} /> : withoutReply}</p>
      )}
      {entry.error && <p class="wi-error">{entry.error}</p>}
      <p class="wi-chips">
        {chips.map(({ label, tone }) => (
          <Chip key={label} tone={tone}>
            {label}
          </Chip>
        ))}
        {hasEdits && (
          <button type="button" class="wi-link" tabIndex={tabIndex} onClick={() => showChanges(entry.index)}>
            {say.tabs.changes}
          </button>
        )}
        <button type="button" class="wi-link" tabIndex={tabIndex} onClick={() => read({ entry: entry.index })}>
          {say.outline.openInFull}
        </button>
      </p>
    </div>
  )
}
