import { billText } from '../../session/figures.ts'
import { Chip } from '../../ui/Chip.tsx'
import { Gauge } from '../../ui/Gauge.tsx'
import { Icon } from '../../ui/Icon.tsx'
import { linkTo } from '../address.ts'
import type { ListedSession } from '../data/types.ts'
import { Origin, StatusLabel } from '../parts/labels.tsx'
import { titleOf } from '../parts/names.ts'
import { usePageLanguage } from '../words/language.ts'

/** For the eye only: each row names its own figures to a screen reader. */
export function ColumnTitles() {
  const { columns } = usePageLanguage().say.sessions
  return (
    <div class="wi-column-titles" aria-hidden="true">
      <div class="wi-cells">
        {Object.entries(columns).map(([column, title]) => (
          <span key={column} data-column={column}>
            {title}
          </span>
        ))}
      </div>
    </div>
  )
}

interface Props {
  session: ListedSession
  tabIndex: number
  isNested: boolean
  isOpen: boolean
  setOpen(id: string, isOpen: boolean): void
}

export function SessionRow({ session, tabIndex, isNested, isOpen, setOpen }: Props) {
  const language = usePageLanguage()
  const { say, format } = language
  const { id, allTokens, cost, contextPercent, subagents } = session
  const title = titleOf(session, language)
  const figures = [
    ['activity', format.time(session.lastActivityAt)],
    ['tokens', format.compact(allTokens)],
    ['cost', billText(language, cost)],
    ['size', format.size(session.sizeBytes)],
  ] as const
  const onKeyDown = ({ key }: KeyboardEvent) => {
    if (subagents.length > 0 && (key === 'ArrowRight' || key === 'ArrowLeft')) setOpen(id, key === 'ArrowRight')
  }

  return (
    <div class="wi-row wi-listed" data-nested={isNested}>
      <a class="wi-cells" href={linkTo(id)} data-main tabIndex={tabIndex} onKeyDown={onKeyDown}>
        <span data-column="title">
          <bdi class="wi-text wi-name" title={title}>
            {title}
          </bdi>
          {subagents.length > 0 && <Chip>{say.sessions.subagents(subagents.length)}</Chip>}
        </span>
        <Origin of={session} />
        <span data-column="status">
          <StatusLabel status={session.status} />
        </span>
        {figures.map(([column, text]) => (
          <span key={column} data-column={column}>
            <span class="wi-unseen">{say.sessions.columns[column]} </span>
            {text}
          </span>
        ))}
        <div data-column="context">
          {contextPercent === null ? (
            format.percent(null)
          ) : (
            <Gauge percent={contextPercent} isAssumed={session.contextWindowAssumed} />
          )}
        </div>
      </a>
      {subagents.length > 0 && (
        <button
          type="button"
          class="wi-twisty"
          aria-label={say.sessions.subagents(subagents.length)}
          aria-expanded={isOpen}
          tabIndex={tabIndex}
          onClick={() => setOpen(id, !isOpen)}
        >
          <Icon name="chevron" />
        </button>
      )}
    </div>
  )
}
