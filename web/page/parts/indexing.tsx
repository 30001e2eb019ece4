// This file shows the server's progress while a request waits for indexing or for work on files.

import { useEffect, useState } from 'preact/hooks'
import { get } from '../../api/client.ts'
import { coalesce, sleep } from '../../api/coalesce.ts'
import type { Indexing } from '../../api/types.ts'
import { percentOf } from '../../session/figures.ts'
import { usePageLanguage } from './language.ts'

const POLL_MS = 300

const listeners = new Set<(indexing: Indexing | undefined) => void>()
const awaited = new Set<Promise<unknown>>()

function announce(indexing: Indexing | undefined): void {
  for (const listener of listeners) listener(indexing)
}

const poll = coalesce(async () => {
  while (awaited.size > 0) {
    const indexing = await get('indexing', {}).catch(() => undefined)
    if (awaited.size > 0) announce(indexing)
    await sleep(POLL_MS)
  }
})

/** Waits for an answer, and polls the indexing progress while it is overdue. The server indexes only on request. */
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

/** Returns the indexing progress, as a new object for each report, or undefined while no answer is overdue. */
export function useIndexing(): Indexing | undefined {
  const [indexing, setIndexing] = useState<Indexing>()
  useEffect(() => {
    listeners.add(setIndexing)
    return () => listeners.delete(setIndexing)
  }, [])
  return indexing
}

const KINDS = ['housekeeping', 'sessions', 'text'] as const

/** Shows the indexing progress at the foot of the window or a dialog, where appearing moves nothing else. */
export function IndexingBar() {
  const { say, format } = usePageLanguage()
  const indexing = useIndexing()
  const kind = KINDS.find((each) => indexing?.[each]) ?? 'sessions'
  const progress = indexing?.[kind]
  if (!progress) return null

  const label = say.indexing[kind === 'housekeeping' ? kind : 'title']
  const percent = Math.round(percentOf(progress.doneBytes, progress.totalBytes) ?? 0)
  return (
    <aside class="wi-indexing" aria-label={label}>
      <span role="status">{say.indexing[kind]}</span>
      <div class="wi-bar" role="progressbar" aria-label={label} aria-valuenow={percent}>
        <span data-part="input" style={{ width: `${percent}%` }} />
      </div>
      <span class="wi-meta">{say.page.partOf(format.size(progress.doneBytes), format.size(progress.totalBytes))}</span>
    </aside>
  )
}
