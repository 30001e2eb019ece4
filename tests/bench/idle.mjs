import { readFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { processorMs } from './timing.mjs'

const SESSIONS = 10_000
const PROJECTS = 100
const WATCHED_MS = 30_000

function residentMb(pid) {
  return Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024
}

/** Measures an idle server that has listed many sessions for a page that is still open. */
export async function measureIdle(sandbox) {
  if (process.platform !== 'linux') return []
  for (let n = 0; n < SESSIONS; n++)
    sandbox.save(sandbox.log(`idle-${n}`, { cwd: `/project-${n % PROJECTS}` }).turn('Hello'))
  const server = await sandbox.serve()
  await server.events({ sessions: true })
  await server.get('sessions?nested=true&limit=100')
  await sleep(5000)

  const { pid } = server.process
  const before = processorMs(pid)
  await sleep(WATCHED_MS)
  return [
    ['idle with 10,000 sessions', (100 * (processorMs(pid) - before)) / WATCHED_MS, 'limit', 0.5, '%', 1],
    ['  its memory', residentMb(pid), 'limit', 40, 'MB', 1],
  ]
}
