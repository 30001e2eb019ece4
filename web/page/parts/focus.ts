/** As when the column or the page that was clicked in has just been hidden. */
export function isFocusLost(): boolean {
  const focused = document.activeElement
  if (!focused || focused === document.body) return true
  return focused.getClientRects().length === 0 || getComputedStyle(focused).visibility === 'hidden'
}
