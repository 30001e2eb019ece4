import { useLayoutEffect, useRef, useState } from 'preact/hooks'

const SLACK_PX = 3

const isScrolledToEnd = ({ scrollHeight, scrollTop, clientHeight }: HTMLElement) =>
  scrollHeight - scrollTop - clientHeight < SLACK_PX

/**
 * Pins a scroller to a target, or without one to its end, while rows load and change their height. Scrolling or
 * clicking unpins it, and scrolling to the end pins it there again.
 */
export function usePinnedScroll(target: object | undefined, topOfTarget: () => number) {
  const scroller = useRef<HTMLDivElement>(null)
  const [isAtEnd, setIsAtEnd] = useState(true)
  const state = useRef({ target: undefined as object | undefined, pin: 'end' as 'target' | 'end' | undefined, top: 0 })
  if (target !== state.current.target) Object.assign(state.current, { target, pin: target ? 'target' : undefined })

  const applyPin = () => {
    const { pin } = state.current
    if (!scroller.current) return
    if (pin) scroller.current.scrollTop = pin === 'end' ? scroller.current.scrollHeight : topOfTarget()
    state.current.top = scroller.current.scrollTop
    setIsAtEnd(isScrolledToEnd(scroller.current))
  }
  useLayoutEffect(applyPin)

  const unpin = () => {
    if (!scroller.current) return
    state.current.pin = isScrolledToEnd(scroller.current) ? 'end' : undefined
    applyPin()
  }
  // A scroll that has not been reported yet must not be undone by this render.
  const hasMoved = () => Math.abs((scroller.current?.scrollTop ?? 0) - state.current.top) >= SLACK_PX
  const wasMoved = scroller.current?.clientHeight && hasMoved() && !isScrolledToEnd(scroller.current)
  if (wasMoved && state.current.pin === 'end') state.current.pin = undefined

  return {
    scroller,
    isAtEnd,
    applyPin,
    /** Returns what the view is pinned to, if anything. */
    pin: () => state.current.pin,
    /** Leaves the view where it is, even if the target moves. */
    release() {
      state.current.pin = undefined
    },
    goToEnd() {
      state.current.pin = 'end'
      applyPin()
    },
    onScroll: () => hasMoved() && unpin(),
    /** Clicking unpins the view, so that what the user opens stays where it is. */
    onClickCapture() {
      state.current.pin = undefined
      requestAnimationFrame(() => state.current.pin === undefined && unpin())
    },
  }
}
