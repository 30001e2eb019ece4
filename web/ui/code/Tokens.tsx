import { h } from 'preact'
import { useMarked } from '../found-text.tsx'
import type { Token } from './highlight.ts'

const draw = ({ text, kind }: Token) => (kind ? h('span', { 'data-token': kind }, text) : text)

/** Draws one line's tokens, or a part of them, in their colours. */
export function Tokens({ of }: { of: Token[] }) {
  return <>{useMarked(of, draw)}</>
}
