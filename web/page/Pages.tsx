import type { ComponentType } from 'preact'
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks'
import { ShownContext } from '../ui/shown.ts'
import { ActivePage } from './active/ActivePage.tsx'
import { type Filters, PAGES, type PageName, type Visited } from './address.ts'
import { FiltersContext } from './parts/filters.ts'
import { isFocusLost } from './parts/focus.ts'
import { SearchPage } from './search/SearchPage.tsx'
import { SessionsPage } from './sessions/SessionsPage.tsx'
import { StoragePage } from './storage/StoragePage.tsx'
import { UsagePage } from './usage/UsagePage.tsx'

const VIEWS: Record<PageName, ComponentType> = {
  search: SearchPage,
  sessions: SessionsPage,
  active: ActivePage,
  usage: UsagePage,
  storage: StoragePage,
}

/** Once a page has been shown it stays, hidden and at rest, so that going back finds it as it was left. */
export function Pages({ visited, current }: { visited: Visited; current: PageName | undefined }) {
  return (
    <>
      {PAGES.map((page) => {
        const filters = visited[page]
        return filters && <KeptPage key={page} page={page} filters={filters} isShown={page === current} />
      })}
    </>
  )
}

function KeptPage({ page, filters, isShown }: { page: PageName; filters: Filters; isShown: boolean }) {
  const element = useRef<HTMLDivElement>(null)
  const lastFocused = useRef<HTMLElement | null>(null)
  // Going back returns the focus to where it was left. A link to a page with a box puts it there.
  useLayoutEffect(() => {
    if (!isShown) return
    const find = (selector: string) => element.current?.querySelector<HTMLElement>(selector)
    const box = find('[data-first-focus]')
    const left = lastFocused.current?.isConnected ? lastFocused.current : undefined
    const target = isFocusLost() ? (left ?? box ?? find('h1')) : box
    target?.focus({ preventScroll: true })
  }, [isShown])
  const onFocusIn = ({ target }: FocusEvent) => {
    lastFocused.current = target as HTMLElement
  }

  // The same element each time, so that the page does not render with every change in the sidebar.
  const view = useMemo(() => {
    const View = VIEWS[page]
    return (
      <FiltersContext.Provider value={{ page, filters }}>
        <View />
      </FiltersContext.Provider>
    )
  }, [page, filters])

  return (
    <div class="wi-kept-page" data-page={page} inert={!isShown} ref={element} onFocusIn={onFocusIn}>
      <ShownContext.Provider value={isShown}>{view}</ShownContext.Provider>
    </div>
  )
}
