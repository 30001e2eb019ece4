import { useEffect } from 'preact/hooks'
import { type Filters, linkToPage, visit } from '../address.ts'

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
export function useSearchKey(lastSearch: Filters | undefined): void {
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent) => {
      if (!isSearchKey(event)) return
      event.preventDefault()
      visit(linkToPage('search', lastSearch))
      queueMicrotask(focusSearchBox) // after the render that the visit has queued
    }
    addEventListener('keydown', onKeyDown)
    return () => removeEventListener('keydown', onKeyDown)
  }, [lastSearch])
}
