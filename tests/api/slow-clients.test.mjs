// Tests the server with more slow clients than it allows connections.
import assert from 'node:assert/strict'
import { once } from 'node:events'
import { connect } from 'node:net'
import { test } from 'node:test'
import { eventually } from '../support/process.mjs'
import { Sandbox } from '../support/sandbox.mjs'

const post = 'POST /api/v1/open HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n'

/** Each kind of client sends this text at once, and then goes on a byte at a time. */
const HABITS = {
  'say nothing': {},
  'dribble their headers': { first: `${post}Padding: `, drip: 'x' },
  'dribble their body': { first: `${post}Content-Length: 60000\r\n\r\n`, drip: ' ' },
  'never read': { first: 'GET /api/v1/openapi.json HTTP/1.1\r\nHost: localhost\r\n\r\n' },
}

async function slowClient(t, port, { first = '', drip }) {
  const socket = connect(port, '127.0.0.1').on('error', () => {})
  const dribbling = drip && setInterval(() => socket.write(drip), 500)
  socket.on('close', () => clearInterval(dribbling))
  t.after(() => socket.destroy())
  await once(socket, 'connect')
  socket.write(first)
  return socket
}

for (const [name, habit] of Object.entries(HABITS)) {
  test(`clients that ${name} starve no request and no stream`, {
    skip: process.env.BUILD_PRESET === 'sanitize',
  }, async (t) => {
    const sandbox = Sandbox.for(t)
    const log = sandbox.log('s').turn('One')
    sandbox.save(log)
    const server = await sandbox.serve()
    const { connections } = (await server.get('health')).limits
    const stream = await server.events({ session: 's' })

    const clients = []
    while (clients.length < connections + 20) clients.push(await slowClient(t, server.port, habit))
    assert.equal((await server.show('s')).outline.total, 1)
    sandbox.save(log.turn('Two'))
    await stream.next('session', ({ outline }) => outline.total === 2)

    for (const client of clients) client.resume()
    await eventually(() => assert.ok(clients.filter((client) => !client.closed).length < connections))
    for (const client of clients) client.destroy()
  })
}
