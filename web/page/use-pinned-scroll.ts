import { useLayoutEffect, useRef, useState } from 'preact/hooks'

const SLACK_PX = 3

const isScrolledToEnd = ({ scrollHeight, scrollTop, clientHeight }: HTMLElement) =>
  scrollHeight - scrollTop - clientHeight < SLACK_PX

/**
 * Holds a scroller at a target, or with none at its end, while rows load and change their height around it. The
 * user's own scrolling or clicking lets go, and coming to rest at the end takes hold there again.
 */
export function usePinnedScroll(target: object | undefined, topOfTarget: () => number) {
  const scroller = useRef<HTMLDivElement>(null)
  const [isAtEnd, setIsAtEnd] = useState(true)
  const held = useRef({ target: undefined as object | undefined, pin: 'end' as 'target' | 'end' | undefined, top: 0 })
  if (target !== held.current.target) Object.assign(held.current, { target, pin: target ? 'target' : undefined })

  const hold = () => {
    const { pin } = held.current
    if (!scroller.current) return
    if (pin) scroller.current.scrollTop = pin === 'end' ? scroller.current.scrollHeight : topOfTarget()
    held.current.top = scroller.current.scrollTop
    setIsAtEnd(isScrolledToEnd(scroller.current))
  }
  useLayoutEffect(hold)

  const letGo = () => {
    if (!scroller.current) return
    held.current.pin = isScrolledToEnd(scroller.current) ? 'end' : undefined
    hold()
  }
  // A scroll that has not been reported yet must not be undone by this render.
  const hasMoved = () => Math.abs((scroller.current?.scrollTop ?? 0) - held.current.top) >= SLACK_PX
  const wasMoved = scroller.current?.clientHeight && hasMoved() && !isScrolledToEnd(scroller.current)
  if (wasMoved && held.current.pin === 'end') held.current.pin = undefined

  return {
    scroller,
    isAtEnd,
    goToEnd() {
      held.current.pin = 'end'
      hold()
    },
    onScroll: () => hasMoved() && letGo(),
    /** What the user opens must stay where it is. */
    onClickCapture() {
      held.current.pin = undefined
      requestAnimationFrame(() => held.current.pin === undefined && letGo())
    },
  }
}
