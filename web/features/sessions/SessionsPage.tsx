// This folder shows sessions: the lists of all and of active ones, and one session's outline, context, activity and
// entries. This file is the Sessions page.

import { useEffect, useRef, useState } from 'preact/hooks'
import type { ListedSession, SessionStatus, Sessions } from '../../api/types.ts'
import { linkTo } from '../../page/parts/address.ts'
import { useFilters } from '../../page/parts/filters.tsx'
import { Heading } from '../../page/parts/Heading.tsx'
import { usePageLanguage } from '../../page/parts/language.ts'
import { hasSessionFilter, SessionFilters } from '../../page/parts/session-filters.tsx'
import { Origin, StatusLabel, statusOf, titleOf } from '../../page/parts/session-labels.tsx'
import { QueryStatus } from '../../page/parts/use-query.tsx'
import { billText } from '../../session/figures.ts'
import { Choice, Switch } from '../../ui/controls.tsx'
import { Gauge } from '../../ui/figures.tsx'
import { Icon } from '../../ui/Icon.tsx'
import { Chip } from '../../ui/inline.tsx'
import { Placeholder } from '../../ui/notices.tsx'
import { useNow, useSet } from '../../ui/state.ts'
import { ResumeButton } from '../resume/ResumeDialog.tsx'
import { FiguresNote } from './FiguresNote.tsx'
import { type SessionList, SessionRows, useSessionList } from './session-list.tsx'

const STATUSES: SessionStatus[] = ['running', 'active', 'idle', 'archived', 'empty', 'unreadable']
const ROW_HEIGHTS = { columns: 54, stacked: 74 }
const roomForColumns = matchMedia('(width >= 1200px)')

function useLayout(): keyof typeof ROW_HEIGHTS {
  const [hasRoom, setHasRoom] = useState(roomForColumns.matches)
  useEffect(() => {
    const update = () => setHasRoom(roomForColumns.matches)
    roomForColumns.addEventListener('change', update)
    return () => roomForColumns.removeEventListener('change', update)
  }, [])
  return hasRoom ? 'columns' : 'stacked'
}

/** Lists every session of every agent. */
export function SessionsPage() {
  const { say } = usePageLanguage()
  const [filters] = useFilters()
  const list = useSessionList(filters)
  const { body } = list
  const isFiltered = hasSessionFilter(filters) || filters.status
  const whenNone = isFiltered ? say.sessions.noMatch : say.sessions.empty
  return (
    <>
      <Heading title={say.sessions.title} />
      <div class="wi-page-body">
        <div class="wi-controls">
          {body && <StatusCounts counts={body.counts} />}
          <SessionFilters />
          {body && <HiddenSwitch hiddenCount={body.hiddenCount} />}
        </div>
        <QueryStatus of={list} />
        {body && body.total > 0 && <FiguresNote />}
        {body?.total === 0 && <Placeholder>{body.hiddenCount > 0 ? say.sessions.onlyHidden : whenNone}</Placeholder>}
      </div>
      {body && body.total > 0 && <Table key={body.listKey} list={list} />}
    </>
  )
}

/** Offers the sessions that lists leave out, if there are any. */
function HiddenSwitch({ hiddenCount }: Pick<Sessions, 'hiddenCount'>) {
  const { say } = usePageLanguage()
  const [{ all }, change] = useFilters()
  const isOn = all === 'true'
  // Once shown, the switch stays, so that it does not vanish from under the pointer or the focus.
  const isOffered = useRef(false)
  isOffered.current ||= isOn || hiddenCount > 0
  if (!isOffered.current) return null
  return (
    <Switch isOn={isOn} title={say.sessions.hiddenNote} onClick={() => change({ all: isOn ? '' : 'true' })}>
      {say.sessions.showHidden(hiddenCount)}
    </Switch>
  )
}

function StatusCounts({ counts }: Pick<Sessions, 'counts'>) {
  const { say, format } = usePageLanguage()
  const [{ status: current = '', all: showsHidden }, change] = useFilters()
  // Empty sessions are counted even while the list leaves them out.
  const total = STATUSES.reduce((sum, status) => sum + counts[status], showsHidden === 'true' ? 0 : -counts.empty)
  const titles = STATUSES.filter((status) => counts[status] > 0 || status === current).map((status) => [
    status,
    <>
      <StatusLabel status={status} /> <b>{format.count(counts[status])}</b>
    </>,
  ])
  const all = (
    <>
      {say.sessions.all} <b>{format.count(total)}</b>
    </>
  )
  return (
    <Choice
      label={say.sessions.columns.status}
      titles={{ '': all, ...Object.fromEntries(titles) }}
      current={current}
      onChoose={(status) => change({ status })}
    />
  )
}

function Table({ list }: { list: SessionList }) {
  const { say } = usePageLanguage()
  const layout = useLayout()
  const [opened, setOpen] = useSet()
  useNow()
  return (
    <div class="wi-listing" data-layout={layout}>
      {layout === 'columns' && <ColumnTitles />}
      <SessionRows
        list={list}
        name="sessions"
        label={say.sessions.title}
        opened={opened}
        rowHeight={ROW_HEIGHTS[layout]}
      >
        {(session, row) => <SessionRow session={session} isOpen={opened.has(session.id)} setOpen={setOpen} {...row} />}
      </SessionRows>
    </div>
  )
}

/** These titles are hidden from screen readers, since each row labels its own figures for them. */
function ColumnTitles() {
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

interface RowProps {
  session: ListedSession
  tabIndex: number
  isNested: boolean
  isOpen: boolean
  setOpen(id: string, isOpen: boolean): void
}

function SessionRow({ session, tabIndex, isNested, isOpen, setOpen }: RowProps) {
  const language = usePageLanguage()
  const { say, format } = language
  const { id, allTokens, cost, contextPercent, subagents } = session
  const title = titleOf(session, language)
  const figures = [
    ['activity', format.briefTime(session.lastActivityAt)],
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
        <span data-column="status" title={session.waiting ? say.active.waits[session.waiting.kind] : undefined}>
          <StatusLabel status={statusOf(session)} />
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
      {!session.subagent && <ResumeButton {...{ id, title, tabIndex }} agent={session.agent} />}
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
