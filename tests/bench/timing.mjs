import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { connect } from 'node:net'

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)]

/** Runs programs in the sandbox's environment. Each must succeed. */
export const runnerIn = (sandbox) => (program, args, options) => {
  const result = spawnSync(program, args, { env: sandbox.env, encoding: 'utf8', maxBuffer: 1e9, ...options })
  assert.equal(result.status, 0, result.stderr)
  return result
}

/** Gives each task's median milliseconds. The tasks take turns, so that a busy moment hits them all alike. */
export async function medianTimes(rounds, tasks) {
  const times = tasks.map(() => [])
  for (let round = 0; round < rounds; round++) {
    for (const [i, task] of tasks.entries()) {
      const start = performance.now()
      await task()
      times[i].push(performance.now() - start)
    }
  }
  return times.map(median)
}

const MS_PER_TICK = 10

export function processorMs(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ')
  return (Number(fields[11]) + Number(fields[12])) * MS_PER_TICK
}

export const bytesWritten = (pid) => Number(/wchar: (\d+)/.exec(readFileSync(`/proc/${pid}/io`, 'utf8'))[1])

/** Gives a minimal keep-alive client. A full one would add its own time to every route and so flatter the ratios. */
export async function bareClient(port) {
  const socket = connect({ port, host: '127.0.0.1', noDelay: true })
  await once(socket, 'connect')
  let missing
  let settle
  socket.on('data', (bytes) => {
    if (missing === undefined) {
      const head = bytes.latin1Slice(0, bytes.indexOf('\r\n\r\n') + 4)
      if (!head.startsWith('HTTP/1.1 200')) throw new Error(String(bytes))
      missing = head.length + Number(/content-length: (\d+)/i.exec(head)[1])
    }
    missing -= bytes.length
    if (missing === 0) settle()
  })
  return {
    get: (path) =>
      new Promise((resolve) => {
        ;[missing, settle] = [undefined, resolve]
        socket.write(`GET /api/v1/${path} HTTP/1.1\r\nHost: localhost\r\n\r\n`)
      }),
    close: () => socket.destroy(),
  }
}
