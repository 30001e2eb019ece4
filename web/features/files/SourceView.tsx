import { useMemo, useState } from 'preact/hooks'
import type { Preview } from '../../api/types.ts'
import { useLanguage } from '../../i18n/language.ts'
import { adoptStyles } from '../../ui/adopt-styles.ts'
import { CopyButton } from '../../ui/code/CopyButton.tsx'
import { useHighlight } from '../../ui/code/highlight.ts'
import { Tokens } from '../../ui/code/Tokens.tsx'
import { Switch } from '../../ui/controls.tsx'
import { Section } from '../../ui/Section.tsx'
import { usePreference } from '../../ui/state.ts'
import { BlameCaption, BlameGutter } from '../changes/BlameGutter.tsx'
import { useBlame } from '../changes/use-blame.ts'
import { useWords } from '../changes/words.ts'
import styles from './source.css' with { type: 'text' }

adoptStyles(styles)

/** A lone CR starts a new row on screen, while blame counts only LF. */
function layOut(text: string): { rows: string[]; rowStarts: number[] } {
  const rows: string[] = []
  const rowStarts = [0]
  for (const line of text.replace(/\r?\n$/, '').split(/\r?\n/)) {
    for (const row of line.split('\r')) rows.push(row)
    rowStarts.push(rows.length)
  }
  return { rows, rowStarts }
}

/** Shows a file's text, highlighted. The gutter has its room from the start, and fills once the blame arrives. */
export function SourceView({ path, preview }: { path: string; preview: Preview }) {
  const { say, format } = useLanguage()
  const words = useWords().blame
  const { text, size, truncated } = preview
  const [choice, choose] = usePreference('blame', 'show')
  const showsBlame = choice === 'show'
  const blame = useBlame(path, preview, showsBlame)
  const [pointed, setPointed] = useState<number>()

  const { rows, rowStarts } = useMemo(() => layOut(text), [text])
  const shownText = useMemo(() => rows.join('\n'), [rows])
  const tokens = useHighlight(shownText, path)
  // Pointing at a run renders this view again, and must not compare thousands of lines or runs.
  const source = useMemo(
    () => (
      <>
        <pre aria-hidden>{tokens.map((_, i) => i + 1).join('\n')}</pre>
        <pre class="wi-source-text">
          {tokens.map((line, i) => [i > 0 && '\n', <Tokens key={String(i)} of={line} />])}
        </pre>
      </>
    ),
    [tokens],
  )
  const gutter = useMemo(
    () => <BlameGutter runs={blame.runs ?? []} rowStarts={rowStarts} onPoint={setPointed} />,
    [blame.runs, rowStarts],
  )

  const tools = (
    <>
      <Switch isOn={showsBlame} onClick={() => choose(showsBlame ? 'hide' : 'show')}>
        {words.show}
      </Switch>
      <CopyButton text={text} label={truncated ? words.copyStart : words.copy} />
    </>
  )
  return (
    <Section name="preview" title={say.preview.content} count={format.size(size)} aside={tools}>
      {truncated && <p class="wi-detail wi-footnote">{say.preview.cut(format.size(size))}</p>}
      {showsBlame && <BlameCaption blame={blame} line={pointed} />}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: The keyboard must be able to scroll this box. */}
      <div class="wi-code wi-source" tabIndex={0} dir="ltr">
        {showsBlame && gutter}
        {source}
      </div>
    </Section>
  )
}
