import type { ComponentChildren } from 'preact'
import type { Storage, StoredSession } from '../../api/types.ts'
import { joinWithDots } from '../../i18n/formats.ts'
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
/** The ids of more sessions would not fit in a request's body. */
export const MOST_SELECTED = 1000

interface Props {
  storage: Storage
  /** The selection includes sessions on other pages of the list. */
  selected: StoredSession[]
  isFiltered: boolean
  onSelect(selected: StoredSession[]): void
  /** Selects all the sessions that the filters accept, on every page. */
  onSelectAll(): void
  onDelete(): void
  /** These are the filters. */
  children: ComponentChildren
}

export function LargestSessions({ storage, selected, isFiltered, onSelect, onSelectAll, onDelete, children }: Props) {
  const { say, format } = usePageLanguage()
  const { largest, sessionCount, otherCount, matching } = storage
  const rowCount = sessionCount + otherCount
  const selectable = Math.min(rowCount, MOST_SELECTED)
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
    <Section
      name="largest"
      title={say.largest.title}
      count={format.count(sessionCount)}
      aside={
        <span class="wi-meta">
          {joinWithDots([otherCount > 0 && say.largest.others(otherCount), format.size(matching.bytes)])}
        </span>
      }
    >
      {children}
      <div class="wi-card wi-flush">
        {rowCount === 0 ? (
          <Placeholder>{isFiltered ? say.sessions.noMatch : say.largest.none}</Placeholder>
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
            {rowCount > SESSIONS_PER_PAGE && (
              <Button onClick={onSelectAll}>{say.largest.allMatching(selectable, selectable < rowCount)}</Button>
            )}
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
      <Pager total={rowCount} size={SESSIONS_PER_PAGE} />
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
          {session.hidden && <Chip title={say.sessions.hiddenNote}>{say.largest.hidden}</Chip>}
          {session.subagentCount > 0 && <Chip>{say.sessions.subagents(session.subagentCount)}</Chip>}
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
