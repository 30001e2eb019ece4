// Tests that every request body is checked against the types that openapi.json declares.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { Sandbox } from '../support/sandbox.mjs'

const serveSample = (t) => Sandbox.for(t).start('serve', '--port', '0', '--demo', '--open-command', 'true')

function valuesOfWrongType({ type, items }) {
  if (type === 'array') return [{}, null, [[]], [{}], [null], ...valuesOfWrongType(items).map((value) => [value])]
  const types = [type].flat()
  const wrong = [{}, null, ['a']]
  if (!types.includes('boolean')) wrong.push(true, false)
  if (type === 'string') wrong.push(7)
  return wrong
}

test('a value of the wrong type gets a 400 that names its field, on every route', async (t) => {
  const server = await serveSample(t)
  const { paths } = await server.get('openapi.json')
  let tried = 0
  for (const [pattern, { post }] of Object.entries(paths)) {
    const route = pattern.replace('/api/v1/', '').replace('{id}', 'latest')
    for (const [field, schema] of Object.entries(
      post?.requestBody.content['application/json'].schema.properties ?? {},
    )) {
      for (const value of valuesOfWrongType(schema)) {
        const { status, body } = await server.post(route, { [field]: value })
        const request = `${route} ${JSON.stringify({ [field]: value })}`
        assert.equal(status, 400, request)
        assert.ok(body.error.message.startsWith(`"${field}" `), `${request}: ${body.error.message}`)
        tried++
      }
    }
  }
  assert.ok(tried > 200)
  assert.equal((await server.get('breakpoints')).total, 0)
  assert.equal((await server.get('tasks')).total, 0)
})

test('a text that spells no flag or number is refused by name', async (t) => {
  const server = await serveSample(t)
  const messageFor = async (route, body) => (await server.post(route, body)).body.error.message
  assert.equal(await messageFor('breakpoints', { tool: false }), '"tool" must be a text, not false.')
  assert.equal(await messageFor('trash/empty', { force: 'yes' }), '"force" must be true or false, not "yes".')
  assert.equal(await messageFor('trash/empty', { force: 2 }), '"force" must be true or false, not "2".')
  assert.match(await messageFor('clean', { kind: true }), /^"kind" must be one of cache, logs, /)
  assert.match(await messageFor('clean', { kind: 'logs', keepDays: 'soon' }), /^"keepDays" must be a whole number/)
  assert.match(await messageFor('open', { path: '/', confirm: 'true' }), /^"confirm" must be true or false/)
})

test('the spellings that release 0.1.0 took still mean the same', async (t) => {
  const server = await serveSample(t)
  const bodyOf = async (route, body) => (await server.post(route, body)).body
  for (const force of [true, 'true', 'TRUE', 1, '1'])
    assert.equal((await bodyOf('trash/empty', { force })).preview, false)
  for (const force of [false, 'false', 0, '0']) assert.equal((await bodyOf('trash/empty', { force })).preview, true)

  const rule = await bodyOf('breakpoints', {
    match: 404,
    contextOver: '80%',
    costOver: '$5',
    repeats: '3',
    once: 'true',
  })
  assert.partialDeepStrictEqual(rule, { match: '404', contextOver: 80, costOver: 5, repeats: 3, once: true })
  const task = await bodyOf('tasks', { title: 2026, id: 7, sessions: 'later' })
  assert.partialDeepStrictEqual(task, { title: '2026', id: '7', sessionIds: ['later'] })

  // A route without fields has never read its body, and /open has always passed over fields that it does not know.
  assert.equal((await bodyOf('breakpoints/1/disable', '')).enabled, false)
  const { cwd } = await server.get('sessions/latest')
  assert.deepEqual(await bodyOf('open', { path: cwd, line: { from: [3] } }), { opened: true })
})
