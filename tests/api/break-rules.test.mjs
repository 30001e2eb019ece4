// Tests managing breakpoint rules by command, over HTTP and in the config file.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { bash, Debuggee, reasonOf } from '../support/breakpoints.mjs'
import { failure } from '../support/homes.mjs'

const standing = ({ rules }) => rules.map(({ id, enabled }) => [id, enabled])

test('add, disable, enable and remove each apply to the very next call', (t) => {
  const debuggee = Debuggee.for(t)
  const statusAfter = (...command) => {
    debuggee.json('break', ...command)
    return debuggee.run('gate', 'review').status
  }
  assert.equal(statusAfter('add', '--gate', 'review'), 1)
  assert.equal(statusAfter('disable', '1'), 0)
  assert.match(debuggee.run('break', 'list').stdout, /1 +disabled +stop +--gate review/)
  assert.equal(statusAfter('enable', '1'), 1)
  assert.equal(failure(debuggee, 'break', 'remove', '1', '9').error.code, 'rule-not-found')
  assert.deepEqual(standing(debuggee.json('break', 'list')), [['1', true]])
  assert.equal(statusAfter('remove', '1'), 0)
  const next = debuggee.arm('--tool', 'bash', '--match', 'git push', '--cost-over', '2.5', '--once')
  const description = "--tool bash --match 'git push' --cost-over 2.5 --once"
  assert.partialDeepStrictEqual(next, { id: '2', action: 'pause', description })
})

test('the routes keep the same rules', async (t) => {
  const debuggee = Debuggee.for(t)
  const server = await debuggee.serve()
  const statusAfter = async (path, body = {}) => {
    assert.equal((await server.post(path, body)).status, 200)
    return debuggee.run('gate', 'review').status
  }
  assert.equal(await statusAfter('breakpoints', { gate: 'review' }), 1)
  assert.equal(await statusAfter('breakpoints/1/disable'), 0)
  assert.deepEqual(await server.get('breakpoints'), debuggee.json('break', 'list'))
  assert.equal(await statusAfter('breakpoints/1/enable'), 1)
  assert.equal(await statusAfter('breakpoints/1/remove'), 0)
  assert.partialDeepStrictEqual(await server.post('breakpoints/1/remove', {}), { status: 404, code: 'rule-not-found' })
  assert.partialDeepStrictEqual(await server.post('breakpoints', { tool: 'a', macth: 'b' }), { code: 'bad-body' })
})

test('a rule that is mistyped, or wider than was meant, is refused', (t) => {
  const debuggee = Debuggee.for(t)
  const refusals = [
    [['--once'], /needs a gate, tool/],
    [['--tool', 'bash', '--match', ''], /"match" must be a text/],
    [['--gate', 'review', '--tool', 'bash'], /gate is not a tool call/],
    [['--context-over', '120'], /from 0 to 100, not "120"/],
    [['--cost-over', '1,5'], /"costOver" must be a number/],
    [['--repeats', '2.5'], /whole number/],
    [['--tool', 'bash', '--action', 'halt'], /log, pause, stop/],
  ]
  for (const [options, message] of refusals) {
    const { status, stderr } = debuggee.run('break', 'add', ...options)
    assert.equal(status, 2, options.join(' '))
    assert.match(stderr, message)
  }
  assert.equal(debuggee.json('break', 'list').total, 0)
})

test('log lets the call through, the strictest rule decides, and a --once rule that it overrides stays armed', (t) => {
  const debuggee = Debuggee.for(t)
  debuggee.arm('--tool', 'bash', '--action', 'log')
  debuggee.arm('--match', 'rm', '--once')
  debuggee.arm('--match', 'rm -rf', '--action', 'stop')
  assert.deepEqual(debuggee.verdicts([bash('ls'), bash('rm -rf build')]), ['go', 'stop'])
  assert.deepEqual(
    debuggee.hits().past.map(({ ruleId, state, summary }) => [ruleId, state, summary]),
    [
      ['1', 'logged', 'Bash: rm -rf build'],
      ['3', 'stopped', 'Bash: rm -rf build'],
      ['1', 'logged', 'Bash: ls'],
    ],
  )
  assert.equal(debuggee.json('break', 'list').rules[1].enabled, true)
})

test('--once stops exactly one of many callers, and can be armed again', async (t) => {
  const debuggee = Debuggee.for(t)
  debuggee.arm('--gate', 'stored', '--once')
  debuggee.stopAt({ gate: 'configured', once: true })
  for (const [gate, id] of Object.entries({ stored: '1', configured: 'c1' })) {
    const results = await Promise.all(Array.from({ length: 10 }, () => debuggee.launch(['gate', gate]).ended))
    assert.deepEqual(results.map(({ status }) => status).sort(), [...Array(9).fill(0), 1])
    debuggee.json('break', 'enable', id)
    assert.equal(debuggee.run('gate', gate).status, 1)
  }
  assert.equal(debuggee.hits().total, 4)
})

test('the config file’s rules apply to the very next call, and can be disabled but not removed', (t) => {
  const debuggee = Debuggee.for(t)
  const statuses = () => ['plan', 'review'].map((name) => debuggee.run('gate', name).status)
  debuggee.stopAt({ gate: 'review' })
  assert.deepEqual(statuses(), [0, 1])
  assert.equal(failure(debuggee, 'break', 'remove', 'c1').error.code, 'rule-in-config')
  debuggee.json('break', 'disable', 'c1')
  debuggee.stopAt({ gate: 'plan' }, { gate: 'review' })
  assert.deepEqual(statuses(), [1, 0])
  assert.deepEqual(standing(debuggee.json('break', 'list')), [
    ['c1', true],
    ['c2', false],
  ])
  debuggee.stopAt()
  assert.deepEqual(statuses(), [0, 0])
})

test('a bad rule in the config file is named, and denies every call until it is fixed', (t) => {
  const debuggee = Debuggee.for(t)
  const refusals = [
    [[{ tool: 'bash' }, { costOver: 'much' }], /rule 2 of .*breakpoints.*"costOver" must be a number.*"much"/],
    [[{ tol: 'bash' }], /rule 1 of .*breakpoints.*"tol" is unknown.*gate, tool, match/],
    [[{ tool: ['a', 'b'] }], /rule 1 of .*breakpoints.*"tool" must be one value/],
    ['review', /breakpoints.*a list/],
  ]
  for (const [breakpoints, message] of refusals) {
    debuggee.configure({ breakpoints })
    assert.match(failure(debuggee, 'break', 'list').error.message, message)
    assert.match(reasonOf(debuggee.hook(bash('ls'))), message)
  }
})
