// Lists that start short.
import type { ComponentChildren } from 'preact'
import { useState } from 'preact/hooks'
import { useLanguage } from '../i18n/language.ts'

const GROWTH = 4

/** Nothing, if none remain. */
export function ShowMore({ remaining, onClick }: { remaining: number; onClick?(): void }) {
  const { say } = useLanguage()
  if (remaining <= 0) return null
  return (
    <button type="button" class="wi-link wi-show-more" onClick={onClick}>
      {say.showMore(remaining)}
    </button>
  )
}

/** How many rows to show, and so to fetch. */
export function useRowLimit(first = 5): [number, () => void] {
  const [limit, setLimit] = useState(first)
  return [limit, () => setLimit(limit * GROWTH)]
}

/** The start of a list that is all at hand, and the button that shows more of it. */
export function useFirstFew<Item>(items: Item[], few: number): [Item[], ComponentChildren] {
  const [limit, more] = useRowLimit(few)
  const button = <ShowMore remaining={items.length - limit} onClick={more} />
  return [items.slice(0, limit), button]
}
