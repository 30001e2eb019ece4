import { once } from 'node:events'
import { createServer } from 'node:net'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'

export const repository = join(import.meta.dirname, '../..')
export const binary = join(repository, 'build', process.env.BUILD_PRESET ?? 'release', 'workspace-inspector')
export const isSanitized = ['sanitize', 'threads'].includes(process.env.BUILD_PRESET)
/** scripts/soak sets this for the tests that are otherwise scaled down. */
export const isFullScale = process.env.SCALE === 'full'

/** Tries `attempt` until it stops throwing. The deadline is there to end a hang, not to measure speed. */
export async function eventually(attempt, timeoutMs = 15_000) {
  for (const deadline = Date.now() + timeoutMs; ; await sleep(25)) {
    try {
      return await attempt()
    } catch (error) {
      if (Date.now() > deadline) throw error
    }
  }
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address()
  await once(server.close(), 'close')
  return port
}

/** Signals a child that we started, and waits for it to go. */
export async function end(child, signal = 'SIGTERM') {
  if (child.exitCode !== null || child.signalCode !== null) return
  child.kill(signal)
  await once(child, 'exit')
}

export function isAlive(pid) {
  try {
    return process.kill(pid, 0)
  } catch {
    return false
  }
}
