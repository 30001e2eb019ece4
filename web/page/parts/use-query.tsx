import { useContext, useEffect, useMemo, useRef, useState } from 'preact/hooks'
import { problemOf } from '../../api/client.ts'
import { coalesce, paced } from '../../api/coalesce.ts'
import { useLive } from '../../api/live.ts'
import type { Problem } from '../../api/types.ts'
import type { Detail } from '../../session/use-detail.ts'
import { Icon } from '../../ui/Icon.tsx'
import { FetchStatus } from '../../ui/notices.tsx'
import { ShownContext } from '../../ui/Root.tsx'
import { linkToPage } from './address.ts'
import { FiltersContext } from './filters.tsx'
import { usePageLanguage } from './language.ts'

interface QueryResult<Query, Body> extends Detail<Body> {
  /** This is the query that `body` answers, which may be older than the present one. */
  query?: Query
  /** True while the answer to the present query has yet to come. */
  isBusy: boolean
  reload(): Promise<void>
}

interface Options<Body> {
  /** If true, the query is repeated whenever a log changes. */
  isLive?: boolean
  /** Returns true if this answer can go out of date with no log changing, as when a session falls idle. */
  canExpire?(body: Body): boolean
}

interface State<Query, Body> {
  body?: Body
  query?: Query
  problem?: Problem
  /** This is the key of the last query that got an answer or an error. */
  settled?: string
}

const POLL_MS = 10_000

/**
 * Fetches data about all sessions, or nothing if `query` is undefined. Only one request is under way at a time, since
 * the server cannot cancel one, and an answer to a query that has since changed is thrown away.
 */
export function useQuery<Query extends object, Body>(
  query: Query | undefined,
  fetchBody: (query: Query) => Promise<Body>,
  { isLive = true, canExpire }: Options<Body> = {},
): QueryResult<Query, Body> {
  const isShown = useContext(ShownContext)
  const [state, setState] = useState<State<Query, Body>>({})
  const key = JSON.stringify(query)
  const latest = useRef({ query, key, fetchBody })
  latest.current = { query, key, fetchBody }

  const { reload, reloadPaced } = useMemo(() => {
    const reload = coalesce(async () => {
      const { query, key, fetchBody } = latest.current
      if (!query) return setState({})
      const outcome = await fetchBody(query).then(
        (body) => ({ body, query, problem: undefined }),
        (error) => ({ problem: problemOf(error) }),
      )
      if (key !== latest.current.key) return
      // After an error, the earlier answer is kept only if it answered the same query.
      setState((old) => ({ ...(old.settled === key && old), ...outcome, settled: key }))
    })
    return { reload, reloadPaced: paced(reload) }
  }, [])

  // biome-ignore lint/correctness/useExhaustiveDependencies: `key` changes whenever the query does.
  useEffect(() => void reload(), [key])

  // The stream starts afresh when the topics change, so a view that is shown again catches up.
  const outage = useLive(isShown ? [['sessions', 'true']] : [], ({ name }) => {
    if (name === 'sessions' && isShown && (isLive || state.problem?.code === 'unreachable')) reloadPaced()
  })

  const needsPolling = isShown && state.body !== undefined && canExpire?.(state.body)
  useEffect(() => {
    if (!needsPolling) return
    const timer = setInterval(() => document.hidden || reloadPaced(), POLL_MS)
    return () => clearInterval(timer)
  }, [needsPolling, reloadPaced])

  const isBusy = key !== state.settled
  const problem = outage ?? (isBusy ? undefined : state.problem)
  return { body: state.body, query: state.query, problem, isBusy, reload }
}

/** Works like `FetchStatus`, but offers to clear filters that the server rejects, since retrying would not help. */
export function QueryStatus({ of }: { of: Detail<unknown> }) {
  const { say } = usePageLanguage()
  const { page, filters } = useContext(FiltersContext)
  if (of.problem?.code !== 'bad-parameter') return <FetchStatus of={of} />
  return (
    <div class="wi-notice" role="alert">
      <Icon name="warning" tone="caution" />
      <div>
        <p>{say.filters.refused}</p>
        <p class="wi-detail" lang="en">
          {of.problem.message}
        </p>
        <a class="wi-link" href={linkToPage(page, { q: filters.q })}>
          {say.filters.clear}
        </a>
      </div>
    </div>
  )
}
