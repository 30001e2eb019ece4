// The outline lists a session's entries, one for each prompt, with a filter above them.

import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks'
import type { OutlineEntry } from '../../api/types.ts'
import { useLanguage } from '../../i18n/language.ts'
import type { Entry } from '../../session/entries.ts'
import { mayBeRunning, sumTokens } from '../../session/figures.ts'
import { useNavigation } from '../../session/navigation.tsx'
import { useSession } from '../../session/use-session.ts'
import { Icon } from '../../ui/Icon.tsx'
import { Chip, Highlighted } from '../../ui/inline.tsx'
import { Loading, Placeholder, ProblemNotice } from '../../ui/notices.tsx'
import { RowList } from '../../ui/RowList.tsx'
import { Section } from '../../ui/Section.tsx'
import { useNow } from '../../ui/state.ts'
import { type Mark, marksOf } from './entry-marks.ts'
import {
  type EntryRow,
  isScrolledTo,
  rowElement,
  type UndoneGroup,
  UndoneGroupRow,
  useUndoneGroups,
} from './undone-groups.tsx'

interface Filter {
  isEmpty: boolean
  /** True if every word is in the prompt or the reply, in any letter case. */
  accepts(entry: OutlineEntry): boolean
  /** True if the prompt alone does not show why the entry was accepted. */
  needsReply(entry: OutlineEntry): boolean
  /** Splits `text` into pieces, of which every second one is a match. */
  split(text: string): string[]
}

function createFilter(query: string): Filter {
  const literals = (query.match(/\S+/g) ?? []).map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'))
  const words = literals.map((literal) => new RegExp(literal, 'iu'))
  const anyWord = new RegExp(`(${literals.join('|')})`, 'iu')
  return {
    isEmpty: words.length === 0,
    accepts: (entry) => words.every((word) => word.test(entry.summary) || word.test(entry.reply)),
    needsReply: (entry) => !words.every((word) => word.test(entry.summary)),
    split: (text) => (words.length === 0 ? [text] : text.split(anyWord)),
  }
}

const ROW_HEIGHT = 28

const keyOf = (row: EntryRow) => row.key

export function Outline() {
  const { say, format } = useLanguage()
  const { session, update, outline } = useSession()
  const { entries, problem, retry } = outline
  const now = useNow()
  const [query, setQuery] = useState('')
  const filter = useMemo(() => createFilter(query), [query])
  const shown = useMemo(() => entries?.filter(filter.accepts) ?? [], [entries, filter])

  const total = entries?.length ?? update?.outline.total ?? 0
  const liveCount = entries?.filter(({ undone }) => !undone).length ?? total
  const count = filter.isEmpty ? format.count(liveCount) : say.outline.matches(shown.length, total)
  return (
    <Section name="outline" title={say.outline.title} count={count}>
      {problem && <ProblemNotice problem={problem} onRetry={retry} />}
      <div class="wi-card wi-flush">
        {total > 0 && (
          <label class="wi-filter">
            <Icon name="search" />
            <input
              type="search"
              aria-label={say.outline.filter}
              placeholder={say.outline.filter}
              value={query}
              onInput={(event) => setQuery(event.currentTarget.value)}
            />
          </label>
        )}
        {!entries && !problem && <Loading />}
        {entries && shown.length === 0 && <Placeholder>{total ? say.outline.noMatch : say.outline.empty}</Placeholder>}
        <Entries entries={shown} filter={filter} isRunning={mayBeRunning(session, now)} />
      </div>
    </Section>
  )
}

function Entries({ entries, filter, isRunning }: { entries: Entry[]; filter: Filter; isRunning: boolean }) {
  const { say } = useLanguage()
  const { goTo } = useNavigation()
  const [choices, setChoices] = useState(new Map<string, boolean>())
  const [visited, setVisited] = useState<{ key: string; isBusy: boolean }>()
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
  // biome-ignore lint/correctness/useExhaustiveDependencies: Expanding a row must not scroll the list.
  useLayoutEffect(() => {
    const isNewFilter = lastFilter.current !== filter
    lastFilter.current = filter
    if (isNewFilter || wasAtEnd) scroller.current?.scrollTo({ top: isNewFilter && !filter.isEmpty ? 0 : 1e9 })
  }, [entries.length, filter])

  const visit = async ({ index, key }: Entry) => {
    setVisited({ key, isBusy: true })
    await goTo({ entry: index })
    setVisited((latest) => (latest?.key === key ? { key, isBusy: false } : latest))
  }

  return (
    <div class="wi-scroller" ref={scroller} hidden={entries.length === 0}>
      <RowList items={rows} keyOf={keyOf} estimatedHeight={ROW_HEIGHT} role="list" label={say.outline.title}>
        {(row, tabIndex) =>
          'members' in row ? (
            <UndoneGroupRow group={row} tabIndex={tabIndex} onToggle={toggleGroup} />
          ) : (
            <OutlineRow
              entry={row}
              filter={filter}
              tabIndex={tabIndex}
              isRunning={isRunning}
              isExpanded={choices.get(row.key) ?? filter.needsReply(row)}
              visit={visited?.key === row.key ? visited : undefined}
              onExpand={(isExpanded) => setChoices(new Map(choices).set(row.key, isExpanded))}
              onVisit={() => visit(row)}
            />
          )
        }
      </RowList>
    </div>
  )
}

function distanceToEnd({ scrollHeight, scrollTop, clientHeight }: HTMLElement): number {
  return scrollHeight - scrollTop - clientHeight
}

interface RowProps {
  entry: OutlineEntry
  filter: Filter
  tabIndex: number
  isRunning: boolean
  isExpanded: boolean
  /** This is set on the entry that was last jumped to. */
  visit: { isBusy: boolean } | undefined
  onExpand(isExpanded: boolean): void
  onVisit(): void
}

function OutlineRow({ entry, filter, tabIndex, isRunning, isExpanded, visit, onExpand, onVisit }: RowProps) {
  const { say, format } = useLanguage()
  const marks = marksOf(entry, isRunning, say)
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
        <button type="button" data-main tabIndex={tabIndex} onClick={onVisit} onKeyDown={onKeyDown}>
          {entry.steered && <Icon name="steered" label={say.outline.steered} />}
          <span class="wi-text" dir="auto" title={isExpanded ? undefined : entry.summary}>
            <Highlighted pieces={filter.split(entry.summary || withoutText)} />
          </span>
          {visit?.isBusy && <Icon name="running" label={say.loading} />}
          {marks.map((mark) => (
            <Icon key={mark.name} {...mark} />
          ))}
          <time class="wi-meta">{format.time(entry.time)}</time>
        </button>
      </div>
      {isExpanded && <Details entry={entry} filter={filter} marks={marks} tabIndex={tabIndex} />}
    </div>
  )
}

function Details({
  entry,
  filter,
  marks,
  tabIndex,
}: Pick<RowProps, 'entry' | 'filter' | 'tabIndex'> & { marks: Mark[] }) {
  const { say, format } = useLanguage()
  const { read } = useNavigation()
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
        <button type="button" class="wi-link" tabIndex={tabIndex} onClick={() => read({ entry: entry.index })}>
          {say.outline.openInFull}
        </button>
      </p>
    </div>
  )
}
