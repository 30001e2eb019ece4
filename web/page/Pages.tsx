import type { ComponentType } from 'preact'
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks'
import { SearchPage } from '../features/search/SearchPage.tsx'
import { ActivePage } from '../features/sessions/ActivePage.tsx'
import { SessionsPage } from '../features/sessions/SessionsPage.tsx'
import { StoragePage } from '../features/storage/StoragePage.tsx'
import { UsagePage } from '../features/usage/report/UsagePage.tsx'
import { isFocusLost } from '../ui/keyboard.ts'
import { ShownContext } from '../ui/Root.tsx'
import { type Filters, PAGES, type PageName, type Visited } from './parts/address.ts'
import { FiltersContext } from './parts/filters.tsx'

const VIEWS: Record<PageName, ComponentType> = {
  search: SearchPage,
  sessions: SessionsPage,
  active: ActivePage,
  usage: UsagePage,
  storage: StoragePage,
}

/** Keeps each page that has been shown, hidden and not updating, so that going back finds it as it was left. */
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
  // Going back restores the focus to where it was. A link to a page that has a search box focuses that box.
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

  // Reusing the element keeps the page from rendering again with every change in the sidebar.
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
