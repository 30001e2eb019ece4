/**
 * Runs `task` one at a time. However many calls come during a run, one more run follows it. So a burst of
 * changes neither piles up requests nor lets an old answer overwrite a newer one.
 */
export function coalesce(task: () => Promise<void>): () => Promise<void> {
  let isRunning = false
  let isWanted = false
  return async () => {
    isWanted = true
    if (isRunning) return
    isRunning = true
    try {
      while (isWanted) {
        isWanted = false
        await task()
      }
    } finally {
      isRunning = false
    }
  }
}

export const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms))

const WAIT_MS = { shortest: 400, longest: 10_000 }
const WAIT_FACTOR = 4

/** Works like `coalesce`, but waits after each run for several times its duration, which limits the server's load. */
export function paced(task: () => Promise<void>, startDelayMs = 0): () => Promise<void> {
  return coalesce(async () => {
    await sleep(startDelayMs)
    const start = performance.now()
    await task()
    await sleep(Math.min(Math.max(WAIT_MS.shortest, WAIT_FACTOR * (performance.now() - start)), WAIT_MS.longest))
  })
}
