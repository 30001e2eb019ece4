import type { ComponentChildren } from 'preact'
import { CopyButton } from './CopyButton.tsx'
import { useHighlight } from './highlight.ts'
import { Tokens } from './Tokens.tsx'

interface Props {
  text: string
  /** This is a language, or a file's name or path. */
  name: string
  /** Only this many lines are drawn, but all are copied. */
  maxLines?: number
}

/** Shows highlighted code with a button that copies it. */
export function CodeBlock({ text, name, maxLines }: Props) {
  const lines = useHighlight(text, name).slice(0, maxLines)
  return (
    <Copyable text={text}>
      <pre class="wi-code" dir="ltr">
        <Tokens of={lines.flatMap((tokens, i) => (i > 0 ? [{ text: '\n' }, ...tokens] : tokens))} />
      </pre>
    </Copyable>
  )
}

/** Puts a button that copies `text` in the corner of a block of code. */
export function Copyable({ text, children }: { text: string; children: ComponentChildren }) {
  return (
    <div class="wi-code-block">
      {children}
      <CopyButton text={text} />
    </div>
  )
}
