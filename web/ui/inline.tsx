// These components mark up words within a line.

import type { HTMLAttributes } from 'preact'
import { withoutTerminalCodes } from './terminal-codes.ts'

/** Shows a short label in the colour of its tone. */
export function Chip({ tone, ...attributes }: HTMLAttributes<HTMLSpanElement> & { tone?: string }) {
  return <span class="wi-chip" data-tone={tone} {...attributes} />
}

/** Renders a text given in pieces, and highlights every second piece as a match. */
export function Highlighted({ pieces }: { pieces: string[] }) {
  return <>{pieces.map((piece, i) => (i % 2 ? <mark key={String(i)}>{piece}</mark> : piece))}</>
}

/** Renders a piece of text that the server found, with the start and end of each match in `highlights`. */
export function Snippet({ snippet, highlights }: { snippet: string; highlights: number[][] }) {
  const cuts = [0, ...highlights.flat()]
  return <Highlighted pieces={cuts.map((cut, i) => withoutTerminalCodes(snippet.slice(cut, cuts[i + 1])))} />
}
