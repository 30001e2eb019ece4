import type { Storage, StoredSession } from '../../api/types.ts'
import { linkTo } from '../../page/parts/address.ts'
import { usePageLanguage } from '../../page/parts/language.ts'
import { Pager } from '../../page/parts/Pager.tsx'
import { Origin, titleOf } from '../../page/parts/session-labels.tsx'
import { Button } from '../../ui/controls.tsx'
import { Chip } from '../../ui/inline.tsx'
import { Placeholder } from '../../ui/notices.tsx'
import { Section } from '../../ui/Section.tsx'
import { amountText } from './labels.ts'

/** A page of sessions is kept short, so that the trash below it stays within reach. */
export const SESSIONS_PER_PAGE = 10

interface Props {
  storage: Storage
  /** The selection includes sessions on other pages of the list. */
  selected: StoredSession[]
  onSelect(selected: StoredSession[]): void
  onDelete(): void
}

export function LargestSessions({ storage: { largest, sessionCount }, selected, onSelect, onDelete }: Props) {
  const { say, format } = usePageLanguage()
  const isAmong = (sessions: StoredSession[]) => (session: StoredSession) =>
    sessions.some(({ id }) => id === session.id)
  const isSelected = isAmong(selected)
  const toggle = (sessions: StoredSession[]) => () => {
    const others = selected.filter((session) => !isAmong(sessions)(session))
    onSelect(sessions.every(isSelected) ? others : [...others, ...sessions])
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
          {largest.map((session) => (
            <Row
              key={`${session.agent} ${session.id}`}
              session={session}
              isSelected={isSelected(session)}
              onToggle={toggle([session])}
            />
          ))}
        </ul>
      </div>
      <Pager total={sessionCount} size={SESSIONS_PER_PAGE} />
    </Section>
  )
}

function Row({ session, isSelected, onToggle }: { session: StoredSession; isSelected: boolean; onToggle(): void }) {
  const language = usePageLanguage()
  const { say, format } = language
  const title = titleOf(session, language)
  const Name = session.leftover ? 'span' : 'a'
  return (
    <li class="wi-stored wi-holder">
      <input type="checkbox" aria-label={title} checked={isSelected} onChange={onToggle} />
      <div class="wi-stored-name">
        <p>
          <Name
            class="wi-text wi-name"
            dir="auto"
            title={title}
            href={session.leftover ? undefined : linkTo(session.id)}
          >
            {title}
          </Name>
          {session.leftover && <Chip title={say.largest.leftoverNote}>{say.largest.leftover}</Chip>}
          {session.mayBeRunning && <Chip tone="good">{say.largest.mayBeRunning}</Chip>}
        </p>
        <p>
          <Origin of={session} />
          <time class="wi-meta">{format.time(session.updatedAt)}</time>
        </p>
      </div>
      <span class="wi-stored-amount">{amountText(session, language)}</span>
    </li>
  )
}
