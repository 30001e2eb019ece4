// This folder is the Search page, which finds text in all sessions, and the keys that lead to it.

import { useEffect } from 'preact/hooks'
import { get } from '../../api/client.ts'
import type { SearchHit } from '../../api/types.ts'
import { localZone } from '../../i18n/time-zone.ts'
import { linkTo, linkToPage, type Visited, visit } from '../../page/parts/address.ts'
import { DateFilters, isRangeReversed, TextFilter, useFilters } from '../../page/parts/filters.tsx'
import { Heading } from '../../page/parts/Heading.tsx'
import { reportingProgress } from '../../page/parts/indexing.tsx'
import { usePageLanguage } from '../../page/parts/language.ts'
import { PAGE_SIZE, Pager } from '../../page/parts/Pager.tsx'
import { SessionFilters, sessionFiltersIn } from '../../page/parts/session-filters.tsx'
import { Origin, titleOf } from '../../page/parts/session-labels.tsx'
import { QueryStatus, useQuery } from '../../page/parts/use-query.tsx'
import { Switch } from '../../ui/controls.tsx'
import { Icon } from '../../ui/Icon.tsx'
import { Chip, Snippet } from '../../ui/inline.tsx'
import { Placeholder } from '../../ui/notices.tsx'
import { Section } from '../../ui/Section.tsx'
import { ResumeButton } from '../resume/ResumeDialog.tsx'

export function SearchPage() {
  const { say } = usePageLanguage()
  const [filters, change] = useFilters()
  const { since, until, offset } = filters
  const timezone = filters.timezone || localZone()
  const q = filters.q?.trim() ?? ''
  const tools = filters.tools === 'true'
  const canSearch = Boolean(q) && !isRangeReversed(filters)
  const query = {
    q,
    syntax: true,
    tools,
    ...sessionFiltersIn(filters),
    since,
    until,
    timezone,
    offset,
    limit: PAGE_SIZE,
  }
  // The results do not update by themselves, or they would move while being read. Enter searches again.
  const answer = useQuery(canSearch ? query : undefined, (query) => reportingProgress(get('search', query)), {
    isLive: false,
  })

  return (
    <>
      <Heading title={say.search.title} />
      <div class="wi-scroller">
        <div class="wi-page-body">
          <search class="wi-controls">
            <div class="wi-field wi-search-box">
              <Icon name={canSearch && answer.isBusy ? 'running' : 'search'} />
              <TextFilter
                name="q"
                type="search"
                id={SEARCH_BOX_ID}
                aria-label={say.search.label}
                placeholder={say.search.label}
                onKeyUp={({ key }) => key === 'Enter' && !answer.isBusy && answer.reload()}
                data-first-focus
              />
            </div>
            <SessionFilters />
            <DateFilters />
            <Switch isOn={tools} title={say.search.toolsNote} onClick={() => change({ tools: tools ? '' : 'true' })}>
              {say.search.tools}
            </Switch>
          </search>
          <p class="wi-meta wi-search-syntax">{say.search.syntax}</p>
          {!canSearch && <Placeholder>{q ? say.filters.backwards : say.search.prompt}</Placeholder>}
          {canSearch && <QueryStatus of={answer} />}
          {canSearch && answer.body?.total === 0 && (
            <div role="status">
              <Placeholder>{say.search.noMatch(Boolean(answer.query?.tools))}</Placeholder>
            </div>
          )}
          {canSearch && answer.body && answer.body.total > 0 && (
            <SearchResults {...answer.body} typed={answer.query?.q} timezone={timezone} />
          )}
        </div>
      </div>
    </>
  )
}

/** Returns the words to mark in the conversation: those typed, unless they hold a phrase, a pattern or a filter. */
function wordsToMark(hit: SearchHit, typed = ''): string | undefined {
  if (!/(^|\s)(["“/]|(file|failed)[:：])/i.test(typed)) return typed
  return [...new Set(hit.highlights.map(([start, end]) => hit.snippet.slice(start, end)))].join(' ') || undefined
}

type ResultsProps = { hits: SearchHit[]; total: number; typed?: string; timezone: string }

function SearchResults({ hits, total, typed, timezone }: ResultsProps) {
  const language = usePageLanguage()
  const { say } = language
  const count = (
    <span class="wi-count" role="status">
      {say.search.count(total)}
    </span>
  )
  return (
    <Section name="hits" title={say.search.best} aside={count}>
      <ol class="wi-card wi-flush wi-results">
        {hits.map((hit) => {
          const link = linkTo(hit.sessionId, hit.place ? { place: hit.place, find: wordsToMark(hit, typed) } : {})
          return (
            <li key={link + hit.snippet}>
              <HitLink hit={hit} link={link} timezone={timezone} />
              <ResumeButton
                id={hit.sessionId}
                title={titleOf({ id: hit.sessionId, title: hit.title }, language)}
                agent={hit.agent}
              />
            </li>
          )
        })}
      </ol>
      <Pager total={total} />
    </Section>
  )
}

function HitLink({ hit, link, timezone }: { hit: SearchHit; link: string; timezone: string }) {
  const language = usePageLanguage()
  const { say, format } = language
  const isInTitle = hit.field === 'title'
  return (
    <a class="wi-result wi-hit" href={link}>
      <bdi class="wi-text wi-name">
        {isInTitle ? <Snippet {...hit} /> : titleOf({ id: hit.sessionId, title: hit.title }, language)}
      </bdi>
      <time class="wi-meta">{format.timeIn(hit.time, timezone)}</time>
      {!isInTitle && (
        <p class="wi-snippet" dir="auto" data-field={hit.field}>
          <Snippet {...hit} />
        </p>
      )}
      <Origin of={hit} />
      <span class="wi-chips">
        {hit.undone && <Chip tone="caution">{say.undone.mark}</Chip>}
        {hit.failed && <Chip tone="caution">{say.search.failed}</Chip>}
        <Chip>{hit.access && !hit.failed ? say.search.access[hit.access] : say.search.fields[hit.field]}</Chip>
      </span>
    </a>
  )
}

const SEARCH_BOX_ID = 'wi-search-box'

export function focusSearchBox(): void {
  const box = document.getElementById(SEARCH_BOX_ID) as HTMLInputElement | null
  box?.focus()
  box?.select()
}

function isSearchKey({ key, ctrlKey, metaKey, target }: KeyboardEvent): boolean {
  if (ctrlKey || metaKey) return key === 'k'
  return key === '/' && !(target instanceof HTMLInputElement || target instanceof HTMLSelectElement)
}

/** Makes "/" outside a field, and Ctrl+K or ⌘K anywhere, focus the search box and select the last search. */
export function useSearchKey(visited: Visited): void {
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent) => {
      if (!isSearchKey(event)) return
      event.preventDefault()
      // Leaving a field makes it send what was just typed, which must happen before the visit.
      if (event.target instanceof HTMLInputElement) event.target.blur()
      queueMicrotask(() => {
        visit(linkToPage('search', visited.search))
        queueMicrotask(focusSearchBox) // This runs after the render that the visit has queued.
      })
    }
    addEventListener('keydown', onKeyDown)
    return () => removeEventListener('keydown', onKeyDown)
  }, [visited])
}
