// These helpers make a long list start short, and grow on request.

import type { ComponentChildren } from 'preact'
import { useState } from 'preact/hooks'
import { useLanguage } from '../i18n/language.ts'

const GROWTH = 4

/** Renders the "Show more" button, or nothing if no rows remain. */
export function ShowMore({ remaining, onClick }: { remaining: number; onClick?(): void }) {
  const { say } = useLanguage()
  if (remaining <= 0) return null
  return (
    <button type="button" class="wi-link wi-show-more" onClick={onClick}>
      {say.showMore(remaining)}
    </button>
  )
}

/** Returns how many rows to show and fetch, and a function that raises the number. */
export function useRowLimit(first = 5): [number, () => void] {
  const [limit, setLimit] = useState(first)
  return [limit, () => setLimit(limit * GROWTH)]
}

/** Returns the start of a list that is already loaded, and the button that shows more of it. */
export function useShowMore<Item>(items: Item[], few: number): [Item[], ComponentChildren] {
  const [limit, more] = useRowLimit(few)
  const button = <ShowMore remaining={items.length - limit} onClick={more} />
  return [items.slice(0, limit), button]
}
