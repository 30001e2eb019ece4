import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks'
import type { OutlineEntry } from '../api/types.ts'
import { useLanguage } from '../i18n/language.ts'
import { mayBeRunning } from '../session/figures.ts'
import { useNavigation } from '../session/navigation.ts'
import { useSession } from '../session/use-session.ts'
import { Icon } from '../ui/Icon.tsx'
import { Loading, Placeholder, ProblemNotice } from '../ui/notices.tsx'
import { RowList } from '../ui/RowList.tsx'
import { Section } from '../ui/Section.tsx'
import { useNow } from '../ui/use-now.ts'
import { OutlineRow } from './OutlineRow.tsx'
import { createFilter, type Filter } from './outline-filter.ts'

const ROW_HEIGHT = 28

const keyOf = (entry: OutlineEntry) => String(entry.index)

export function Outline() {
  const { say, format } = useLanguage()
  const { session, update, outline } = useSession()
  const { entries, problem, retry } = outline
  const now = useNow()
  const [query, setQuery] = useState('')
  const filter = useMemo(() => createFilter(query), [query])
  const shown = useMemo(() => entries?.filter(filter.accepts) ?? [], [entries, filter])

  const total = entries?.length ?? update?.outline.total ?? 0
  const count = filter.isEmpty ? format.count(total) : say.outline.matches(shown.length, total)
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

function Entries({ entries, filter, isRunning }: { entries: OutlineEntry[]; filter: Filter; isRunning: boolean }) {
  const { say } = useLanguage()
  const { goTo } = useNavigation()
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

  const visit = async ({ index }: OutlineEntry) => {
    setVisited({ index, isBusy: true })
    await goTo({ entry: index })
    setVisited((latest) => (latest?.index === index ? { index, isBusy: false } : latest))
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
            onVisit={() => visit(entry)}
          />
        )}
      </RowList>
    </div>
  )
}

function distanceToEnd({ scrollHeight, scrollTop, clientHeight }: HTMLElement): number {
  return scrollHeight - scrollTop - clientHeight
}
