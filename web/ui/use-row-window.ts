import type { RefObject } from 'preact'
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks'

export interface RowLayout {
  /** What a row counts as until it has been in the page and measured. */
  usualHeight: number
  /** Up to this many, every row is in the page. */
  alwaysWhole: number
  /** How far beyond the view rows are kept in the page. */
  margin: number
}

interface RowWindow {
  /** Where each row starts, and then where the last one ends. */
  tops: number[]
  /** The rows worth having in the page: from `first` up to but not including `end`. */
  first: number
  end: number
}

function rowAt(tops: number[], y: number): number {
  let low = 0
  for (let high = tops.length - 1; low < high; ) {
    const middle = Math.ceil((low + high) / 2)
    if ((tops[middle] ?? 0) <= y) low = middle
    else high = middle - 1
  }
  return low
}

/** Keeps the row at the top of the view where it is, when rows above it come, go or change their height. */
function useScrollAnchor(list: RefObject<HTMLElement | null>, keys: string[], tops: number[]): void {
  const before = useRef({ keys, tops })
  // Read while rendering: once a shorter list is in the page, the browser may have moved the view already.
  const scroller = list.current?.closest('.wi-scroller')
  const scrollTop = scroller?.scrollTop ?? 0
  const viewTop = (scroller?.getBoundingClientRect().top ?? 0) - (list.current?.getBoundingClientRect().top ?? 0)

  useLayoutEffect(() => {
    const old = before.current
    before.current = { keys, tops }
    if (!scroller || viewTop <= 0 || old.tops === tops) return
    const placeOf = (oldRow: number) => keys.indexOf(old.keys[oldRow] ?? '')
    const topRow = rowAt(old.tops, viewTop)
    // A row that has gone, or has jumped up the list as a resumed session does, must not take the view with it.
    const hasLeft = placeOf(topRow) < 0 || placeOf(topRow) < placeOf(topRow - 1)
    const anchor = hasLeft ? topRow + 1 : topRow
    const shift = (tops[placeOf(anchor)] ?? Number.NaN) - (old.tops[anchor] ?? 0)
    if (shift) scroller.scrollTop = scrollTop + shift
  })
}

/** Lays out the rows of `list`, whose children carry their key as `data-key`, within the nearest `.wi-scroller`. */
export function useRowWindow(list: RefObject<HTMLElement | null>, keys: string[], layout: RowLayout): RowWindow {
  const { usualHeight, alwaysWhole, margin } = layout
  const [heights, setHeights] = useState(new Map<string, number>())
  const [view, setView] = useState({ top: 0, bottom: 0, width: 0 })

  const tops = useMemo(() => {
    let y = 0
    return [0, ...keys.map((key) => (y += heights.get(key) ?? usualHeight))]
  }, [keys, heights, usualHeight])

  useScrollAnchor(list, keys, tops)

  const look = () => {
    const scroller = list.current?.closest('.wi-scroller')
    if (!list.current || !scroller) return
    const { top: listTop, width } = list.current.getBoundingClientRect()
    // In steps, so that most scroll events change nothing.
    const top = Math.floor((scroller.getBoundingClientRect().top - listTop) / 100) * 100
    const bottom = top + scroller.clientHeight
    setView((old) => (old.top === top && old.bottom === bottom && old.width === width ? old : { top, bottom, width }))
  }

  // biome-ignore lint/correctness/useExhaustiveDependencies: `look` uses nothing but the ref and a setter
  useLayoutEffect(() => {
    const scroller = list.current?.closest('.wi-scroller')
    const observer = new ResizeObserver(look)
    for (const box of [scroller, scroller?.firstElementChild]) if (box) observer.observe(box)
    scroller?.addEventListener('scroll', look, { passive: true })
    return () => {
      observer.disconnect()
      scroller?.removeEventListener('scroll', look)
    }
  }, [])

  useLayoutEffect(() => {
    look()
    const rows = [...(list.current?.children ?? [])] as HTMLElement[]
    const measure = () => {
      const changed = rows
        .map((row) => [row.dataset.key ?? '', row.offsetHeight] as const)
        .filter(([key, height]) => height > 0 && height !== (heights.get(key) ?? usualHeight))
      if (changed.length > 0) setHeights(new Map([...heights, ...changed]))
    }
    measure()
    // A row can also grow by itself, as when its content has loaded.
    const observer = new ResizeObserver(measure)
    for (const row of rows) observer.observe(row)
    return () => observer.disconnect()
  })

  if (keys.length <= alwaysWhole) return { tops, first: 0, end: keys.length }
  const end = Math.min(rowAt(tops, view.bottom + margin) + 1, keys.length)
  return { tops, first: rowAt(tops, view.top - margin), end }
}
