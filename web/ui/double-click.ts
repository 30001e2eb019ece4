// A button in a sheet or a dialog often takes it away. This file keeps the second half of a double click from pressing
// whatever then lies under the pointer, which may be a part of the host's page.

const EVENTS = ['mousedown', 'mouseup', 'click', 'dblclick'] as const

let pressed: Element | undefined

function filter(event: MouseEvent): void {
  if (event.detail === 1 && event.type === 'mousedown') {
    for (const type of EVENTS) removeEventListener(type, filter, true)
    pressed = undefined
  } else if (event.detail > 1 && !pressed?.contains(event.target as Node)) {
    event.preventDefault()
    event.stopImmediatePropagation()
  }
}

/** Until a new click begins, ignores the repeats of the last one, except on the button that `keepClicksOnButton` saw. */
export function ignoreRepeatedClicks(): void {
  for (const type of EVENTS) addEventListener(type, filter, true)
}

/** This is an `onClickCapture` handler. After a click on a button, the repeats of that click reach only that button. */
export function keepClicksOnButton(event: MouseEvent): void {
  const button = (event.target as Element).closest('button')
  if (!button || event.detail !== 1) return
  pressed = button
  ignoreRepeatedClicks()
}
