// Tests what a call costs besides its model's plain rates, and how the cost explains itself.
import assert from 'node:assert/strict'
import { rmSync } from 'node:fs'
import { test } from 'node:test'
import { Sandbox } from '../support/sandbox.mjs'

const TENTH = { input: 100_000 }

/** The session's cost, the list and the usage report are worked out apart, and must agree even once the logs are gone. */
async function assertCosts(sandbox, logs, usd) {
  const files = logs.map((log) => sandbox.save(log))
  const server = await sandbox.serve()
  const cost = await server.get(`sessions/${logs[0].id}/cost`)
  const listed = sandbox.json('sessions', 'list').sessions.find(({ id }) => id === logs[0].id)
  assert.deepEqual([cost.total.usd, listed.cost.usd, sandbox.json('usage').usd], [usd, usd, usd])
  const [calls, context] = await Promise.all(
    ['calls', 'context'].map((part) => server.get(`sessions/${logs[0].id}/${part}`)),
  )
  const report = sandbox.json('usage')
  for (const file of files) rmSync(file)
  assert.equal(sandbox.json('usage').deleted.usd, usd)
  return { cost, calls: calls.calls, context, report }
}

const reasonsOf = ({ rates }) =>
  rates.map(({ multipliers }) => multipliers.map(({ reason, factor }) => `${reason} ${factor}`).join())

test('fast mode and US inference multiply every rate, each call for itself', async (t) => {
  const sandbox = Sandbox.for(t)
  const log = sandbox.claudeLog('s', { model: 'claude-opus-4-8' })
  log.turn('Plain', 'Done', { ...TENTH, speed: 'standard', inference_geo: 'global' })
  log.turn('Fast', 'Done', { cacheRead: 1e6, cacheWrite: 100_000, hour: 100_000, speed: 'fast' })
  log.turn('Both', 'Done', { ...TENTH, speed: 'fast', inference_geo: 'us' })
  log.reply({ text: 'Older', model: 'claude-opus-4-7', usage: { output: 10_000, speed: 'fast' } })
  log.reply({ text: 'Too old for the surcharge', model: 'claude-haiku-4-5', usage: { ...TENTH, inference_geo: 'us' } })
  const { cost } = await assertCosts(sandbox, [log], 6.2)
  assert.deepEqual(reasonsOf(cost), ['fast 2', 'fast 6', 'fast 2,us-only 1.1', '', ''])
  assert.partialDeepStrictEqual(cost, {
    breakdown: { inputUsd: 1.7, cacheReadUsd: 1, cacheWriteUsd: 2, outputUsd: 1.5, webSearchUsd: 0 },
    rates: [
      {
        model: 'claude-opus-4-8',
        origin: 'built-in',
        price: { input: 10, cacheWrite1h: 20 },
        cost: { usd: 3, calls: 1 },
      },
    ],
  })
  assert.deepEqual(cost.notes, [])
})

test('a surcharge that the maker has not published is marked as assumed', async (t) => {
  const sandbox = Sandbox.for(t)
  const log = sandbox.claudeLog('s', { model: 'claude-opus-5-6' }).turn('Go', 'Done', { ...TENTH, speed: 'fast' })
  const { cost, report } = await assertCosts(sandbox, [log], 0.8)
  for (const { notes } of [cost, report])
    assert.partialDeepStrictEqual(notes, [{ code: 'assumed-multiplier', models: ['claude-opus-5-6'] }])
})

for (const old of [false, true]) {
  test(`Codex’s tier holds until the next settings${old ? ', in an old build' : ''}`, async (t) => {
    const sandbox = Sandbox.for(t)
    const log = sandbox.codexLog({ old }).turn('Default', 'Done', TENTH)
    log.serviceTier('priority').turn('Priority', 'Done', TENTH).turn('Still', 'Done', TENTH)
    for (const tier of ['flex', 'fast', undefined]) log.serviceTier(tier).turn('Next', 'Done', TENTH)
    const { calls } = await assertCosts(sandbox, [log], 5)
    assert.deepEqual(
      calls.map(({ usd }) => usd),
      [0.5, 1.25, 1.25, 0.25, 1.25, 0.5],
    )
  })
}

test('web searches cost a cent each, once, also in a subagent and where the log gives no count', async (t) => {
  const sandbox = Sandbox.for(t)
  const search = (toolUseResult) => ['WebSearch', { query: 'tides' }, 'Found', { toolUseResult }]
  const log = sandbox.claudeLog('s').turn('Warm up', 'Done', TENTH).prompt('Look')
  log.reply({
    tools: [search({ searchCount: 3 }), search({ searchCount: 0 }), search({ results: ['Text', {}, {}] })],
    usage: TENTH,
  })
  log.lines.push(...log.lines.slice(-2))
  log.reply({ tools: [['Grep', {}, 'ok', { toolUseResult: { searchCount: 9, results: [{}] } }]], usage: TENTH })
  const subagent = log
    .subagent('a')
    .prompt('Task')
    .reply({ tools: [search({ searchCount: 1 })], usage: TENTH })
  const { cost, calls } = await assertCosts(sandbox, [log, subagent, log.branch('copy')], 1.26)
  assert.partialDeepStrictEqual(cost.breakdown, { webSearches: 6, webSearchUsd: 0.06 })
  assert.deepEqual(
    calls.map(({ webSearches }) => webSearches),
    [0, 5, 0],
  )
})

test('an advisor is billed once at its own model, and the context is the last request’s', async (t) => {
  const sandbox = Sandbox.for(t)
  const advice = { type: 'advisor_message', model: 'claude-opus-4-7', input: 100_000, output: 4000 }
  const request = (cacheRead) => ({ type: 'message', cacheRead })
  // The sum is past this model's size tier of 200,000 tokens, but no request is.
  const usage = {
    cacheRead: 300_000,
    iterations: [request(90_000), advice, request(100_000), advice, request(110_000)],
  }
  const log = sandbox.claudeLog('s').prompt('Think').reply({ thinking: 'Hm', text: 'Done', usage })
  const { calls, context, cost } = await assertCosts(sandbox, [log, log.branch('copy')], 1.29)
  assert.equal(context.pressureTokens, 110_000)
  assert.deepEqual(
    calls.map(({ model, purpose, advisor, promptTokens }) => [model, purpose, advisor, promptTokens]),
    [
      ['claude-sonnet-4-5', 'prompted', false, 110_000],
      ['claude-opus-4-7', 'aside', true, 100_000],
      ['claude-opus-4-7', 'aside', true, 100_000],
    ],
  )
  assert.partialDeepStrictEqual(cost, { entries: [{ index: 0, cost: { usd: 1.29 } }], cache: { breakCount: 0 } })
})

test('a failed try before a fallback is not billed', async (t) => {
  const sandbox = Sandbox.for(t)
  const iterations = [
    { type: 'message', input: 90_000 },
    { type: 'fallback_message', ...TENTH },
  ]
  const log = sandbox.claudeLog('s').turn('Go', 'Done', { ...TENTH, iterations })
  assert.equal((await assertCosts(sandbox, [log], 0.3)).context.pressureTokens, 100_000)
})

test('the cost says what peak hours added, which a price of the user’s does not get', async (t) => {
  const sandbox = Sandbox.for(t)
  const log = sandbox
    .claudeLog('s', { model: 'deepseek-v4-pro', time: '2026-11-10T02:00Z' })
    .turn('Peak', 'Done', { input: 1e6 })
  sandbox.save(log.at('2026-11-10T12:00Z').turn('Evening', 'Done', { input: 1e6 }))
  const { cost } = sandbox.json('export', 's')
  assert.partialDeepStrictEqual(cost, { total: { usd: 1.98 }, offPeakSavingUsd: 0.66 })
  assert.deepEqual(reasonsOf(cost), ['peak 2', ''])
  assert.match(
    sandbox.run('show', 's').stdout,
    /Peak surcharge +≈\$0\.6600.*deepseek-v4-pro, 1 call, peak hours ×2\n +\$1\.32 in/s,
  )

  sandbox.configure({
    prices: {
      'deepseek-v4-pro': [
        { input: 1, output: 1 },
        { hours: '12:00-13:00', input: 4, output: 4 },
      ],
    },
  })
  assert.partialDeepStrictEqual(sandbox.json('export', 's').cost, { total: { usd: 5 }, offPeakSavingUsd: 3 })
})

test('for a model without a price, Claude Code’s own last total is used once, with its subagents, and said so', async (t) => {
  const sandbox = Sandbox.for(t)
  const log = sandbox.claudeLog('s', { model: 'claude-next' }).turn('One', 'Done', { input: 500, output: 100 })
  log.costState({ input: 500, output: 100, usd: 1 }, { hasUnknownModelCost: false }).prompt('Two')
  const subagent = log.subagent('a').turn('Task', 'Done', { input: 1000 })
  log.at(subagent.time).reply({ text: 'Done', usage: { cacheRead: 10_000 } })
  // The last 500 input tokens were for a title, which no log has.
  log.costState({ input: 2000, cacheRead: 10_000, output: 100, usd: 3.5 }, { hasUnknownModelCost: false })
  const { cost, report } = await assertCosts(sandbox, [log, subagent], 3)
  assert.partialDeepStrictEqual(cost, {
    complete: true,
    rates: [{ origin: 'log' }],
    notes: [{ code: 'priced-from-log', models: ['claude-next'] }],
  })
  assert.partialDeepStrictEqual(report, { unlogged: { usd: 0.5 }, notes: [{ code: 'priced-from-log' }] })
})

test('that total is not used if Claude Code guessed, nor for later calls, other sessions or a model with a price', (t) => {
  const sandbox = Sandbox.for(t)
  const session = (id, model, hasUnknownModelCost) =>
    sandbox
      .claudeLog(id, { model })
      .turn('One', 'Done', TENTH)
      .costState({ ...TENTH, usd: 7 }, { hasUnknownModelCost })
  sandbox.save(session('guessed', 'other-model', true))
  sandbox.save(session('later', 'claude-next', false).turn('Two'))
  sandbox.save(session('known', 'claude-sonnet-4-6', false))
  sandbox.save(sandbox.claudeLog('none', { model: 'claude-next' }).turn('One'))
  const rows = sandbox
    .json('usage', '--by', 'session')
    .rows.map(({ key, usd, unpricedCalls }) => [key, usd, unpricedCalls])
  assert.deepEqual(rows, [
    ['later', 7, 1],
    ['known', 0.3, 0],
    ['guessed', null, 1],
    ['none', null, 1],
  ])
})

test('amounts are shown in the chosen currency at its stated rate, and JSON stays in dollars', (t) => {
  const sandbox = Sandbox.for(t)
  sandbox.save(sandbox.claudeLog('s').turn('One', 'Done', TENTH))
  sandbox.configure({ Currency: { code: 'rmb', PERUSD: 7.1 } })
  for (const words of [['usage'], ['show', 's'], ['sessions', 'list']])
    assert.match(sandbox.run(...words).stdout, /≈¥2\.13.*in CNY, at 7\.1 to the US dollar/s)
  assert.equal(sandbox.json('usage').usd, 0.3)
  sandbox.configure({ currency: { code: 'CNY' } })
  assert.match(sandbox.run('usage').stderr, /"currency" must be a currency with its rate/)
})
