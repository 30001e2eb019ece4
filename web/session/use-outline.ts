import { useEffect, useMemo, useRef, useState } from 'preact/hooks'
import { api, problemOf } from '../api/client.ts'
import { coalesce } from '../api/coalesce.ts'
import type { OutlineEntry, OutlineStamp, Problem } from '../api/types.ts'

export interface Outline {
  entries?: OutlineEntry[]
  problem?: Problem
  retry(): void
}

/** The whole outline, kept level with `stamp` by fetching only the entries that can have changed. */
export function useOutline(sessionId: string, stamp: OutlineStamp | undefined): Outline {
  const [state, setState] = useState<Omit<Outline, 'retry'>>({})
  const wanted = useRef(stamp)

  const catchUp = useMemo(() => {
    let held = { epoch: '', revision: '', settled: 0, entries: [] as OutlineEntry[] }
    return coalesce(async () => {
      if (!wanted.current || wanted.current.revision === held.revision) return
      const { epoch, revision, settled } = wanted.current
      const kept = held.entries.slice(0, epoch === held.epoch ? held.settled : 0)
      try {
        const { entries } = await api.outline(sessionId, kept.length)
        held = { epoch, revision, settled, entries: kept.concat(entries) }
        setState({ entries: held.entries })
      } catch (error) {
        setState(({ entries }) => ({ entries, problem: problemOf(error) }))
      }
    })
  }, [sessionId])

  useEffect(() => {
    wanted.current = stamp
    catchUp()
  }, [stamp, catchUp])

  return useMemo(() => ({ ...state, retry: catchUp }), [state, catchUp])
}
