import type { ComponentChildren } from 'preact'
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks'
import { useRowWindow } from './use-row-window.ts'

interface Props<Item> {
  items: Item[]
  /** Must keep its identity from one render to the next. */
  keyOf(item: Item): string
  usualHeight: number
  role: 'list' | 'tree'
  label: string
  /** Each row gives `tabIndex` to its controls, and marks the one that arrow keys land on with `data-main`. */
  children(item: Item, tabIndex: number): ComponentChildren
}

const PAGE = 10
/** So that the browser's own search finds every row of a short list. */
const ALWAYS_WHOLE = 150

/** A list of any length: only the rows near the view are in the page. It is one tab stop, walked by arrow keys. */
export function RowList<Item>({ items, keyOf, usualHeight, role, label, children }: Props<Item>) {
  const list = useRef<HTMLDivElement>(null)
  const keys = useMemo(() => items.map(keyOf), [items, keyOf])
  const { tops, first, end } = useRowWindow(list, keys, { usualHeight, alwaysWhole: ALWAYS_WHOLE, margin: 400 })

  const [activeKey, setActiveKey] = useState('')
  const chosen = useMemo(() => keys.indexOf(activeKey), [keys, activeKey])
  const active = chosen >= 0 ? chosen : Math.min(first, items.length - 1)
  const wantsFocus = useRef(false)
  useLayoutEffect(() => {
    if (!wantsFocus.current) return
    wantsFocus.current = false
    const control = list.current?.querySelector<HTMLElement>('[data-main][tabindex="0"]')
    control?.focus({ preventScroll: true })
    control?.scrollIntoView({ block: 'nearest' })
  })

  const onKeyDown = (event: KeyboardEvent) => {
    const steps = { ArrowUp: -1, ArrowDown: 1, PageUp: -PAGE, PageDown: PAGE, Home: -Infinity, End: Infinity }
    const step = steps[event.key as keyof typeof steps]
    if (step === undefined) return
    event.preventDefault()
    const next = keys[Math.max(0, Math.min(active + step, keys.length - 1))] ?? ''
    wantsFocus.current = next !== activeKey
    setActiveKey(next)
  }
  const onFocusIn = (event: FocusEvent) =>
    setActiveKey((event.target as HTMLElement).closest<HTMLElement>('[data-key]')?.dataset.key ?? '')

  // The active row stays in the page wherever the view is, or scrolling would take the focus away.
  const shown = Array.from({ length: Math.max(0, end - first) }, (_, i) => first + i)
  if (active >= 0 && active < first) shown.unshift(active)
  if (active >= end) shown.push(active)

  const attributes = { role, 'aria-label': label, onKeyDown, onFocusIn }
  return (
    <div class="wi-rows" ref={list} style={{ height: `${tops.at(-1)}px` }} {...attributes}>
      {shown.map((index) => (
        <div
          key={keys[index]}
          data-key={keys[index]}
          role={role === 'list' ? 'listitem' : 'none'}
          style={{ top: `${tops[index]}px` }}
        >
          {children(items[index] as Item, index === active ? 0 : -1)}
        </div>
      ))}
    </div>
  )
}
