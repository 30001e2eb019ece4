// These are the two lists that people and agents fill in by hand: decisions and landmarks.

import { useState } from 'preact/hooks'
import type { Decision, Landmark } from '../../api/types.ts'
import { joinWithDots } from '../../i18n/formats.ts'
import { useLanguage } from '../../i18n/language.ts'
import { Icon } from '../../ui/Icon.tsx'
import { Chip } from '../../ui/inline.tsx'
import { InlineMarkdown } from '../../ui/Markdown.tsx'
import { Section } from '../../ui/Section.tsx'
import { useShowMore } from '../../ui/show-more.tsx'
import { termFor, useWords } from './words.ts'

export function Decisions({ decisions }: { decisions: Decision[] }) {
  const words = useWords()
  const [shown, more] = useShowMore(decisions, 5)
  return (
    <Section name="decisions" title={words.decisions}>
      <div class="wi-card wi-flush">
        {decisions.length === 0 && <HowToAdd lead={words.addWith.decisions} command="decide TITLE" />}
        {shown.map((decision, i) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: Decisions are only ever added, so this number is stable.
          <DecisionRow key={decisions.length - i} decision={decision} />
        ))}
        {more}
      </div>
    </Section>
  )
}

function DecisionRow({ decision: { date, title, fields } }: { decision: Decision }) {
  const words = useWords()
  const [isOpen, setOpen] = useState(false)
  const lines = fields.flatMap(({ label, values }) =>
    values.map((text, i) => ({ text, term: i === 0 && termFor(words, label) })),
  )
  const [shown, more] = useShowMore(lines, 30)
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary class="wi-row">
        <Icon name="chevron" />
        <InlineMarkdown text={title} />
        <span class="wi-meta">{date}</span>
      </summary>
      {isOpen && (
        <div class="wi-folded wi-record">
          {shown.map(({ term, text }, i) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: Lines can repeat, and they hold no state.
            <div key={i}>
              {term && <h3>{term}</h3>}
              <InlineMarkdown text={text} />
            </div>
          ))}
          {more}
        </div>
      )}
    </details>
  )
}

export function Landmarks({ landmarks }: { landmarks: Landmark[] }) {
  const { format } = useLanguage()
  const words = useWords()
  const missingFirst = landmarks.toSorted((a, b) => Number(b.missing) - Number(a.missing))
  const [shown, more] = useShowMore(missingFirst, 8)
  return (
    <Section name="landmarks" title={words.landmarks}>
      <div class="wi-card wi-flush">
        {landmarks.length === 0 && <HowToAdd lead={words.addWith.landmarks} command="landmark FILE PURPOSE" />}
        {shown.map(({ section, sectionTitle, location, purpose, notes, missing }, i) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: Landmarks can repeat, and they hold no state.
          <div key={i} class="wi-landmark">
            <p class="wi-pair">
              <code>{format.fileName(location)}</code>
              {missing && <Chip tone="caution">{words.missing}</Chip>}
            </p>
            <p class="wi-detail">
              <InlineMarkdown text={joinWithDots([termFor(words, section) ?? sectionTitle, purpose, notes])} />
            </p>
          </div>
        ))}
        {more}
      </div>
    </Section>
  )
}

function HowToAdd({ lead, command }: { lead: string; command: string }) {
  return (
    <p class="wi-detail wi-how-to-add">
      {lead} <code>workspace-inspector checkpoint {command}</code>
    </p>
  )
}
