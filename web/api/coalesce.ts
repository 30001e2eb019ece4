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
