import { useContext, useEffect, useMemo, useRef, useState } from 'preact/hooks'
import { problemOf } from '../api/client.ts'
import { paced } from '../api/coalesce.ts'
import type { Problem } from '../api/types.ts'
import { ShownContext } from '../ui/shown.ts'
import { useSession } from './use-session.ts'

export interface Detail<Body> {
  /** The last good answer, which stays while the next is fetched. */
  body?: Body
  problem?: Problem
  reload(): void
}

interface Options<Body> {
  /** Stands for what is asked. A new one is fetched at once. */
  request?: string | number
  /** Stands for the answer, where that changes less often than the session. */
  revision?: string
  initial?: Body
  /** After a failure it waits for a new `revision`, and not just for the session's next update. */
  isPatient?: boolean
}

/** So that rows which are only scrolled past fetch nothing. */
const HESITATION_MS = 20

/** Something about the session, fetched again as the session goes on. */
export function useDetail<Body>(fetchBody: () => Promise<Body>, options: Options<Body> = {}): Detail<Body> {
  const { update } = useSession()
  const isShown = useContext(ShownContext)
  const [state, setState] = useState<Omit<Detail<Body>, 'reload'>>({ body: options.initial })
  const latestFetch = useRef<typeof fetchBody | undefined>(undefined)
  latestFetch.current = fetchBody
  useEffect(() => () => (latestFetch.current = undefined), [])

  const { reload, follow } = useMemo(() => {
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
    return { reload, follow: paced(reload, HESITATION_MS) }
  }, [])

  const { request } = options
  const revision =
    options.revision ?? JSON.stringify(update && [update.outline.revision, update.pricesRevision, update.usage])
  const asked = useRef({ request, revision: undefined as string | undefined })
  // biome-ignore lint/correctness/useExhaustiveDependencies: a failure is retried at the next update, not at once
  useEffect(() => {
    if (!isShown) return
    if (request !== asked.current.request) reload()
    else if (revision !== asked.current.revision || (state.problem && !options.isPatient)) follow()
    asked.current = { request, revision }
  }, [isShown, request, revision, update])

  return { ...state, reload }
}
