// These components mark up words within a line.

import type { HTMLAttributes } from 'preact'

/** Shows a short label in the colour of its tone. */
export function Chip({ tone, ...attributes }: HTMLAttributes<HTMLSpanElement> & { tone?: string }) {
  return <span class="wi-chip" data-tone={tone} {...attributes} />
}

/** Renders a text given in pieces, and highlights every second piece as a match. */
export function Highlighted({ pieces }: { pieces: string[] }) {
  return <>{pieces.map((piece, i) => (i % 2 ? <mark key={String(i)}>{piece}</mark> : piece))}</>
}
