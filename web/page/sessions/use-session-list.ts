import { useEffect, useMemo, useRef, useState } from 'preact/hooks'
import { coalesce } from '../../api/coalesce.ts'
import type { Detail } from '../../session/use-detail.ts'
import type { Filters } from '../address.ts'
import { useIndexing } from '../data/indexing.ts'
import { routes } from '../data/routes.ts'
import type { Sessions } from '../data/types.ts'
import { useAnswer } from '../data/use-answer.ts'

/** Consecutive sessions of a list. They come from one answer, so none is there twice however the order changes. */
export interface Stretch extends Sessions {
  offset: number
  /** Differs between lists with different filters. */
  listKey: string
}

export interface SessionList extends Detail<Stretch> {
  /** Says which session is in the middle of the view. */
  lookAt(index: number): void
}

/** The stretch that is held has the view in the middle one of its three steps. */
const STEP = 100

export const liveCount = ({ counts }: Sessions) => counts.running + counts.active

/** A list of any length, of which only the stretch around the view is fetched and kept up to date. */
export function useSessionList({ agent, project, status }: Filters): SessionList {
  const listKey = JSON.stringify([agent, project, status])
  const [view, setView] = useState({ listKey, offset: 0 })
  const offset = view.listKey === listKey ? view.offset : 0
  const query = { agent, project, status, offset, limit: 3 * STEP }
  const askBy = (route: typeof routes.sessions) => async (): Promise<Stretch> => ({
    ...(await route(query)),
    offset,
    listKey,
  })

  const answer = useAnswer(query, askBy(routes.sessions), { ages: (body) => liveCount(body) > 0 })
  const soFar = useSoFar(!answer.body, askBy(routes.sessionsSoFar))
  const body = answer.body ?? soFar

  const lookAt = (index: number) => {
    const wanted = Math.max(0, Math.floor(index / STEP) - 1) * STEP
    if (body?.listKey === listKey && (wanted !== view.offset || listKey !== view.listKey)) {
      setView({ listKey, offset: wanted })
    }
  }
  return { ...answer, body, lookAt }
}

/** During the first indexing, the sessions that have been read. They are the newest. */
function useSoFar(isWanted: boolean, ask: () => Promise<Stretch>): Stretch | undefined {
  const progress = useIndexing()?.sessions
  const doneBytes = isWanted ? progress?.doneBytes : undefined
  const [kept, setKept] = useState<Stretch>()
  const latest = useRef(ask)
  latest.current = ask
  const catchUp = useMemo(() => coalesce(() => latest.current().then(setKept, () => {})), [])
  useEffect(() => {
    if (doneBytes !== undefined) catchUp()
    if (!isWanted) setKept(undefined)
  }, [doneBytes, isWanted, catchUp])
  return kept?.total ? kept : undefined
}
