// This file marks the text that the user is looking for, wherever a view beneath `FoundContext` draws text.

import { type ComponentChildren, createContext, h } from 'preact'
import { useContext } from 'preact/hooks'

/** Holds a global pattern for what is being looked for, if anything is. */
export const FoundContext = createContext<RegExp | undefined>(undefined)

/** One letter can occur a million times in a long result, which no page could draw. */
const MAX_MARKS = 2000

/** Draws consecutive pieces of one text. A match that spans several pieces gets a single mark. */
export function useMarked<Piece extends { text: string }>(
  pieces: Piece[],
  draw: (piece: Piece) => ComponentChildren,
): ComponentChildren[] {
  const pattern = useContext(FoundContext)
  if (!pattern) return pieces.map(draw)

  const whole = pieces.map(({ text }) => text).join('')
  let at = 0
  let index = 0
  let startOfPiece = 0
  const drawUpTo = (end: number) => {
    const drawn: ComponentChildren[] = []
    for (let piece = pieces[index]; piece && at < end; piece = pieces[index]) {
      const endOfPiece = startOfPiece + piece.text.length
      const stop = Math.min(end, endOfPiece)
      drawn.push(draw({ ...piece, text: whole.slice(at, stop) }))
      at = stop
      if (stop < endOfPiece) break
      startOfPiece = endOfPiece
      index++
    }
    return drawn
  }
  const children: ComponentChildren[] = []
  for (const match of whole.matchAll(pattern)) {
    children.push(drawUpTo(match.index), h('mark', { class: 'wi-found' }, drawUpTo(match.index + match[0].length)))
    if (children.length >= 2 * MAX_MARKS) break
  }
  return [...children, drawUpTo(whole.length)]
}

export function Marked({ text }: { text: string }) {
  return <>{useMarked([{ text }], (piece) => piece.text)}</>
}
