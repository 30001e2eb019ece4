import type { StateLine, StateSection } from '../../api/types.ts'
import { joinWithDots } from '../../i18n/formats.ts'
import { useNavigation } from '../../session/navigation.tsx'
import { IconButton } from '../../ui/controls.tsx'
import { InlineMarkdown } from '../../ui/Markdown.tsx'
import { Section } from '../../ui/Section.tsx'
import { useShowMore } from '../../ui/show-more.tsx'
import { termFor, useWords } from './words.ts'

const STATE_FILE = '_project_specs/session/current-state.md'

/** Shows the sections of current-state.md that are not empty. */
export function State({ workspace, sections }: { workspace: string; sections: StateSection[] }) {
  const words = useWords()
  const { showFile } = useNavigation()
  const filled = sections.filter(({ lines }) => lines.length > 0)
  const [shown, more] = useShowMore(filled, 12)
  const source = <IconButton icon="eye" label={words.source} onClick={() => showFile(`${workspace}/${STATE_FILE}`)} />
  return (
    <Section name="state" title={words.state} aside={source}>
      <div class="wi-card">
        {filled.length === 0 && <p class="wi-detail">{words.blankState}</p>}
        {shown.map((section, i) => (
          <Part key={section.key ?? i} section={section} />
        ))}
        {more}
      </div>
    </Section>
  )
}

function Part({ section: { key, title, lines } }: { section: StateSection }) {
  const words = useWords()
  const [shown, more] = useShowMore(lines, 8)
  return (
    <div class="wi-record" data-section={key}>
      <h3>{termFor(words, key) ?? <InlineMarkdown text={title} />}</h3>
      {shown.map((line, i) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: Lines can repeat, and they hold no state.
        <Line key={i} line={line} />
      ))}
      {more}
    </div>
  )
}

function Line({ line: { kind, label, text, done, cells } }: { line: StateLine }) {
  const words = useWords()
  if (kind === 'code') return <pre class="wi-code">{text}</pre>
  if (kind === 'row') {
    const [first = '', ...others] = cells
    return (
      <p class="wi-pair">
        <InlineMarkdown text={first} />
        <span class="wi-detail">
          <InlineMarkdown text={joinWithDots(others)} />
        </span>
      </p>
    )
  }
  const term = termFor(words, label)
  return (
    <p class={kind === 'item' && !term ? 'wi-item' : undefined} data-done={done}>
      {done !== null && <span class="wi-tick" role="img" aria-label={done ? words.done : words.open} />}
      {term && <span class="wi-term">{term} </span>}
      <InlineMarkdown text={text} />
    </p>
  )
}
