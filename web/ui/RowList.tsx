import type { ComponentChildren } from 'preact'
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks'
import { indexAfterKey } from './keyboard.ts'
import { useRowWindow } from './use-row-window.ts'

interface Props<Item> {
  items: Item[]
  /** This must be the same function from one render to the next. */
  keyOf(item: Item): string
  estimatedHeight: number
  role: 'list' | 'tree'
  label: string
  /** Receives the item in the middle of the rendered rows. */
  onMiddle?(item: Item): void
  /** Each new object scrolls to the row with its key. If the focus is in the list, it moves there too. */
  reveal?: { key: string }
  /** Each row gives `tabIndex` to its controls, and marks the one that arrow keys land on with `data-main`. */
  children(item: Item, tabIndex: number): ComponentChildren
}

const STEPS = { ArrowUp: -1, ArrowDown: 1, PageUp: -10, PageDown: 10 }
/** A list up to this long is rendered whole, so that the browser's own search finds every row. */
const RENDER_ALL_UP_TO = 150

/** Lists any number of rows, rendering only those near the view. It is one tab stop, and arrow keys move within it. */
export function RowList<Item>({ items, keyOf, estimatedHeight, role, label, onMiddle, reveal, children }: Props<Item>) {
  const list = useRef<HTMLDivElement>(null)
  const keys = useMemo(() => items.map(keyOf), [items, keyOf])
  const { tops, first, end } = useRowWindow(list, keys, {
    estimatedHeight,
    renderAllUpTo: RENDER_ALL_UP_TO,
    margin: 400,
  })

  const middle = items[(first + end) >> 1]
  // biome-ignore lint/correctness/useExhaustiveDependencies: Only a change of item should be reported.
  useEffect(() => middle && onMiddle?.(middle), [middle])

  const [activeKey, setActiveKey] = useState('')
  const chosen = useMemo(() => keys.indexOf(activeKey), [keys, activeKey])
  // If the row with the focus goes, the one that takes its place gets it.
  const hadFocus = list.current?.contains(document.activeElement)
  const lastActive = useRef(0)
  const active = chosen >= 0 ? chosen : Math.min(hadFocus ? lastActive.current : first, items.length - 1)
  lastActive.current = active
  const wantsFocus = useRef(false)
  useLayoutEffect(() => {
    const isFocusDropped = hadFocus && document.activeElement === document.body
    if (!wantsFocus.current && !isFocusDropped) return
    const control = list.current?.querySelector<HTMLElement>('[data-main][tabindex="0"]')
    control?.focus({ preventScroll: true })
    if (wantsFocus.current) control?.scrollIntoView({ block: 'nearest' })
    wantsFocus.current = false
  })

  const revealed = useRef(reveal)
  useLayoutEffect(() => {
    if (!reveal || reveal === revealed.current) return
    // A row far from the view is rendered only once it is the active one.
    if (reveal.key !== activeKey) return setActiveKey(reveal.key)
    revealed.current = reveal
    const control = list.current?.querySelector<HTMLElement>('[data-main][tabindex="0"]')
    if (hadFocus) control?.focus({ preventScroll: true })
    control?.scrollIntoView({ block: 'nearest' })
  })

  const onKeyDown = (event: KeyboardEvent) => {
    const index = indexAfterKey(event, STEPS, active, keys.length)
    if (index === undefined) return
    const next = keys[index] ?? ''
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
