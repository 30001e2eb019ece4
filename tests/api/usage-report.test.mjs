// Tests the usage report's rows, filters and formats.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { assertDollars, tokens } from '../support/figures.mjs'
import { Sandbox } from '../support/sandbox.mjs'

const inputsOf = ({ rows }) => rows.map(({ key, tokens }) => `${key} ${tokens.uncachedInputTokens}`)

/** Each call's input is another power of ten, so a sum says which calls are in it. All cost $1 a million. */
function withHistory(t) {
  const sandbox = Sandbox.for(t)
  sandbox.env.TZ = 'UTC'
  sandbox.configure({ prices: { 'model-*': { input: 1, output: 1 } } })

  const shop = sandbox.claudeLog('shop', { cwd: '/srv/shop', model: 'model-a' })
  shop.at('2026-02-28T23:59:00Z').turn('Saturday', 'Done', { input: 1 })
  shop.at('2026-03-01T00:00:00Z').turn('Sunday', 'Done', { input: 10 })
  const subagent = shop.subagent('a1').at('2026-03-02T00:00:00Z')
  Object.assign(subagent, { model: 'model-b' }).turn('Monday', 'Done', { input: 100 })
  const docs = sandbox.codexLog({ cwd: '/srv/docs', model: 'model-b', time: '2026-03-08T12:00:00Z' })
  docs.turn('The next Sunday', 'Done', { input: 1000 })
  for (const log of [shop, subagent, docs]) sandbox.save(log)
  return { sandbox, docs: docs.id }
}

/** Saves a session with a call at each of `times`, whose inputs are 1, 10, 100 and so on. */
function withCallsAt(t, times) {
  const sandbox = Sandbox.for(t)
  const log = sandbox.claudeLog('s', { time: times[0] }).prompt('Go')
  for (const [index, time] of times.entries()) log.at(time).reply({ text: 'Done', usage: { input: 10 ** index } })
  sandbox.save(log)
  return sandbox
}

test('every grouping splits the same total, and the route gives the same', async (t) => {
  const { sandbox, docs } = withHistory(t)
  const server = await sandbox.serve()

  for (const [by, rows] of Object.entries({
    day: ['2026-02-28 1', '2026-03-01 10', '2026-03-02 100', '2026-03-08 1000'],
    week: ['2026-02-23 11', '2026-03-02 1100'],
    month: ['2026-02 1', '2026-03 1110'],
    model: ['model-b 1100', 'model-a 11'],
    project: ['/srv/docs 1000', '/srv/shop 111'],
    agent: ['codex 1000', 'claude 111'],
    session: [`${docs} 1000`, 'shop 111'],
  })) {
    const report = sandbox.json('usage', '--by', by)
    assert.deepEqual(inputsOf(report), rows)
    assert.partialDeepStrictEqual(report, { by, calls: 4, tokens: tokens({ input: 1111 }) })
    assertDollars(report.usd, 0.001111)
    assert.deepEqual(await server.get(`usage?by=${by}`), report)
  }
  assert.match(sandbox.run('usage').stdout, /^Day .*\n2026-02-28 .*\nTotal +4 +1,111 /s)
})

test('filters go by each call, and both ends of a range are included', (t) => {
  const { sandbox } = withHistory(t)
  const inputFor = (...flags) => sandbox.json('usage', ...flags).tokens.uncachedInputTokens

  assert.equal(inputFor('--since', '2026-03-01'), 1110)
  assert.equal(inputFor('--until', '20260301'), 11)
  assert.equal(inputFor('--since', '2026-03-02', '--until', '2026-03-02'), 100)
  assert.equal(inputFor('--by', 'month', '--since', '2026-03-02', '--agent', 'claude'), 100)
  assert.equal(inputFor('--project', 'DOCS'), 1000)
  assert.equal(sandbox.run('usage', '--since', '2030-01-01').stdout, 'No model calls.\n')
})

test('DSH’s calls are in the report too', (t) => {
  const sandbox = Sandbox.for(t)
  sandbox.save(sandbox.log('s').turn('One').turn('Two'))
  const { own } = sandbox.show('s').usage
  assert.partialDeepStrictEqual(sandbox.json('usage', '--by', 'agent').rows, [{ key: 'dsh', calls: 2, tokens: own }])
})

// In New York, 8 March 2026 has 23 hours and 1 November 25.
const AROUND_CLOCK_CHANGES = [
  '2026-03-07T23:59:59-05:00',
  '2026-03-08T00:00:00-05:00',
  '2026-03-08T23:59:59-04:00',
  '2026-03-09T00:00:00-04:00',
  '2026-11-01T00:00:00-04:00',
  '2026-11-01T23:59:59-05:00',
  '2026-11-02T00:00:00-05:00',
]
const NEW_YORK_DAYS = ['2026-03-07 1', '2026-03-08 110', '2026-03-09 1000', '2026-11-01 110000', '2026-11-02 1000000']

test('days in the system’s zone follow its clock changes', (t) => {
  const sandbox = withCallsAt(t, AROUND_CLOCK_CHANGES)
  sandbox.env.TZ = 'America/New_York'
  assert.deepEqual(inputsOf(sandbox.json('usage')), NEW_YORK_DAYS)
})

test('days in --timezone follow its clock changes', (t) => {
  const sandbox = withCallsAt(t, AROUND_CLOCK_CHANGES)
  const daysFor = (...flags) => inputsOf(sandbox.json('usage', '--timezone', 'America/New_York', ...flags))
  assert.deepEqual(daysFor(), NEW_YORK_DAYS)
  assert.deepEqual(daysFor('--since', '2026-03-08', '--until', '2026-03-08'), ['2026-03-08 110'])
})

test('a zone may be off by part of an hour, and a week may span two years', (t) => {
  const sandbox = withCallsAt(t, ['2025-12-31T23:59:59+05:45', '2026-01-01T00:00:00+05:45'])
  const rowsBy = (by, zone) => inputsOf(sandbox.json('usage', '--by', by, '--timezone', zone))
  assert.deepEqual(rowsBy('month', 'Asia/Kathmandu'), ['2025-12 1', '2026-01 10'])
  assert.deepEqual(rowsBy('week', 'Asia/Kathmandu'), ['2025-12-29 11'])
  assert.deepEqual(rowsBy('month', 'UTC'), ['2025-12 11'])
})

test('a model without a price is unpriced, not free', (t) => {
  const sandbox = Sandbox.for(t)
  sandbox.save(sandbox.claudeLog('known').turn('One'))
  sandbox.save(sandbox.claudeLog('unknown', { model: 'home-made' }).turn('Two'))

  const report = sandbox.json('usage', '--by', 'model')
  assert.partialDeepStrictEqual(report, { unpricedModels: ['home-made'], rows: [{ key: 'home-made', usd: null }] })
  assertDollars(report.usd, (100 * 3 + 10 * 15) / 1e6)
  assert.match(sandbox.run('usage', '--by', 'model', '--csv').stdout, /^home-made,1,100,0,0,10,110,,1,0$/m)
  assert.match(sandbox.run('usage').stdout, /1 unpriced call to home-made/)
})

test('what only the last cost-state knows of is shown apart', (t) => {
  const sandbox = Sandbox.for(t)
  const log = sandbox.claudeLog('s').turn('One').costState({ input: 150, output: 15 })
  sandbox.save(log.subagent('a1').turn('Task'))
  sandbox.save(log.turn('Two').costState({ input: 1300, output: 37 }))

  const report = sandbox.json('usage')
  assert.deepEqual(report.tokens, tokens({ input: 300, output: 30 }))
  assert.deepEqual(report.unlogged.tokens, tokens({ input: 1000, output: 7 }))
  assert.match(sandbox.run('usage').stdout, /^Not in the total: 1,007 tokens/m)

  sandbox.save(log.turn('After the tally'))
  assert.deepEqual(sandbox.json('usage').unlogged.tokens, tokens({ input: 1000, output: 7 }))
})

test('a --fork-session’s cost-state does not add its parent’s again', (t) => {
  const sandbox = Sandbox.for(t)
  const parent = sandbox.claudeLog('parent').turn('One').costState({ input: 1100, output: 10 })
  sandbox.save(parent)
  sandbox.save(parent.fork('fork').turn('Two').costState({ input: 1250, output: 20 }))
  assert.deepEqual(sandbox.json('usage').unlogged.tokens, tokens({ input: 1050 }))
})

test('CSV has a header and plain numbers, from the command and the route', async (t) => {
  const { sandbox } = withHistory(t)
  const { stdout } = sandbox.run('usage', '--by', 'month', '--csv')
  assert.deepEqual(stdout.split('\n'), [
    'month,calls,uncachedInputTokens,cacheReadTokens,cacheWriteTokens,outputTokens,allTokens,usd,unpricedCalls,deletedCalls',
    '2026-02,1,1,0,0,0,1,0.000001,0,0',
    '2026-03,3,1110,0,0,0,1110,0.001110,0,0',
    '',
  ])
  const { body, headers } = await (await sandbox.serve()).call('usage?by=month&format=csv')
  assert.equal(body, stdout)
  assert.match(headers['content-type'], /^text\/csv/)
})

test('in CSV, a title or a project stays one cell of text', (t) => {
  const sandbox = Sandbox.for(t)
  const cells = {
    '=1+1': `"'=1+1"`,
    '+1': `"'+1"`,
    '-1': `"'-1"`,
    '@SUM(A1)': `"'@SUM(A1)"`,
    'a,"b"': '"a,""b"""',
    'a;=1+1': '"a;=1+1"',
    数据: '数据',
  }
  for (const [index, text] of Object.keys(cells).entries()) {
    sandbox.save(sandbox.claudeLog(`s${index}`, { cwd: text }).turn('Go').title(text))
  }
  sandbox.save(sandbox.claudeLog('spaced', { cwd: '\t=2+2\n=3+3' }).turn('\t=2+2\n=3+3'))

  for (const by of ['session', 'project']) {
    const { stdout } = sandbox.run('usage', '--by', by, '--csv')
    for (const cell of Object.values(cells)) assert.ok(stdout.includes(`${cell},1,100,`), `${cell} in ${stdout}`)
    assert.match(stdout, /"'.?=2\+2.=3\+3",1,100,/)
  }
})

test('wrong input is refused, with what was wrong', async (t) => {
  const sandbox = Sandbox.for(t)
  const server = await sandbox.serve()
  for (const [parameters, message] of [
    [{ by: 'year' }, /day.*session/],
    [{ since: 'soon' }, /since.*2026-03-01/],
    [{ until: '2026-02-30' }, /2026-02-30/],
    [{ since: '2026-03-02', until: '2026-03-01' }, /until.*since/],
    [{ timezone: 'Mars/Olympus' }, /Mars\/Olympus/],
    [{ timezone: '../zoneinfo/UTC' }, /zoneinfo/],
  ]) {
    const flags = Object.entries(parameters).map(([name, value]) => `--${name}=${value}`)
    const { status, stdout, stderr } = sandbox.run('usage', ...flags)
    assert.deepEqual([status, stdout], [2, ''], flags.join(' '))
    assert.match(stderr, message)
    assert.equal((await server.call(`usage?${new URLSearchParams(parameters)}`)).status, 400)
  }
  assert.equal(sandbox.run('usage', '--csv', '--json').status, 2)
})
