import type { RefObject } from 'preact'
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks'

interface RowLayout {
  /** A row is assumed to have this height until it has been rendered and measured. */
  estimatedHeight: number
  /** A list of up to this many rows is rendered whole. */
  renderAllUpTo: number
  /** Rows are rendered up to this many pixels beyond the view. */
  margin: number
}

interface RowWindow {
  /** These are the offsets at which each row starts, followed by the offset at which the last one ends. */
  tops: number[]
  /** The rows to render run from `first` up to but not including `end`. */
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
  // These are read while rendering, because once a shorter list is in the page the browser may have moved the view.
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
  const { estimatedHeight, renderAllUpTo, margin } = layout
  const [heights, setHeights] = useState(new Map<string, number>())
  const [view, setView] = useState({ top: 0, bottom: 0, width: 0 })

  const tops = useMemo(() => {
    let y = 0
    return [0, ...keys.map((key) => (y += heights.get(key) ?? estimatedHeight))]
  }, [keys, heights, estimatedHeight])

  useScrollAnchor(list, keys, tops)

  const updateView = () => {
    const scroller = list.current?.closest('.wi-scroller')
    if (!list.current || !scroller) return
    const { top: listTop, width } = list.current.getBoundingClientRect()
    // The position is rounded, so that most scroll events change nothing.
    const top = Math.floor((scroller.getBoundingClientRect().top - listTop) / 100) * 100
    const bottom = top + scroller.clientHeight
    setView((old) => (old.top === top && old.bottom === bottom && old.width === width ? old : { top, bottom, width }))
  }

  // biome-ignore lint/correctness/useExhaustiveDependencies: `updateView` uses only the ref and a setter.
  useLayoutEffect(() => {
    const scroller = list.current?.closest('.wi-scroller')
    const observer = new ResizeObserver(updateView)
    for (const box of [scroller, scroller?.firstElementChild]) if (box) observer.observe(box)
    scroller?.addEventListener('scroll', updateView, { passive: true })
    return () => {
      observer.disconnect()
      scroller?.removeEventListener('scroll', updateView)
    }
  }, [])

  useLayoutEffect(() => {
    updateView()
    const rows = [...(list.current?.children ?? [])] as HTMLElement[]
    const measure = () => {
      const changed = rows
        .map((row) => [row.dataset.key ?? '', row.offsetHeight] as const)
        .filter(([key, height]) => height > 0 && height !== (heights.get(key) ?? estimatedHeight))
      if (changed.length > 0) setHeights(new Map([...heights, ...changed]))
    }
    measure()
    // A row can also grow by itself, as when its content has loaded.
    const observer = new ResizeObserver(measure)
    for (const row of rows) observer.observe(row)
    return () => observer.disconnect()
  })

  if (keys.length <= renderAllUpTo) return { tops, first: 0, end: keys.length }
  const end = Math.min(rowAt(tops, view.bottom + margin) + 1, keys.length)
  return { tops, first: rowAt(tops, view.top - margin), end }
}
