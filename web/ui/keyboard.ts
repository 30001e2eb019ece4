// These helpers make the views work by keyboard.

/** Returns the index that a key moves to among `count` items, if the key is Home, End or one of `steps`. */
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

/** Makes an `onKeyDown` handler for Escape. An input method keeps that key for itself while it is composing. */
export function onEscape(close: () => void) {
  return (event: KeyboardEvent) => {
    if (event.key !== 'Escape' || event.isComposing) return
    event.preventDefault() // Otherwise DSH's drawer would close as well.
    close()
  }
}

/** True if no visible element has the focus, as when the column that was clicked in has just been hidden. */
export function isFocusLost(): boolean {
  const focused = document.activeElement
  if (!focused || focused === document.body) return true
  return focused.getClientRects().length === 0 || getComputedStyle(focused).visibility === 'hidden'
}
