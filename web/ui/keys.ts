/** Where a key moves from `index` among `count` places, if it is Home, End or one of `steps`. */
export function indexAfterKey(
  event: KeyboardEvent,
  steps: Record<string, number>,
  index: number,
  count: number,
): number | undefined {
  const allSteps: Record<string, number> = { Home: -Infinity, End: Infinity, ...steps }
  const step = allSteps[event.key]
  if (step === undefined) return undefined
  event.preventDefault()
  return Math.max(0, Math.min(index + step, count - 1))
}

/** A handler for `onKeyDown`. An input method takes Escape for itself while it is composing. */
export function onEscape(close: () => void) {
  return (event: KeyboardEvent) => {
    if (event.key !== 'Escape' || event.isComposing) return
    event.preventDefault() // or DSH's drawer would close as well
    close()
  }
}
