import type { ComponentChildren } from 'preact'
import { useState } from 'preact/hooks'
import { useLanguage } from '../i18n/language.ts'

const MORE = 50

/** The start of a list that can be very long, and the button that shows more of it. */
export function useFirstFew<Item>(items: Item[], few: number): [Item[], ComponentChildren] {
  const { say } = useLanguage()
  const [count, setCount] = useState(few)
  const button = items.length > count && (
    <button type="button" class="wi-link wi-show-more" onClick={() => setCount(count + MORE)}>
      {say.showMore(items.length - count)}
    </button>
  )
  return [items.slice(0, count), button]
}
