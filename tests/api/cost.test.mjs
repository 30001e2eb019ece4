import assert from 'node:assert/strict'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { calcPrice } from '@pydantic/genai-prices'
import { pricedModels } from '../../scripts/lib/price-table.ts'
import { eventually, repository } from '../support/process.mjs'
import { Sandbox } from '../support/sandbox.mjs'

const table = JSON.parse(readFileSync(join(repository, 'config/prices.json')))

/** Gives a step whose input is the given number of million tokens. */
const millions = (input) => ({ text: 'Done.', usage: { inputTokens: input * 1e6, outputTokens: 0 } })

function serveWithPrices(sandbox, prices) {
  return sandbox.serve('--config', sandbox.write('config.json', JSON.stringify({ prices })))
}

test('config/prices.json is what scripts/update-prices makes of the pinned package', () => {
  const { devDependencies } = JSON.parse(readFileSync(join(repository, 'package.json')))
  assert.equal(table.source.version, devDependencies[table.source.name])
  assert.deepEqual(table.models, JSON.parse(JSON.stringify(pricedModels())))
})

test('every model in the table costs what genai-prices itself works out, at each date, hour and size', async (t) => {
  const sandbox = Sandbox.for(t)
  const log = sandbox.log('s').startTurn('Go')
  log.pace = 0
  const expected = []
  for (const { match } of table.models) {
    for (const model of match.map((glob) => glob.replaceAll('*', '').replaceAll('[0-9]', '1'))) {
      log.change({ model })
      for (const time of ['2025-01-15T20:00Z', '2026-08-20T01:00Z', '2026-08-20T04:00Z', '2026-12-01T09:59Z']) {
        for (const cacheReadTokens of [30_000, 197_000, 600_000]) {
          const usage = { inputTokens: 1000, cacheWriteTokens: 2000, cacheReadTokens, outputTokens: 500 }
          const theirs = {
            input_tokens: 3000 + cacheReadTokens,
            cache_read_tokens: cacheReadTokens,
            cache_write_tokens: 2000,
            output_tokens: 500,
          }
          const price = calcPrice(theirs, model, { timestamp: new Date(time) })
          if (!price) continue // it also wants the name to tell the provider
          log.now = Date.parse(time)
          log.step({ usage })
          expected.push([`${model} ${time} ${cacheReadTokens}`, price.total_price])
        }
      }
    }
  }
  sandbox.save(log, 'plain')
  const { calls } = await (await sandbox.serve()).get('sessions/s/calls')
  assert.ok(expected.length > 5000)
  const wrong = expected.filter(([, usd], i) => !(Math.abs(calls[i].usd - usd) < 1e-9))
  assert.deepEqual(wrong.slice(0, 5), [])
})

test('DeepSeek’s peak hours do not reach back before they began', async (t) => {
  const sandbox = Sandbox.for(t)
  const log = sandbox.log('s', { createdAt: Date.parse('2026-07-01T02:00Z') }, { model: 'deepseek-v4-pro' })
  sandbox.save(log.turn('Go', [millions(1)]))
  assert.equal((await (await sandbox.serve()).get('sessions/s/cost')).total.usd, 0.435)
})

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
