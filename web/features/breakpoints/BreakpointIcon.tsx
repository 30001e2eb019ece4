import { PathIcon } from '../../ui/Icon.tsx'

const paths = {
  add: 'M8 3.5v9M3.5 8h9',
  continue: 'M4.75 3.25v9.5L12.5 8Z',
  deny: 'M8 2.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11ZM4.25 4.25l7.5 7.5',
  pause: 'M5.75 3.75v8.5M10.25 3.75v8.5',
  step: 'M3.5 3.75v8.5L9.75 8ZM12.5 3.75v8.5',
  stop: 'M4 4h8v8H4Z',
}

/** Draws an icon that only this tab uses, and that the panel's first load therefore leaves out. */
export function BreakpointIcon({ name }: { name: keyof typeof paths }) {
  return <PathIcon path={paths[name]} name={name} />
}
