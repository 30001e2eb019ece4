import { useEffect } from 'preact/hooks'
import { linkToPage, type Visited, visit } from '../address.ts'

export const SEARCH_BOX_ID = 'wi-search-box'

export function focusSearchBox(): void {
  const box = document.getElementById(SEARCH_BOX_ID) as HTMLInputElement | null
  box?.focus()
  box?.select()
}

function isSearchKey({ key, ctrlKey, metaKey, target }: KeyboardEvent): boolean {
  if (ctrlKey || metaKey) return key === 'k'
  return key === '/' && !(target instanceof HTMLInputElement || target instanceof HTMLSelectElement)
}

/** "/" outside a field, and Ctrl+K or ⌘K anywhere, lead to the search box with the last search selected. */
export function useSearchKey(visited: Visited): void {
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent) => {
      if (!isSearchKey(event)) return
      event.preventDefault()
      // A field sends what has just been typed when it is left, which must come first.
      if (event.target instanceof HTMLInputElement) event.target.blur()
      queueMicrotask(() => {
        visit(linkToPage('search', visited.search))
        queueMicrotask(focusSearchBox) // after the render that the visit has queued
      })
    }
    addEventListener('keydown', onKeyDown)
    return () => removeEventListener('keydown', onKeyDown)
  }, [visited])
}
