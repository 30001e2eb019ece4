import { useEffect, useState } from 'preact/hooks'
import { Choice } from '../../ui/Choice.tsx'
import { Placeholder } from '../../ui/notices.tsx'
import { useNow } from '../../ui/use-now.ts'
import { useSet } from '../../ui/use-set.ts'
import { type Sessions, STATUSES } from '../data/types.ts'
import { AnswerStatus } from '../parts/AnswerStatus.tsx'
import { SessionFilters } from '../parts/fields.tsx'
import { useFilters } from '../parts/filters.ts'
import { Heading } from '../parts/Heading.tsx'
import { StatusLabel } from '../parts/labels.tsx'
import { usePageLanguage } from '../words/language.ts'
import { ColumnTitles, SessionRow } from './SessionRow.tsx'
import { SessionRows } from './SessionRows.tsx'
import { type SessionList, useSessionList } from './use-session-list.ts'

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

/** Every session of every agent. */
export function SessionsPage() {
  const { say } = usePageLanguage()
  const [filters] = useFilters()
  const list = useSessionList(filters)
  const { body } = list
  const isFiltered = filters.agent || filters.project || filters.status
  return (
    <>
      <Heading title={say.sessions.title} />
      <div class="wi-page-body">
        <div class="wi-controls">
          {body && <StatusCounts counts={body.counts} />}
          <SessionFilters />
        </div>
        <AnswerStatus of={list} />
        {body?.total === 0 && <Placeholder>{isFiltered ? say.sessions.noMatch : say.sessions.empty}</Placeholder>}
      </div>
      {body && body.total > 0 && <Table key={body.listKey} list={list} />}
    </>
  )
}

function StatusCounts({ counts }: Pick<Sessions, 'counts'>) {
  const { say, format } = usePageLanguage()
  const [{ status: current = '' }, change] = useFilters()
  const total = STATUSES.reduce((sum, status) => sum + counts[status], 0)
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
      <SessionRows list={list} label={say.sessions.title} opened={opened} rowHeight={ROW_HEIGHTS[layout]}>
        {(session, row) => <SessionRow session={session} isOpen={opened.has(session.id)} setOpen={setOpen} {...row} />}
      </SessionRows>
    </div>
  )
}
