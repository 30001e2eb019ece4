import type { HTMLAttributes } from 'preact'

/** A short label, in the colour of its tone. */
export function Chip({ tone, ...attributes }: HTMLAttributes<HTMLSpanElement> & { tone?: string }) {
  return <span class="wi-chip" data-tone={tone} {...attributes} />
}
