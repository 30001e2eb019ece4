// The Sessions page and the sidebar share this list, which fetches and renders only the sessions near the view.

import type { ComponentChildren } from 'preact'
import { useContext, useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks'
import { coalesce } from '../../api/coalesce.ts'
import type { ListedSession, Sessions } from '../../api/types.ts'
import type { Filters } from '../../page/parts/address.ts'
import { useIndexing } from '../../page/parts/indexing.tsx'
import { keepPosition, keptPosition } from '../../page/parts/kept-positions.ts'
import { usePageLanguage } from '../../page/parts/language.ts'
import { sessionFiltersIn } from '../../page/parts/session-filters.tsx'
import { useQuery } from '../../page/parts/use-query.tsx'
import type { Detail } from '../../session/use-detail.ts'
import { ShownContext } from '../../ui/Root.tsx'
import { RowList } from '../../ui/RowList.tsx'
import { useReloadOnWaits } from './active/use-waiting.ts'
import { fetchIndexedSoFar, fetchSessions } from './routes.ts'

/** Holds consecutive sessions of a list. They come from one answer, so none appears twice if the order changes. */
interface SessionRange extends Sessions {
  offset: number
  /** This key differs between lists with different filters. */
  listKey: string
}

export interface SessionList extends Detail<SessionRange> {
  /** Tells the list which session is in the middle of the view, so that it fetches those around it. */
  centreOn(index: number): void
}

/** The list fetches three steps of this many sessions, with the view in the middle step. */
const STEP = 100

export const activeCount = ({ counts }: Sessions) => counts.running + counts.active

/** Follows a list of any length, of which only the range around the view is fetched and kept up to date. */
export function useSessionList(filters: Filters): SessionList {
  const wanted = { ...sessionFiltersIn(filters), status: filters.status, all: filters.all }
  const listKey = JSON.stringify(wanted)
  const [view, setView] = useState({ listKey, offset: 0 })
  const offset = view.listKey === listKey ? view.offset : 0
  const query = { ...wanted, offset, limit: 3 * STEP }
  const fetchWith = (route: typeof fetchSessions) => async (): Promise<SessionRange> => ({
    ...(await route(query)),
    offset,
    listKey,
  })

  const answer = useQuery(query, fetchWith(fetchSessions), { canExpire: (body) => activeCount(body) > 0 })
  useReloadOnWaits(answer.reload, useContext(ShownContext))
  const soFar = useIndexedSoFar(!answer.body, fetchWith(fetchIndexedSoFar))
  const body = answer.body ?? soFar

  const centreOn = (index: number) => {
    const start = Math.max(0, Math.floor(index / STEP) - 1) * STEP
    if (body?.listKey === listKey && (start !== view.offset || listKey !== view.listKey)) {
      setView({ listKey, offset: start })
    }
  }
  return { ...answer, body, centreOn }
}

/** During the first indexing, this returns the sessions read so far, which are the newest ones. */
function useIndexedSoFar(isWanted: boolean, fetchRange: () => Promise<SessionRange>): SessionRange | undefined {
  const progress = useIndexing()?.sessions
  const doneBytes = isWanted ? progress?.doneBytes : undefined
  const [kept, setKept] = useState<SessionRange>()
  const latest = useRef(fetchRange)
  latest.current = fetchRange
  const catchUp = useMemo(() => coalesce(() => latest.current().then(setKept, () => {})), [])
  useEffect(() => {
    if (doneBytes !== undefined) catchUp()
    if (!isWanted) setKept(undefined)
  }, [doneBytes, isWanted, catchUp])
  return kept?.total ? kept : undefined
}

interface Row {
  key: string
  /** This is the session's position in the list or, for a subagent, its parent's position. */
  index: number
  /** This is missing for a row outside the range that has been fetched. */
  session?: ListedSession
  isNested?: boolean
}

const keyOf = (row: Row) => row.key

function rowsOf({ sessions, offset, total }: SessionRange, opened: ReadonlySet<string>): Row[] {
  const rows: Row[] = []
  for (let index = 0; index < total; index++) {
    const session = sessions[index - offset]
    rows.push({ key: session ? `#${session.id}` : String(index), index, session })
    if (!session || !opened.has(session.id)) continue
    for (const subagent of session.subagents) {
      rows.push({ key: `#${subagent.id}`, index, session: subagent, isNested: true })
    }
  }
  return rows
}

interface Props {
  list: SessionList
  /** The list's position is kept under this name. */
  name: string
  label: string
  /** These are the ids of the sessions whose subagents are shown. */
  opened: ReadonlySet<string>
  /** Every row has this height, so that a placeholder takes the same room as the real row. */
  rowHeight: number
  children(session: ListedSession, row: { tabIndex: number; isNested: boolean }): ComponentChildren
}

/** Renders a row for every session of a list, and fetches each as it comes near the view. */
export function SessionRows({ list: { body, centreOn }, name, label, opened, rowHeight, children }: Props) {
  const rows = useMemo(() => (body ? rowsOf(body, opened) : []), [body, opened])
  const scroll = useKeptScroll(`${name} ${body?.listKey}`, rows, rowHeight)
  return (
    <div class="wi-scroller" {...scroll} style={{ '--wi-row-height': `${rowHeight}px` }}>
      <RowList
        items={rows}
        keyOf={keyOf}
        estimatedHeight={rowHeight}
        role="list"
        label={label}
        onMiddle={({ index }) => centreOn(index)}
      >
        {(row, tabIndex) => <RowView row={row} tabIndex={tabIndex} draw={children} />}
      </RowList>
    </div>
  )
}

/** Returns to the same session after a reload. The position counts in sessions, so open subagents do not shift it. */
function useKeptScroll(name: string, rows: Row[], rowHeight: number) {
  const ref = useRef<HTMLDivElement>(null)
  const isShown = useContext(ShownContext)
  const hasRows = rows.length > 0
  const keep = () => {
    if (!ref.current?.clientHeight || !isShown || !hasRows) return
    const row = ref.current.scrollTop / rowHeight
    keepPosition(name, (rows[Math.floor(row)]?.index ?? 0) + (row % 1))
  }
  // biome-ignore lint/correctness/useExhaustiveDependencies: A list that stays in the page keeps its place by itself.
  useLayoutEffect(() => {
    if (ref.current && hasRows) ref.current.scrollTop = (keptPosition<number>(name) ?? 0) * rowHeight
  }, [hasRows])
  // A new step of the history finds the list where an earlier one left it.
  useEffect(keep)
  return { ref, onScroll: keep }
}

function RowView({ row, tabIndex, draw }: { row: Row; tabIndex: number; draw: Props['children'] }) {
  const { say } = usePageLanguage()
  // The memo makes scrolling draw only the rows that are new to the page.
  const view = useMemo(
    () => row.session && draw(row.session, { tabIndex, isNested: Boolean(row.isNested) }),
    [row, tabIndex, draw],
  )
  return view ?? <div class="wi-unfetched" role="img" aria-label={say.loading} data-main tabIndex={tabIndex} />
}
