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

const REST_MS = { shortest: 400, longest: 10_000 }
const REST_FACTOR = 4

/** As `coalesce`, with a rest after each run of several times its duration, which bounds the load on the server. */
export function paced(task: () => Promise<void>, hesitationMs = 0): () => Promise<void> {
  return coalesce(async () => {
    await sleep(hesitationMs)
    const start = performance.now()
    await task()
    await sleep(Math.min(Math.max(REST_MS.shortest, REST_FACTOR * (performance.now() - start)), REST_MS.longest))
  })
}
