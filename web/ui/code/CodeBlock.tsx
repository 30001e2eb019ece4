import { CopyButton } from './CopyButton.tsx'
import { useHighlight } from './highlight.ts'
import { Tokens } from './Tokens.tsx'

/** Shows highlighted code with a button that copies it. `name` is a language, or a file's name or path. */
export function CodeBlock({ text, name }: { text: string; name: string }) {
  const lines = useHighlight(text, name)
  return (
    <div class="wi-code-block">
      <pre class="wi-code" dir="ltr">
        <Tokens of={lines.flatMap((tokens, i) => (i > 0 ? [{ text: '\n' }, ...tokens] : tokens))} />
      </pre>
      <CopyButton text={text} />
    </div>
  )
}
