import { useContext, useEffect, useMemo, useRef, useState } from 'preact/hooks'
import { problemOf } from '../api/client.ts'
import { paced } from '../api/coalesce.ts'
import type { Problem } from '../api/types.ts'
import { ShownContext } from '../ui/Root.tsx'
import { useSession } from './use-session.ts'

export interface Detail<Body> {
  /** This is the last good answer, which stays while the next is fetched. */
  body?: Body
  problem?: Problem
  reload(): void
}

interface Options<Body> {
  /** Identifies what is asked for. When it changes, the new answer is fetched at once. */
  request?: string | number
  /** Identifies the answer's version, for answers that change less often than the session does. */
  revision?: string
  initial?: Body
  /** If true, a failed request is retried only at a new `revision`, and not at every update of the session. */
  retriesAtNewRevision?: boolean
  /** Nothing is fetched while this is true. */
  isPaused?: boolean
}

/** A short delay keeps rows that are only scrolled past from fetching anything. */
const START_DELAY_MS = 20

/** Fetches data about the session on show, and fetches it again as the session goes on. */
export function useDetail<Body>(fetchBody: () => Promise<Body>, options: Options<Body> = {}): Detail<Body> {
  const { update } = useSession()
  const isShown = useContext(ShownContext)
  const [state, setState] = useState<Omit<Detail<Body>, 'reload'>>({ body: options.initial })
  const latestFetch = useRef<typeof fetchBody | undefined>(undefined)
  latestFetch.current = fetchBody
  useEffect(() => () => (latestFetch.current = undefined), [])

  const { reload, reloadPaced } = useMemo(() => {
    let latestRun = 0
    const reload = async () => {
      const thisRun = ++latestRun
      try {
        const body = await latestFetch.current?.()
        if (thisRun === latestRun) setState({ body })
      } catch (error) {
        if (thisRun === latestRun) setState(({ body }) => ({ body, problem: problemOf(error) }))
      }
    }
    return { reload, reloadPaced: paced(reload, START_DELAY_MS) }
  }, [])

  const { request, isPaused } = options
  const revision =
    options.revision ?? JSON.stringify(update && [update.outline.revision, update.pricesRevision, update.usage])
  const asked = useRef({ request, revision: undefined as string | undefined })
  // biome-ignore lint/correctness/useExhaustiveDependencies: A failure is retried at the next update, not at once.
  useEffect(() => {
    if (!isShown || isPaused) return
    if (request !== asked.current.request) reload()
    else if (revision !== asked.current.revision || (state.problem && !options.retriesAtNewRevision)) reloadPaced()
    asked.current = { request, revision }
  }, [isShown, isPaused, request, revision, update])

  return { ...state, reload }
}
