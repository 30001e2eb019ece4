// Tests what Claude Code's logs say of tokens, cost and the context window.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { assertDollars, promptsOf, tokens } from '../support/figures.mjs'
import { Sandbox } from '../support/sandbox.mjs'

const USAGE = { input: 7, cacheRead: 4000, cacheWrite: 300, output: 250 }
const TOOLS = [
  ['Read', { file_path: '/srv/a.txt' }],
  ['Bash', { command: 'make' }],
]

/** A session's usage and the usage report are computed separately, so this checks both. */
function assertCalls(sandbox, id, calls, usage) {
  assert.deepEqual(sandbox.show(id).usage.tokens, tokens(usage))
  assert.partialDeepStrictEqual(sandbox.json('usage'), { calls, tokens: tokens(usage) })
}

for (const old of [false, true]) {
  const build = old ? 'an old build' : 'a new build'

  test(`a reply that ${build} split over lines counts once, with its largest output`, (t) => {
    const sandbox = Sandbox.for(t)
    const log = sandbox.claudeLog('s', { old }).prompt('Go')
    sandbox.save(log.reply({ thinking: 'Hm', text: 'Looking', tools: TOOLS, usage: USAGE }))
    assertCalls(sandbox, 's', 1, USAGE)
    assert.partialDeepStrictEqual(sandbox.show('s').usage, { totalTokens: 4257, allTokens: 4557 })
  })

  test(`a subagent of ${build} is its parent’s, and the parent’s copy of its usage is not added`, (t) => {
    const sandbox = Sandbox.for(t)
    const parent = sandbox.claudeLog('parent', { old }).prompt('Delegate')
    sandbox.save(parent.subagent('a1').turn('Count the lines', 'Two', { input: 5000, output: 70 }))
    const toolUseResult = { usage: { input_tokens: 5000, output_tokens: 70 } }
    sandbox.save(parent.reply({ tools: [[old ? 'Task' : 'Agent', {}, 'Two', { toolUseResult }]] }))

    assert.partialDeepStrictEqual(sandbox.show('parent').usage, {
      own: tokens({ input: 100, output: 10 }),
      withSubagents: tokens({ input: 5100, output: 80 }),
      subagentCount: 1,
    })
    const subagent = sandbox.show('agent-a1')
    assert.partialDeepStrictEqual(subagent.session, { parentId: 'parent', subagent: true })
    assert.deepEqual(promptsOf(subagent), ['Count the lines'])
    assert.partialDeepStrictEqual(sandbox.json('usage', '--by', 'session'), {
      calls: 2,
      rows: [{ key: 'parent', allTokens: 5180 }],
    })
  })
}

test('the largest output is kept when a smaller one comes last', (t) => {
  const sandbox = Sandbox.for(t)
  const log = sandbox.claudeLog('s').prompt('Go')
  for (const output of [3, 250, 5]) log.reply({ id: 'msg_1', text: 'Part', usage: { input: 7, output } })
  sandbox.save(log)
  assertCalls(sandbox, 's', 1, { input: 7, output: 250 })
})

test('the largest output is kept when the lines of two replies alternate', (t) => {
  const sandbox = Sandbox.for(t)
  const log = sandbox.claudeLog('s').prompt('Go')
  for (const output of [1, 250]) {
    for (const id of ['msg_1', 'msg_2']) log.reply({ id, text: 'Part', usage: { input: 7, output } })
  }
  sandbox.save(log)
  assertCalls(sandbox, 's', 2, { input: 14, output: 500 })
  assert.equal(sandbox.show('s').outline.entries[0].tokens.outputTokens, 500)
})

test('a reply whose final count comes after the log was indexed still counts once', (t) => {
  const sandbox = Sandbox.for(t)
  const log = sandbox.claudeLog('s', { old: true }).prompt('Go')
  sandbox.save(log.reply({ id: 'msg_1', thinking: 'Hm', usage: { input: 7, output: 1 } }))
  assertCalls(sandbox, 's', 1, { input: 7, output: 1 })
  sandbox.save(log.reply({ id: 'msg_1', text: 'Done', usage: { input: 7, output: 250 } }))
  assertCalls(sandbox, 's', 1, { input: 7, output: 250 })
})

test('replies without a requestId count once each', (t) => {
  const sandbox = Sandbox.for(t)
  const reply = { thinking: 'Hm', text: 'Done', requestId: undefined }
  sandbox.save(sandbox.claudeLog('s').prompt('One').reply(reply).prompt('Two').reply(reply))
  assertCalls(sandbox, 's', 2, { input: 200, output: 20 })
})

test('a <synthetic> line is no call, and changes neither the model nor the gauge', (t) => {
  const sandbox = Sandbox.for(t)
  sandbox.save(sandbox.claudeLog('s').turn('One', 'Done', USAGE).prompt('Two').apiError('API Error: 529'))
  assertCalls(sandbox, 's', 1, USAGE)
  assert.partialDeepStrictEqual(sandbox.show('s'), {
    session: { model: 'claude-sonnet-4-5' },
    context: { pressureTokens: 4307 },
    outline: { entries: [{ status: 'completed' }, { reply: '', error: 'API Error: 529' }] },
  })
})

test('a resumed session is one session, even if it repeats earlier lines', (t) => {
  const sandbox = Sandbox.for(t)
  const log = sandbox.claudeLog('s').turn('One').turn('Two')
  sandbox.save(log)
  assertCalls(sandbox, 's', 2, { input: 200, output: 20 })

  log.at(log.time + 600_000).line(log.lines[1])
  sandbox.save(log.turn('Three'))
  assertCalls(sandbox, 's', 3, { input: 300, output: 30 })
  assert.deepEqual(promptsOf(sandbox.show('s')), ['One', 'Two', 'Three'])
})

for (const [command, copy] of Object.entries({
  '/branch': (parent) => parent.branch('fork'),
  '--fork-session': (parent) => parent.fork('fork'),
})) {
  test(`what ${command} copied is inherited, and charged to the parent`, (t) => {
    const sandbox = Sandbox.for(t)
    const parent = sandbox.claudeLog('parent').turn('One').turn('Two')
    sandbox.save(copy(parent).turn('Three', 'Done', { input: 5000, output: 70 }))
    sandbox.save(parent)

    assert.partialDeepStrictEqual(sandbox.show('fork'), {
      session: { id: 'fork', parentId: 'parent', subagent: false },
      usage: { tokens: tokens({ input: 5200, output: 90 }), own: tokens({ input: 5000, output: 70 }) },
      outline: { entries: [{ inherited: true }, { inherited: true }, { inherited: false }] },
    })
    assert.deepEqual(sandbox.show('parent').usage.withSubagents, tokens({ input: 200, output: 20 }))
    assert.partialDeepStrictEqual(sandbox.json('usage', '--by', 'session').rows, [
      { key: 'fork', calls: 1 },
      { key: 'parent', calls: 2 },
    ])
  })
}

function withTiedFork(t) {
  const sandbox = Sandbox.for(t)
  const time = '2026-03-01T10:00:00Z'
  const parent = sandbox.claudeLog('parent', { time }).turn('One').turn('Two')
  sandbox.save(parent)
  sandbox.save(parent.fork('fork', time).turn('Three'))
  return sandbox
}

test('the report counts each call once when a fork’s first timestamp ties with its parent’s', (t) => {
  assert.partialDeepStrictEqual(withTiedFork(t).json('usage'), { calls: 3, allTokens: 330 })
})

test('an old subagent belongs to the session that its replies name', (t) => {
  const sandbox = Sandbox.for(t)
  const parent = sandbox.claudeLog('parent', { old: true }).turn('Go')
  sandbox.save(parent)
  const subagent = parent.subagent('a1').prompt('Warmup')
  subagent.lines[0].sessionId = 'some-other-session'
  sandbox.save(subagent)
  sandbox.json('sessions', 'list')

  sandbox.save(subagent.reply({ text: 'Ready' }))
  assert.equal(sandbox.show('agent-a1').session.parentId, 'parent')
  assert.partialDeepStrictEqual(sandbox.json('usage', '--by', 'session'), {
    calls: 2,
    rows: [{ key: 'parent', calls: 2 }],
  })
})

function withReplayingSubagent(t) {
  const sandbox = Sandbox.for(t)
  const parent = sandbox.claudeLog('parent').turn('Go')
  sandbox.save(parent)
  const subagent = parent.subagent('a1').line({ ...parent.lines[1], isSidechain: true })
  sandbox.save(subagent.turn('Task'))
  return sandbox
}

test('the report counts a reply once when a subagent replays it', (t) => {
  assert.equal(withReplayingSubagent(t).json('usage').allTokens, 220)
})

test('a session’s total counts a reply once when its subagent replays it', (t) => {
  const sandbox = withReplayingSubagent(t)
  assert.deepEqual(sandbox.show('parent').usage.withSubagents, tokens({ input: 200, output: 20 }))
  assert.equal(sandbox.json('sessions', 'list').sessions[0].cost.calls, 2)
})

test('each call has its own model’s price, and cache writes for an hour cost more', async (t) => {
  const sandbox = Sandbox.for(t)
  const log = sandbox.claudeLog('s').prompt('Go')
  log.reply({ text: 'Split', usage: { cacheWrite: 100_000, hour: 60_000 } })
  log.reply({ text: 'Not split', usage: { cacheWrite: 100_000 } })
  sandbox.save(log.reply({ text: 'Cheaper', model: 'claude-haiku-4-5', usage: { input: 100_000 } }))

  // A million tokens cost $6 for an hour and $3.75 for five minutes, and Haiku's input $1.
  const dollars = 0.06 * 6 + 0.04 * 3.75 + 0.1 * 3.75 + 0.1 * 1
  assertDollars(sandbox.json('usage').usd, dollars)
  assertDollars(sandbox.json('sessions', 'list').sessions[0].cost.usd, dollars)
  assertDollars((await (await sandbox.serve()).get('sessions/s/cost')).total.usd, dollars)
})

test('after a compaction the gauge is postTokens, until the next call', (t) => {
  const sandbox = Sandbox.for(t)
  const log = sandbox.claudeLog('s').turn('One', 'Done', { input: 10, cacheRead: 149_990, output: 500 })
  sandbox.save(log)
  assert.partialDeepStrictEqual(sandbox.show('s').context, { projectedTokens: 150_000, percent: 75 })

  sandbox.save(log.compact('The summary', { postTokens: 4000 }).command('/compact'))
  assert.partialDeepStrictEqual(sandbox.show('s'), {
    context: { projectedTokens: 4000, percent: 2 },
    usage: { allTokens: 150_500 },
    outline: { total: 1, entries: [{ compactions: 1 }] },
  })
  assert.equal(sandbox.json('sessions', 'list').sessions[0].contextTokens, 4000)

  sandbox.save(log.turn('Two', 'Done', { input: 20_000 }))
  assert.partialDeepStrictEqual(sandbox.show('s').context, { projectedTokens: 20_000, percent: 10 })
})

test('a compaction without postTokens does not leave the old gauge standing', (t) => {
  const sandbox = Sandbox.for(t)
  const log = sandbox.claudeLog('s', { old: true }).turn('One', 'Done', { input: 150_000 })
  sandbox.save(log.compact('The summary', { postTokens: null }))
  assert.partialDeepStrictEqual(sandbox.show('s').context, { projectedTokens: null, percent: null })
})

test('the window comes from [1m], the config or the model table, and says when it is assumed', (t) => {
  const sandbox = Sandbox.for(t)
  const windowOf = (id, { model, requestedModel, input = 100_000 }) => {
    const log = sandbox.claudeLog(id, { model }).prompt('Go')
    sandbox.save(log.reply({ text: 'Done', usage: { input }, requestedModel }))
    const { contextWindow, contextWindowAssumed, percent } = sandbox.show(id).context
    return [contextWindow, contextWindowAssumed, percent]
  }

  assert.deepEqual(windowOf('small', { model: 'claude-sonnet-4-6' }), [200_000, true, 50])
  assert.deepEqual(windowOf('dated', { model: 'claude-haiku-4-5-20251001' }), [200_000, true, 50])
  assert.deepEqual(windowOf('large', { model: 'deepseek-v4-pro' }), [1_000_000, true, 10])
  assert.deepEqual(windowOf('unknown', { model: 'home-made' }), [null, false, null])
  assert.deepEqual(windowOf('outgrown', { model: 'claude-sonnet-4-6', input: 300_000 }), [1_000_000, true, 30])
  assert.deepEqual(windowOf('past-all', { model: 'claude-sonnet-4-6', input: 1_200_000 }), [null, false, null])

  sandbox.configure({ contextWindows: { 'claude-sonnet-4-6': 400_000, 'home-*': 125_000 } })
  assert.equal(sandbox.show('small').context.percent, 25)
  assert.partialDeepStrictEqual(sandbox.show('unknown').context, { contextWindowAssumed: true, percent: 80 })
  const asked = { model: 'claude-sonnet-4-6', requestedModel: 'claude-sonnet-4-6[1m]' }
  assert.deepEqual(windowOf('asked', asked), [1_000_000, false, 10])

  const { stdout } = sandbox.run('sessions', 'list')
  assert.match(stdout, /^small .* ≈25% /m)
  assert.match(stdout, /^asked .* 10% /m)
})

test('a session names what its log cannot tell, and such figures are null', async (t) => {
  const sandbox = Sandbox.for(t)
  sandbox.save(sandbox.claudeLog('s', { old: true }).turn('Go'))
  const server = await sandbox.serve()
  const { session, context } = await server.show('s')

  assert.deepEqual(session.blindSpots, ['window', 'side-calls', 'preamble', 'threshold'])
  assert.partialDeepStrictEqual(context, { breakdown: { systemTokens: null, toolsTokens: null }, forecast: null })
  const claude = (await server.get('health')).agents.find(({ name }) => name === 'claude')
  assert.deepEqual(
    claude.blindSpots.map(({ code }) => code),
    session.blindSpots,
  )
})

test('reading a long log resumes where it stopped, even between the lines of a reply', (t) => {
  const sandbox = Sandbox.for(t)
  const log = sandbox.claudeLog('s').prompt('x'.repeat(600_000))
  for (const output of [1, 250]) {
    for (const id of ['msg_1', 'msg_2', 'msg_3']) {
      sandbox.save(log.reply({ id, text: 'Part', usage: { input: 7, output } }))
      assert.deepEqual(sandbox.json('usage').tokens, sandbox.show('s').usage.tokens)
    }
  }
  assertCalls(sandbox, 's', 3, { input: 21, output: 750 })
})
