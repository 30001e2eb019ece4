import assert from 'node:assert/strict'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { eventually } from '../support/process.mjs'
import { Sandbox } from '../support/sandbox.mjs'

/** Gives a step whose input is the given number of million tokens. */
const millions = (input) => ({ text: 'Done.', usage: { inputTokens: input * 1e6, outputTokens: 0 } })

function serveWithPrices(sandbox, prices) {
  return sandbox.serve('--config', sandbox.write('config.json', JSON.stringify({ prices })))
}

test('cost by entry and model, with compaction, subagents and a fork’s copy each apart', async (t) => {
  const sandbox = Sandbox.for(t)
  const parent = sandbox.log('parent', {}, { model: 'one' }).turn('Before the fork', [millions(100)])
  const fork = parent.fork('fork').turn('Cheap', [millions(1)])
  fork.change({ model: 'ten' }).turn('Dear', [millions(1), millions(2)])
  fork.event('turn/start', { turn: 9 })
  fork.step(millions(4))
  const summary = { shadowedRange: { start: 0, end: 0 }, shadowedTokenCount: 0, model: 'one' }
  fork.event('compaction/summary', { ...summary, usage: millions(7).usage })
  const subagent = (id, parentSession, createdAt, used) =>
    sandbox
      .log(id, { parentSession, origin: 'subagent', createdAt }, { model: 'one' })
      .turn(`Task ${id}`, [millions(used)])
  const logs = [
    parent,
    fork,
    subagent('z', 'fork', 1, 200),
    subagent('a', 'fork', 2, 400),
    subagent('deep', 'z', 3, 800),
  ]
  for (const log of logs) sandbox.save(log)

  const server = await serveWithPrices(sandbox, { one: { input: 1, output: 1 }, ten: { input: 10, output: 1 } })
  const cost = await server.get('sessions/fork/cost')
  const usd = (bills) => Object.fromEntries(Object.entries(bills).map(([name, bill]) => [name, bill.usd]))
  assert.deepEqual(usd(cost.parts), { prompted: 31, unprompted: 40, compaction: 7, subagents: 1400 })
  assert.deepEqual([cost.total.usd, cost.own.usd, cost.inherited.usd, cost.complete], [1478, 78, 100, true])
  assert.deepEqual(
    cost.models.map(({ model, cost }) => [model, cost.usd]),
    [
      ['one', 1408],
      ['ten', 70],
    ],
  )
  assert.deepEqual(
    cost.entries.map(({ index, inherited, cost }) => [index, inherited, cost.usd]),
    [
      [2, false, 30],
      [1, false, 1],
      [0, true, 100],
    ],
  )
  assert.deepEqual(
    cost.subagents.map(({ id, depth, own, total }) => [id, depth, own.usd, total.usd]),
    [
      ['z', 1, 200, 1000],
      ['deep', 2, 800, 800],
      ['a', 1, 400, 400],
    ],
  )

  const { calls } = await server.get('sessions/fork/calls?offset=1')
  assert.deepEqual(
    calls.map((call) => call.usd),
    [1, 10, 20, 40, 7],
  )
  assert.deepEqual(
    calls.map((call) => call.modelSwitched),
    [false, true, false, false, false],
  )
  assert.equal((await server.get('sessions/fork/entries/2')).cost.usd, 30)
  const usage = await server.get('sessions/fork/usage')
  assert.deepEqual([usage.totalTokens, usage.unprompted.uncachedInputTokens], [108e6, 4e6])
})

test('an unknown model is unpriced and never free, until the config gives it a price', async (t) => {
  const sandbox = Sandbox.for(t)
  const log = sandbox.log('s', {}, { model: 'mystery' }).turn('One', [millions(1)])
  sandbox.save(log)
  const server = await serveWithPrices(sandbox, { 'deepseek-v4-flash': { input: 3, output: 3 } })
  assert.partialDeepStrictEqual(await server.get('sessions/s/cost'), {
    total: { usd: null, unpricedCalls: 1 },
    complete: false,
    unpricedModels: ['mystery'],
  })

  sandbox.save(log.change({ model: 'deepseek-v4-flash' }).turn('Two', [millions(1)]))
  assert.partialDeepStrictEqual(await server.get('sessions/s/cost'), { total: { usd: 3 }, complete: false })
  const { stdout } = sandbox.run('show', 's', '--config', sandbox.path('config.json'))
  assert.match(stdout, /Total +≈\$3\.00\+.*\n.*leaves out 1 unpriced call to mystery/)

  const stream = await server.events({ session: 's' })
  const { pricesRevision } = (await stream.next('session')).data
  writeFileSync(sandbox.path('config.json'), JSON.stringify({ prices: { '*': { input: 2, output: 2 } } }))
  await stream.next('session', (update) => update.pricesRevision !== pricesRevision)
  assert.partialDeepStrictEqual(await server.get('sessions/s/cost'), { total: { usd: 4 }, complete: true })

  const header = { type: 'session', version: 9, id: 'sub', parentSession: 's', origin: 'subagent' }
  sandbox.write(join(sandbox.dshHome, 'sessions/--p--/sub/session.v9.jsonl'), `${JSON.stringify(header)}\n`)
  await eventually(async () => {
    const expected = { complete: false, unreadableSubagents: 1, subagents: [{ id: 'sub', total: null }] }
    assert.partialDeepStrictEqual(await server.get('sessions/s/cost'), expected)
  })
})
