import { h } from 'preact'
import { useEffect, useMemo, useState } from 'preact/hooks'
import { useMarked } from '../found-text.tsx'
import { withoutTerminalCodes } from '../terminal-codes.ts'
import type { Stretch, stretchesOf } from './terminal-colours.ts'

/** Each stretch is an element, so a longer text stays plain. */
const MAX_LENGTH = 500_000

let parse: typeof stretchesOf | undefined

const draw = ({ text, style }: Stretch) => (style ? h('span', { class: 'wi-terminal', style }, text) : text)

/** Draws a program's output in its colours. The parser loads only for a text that has codes. */
export function TerminalText({ text }: { text: string }) {
  const hasCodes = text.length <= MAX_LENGTH && text.includes('\x1b[')
  const [isLoaded, setLoaded] = useState(Boolean(parse))
  useEffect(() => {
    if (!hasCodes || isLoaded) return
    const keep = (module: { stretchesOf: typeof stretchesOf }) => {
      parse = module.stretchesOf
      setLoaded(true)
    }
    import('./terminal-colours.ts').then(keep, () => {}) // The text can still be read without its colours.
  }, [hasCodes, isLoaded])
  const stretches = useMemo(
    () => (hasCodes && isLoaded && parse ? parse(text) : [{ text: withoutTerminalCodes(text) }]),
    [text, hasCodes, isLoaded],
  )
  return <>{useMarked(stretches, draw)}</>
}
