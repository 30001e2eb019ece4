import { Copyable } from '../../../../ui/code/CodeBlock.tsx'
import { type Token, useHighlight } from '../../../../ui/code/highlight.ts'
import { Tokens } from '../../../../ui/code/Tokens.tsx'

/** Claude Code puts an arrow or a tab after a line's number, and DSH a colon. */
const NUMBERED_LINE = /^ *(\d+)(?:→|\t|: ?)(.*)$/s

export const hasNumberedLines = (text: string) => text.split('\n', 5).some((line) => NUMBERED_LINE.test(line))

/** Shows what a call read of the file `name`. A copy has the file's lines without their numbers. */
export function NumberedFile({ text, name, isCut }: { text: string; name: string; isCut: boolean }) {
  const lines = text.split('\n').map((line) => ({ line, numbered: NUMBERED_LINE.exec(line) }))
  const numbered = lines.flatMap((each) => (each.numbered ? [each.numbered] : []))
  const source = numbered.map((match) => match[2]).join('\n')
  const highlighted = useHighlight(source, name).values()
  const digits = numbered.at(-1)?.[1]?.length ?? 0

  const tokens = lines.flatMap(({ line, numbered }, i): Token[] => {
    const lead = (i > 0 ? '\n' : '') + (numbered ? `${numbered[1]?.padStart(digits)}  ` : line)
    return [{ text: lead, kind: 'comment' }, ...((numbered && highlighted.next().value) ?? [])]
  })
  const block = (
    <pre class="wi-code" dir="ltr">
      <Tokens of={tokens} />
    </pre>
  )
  return isCut ? block : <Copyable text={source}>{block}</Copyable>
}
