import { setTimeout as sleep } from 'node:timers/promises'
import { bareClient, medianTimes } from './timing.mjs'

const APPENDS = 100
const OTHER_SESSIONS = 1000
const PROJECTS = 20

export async function measureRoutes(sandbox, { id, appendTitle }) {
  for (let n = 0; n < OTHER_SESSIONS; n++)
    sandbox.save(sandbox.log(`other-${n}`, { cwd: `/project-${n % PROJECTS}` }).turn('Hello'))
  const server = await sandbox.serve()
  const { total } = await server.get(`sessions/${id}/outline?limit=0`)
  const client = await bareClient(server.port)
  const page = `outline?offset=${Math.floor(total / 2)}&limit=100`
  const paths = ['health', ...['usage', 'context', page].map((part) => `sessions/${id}/${part}`)]
  const [health, usage, context, outline] = await medianTimes(
    2000,
    paths.map((path) => () => client.get(path)),
  )
  client.close()

  const stream = await server.events({ session: id, sessions: true })
  await stream.next('session')
  const delays = []
  for (let n = 0; n < APPENDS; n++) {
    await sleep(37)
    const start = performance.now()
    appendTitle(`Title ${n}`)
    delays.push((await stream.next('session', ({ session }) => session.title === `Title ${n}`)).at - start)
  }
  await server.stop()

  return [
    ['usage of the long log, indexed', usage, '/health', health, 'ms', 5],
    ['context', context, '/health', health, 'ms', 5],
    ['outline, 100 entries', outline, '/health', health, 'ms', 5],
    [`append to event, worst of ${APPENDS}`, Math.max(...delays), 'limit', 100, 'ms', 1],
  ]
}
