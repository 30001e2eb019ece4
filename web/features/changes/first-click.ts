/** Guards a button that takes the place of another, so that the second half of a double click does not press it. */
export const onFirstClick = (act: () => void) => (event: MouseEvent) => event.detail > 1 || act()
