import { copyIntoHistory } from './logs.mjs'
import { bareClient, medianTimes } from './timing.mjs'

const ROUNDS = 51

/** Asks for the findings and the timeline of `log` once it is indexed, and compares each with `replayMs`. */
export async function measureFindings(sandbox, log, replayMs) {
  copyIntoHistory(sandbox, log)
  const { session } = sandbox.show(log)
  const server = await sandbox.serve()
  const client = await bareClient(server.port)
  const routes = {
    'findings, indexed': 'findings',
    'the whole timeline': 'timeline',
    "one entry's timeline": 'timeline?entry=1',
  }
  const requests = Object.values(routes).map((route) => () => client.get(`sessions/${session.id}/${route}`))
  await requests[0]()
  const times = await medianTimes(ROUNDS, requests)
  client.close()
  await server.stop()
  return Object.keys(routes).map((name, index) => [name, times[index], 'a full replay', replayMs, 'ms', 1 / 10])
}
