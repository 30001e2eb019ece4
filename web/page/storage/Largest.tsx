import { Button } from '../../ui/Button.tsx'
import { Chip } from '../../ui/Chip.tsx'
import { Placeholder } from '../../ui/notices.tsx'
import { Section } from '../../ui/Section.tsx'
import { linkTo } from '../address.ts'
import type { Holder, Storage } from '../data/storage-types.ts'
import { Origin } from '../parts/labels.tsx'
import { titleOf } from '../parts/names.ts'
import { Pager } from '../parts/Pager.tsx'
import { usePageLanguage } from '../words/language.ts'
import { amountText } from './wording.ts'

/** Few enough that the trash stays within reach below them. */
export const LARGEST_AT_ONCE = 10

interface Props {
  storage: Storage
  /** Of any page. */
  selected: Holder[]
  onSelect(selected: Holder[]): void
  onDelete(): void
}

export function Largest({ storage: { largest, sessionCount }, selected, onSelect, onDelete }: Props) {
  const { say, format } = usePageLanguage()
  const isAmong = (holders: Holder[]) => (holder: Holder) => holders.some(({ id }) => id === holder.id)
  const isSelected = isAmong(selected)
  const toggle = (holders: Holder[]) => () => {
    const others = selected.filter((holder) => !isAmong(holders)(holder))
    onSelect(holders.every(isSelected) ? others : [...others, ...holders])
  }
  const isPageSelected = largest.length > 0 && largest.every(isSelected)
  const selectedBytes = selected.reduce((sum, { bytes }) => sum + bytes, 0)

  return (
    <Section name="largest" title={say.largest.title} count={format.count(sessionCount)}>
      <div class="wi-card wi-flush">
        {sessionCount === 0 ? (
          <Placeholder>{say.largest.none}</Placeholder>
        ) : (
          <div class="wi-selection">
            <input
              type="checkbox"
              aria-label={say.largest.all}
              checked={isPageSelected}
              indeterminate={!isPageSelected && largest.some(isSelected)}
              onChange={toggle(largest)}
            />
            <span class="wi-meta" role="status">
              {selected.length > 0
                ? say.largest.selected(selected.length, format.size(selectedBytes))
                : say.largest.all}
            </span>
            <Button onClick={selected.length > 0 ? () => onSelect([]) : undefined}>{say.largest.clear}</Button>
            <Button isPrimary onClick={selected.length > 0 ? onDelete : undefined}>
              {say.largest.preview}
            </Button>
          </div>
        )}
        <ul class="wi-results">
          {largest.map((holder) => (
            <Row
              key={`${holder.agent} ${holder.id}`}
              holder={holder}
              isSelected={isSelected(holder)}
              onToggle={toggle([holder])}
            />
          ))}
        </ul>
      </div>
      <Pager total={sessionCount} size={LARGEST_AT_ONCE} />
    </Section>
  )
}

function Row({ holder, isSelected, onToggle }: { holder: Holder; isSelected: boolean; onToggle(): void }) {
  const language = usePageLanguage()
  const { say, format } = language
  const title = titleOf(holder, language)
  const Name = holder.leftover ? 'span' : 'a'
  return (
    <li class="wi-stored wi-holder">
      <input type="checkbox" aria-label={title} checked={isSelected} onChange={onToggle} />
      <div class="wi-stored-name">
        <p>
          <Name class="wi-text wi-name" dir="auto" title={title} href={holder.leftover ? undefined : linkTo(holder.id)}>
            {title}
          </Name>
          {holder.leftover && <Chip title={say.largest.leftoverNote}>{say.largest.leftover}</Chip>}
          {holder.mayBeRunning && <Chip tone="good">{say.largest.mayBeRunning}</Chip>}
        </p>
        <p>
          <Origin of={holder} />
          <time class="wi-meta">{format.time(holder.updatedAt)}</time>
        </p>
      </div>
      <span class="wi-stored-amount">{amountText(holder, language)}</span>
    </li>
  )
}
