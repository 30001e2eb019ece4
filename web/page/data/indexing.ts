import { useEffect, useState } from 'preact/hooks'
import { get } from '../../api/client.ts'
import { coalesce, sleep } from '../../api/coalesce.ts'
import type { Indexing } from './types.ts'

const POLL_MS = 300

const listeners = new Set<(indexing: Indexing | undefined) => void>()
const awaited = new Set<Promise<unknown>>()

function announce(indexing: Indexing | undefined): void {
  for (const listener of listeners) listener(indexing)
}

const poll = coalesce(async () => {
  while (awaited.size > 0) {
    const indexing = await get<Indexing>('indexing').catch(() => undefined)
    if (awaited.size > 0) announce(indexing)
    await sleep(POLL_MS)
  }
})

/** The server indexes when it is asked something, so its progress is only polled while an answer is overdue. */
export async function reportingProgress<Body>(answer: Promise<Body>): Promise<Body> {
  const timer = setTimeout(() => {
    awaited.add(answer)
    poll()
  }, POLL_MS)
  try {
    return await answer
  } finally {
    clearTimeout(timer)
    if (awaited.delete(answer) && awaited.size === 0) announce(undefined)
  }
}

/** A new object with each report, and undefined while nothing is waited for. */
export function useIndexing(): Indexing | undefined {
  const [indexing, setIndexing] = useState<Indexing>()
  useEffect(() => {
    listeners.add(setIndexing)
    return () => listeners.delete(setIndexing)
  }, [])
  return indexing
}
