import { useState } from 'preact/hooks'
import { Icon } from '../ui/Icon.tsx'
import { Section } from '../ui/Section.tsx'
import { HeldCard } from './HeldCard.tsx'
import type { Hit, Rule } from './types.ts'
import { usePlace } from './use-place.ts'
import { useWords } from './words.ts'

/** This session's paused calls, and a hint of those in others. */
export function HeldCalls({ held, rules }: { held: Hit[]; rules: Rule[] }) {
  const words = useWords()
  const { isElsewhere } = usePlace()
  const [showsOthers, setShowsOthers] = useState(false)
  if (held.length === 0) return null

  const others = held.filter(isElsewhere)
  const card = (hit: Hit) => <HeldCard key={hit.id} hit={hit} rules={rules} />
  return (
    <Section name="waiting" title={words.waiting}>
      {held.filter((hit) => !isElsewhere(hit)).map(card)}
      {others.length > 0 && (
        <button
          type="button"
          class="wi-notice wi-elsewhere"
          aria-expanded={showsOthers}
          onClick={() => setShowsOthers(!showsOthers)}
        >
          <Icon name="stopped" tone="caution" />
          <span>{words.elsewhere(others.length)}</span>
          <span class="wi-link">{showsOthers ? words.hide : words.show}</span>
        </button>
      )}
      {showsOthers && others.map(card)}
    </Section>
  )
}
