// This file fetches who wrote each line of a previewed file, and groups the lines into runs.

import { useEffect, useMemo, useState } from 'preact/hooks'
import { get } from '../../api/client.ts'
import type { Blame, BlameLine, Preview } from '../../api/types.ts'
import { percentOf } from '../../session/figures.ts'
import { useDetail } from '../../session/use-detail.ts'

/** A run is consecutive lines that one call wrote, or that no log explains. */
export interface Run extends Omit<BlameLine, 'line'> {
  first: number
  last: number
  session: Blame['sessions'][string] | undefined
}

/** An agent writes a file before it logs the edit, so a text that has just changed is asked about twice. */
const LOG_LAG_MS = 2500
const PROGRESS_POLL_MS = 400

function runsOf({ lines, sessions }: Blame): Run[] {
  const callOf = ({ sessionId, place }: Run | BlameLine) => JSON.stringify([sessionId, place])
  const runs: Run[] = []
  for (const line of lines) {
    const run = runs.at(-1)
    if (run && callOf(run) === callOf(line)) run.last = line.line
    else runs.push({ ...line, first: line.line, last: line.line, session: sessions[line.sessionId ?? ''] })
  }
  return runs
}

export function useBlame(path: string, preview: Preview, isWanted: boolean) {
  const { text, size } = preview
  const [settledText, setSettledText] = useState(text)
  useEffect(() => {
    const timer = setTimeout(() => setSettledText(text), LOG_LAG_MS)
    return () => clearTimeout(timer)
  }, [text])

  const detail = useDetail(async () => ({ text, blame: await get('blame', { path }) }), {
    request: text,
    revision: `${size} ${settledText === text}`,
    retriesAtNewRevision: true,
    isPaused: !isWanted,
  })
  // The blame of an earlier text would lie beside the wrong lines.
  const blame = detail.body?.text === text ? detail.body.blame : undefined
  const runs = useMemo(() => blame && runsOf(blame), [blame])
  const percent = useIndexingPercent(isWanted && !runs && !detail.problem)
  return { runs, percent, problem: detail.problem, reload: detail.reload }
}

export type BlameState = ReturnType<typeof useBlame>

/** Polls how much of the logs the server has read, while an answer waits for that. */
function useIndexingPercent(isWaiting: boolean): number | undefined {
  const [percent, setPercent] = useState<number>()
  useEffect(() => {
    if (!isWaiting) return
    let isStopped = false
    const poll = async () => {
      const indexing = await get('indexing', {}).catch(() => undefined)
      if (isStopped) return
      const progress = indexing?.edits ?? indexing?.sessions
      setPercent(progress ? Math.round(percentOf(progress.doneBytes, progress.totalBytes) ?? 0) : undefined)
      timer = setTimeout(poll, PROGRESS_POLL_MS)
    }
    let timer = setTimeout(poll, PROGRESS_POLL_MS)
    return () => {
      isStopped = true
      clearTimeout(timer)
      setPercent(undefined)
    }
  }, [isWaiting])
  return percent
}
