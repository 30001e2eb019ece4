// Tests the route that finds a text within one session.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { Sandbox } from '../support/sandbox.mjs'

async function serve(t, build) {
  const sandbox = Sandbox.for(t)
  sandbox.save(build(sandbox))
  const server = await sandbox.serve()
  const find = async (query) => {
    const { matches } = await server.get(`sessions/s/matches?${encodeURI(query)}`)
    return matches.map(({ place, part, kind, count }) => [place.entry, part, kind, count])
  }
  return { server, find }
}

test('it finds a text in every kind of part, beyond where texts are cut, and through colour codes', async (t) => {
  const tools = [['bash', { command: 'echo "Stale Lock"' }, `${'ok\n'.repeat(2000)}stale \x1b[31mlock\x1b[0m`]]
  const { server, find } = await serve(t, (sandbox) =>
    sandbox
      .log('s')
      .turn('A stale lock?', [{ reasoning: 'STALE LOCK', tools }])
      .turn('Next', [{ text: 'The lock is stale. 死锁' }]),
  )
  assert.deepEqual(await find('q=stale+lock'), [
    [0, 0, 'prompt', 1],
    [0, 1, 'reasoning', 1],
    [0, 2, 'tool', 2],
  ])
  assert.deepEqual(await find('q=echo+"stale'), [[0, 2, 'tool', 1]])
  assert.deepEqual(await find('q=command'), [])
  assert.deepEqual(await find('q=死锁'), [[1, 1, 'reply', 1]])
  assert.deepEqual(await find('q=stale+lock&words=true&offset=2'), [
    [0, 2, 'tool', 4],
    [1, 1, 'reply', 2],
  ])
  assert.partialDeepStrictEqual(await server.get('sessions/s/matches?q=lock&limit=0'), { total: 4 })
  for (const query of ['', 'q=+', 'q=a&words=maybe', `q=${'a'.repeat(5000)}`])
    assert.equal((await server.call(`sessions/s/matches?${query}`)).status, 400)
})

test('words may be spread over an entry, and undone entries count', async (t) => {
  const { find } = await serve(t, (sandbox) => {
    const log = sandbox.claudeLog('s').turn('Only red')
    const { leaf } = log
    log.turn('Red fox').rewindTo(leaf)
    return log.turn('A fox', 'It is red')
  })
  assert.deepEqual(await find('q=fox+red&words=true'), [
    [-2, 0, 'prompt', 2],
    [1, 0, 'prompt', 1],
    [1, 1, 'reply', 1],
  ])
})
