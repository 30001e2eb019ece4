// Tests `prices`: the list, the prices that a user enters, and updates from a mock of models.dev.
import assert from 'node:assert/strict'
import { execFile } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync, truncateSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { test } from 'node:test'
import { failure } from '../support/homes.mjs'
import { binary } from '../support/process.mjs'
import { Sandbox } from '../support/sandbox.mjs'

/** Gives a table in the shape of models.dev's api.json, from costs by provider and model. */
function modelsDev(costs) {
  const providerOf = ([id, models]) => [
    id,
    { id, models: Object.fromEntries(Object.entries(models).map(([name, cost]) => [name, { id: name, cost }])) },
  ]
  return JSON.stringify(Object.fromEntries(Object.entries(costs).map(providerOf)))
}

const SONNET = { input: 3, output: 15, cache_read: 0.3, cache_write: 3.75 }
const cheaperSonnet = (input) => modelsDev({ anthropic: { 'claude-sonnet-4-6': { input, output: 10 } } })
const TENTH = { input: 100_000 }
const costsIn = (sandbox) =>
  Object.fromEntries(sandbox.json('usage', '--by', 'session').rows.map(({ key, usd }) => [key, usd]))
const saveCall = (sandbox, id, model, time = Date.now() - 60_000) =>
  sandbox.save(sandbox.claudeLog(id, { model, time }).turn('Go', 'Done', TENTH))

/** The mock answers from this process, so the command must not block it. */
function updateFrom(sandbox, source) {
  return new Promise((resolve) =>
    execFile(binary, ['prices', 'update', '--from', source, '--json'], { env: sandbox.env }, (error, stdout) =>
      resolve({ status: error?.code ?? 0, ...JSON.parse(stdout) }),
    ),
  )
}

async function mock(t, respond) {
  const server = createServer(respond)
  await once(server.listen(0, '127.0.0.1'), 'listening')
  t.after(() => server.close())
  return `http://127.0.0.1:${server.address().port}`
}

test('prices gives the rates in force with their source, tiers and surcharges', async (t) => {
  const sandbox = Sandbox.for(t)
  const listed = sandbox.json('prices', ' OpenAI/GPT-6.3-Astra ')
  assert.partialDeepStrictEqual(listed.models, [
    {
      pricedAs: 'gpt-6.3-astra',
      origin: 'built-in',
      price: { input: 8, output: 40, cacheRead: 0.4 },
      tiers: [{ above: 272_000, input: 16 }],
      multipliers: [{ reason: 'priority', factor: 2, inForce: false }, { reason: 'flex' }],
    },
  ])
  assert.match(listed.models[0].source, /^pi-ai \d/)
  assert.deepEqual(await (await sandbox.serve()).get('prices?model=openai/gpt-6.3-astra'), listed)
  assert.match(sandbox.run('prices').stdout, /^claude-opus-5-6 +4 +0\.2 +5 +20 +pi-ai/m)
  assert.match(sandbox.run('prices', 'deepseek-v4-pro').stdout, /peak hours ×2.*01:00-04:00 and 06:00-10:00 UTC/)
  assert.match(sandbox.run('doctor').stdout, /The price table is [\d,]+ days? old/)
  assert.equal(failure(sandbox, 'prices', 'mystery').error.code, 'unpriced-model')
})

test('a price that is entered reaches past calls and a running server, and can be taken back', async (t) => {
  const sandbox = Sandbox.for(t)
  saveCall(sandbox, 's', 'Mystery[1m]')
  const server = await sandbox.serve()
  const stream = await server.events({ session: 's' })
  const { pricesRevision } = (await stream.next('session')).data
  sandbox.json('prices', 'set', 'Mystery[1m]', '--input', '$2', '--output', '.5')
  await stream.next('session', (update) => update.pricesRevision !== pricesRevision)
  assert.partialDeepStrictEqual(await server.get('sessions/s/cost'), {
    total: { usd: 0.2 },
    rates: [{ origin: 'entered' }],
  })

  await server.post('prices/set', { model: 'mystery[1m]', input: 0, output: 0 })
  assert.deepEqual(costsIn(sandbox), { s: 0 })
  for (const input of [-1, '1,5', 'free', 1e9, '[1]']) {
    const { status, body } = await server.post('prices/set', { model: 'other', input, output: 1 })
    assert.deepEqual([status, /"input" must be a number/.test(body.error.message)], [400, true])
  }
  sandbox.configure({ prices: { 'myst*': { input: 9, output: 9 } } })
  assert.partialDeepStrictEqual(
    sandbox.json('prices', 'set', 'mystery[1m]', '--input', '1', '--output', '1').warnings,
    [{ code: 'price-overridden' }],
  )
  sandbox.configure({})
  sandbox.json('prices', 'unset', 'MYSTERY[1m]')
  assert.deepEqual(costsIn(sandbox), { s: null })
  assert.equal(failure(sandbox, 'prices', 'unset', 'mystery[1m]').error.code, 'no-such-price')
})

test('an update prices new models, and changes a known price only from then on', async (t) => {
  const sandbox = Sandbox.for(t)
  saveCall(sandbox, 'old', 'claude-sonnet-4-6')
  saveCall(sandbox, 'new-model', 'us.anthropic.claude-opus-9')
  let table = modelsDev({
    anthropic: {
      'claude-sonnet-4-6': { input: 2, output: 10 },
      'claude-opus-9': {
        ...SONNET,
        input: 7,
        tiers: [{ tier: { type: 'context', size: 500_000 }, input: 14, output: 30 }],
      },
      'claude-opus-4-8': { input: 5, output: 25 },
    },
    // One has peak rates and the other not, and neither is a change.
    deepseek: { 'deepseek-v4-pro': { input: 1.32, output: 3.96 }, 'deepseek-flash': { input: 0.15, output: 0.6 } },
    zai: { 'glm-in-a-plan': { input: 0, output: 0 }, '*': SONNET, image: undefined },
    'a-reseller': { 'claude-opus-4-8': SONNET, 'their-own': SONNET },
  })
  const url = await mock(t, (request, response) =>
    request.url === '/api.json' ? response.end(table) : response.writeHead(302, { location: '/api.json' }).end(),
  )
  const first = await updateFrom(sandbox, `${url}/moved?key=secret`)
  assert.partialDeepStrictEqual(first, { status: 0, source: `${url}/moved`, unchangedCount: 3 })
  assert.deepEqual(
    first.changes.map(({ model, before, after }) => [
      model,
      before?.input,
      after.input,
      after.cacheRead,
      after.cacheWrite1h,
    ]),
    [
      ['claude-opus-9', undefined, 7, 0.3, 14],
      ['claude-sonnet-4-6', 3, 2, 0.2, 4],
    ],
  )
  assert.partialDeepStrictEqual(sandbox.json('prices', 'claude-opus-9').models, [
    { origin: 'downloaded', tiers: [{ above: 500_000, input: 14, cacheRead: 0.6 }] },
  ])
  assert.partialDeepStrictEqual(sandbox.json('doctor').prices, { ageDays: 0, downloadedAt: first.updatedAt })
  assert.deepEqual((await updateFrom(sandbox, url)).changes, [])

  // The reply is the log's second line, which comes a second later.
  saveCall(sandbox, 'between', 'claude-sonnet-4-6', first.updatedAt - 1000)
  table = modelsDev({
    anthropic: { 'claude-sonnet-4-6': { input: 1, output: 10 }, 'claude-opus-9': { input: 6, output: 15 } },
  })
  sandbox.configure({ pricesUrl: url })
  const { body } = await (await sandbox.serve()).post('prices/update', {})
  saveCall(sandbox, 'after', 'claude-sonnet-4-6-20260217', body.updatedAt)
  assert.deepEqual(costsIn(sandbox), { old: 0.3, between: 0.2, after: 0.1, 'new-model': 0.77 })
})

test('a bad or empty download changes nothing', async (t) => {
  const sandbox = Sandbox.for(t)
  const file = sandbox.write('api.json', `\uFEFF${cheaperSonnet(2)}\r\n`)
  assert.equal(sandbox.json('prices', 'update', '--from', file).changes.length, 1)
  const stored = () => readFileSync(join(sandbox.stateDir, 'downloaded-prices.json'), 'utf8')
  const before = stored()

  const bodies = [
    '',
    '{}',
    '[]',
    'null',
    '<html>Log in</html>',
    cheaperSonnet(1).slice(0, -3),
    cheaperSonnet(-1),
    cheaperSonnet('1'),
    cheaperSonnet(0),
    cheaperSonnet(0.000002),
    '['.repeat(100_000),
  ]
  const url = await mock(t, (request, response) => {
    const name = request.url.slice(1)
    if (name === 'to-a-file') return response.writeHead(302, { location: `file://${file}` }).end()
    return name in bodies ? response.end(bodies[name]) : response.writeHead(500).end(cheaperSonnet(1))
  })
  const huge = sandbox.write('huge.json')
  truncateSync(huge, 2 ** 30)
  const sources = [
    ...bodies.map((_, index) => [`${url}/${index}`, 'bad-price-table']),
    [huge, 'bad-price-table'],
    [`${url}/down`, 'download-failed'],
    [`${url}/to-a-file`, 'download-failed'],
    [sandbox.path('missing'), 'download-failed'],
  ]
  for (const [source, code] of sources) {
    const { status, error } = await updateFrom(sandbox, source)
    assert.deepEqual([source, status, error?.code], [source, 1, code])
    assert.equal(stored(), before)
  }
})

test('a request cannot choose where an update comes from', async (t) => {
  const sandbox = Sandbox.for(t)
  sandbox.configure({ pricesUrl: sandbox.write('configured.json', cheaperSonnet(2)) })
  const { status } = await (await sandbox.serve()).post('prices/update', {
    from: sandbox.write('other.json', cheaperSonnet(1)),
  })
  assert.equal(status, 400)
  assert.equal(sandbox.json('prices', 'claude-sonnet-4-6').models[0].price.input, 3)
})

test('a damaged price file costs only itself, and is never overwritten', (t) => {
  const sandbox = Sandbox.for(t)
  saveCall(sandbox, 's', 'claude-sonnet-4-6')
  const file = sandbox.write(join(sandbox.stateDir, 'entered-prices.json'), '{"format": 1, "pri')
  assert.partialDeepStrictEqual(sandbox.json('usage'), { usd: 0.3, warnings: [{ code: 'bad-price-file' }] })
  assert.equal(failure(sandbox, 'prices', 'set', 'm', '--input', '1', '--output', '1').error.code, 'bad-price-file')
  assert.equal(readFileSync(file, 'utf8'), '{"format": 1, "pri')
})
