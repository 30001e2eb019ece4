// Tests what Codex's rollouts say of tokens and the context window.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { assertDollars, promptsOf, tokens } from '../support/figures.mjs'
import { Sandbox } from '../support/sandbox.mjs'

const LARGE = { input: 5000, output: 70 }

function assertCalls(sandbox, log, calls, usage) {
  assert.deepEqual(sandbox.show(log.id).usage.tokens, tokens(usage))
  assert.partialDeepStrictEqual(sandbox.json('usage'), { calls, tokens: tokens(usage) })
}

for (const old of [false, true]) {
  const build = old ? 'an old build' : 'a new build'

  test(`in ${build}, cached input is taken out of the input and reasoning is not added to the output`, (t) => {
    const sandbox = Sandbox.for(t)
    const usage = { input: 1000, cacheRead: 24_840, output: 300, reasoning: 200 }
    const log = sandbox.codexLog({ old }).turn('One').turn('Two', 'Done', usage)
    sandbox.save(log)

    assertCalls(sandbox, log, 2, { input: 1100, cacheRead: 24_840, output: 310 })
    assertDollars(sandbox.json('usage').usd, (1100 * 5 + 24_840 * 0.5 + 310 * 30) / 1e6)
    assert.partialDeepStrictEqual(sandbox.show(log.id).context, {
      pressureTokens: 25_840,
      contextWindow: 258_400,
      contextWindowAssumed: false,
      percent: 10,
    })
  })

  test(`in ${build}, a repeated token_count is no call, even after the log was indexed`, (t) => {
    const sandbox = Sandbox.for(t)
    const log = sandbox.codexLog({ old }).tokenCount().turn('One').tokenCount()
    sandbox.save(log)
    assertCalls(sandbox, log, 1, { input: 100, output: 10 })

    // The second call uses as much as the first, so only the total tells them apart.
    sandbox.save(log.tokenCount().prompt('Two').reply({ text: 'Done' }).tokenCount().end())
    assertCalls(sandbox, log, 2, { input: 200, output: 20 })
  })

  test(`in ${build}, a compaction’s call is billed, and its estimate is only the gauge`, (t) => {
    const sandbox = Sandbox.for(t)
    const log = sandbox.codexLog({ old }).turn('One').compact('The summary', { usage: LARGE, estimate: 2584 })
    sandbox.save(log)
    assertCalls(sandbox, log, 2, { input: 5100, output: 80 })
    assert.partialDeepStrictEqual(sandbox.show(log.id), {
      context: { projectedTokens: 2584, percent: 1 },
      outline: { total: 1, entries: [{ compactions: 1 }] },
    })

    sandbox.save(log.turn('Two'))
    assertCalls(sandbox, log, 3, { input: 5200, output: 90 })
    assert.equal(sandbox.show(log.id).context.projectedTokens, 100)
  })

  test(`a fork by ${build}, and a fork of that, own only their own calls`, (t) => {
    const sandbox = Sandbox.for(t)
    const parent = sandbox.codexLog({ old }).turn('One').turn('Two')
    const fork = parent.fork().turn('Three', 'Done', LARGE)
    const second = fork.fork().turn('Four', 'Done', { input: 900, output: 9 })
    for (const log of [parent, fork, second]) sandbox.save(log)

    const shown = sandbox.show(fork.id)
    assert.partialDeepStrictEqual(shown.session, { id: fork.id, parentId: parent.id, subagent: false })
    assert.deepEqual(shown.usage.own, tokens(LARGE))
    assert.deepEqual(promptsOf(shown), old ? ['One', 'Two', 'Three'] : ['Three'])
    assert.deepEqual(
      shown.outline.entries.map(({ inherited }) => inherited),
      old ? [true, true, false] : [false],
    )
    assert.deepEqual(sandbox.show(second.id).usage.own, tokens({ input: 900, output: 9 }))
    assert.partialDeepStrictEqual(sandbox.json('usage', '--by', 'session').rows, [
      { key: fork.id, allTokens: 5070 },
      { key: second.id, allTokens: 909 },
      { key: parent.id, allTokens: 220 },
    ])
  })

  test(`subagents of ${build} add their own calls to the parent, and not those that they replay`, (t) => {
    const sandbox = Sandbox.for(t)
    const parent = sandbox.codexLog({ old }).turn('One').turn('Two')
    const heir = parent.subagent({ inherits: true }).task('audit').reply({ text: 'Done', usage: LARGE }).end()
    const nested = heir.subagent().task('count').reply({ text: 'Done' }).end()
    for (const log of [parent, heir, nested]) sandbox.save(log)

    assert.partialDeepStrictEqual(sandbox.show(heir.id), {
      session: { id: heir.id, parentId: parent.id, subagent: true },
      usage: { own: tokens(LARGE) },
    })
    assert.deepEqual(sandbox.show(parent.id).usage.withSubagents, tokens({ input: 5300, output: 100 }))
    assert.partialDeepStrictEqual(sandbox.json('usage', '--by', 'session'), {
      calls: 4,
      rows: [{ key: parent.id, allTokens: 5400 }],
    })
  })

  test(`in ${build}, each call has the model of its turn`, (t) => {
    const sandbox = Sandbox.for(t)
    const log = sandbox.codexLog({ old }).turn('One', 'Done', LARGE)
    log.model = 'gpt-5.4'
    sandbox.save(log.turn('Two'))
    assert.partialDeepStrictEqual(sandbox.json('usage', '--by', 'model').rows, [
      { key: 'gpt-5.5', allTokens: 5070 },
      { key: 'gpt-5.4', allTokens: 110 },
    ])
  })
}

test('a record counts once for its response, and its cache writes are not input', (t) => {
  const sandbox = Sandbox.for(t)
  const usage = { input: 40, cacheRead: 1000, cacheWrite: 500, output: 9 }
  const log = sandbox.codexLog().turn('One', 'Done', usage)
  sandbox.save(log.line(log.lines.find(({ type }) => type === 'token_usage_record')))
  assertCalls(sandbox, log, 1, usage)
})

test('a rollout that was resumed after an upgrade counts the turns of both builds', (t) => {
  const sandbox = Sandbox.for(t)
  const log = sandbox.codexLog({ old: true }).turn('One')
  log.old = false
  sandbox.save(log.turn('Two', 'Done', LARGE))
  assertCalls(sandbox, log, 2, { input: 5100, output: 80 })
})

test('a running total that starts again loses no call', (t) => {
  const sandbox = Sandbox.for(t)
  const log = sandbox.codexLog({ old: true }).turn('One', 'Done', LARGE)
  const restarted = sandbox.codexLog({ old: true, time: log.time }).turn('Two').turn('Three')
  for (const line of restarted.lines.slice(1)) log.line(line)
  sandbox.save(log)
  assertCalls(sandbox, log, 3, { input: 5200, output: 90 })
})

test('without a turn_context the calls count, with no model and no price', (t) => {
  const sandbox = Sandbox.for(t)
  const log = sandbox.codexLog({ old: true, model: null }).turn('One')
  sandbox.save(log)

  assert.partialDeepStrictEqual(sandbox.show(log.id), { session: { model: null }, usage: { allTokens: 110 } })
  assert.partialDeepStrictEqual(sandbox.json('usage', '--by', 'model').rows, [
    { key: null, allTokens: 110, usd: null, unpricedCalls: 1 },
  ])
})

test('calls with no model are not said to be calls to an empty name', (t) => {
  const sandbox = Sandbox.for(t)
  sandbox.save(sandbox.codexLog({ old: true, model: null }).turn('One'))
  assert.doesNotMatch(sandbox.run('usage').stdout, / to \./)
  assert.doesNotMatch(sandbox.run('doctor').stdout, /^ +\. Add/m)
})
