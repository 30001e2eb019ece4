import type { RefObject } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import type { Target } from '../reader-state.ts'
import type { Find } from './use-find.ts'

const TARGET = '[data-target="true"]'
const CURRENT_MARK = '.wi-found[aria-current]'
const ABOVE_PART_PX = 120

/**
 * Singles out the current match among the marks in `scroller`, and calls `onChange` whenever the content changes. It
 * watches the page, since the marks are drawn deep within views that load their texts and colours by themselves.
 */
export function useCurrentMark(
  scroller: RefObject<HTMLElement | null>,
  target: Target | undefined,
  find: Find,
  onChange: () => void,
): void {
  const latest = useRef({ find, onChange })
  latest.current = { find, onChange }
  useLayoutEffect(() => {
    const box = scroller.current
    if (!box || !target) return
    const update = () => {
      const part = target.match && box.querySelector(TARGET)
      const marks = part?.querySelectorAll('.wi-found') ?? []
      const current = marks[Math.min(target.match?.occurrence ?? 0, marks.length - 1)]
      for (const mark of box.querySelectorAll(CURRENT_MARK)) if (mark !== current) mark.removeAttribute('aria-current')
      current?.setAttribute('aria-current', 'true')
      if (current && part?.matches('[aria-busy="false"]')) latest.current.find.correctCount(marks.length)
      latest.current.onChange()
    }
    const observer = new MutationObserver(update)
    observer.observe(box, { subtree: true, childList: true, attributeFilter: ['data-target', 'aria-busy'] })
    update()
    return () => observer.disconnect()
  }, [scroller, target])
}

/** Returns how far below the top of `within` the view should start, to show the current match or the target part. */
export function offsetOfTarget(within: Element | null | undefined, viewHeight: number): number {
  const mark = within?.querySelector(CURRENT_MARK)
  const shown = mark ?? within?.querySelector(TARGET)
  if (!within || !shown) return 0
  const top = shown.getBoundingClientRect().top - within.getBoundingClientRect().top
  return Math.max(0, Math.round(top - (mark ? viewHeight / 3 : ABOVE_PART_PX)))
}
