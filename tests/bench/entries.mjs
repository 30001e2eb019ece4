import { copyIntoHistory } from './logs.mjs'
import { bareClient, median, medianTimes } from './timing.mjs'

const ROUNDS = 5

/** Opens every entry of `log`, and compares the slowest with `replayMs`. */
export async function measureEntries(sandbox, log, replayMs) {
  copyIntoHistory(sandbox, log)
  const { session, outline } = sandbox.show(log)
  const server = await sandbox.serve()
  const client = await bareClient(server.port)
  const open = (index) => () => client.get(`sessions/${session.id}/entries/${index}`)
  await open(0)()
  const times = await medianTimes(
    ROUNDS,
    Array.from({ length: outline.total }, (_, index) => open(index)),
  )
  client.close()
  await server.stop()
  return [
    ['an entry in full, typical', median(times), 'a full replay', replayMs, 'ms', 1 / 10],
    [`  the slowest of ${outline.total}`, Math.max(...times), 'a full replay', replayMs, 'ms', 1 / 10],
  ]
}
