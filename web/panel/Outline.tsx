import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks'
import type { OutlineEntry, OutlineStamp, Session } from '../api/types.ts'
import type { Host } from '../host.ts'
import { useLanguage } from '../i18n/language.ts'
import { Icon } from '../ui/Icon.tsx'
import { Loading, Placeholder, ProblemNotice } from '../ui/notices.tsx'
import { RowList } from '../ui/RowList.tsx'
import { Section } from '../ui/Section.tsx'
import { useToast } from '../ui/Toast.tsx'
import { useNow } from '../ui/use-now.ts'
import { OutlineRow } from './OutlineRow.tsx'
import { createFilter, type Filter } from './outline-filter.ts'
import { useOutline } from './use-outline.ts'

const ROW_HEIGHT = 28
/** A log cannot tell a running turn from one whose agent died, so its age decides what we call it. */
const RUNNING_MS = 10 * 60_000

const keyOf = (entry: OutlineEntry) => String(entry.index)

interface Props extends Pick<Host, 'jump'> {
  session: Session
  stamp: OutlineStamp
}

export function Outline({ session, stamp, jump }: Props) {
  const { say, format } = useLanguage()
  const { entries, problem, retry } = useOutline(session.id, stamp)
  const now = useNow()
  const [query, setQuery] = useState('')
  const filter = useMemo(() => createFilter(query), [query])
  const shown = useMemo(() => entries?.filter(filter.accepts) ?? [], [entries, filter])

  const total = entries?.length ?? stamp.total
  const count = (
    <span class="wi-count">{filter.isEmpty ? format.count(total) : say.outline.matches(shown.length, total)}</span>
  )
  return (
    <Section name="outline" title={say.outline.title} aside={count}>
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
        <Entries entries={shown} filter={filter} isRunning={now - (session.updatedAt ?? 0) < RUNNING_MS} jump={jump} />
      </div>
    </Section>
  )
}

function Entries(props: { entries: OutlineEntry[]; filter: Filter; isRunning: boolean } & Pick<Host, 'jump'>) {
  const { entries, filter, isRunning, jump } = props
  const { say } = useLanguage()
  const toast = useToast()
  const [choices, setChoices] = useState(new Map<number, boolean>())
  const [visited, setVisited] = useState<{ index: number; isBusy: boolean }>()
  const scroller = useRef<HTMLDivElement>(null)

  // Like the chat, it starts at the end and stays there. Anywhere else, it stays where the user left it.
  const wasAtEnd = !scroller.current || distanceToEnd(scroller.current) < 2
  const lastFilter = useRef(filter)
  // biome-ignore lint/correctness/useExhaustiveDependencies: only other rows may move it, not an expanded one
  useLayoutEffect(() => {
    const isNewFilter = lastFilter.current !== filter
    lastFilter.current = filter
    if (isNewFilter || wasAtEnd) scroller.current?.scrollTo({ top: isNewFilter && !filter.isEmpty ? 0 : 1e9 })
  }, [entries.length, filter])

  const visit = async ({ index, messageId }: OutlineEntry) => {
    setVisited({ index, isBusy: true })
    const isFound = await jump?.(messageId).catch(() => false)
    setVisited((latest) => (latest?.index === index ? { index, isBusy: false } : latest))
    if (!isFound) toast({ headline: say.outline.jumpFailed })
  }

  return (
    <div class="wi-scroller" ref={scroller} hidden={entries.length === 0}>
      <RowList items={entries} keyOf={keyOf} usualHeight={ROW_HEIGHT} role="list" label={say.outline.title}>
        {(entry, tabIndex) => (
          <OutlineRow
            entry={entry}
            filter={filter}
            tabIndex={tabIndex}
            isRunning={isRunning}
            isExpanded={choices.get(entry.index) ?? filter.needsReply(entry)}
            visit={visited?.index === entry.index ? visited : undefined}
            onExpand={(isExpanded) => setChoices(new Map(choices).set(entry.index, isExpanded))}
            onVisit={jump && (() => visit(entry))}
          />
        )}
      </RowList>
    </div>
  )
}

function distanceToEnd({ scrollHeight, scrollTop, clientHeight }: HTMLElement): number {
  return scrollHeight - scrollTop - clientHeight
}
