import type { ComponentChildren } from 'preact'
import { useMemo } from 'preact/hooks'
import { RowList } from '../../ui/RowList.tsx'
import type { ListedSession } from '../data/types.ts'
import { usePageLanguage } from '../words/language.ts'
import type { SessionList, Stretch } from './use-session-list.ts'

interface Row {
  key: string
  /** Its place in the list or, for a subagent, its parent's. */
  index: number
  /** Missing beyond the stretch that has been fetched. */
  session?: ListedSession
  isNested?: boolean
}

const keyOf = (row: Row) => row.key

function rowsOf({ sessions, offset, total }: Stretch, opened: ReadonlySet<string>): Row[] {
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
  label: string
  /** The ids of the sessions whose subagents are shown. */
  opened: ReadonlySet<string>
  /** Every row has it, so that one that has not been fetched can stand in for the real one. */
  rowHeight: number
  children(session: ListedSession, row: { tabIndex: number; isNested: boolean }): ComponentChildren
}

/** A row for every session of a list, fetched as it comes near the view. */
export function SessionRows({ list: { body, lookAt }, label, opened, rowHeight, children }: Props) {
  const rows = useMemo(() => (body ? rowsOf(body, opened) : []), [body, opened])
  return (
    <div class="wi-scroller" style={{ '--wi-row-height': `${rowHeight}px` }}>
      <RowList
        items={rows}
        keyOf={keyOf}
        usualHeight={rowHeight}
        role="list"
        label={label}
        onMiddle={({ index }) => lookAt(index)}
      >
        {(row, tabIndex) => <RowView row={row} tabIndex={tabIndex} draw={children} />}
      </RowList>
    </div>
  )
}

function RowView({ row, tabIndex, draw }: { row: Row; tabIndex: number; draw: Props['children'] }) {
  const { say } = usePageLanguage()
  // So that scrolling draws only the rows that come into the page.
  const view = useMemo(
    () => row.session && draw(row.session, { tabIndex, isNested: Boolean(row.isNested) }),
    [row, tabIndex, draw],
  )
  return view ?? <div class="wi-unfetched" role="img" aria-label={say.loading} data-main tabIndex={tabIndex} />
}
