// Tests the problems that are named without being asked, and the ordinary work that must raise none.
import assert from 'node:assert/strict'
import { describe, test } from 'node:test'
import { Sandbox } from '../support/sandbox.mjs'

const MINUTE = 60_000
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).flat()
const step = (...tool) => ({ tools: [tool] })
const failing = (command, output) => step('bash', { command }, `${output}\n[exit code: 1]`)
const edit = (index) =>
  step('edit', { file_path: 'a.js', old_string: `${index}`, new_string: `${index + 1}` }, 'Edited.')
const look = (index) => step('grep', { pattern: `name${index}` }, `${index}`)

function findingsOf(t, build, preamble) {
  const sandbox = Sandbox.for(t)
  sandbox.save(build(sandbox.log('s', {}, preamble), sandbox))
  const { findings, total } = sandbox.json('findings', 's')
  assert.equal(total, findings.length)
  return findings
}
const inOneTurn = (t, steps) => findingsOf(t, (log) => log.turn('Fix it', steps))
const inClaude = (t, tool) =>
  findingsOf(t, (_, sandbox) =>
    sandbox
      .claudeLog('s')
      .prompt('Go')
      .reply({ tools: [tool] })
      .reply({ text: 'Done.' }),
  )

function assertOnly(findings, expected) {
  assert.equal(findings.length, 1, JSON.stringify(findings.map(({ message }) => message)))
  assert.partialDeepStrictEqual(findings[0], expected)
}

describe('loops', () => {
  test('identical failures are one loop, which costs every model call after the first try', (t) => {
    const usage = { inputTokens: 900, outputTokens: 100 }
    const findings = findingsOf(t, (log, sandbox) => {
      sandbox.configure({ prices: { 'deepseek-v4-flash': { input: 10, output: 10 } } })
      return log.turn('Hello').turn(
        'Fix it',
        times(14, () => ({ ...failing('npm test', 'ok 1\nError: no module "x"'), usage })),
      )
    })
    const place = { entry: 1, turn: 2, step: 1, callId: 'call_2_1_0' }
    assertOnly(findings, {
      kind: 'loop',
      place,
      count: 14,
      tokens: 13_000,
      usd: 0.13,
      evidence: 'Error: no module "x"',
    })
    assert.equal(findings[0].places.length, 14)
  })

  test('a cycle of edit and test with the same failure is a loop, although its timings differ', (t) => {
    const steps = times(5, (index) => [edit(index), failing('pytest', `FAILED test_a\n1 failed in 0.${index}3s`)])
    assertOnly(inOneTurn(t, steps), { kind: 'loop', subject: 'pytest', count: 5, cause: 'failing' })
  })

  test('the same search with the same result is a loop', (t) => {
    assertOnly(
      inOneTurn(
        t,
        times(6, () => look(1)),
      ),
      { kind: 'loop', count: 6, cause: 'unchanged' },
    )
  })

  test('Claude Code’s and Codex’s loops are found too, whatever words describe each call', (t) => {
    const sandbox = Sandbox.for(t)
    const claude = sandbox.claudeLog('claude').prompt('Go')
    const codex = sandbox.codexLog().prompt('Go')
    for (let index = 0; index < 5; index++) {
      claude.reply({
        tools: [['Bash', { command: 'make', description: `Try ${index}` }, 'Exit code 2\nNo rule', { isError: true }]],
      })
      codex.reply({ commands: [['make', 'No rule', { exitCode: 2 }]] })
    }
    for (const log of [claude, codex]) {
      sandbox.save(log)
      assertOnly(sandbox.json('findings', log.id).findings, { kind: 'loop', subject: 'make', count: 5 })
    }
  })

  const ordinary = {
    'polling a service': times(12, () => failing('curl -s localhost:3000/health', 'refused')),
    'polling with a pause between': times(12, () => [
      failing('test -f out.pdf', ''),
      step('bash', { command: 'sleep 5' }, ''),
    ]),
    'polling a job': times(12, () => step('job_output', { id: 1 }, 'running')),
    'a test that passes after each edit': times(12, (index) => [
      edit(index),
      step('bash', { command: 'make test' }, 'ok'),
    ]),
    'tests that fail differently and then pass': [
      ...times(8, (index) => [edit(index), failing('pytest', `${9 - index} failed`)]),
      step('bash', { command: 'pytest' }, '9 passed'),
    ],
    'three tries': times(3, () => failing('make', 'No rule')),
  }
  for (const [name, steps] of Object.entries(ordinary))
    test(`${name} raises nothing`, (t) => assert.deepEqual(inOneTurn(t, steps), []))

  test('a command that the person asks for in each turn is no loop', (t) => {
    const findings = findingsOf(
      t,
      (log) => times(8, () => log.turn('Again', [step('bash', { command: 'date +%Y' }, '2026')]))[0],
    )
    assert.deepEqual(findings, [])
  })

  test('a command that fails differently and never passes keeps failing, but is no loop', (t) => {
    const steps = times(6, (index) => [edit(index), failing('cargo build', `error[E0${index}]`)])
    assertOnly(inOneTurn(t, steps), {
      kind: 'failing-command',
      subject: 'cargo build',
      count: 6,
      evidence: 'error[E05]',
    })
  })
})

describe('tokens', () => {
  const longText = (tokens) => 'word'.repeat(tokens)

  test('cache breaks are named by the habit behind them, and one after a compaction is not', (t) => {
    const findings = findingsOf(t, (log) => {
      log.turn(longText(40_000)).turn('More')
      for (let pause = 0; pause < 2; pause++) log.idle(13 * 60 * MINUTE).turn('Back again')
      return log.compact('Summary', 8).turn('Go on')
    })
    assertOnly(findings, { kind: 'cache-break', cause: 'idle', count: 2, place: { entry: 2 } })
    assert.ok(findings[0].tokens > 80_000 && findings[0].usd > 0)
  })

  test('a file that is read again counts only if it is unchanged and still in the context', (t) => {
    const read = (text) => step('read', { file_path: 'big.js' }, text + longText(3000))
    const again = findingsOf(t, (log) =>
      log.turn('A', [read('a'), look(1), read('a'), look(2), read('a'), { text: 'Done.' }]),
    )
    assertOnly(again, { kind: 'reread', count: 2, place: { step: 3 } })
    assert.deepEqual(inOneTurn(t, [read('a'), read('b'), read('c'), { text: 'Done.' }]), [])
    const compacted = (log) => times(3, () => log.turn('A', [read('a'), { text: 'Done.' }]).compact('Summary'))[0]
    assert.deepEqual(findingsOf(t, compacted), [])
  })

  test('a huge result costs its size in each call that carries it', (t) => {
    const dump = step('bash', { command: 'cat build.log' }, longText(20_000))
    const findings = inOneTurn(t, [dump, ...times(12, look)])
    assertOnly(findings, { kind: 'large-result', subject: 'cat build.log', count: 12 })
    assert.equal(findings[0].tokens, 12 * findings[0].sizeTokens)
    assert.deepEqual(inOneTurn(t, [dump, ...times(3, look)]), [])
  })

  test('an MCP server is named if none of its tools was ever called', (t) => {
    const tool = (name) => ({ name, description: longText(1500), parameters: {} })
    const tools = ['mcp__jira__find', 'mcp__jira__file', 'mcp__db__query', 'mcp__db__drop', 'bash'].map(tool)
    const findings = findingsOf(t, (log) => log.turn('Go', [step('mcp__db__query', {}, '1'), ...times(11, look)]), {
      tools,
    })
    assertOnly(findings, { kind: 'unused-tools', subject: 'jira', count: 2 })
  })
})

describe('time', () => {
  test('a call that took most of its turn is named, without the wait for its approval', (t) => {
    const build = (outcome) => [step('bash', { command: 'make all' }, 'ok', outcome), { text: 'Done.' }]
    assertOnly(inOneTurn(t, build({ ms: 641_000 })), { kind: 'slow-call', subject: 'make all', durationMs: 641_000 })
    assert.deepEqual(inOneTurn(t, build({ approvalMs: 20 * MINUTE })), [])
    assert.deepEqual(inOneTurn(t, [step('ask_user_question', {}, 'Yes', { ms: 20 * MINUTE })]), [])
  })

  test('where approvals are not logged, a command is slow only within its time limit', (t) => {
    const bash = (input, ms, output = 'ok', isError = false) =>
      inClaude(t, ['Bash', { command: 'make', ...input }, output, { ms, isError }])
    assertOnly(bash({ timeout: 600_000 }, 5 * MINUTE), { kind: 'slow-call', cause: null })
    assertOnly(bash({}, 121_000, 'Command timed out after 2m 0s', true), { kind: 'slow-call', cause: null })
    assert.deepEqual(bash({}, 5 * MINUTE), [])
    assertOnly(bash({}, 40 * MINUTE), { kind: 'slow-call', cause: 'approval' })
    assert.deepEqual(inClaude(t, ['Write', { file_path: 'a' }, 'ok', { ms: 40 * MINUTE }]), [])
  })

  test('a storm of retries is named, and a single retry is not', (t) => {
    const retried = (count) => [{ retries: times(count, () => [['503 busy', 40_000]]), text: 'Done.' }]
    assertOnly(inOneTurn(t, retried(4)), { kind: 'retry-storm', count: 4, evidence: '503 busy' })
    assert.deepEqual(inOneTurn(t, retried(1)), [])
  })
})

describe('over all sessions', () => {
  const loop = (log) =>
    log.turn(
      'Fix it',
      times(5, () => failing('make', 'No rule')),
    )

  test('findings are totalled by kind over a period, and a fork does not repeat its parent’s', async (t) => {
    const sandbox = Sandbox.for(t)
    const march = loop(sandbox.log('march', { createdAt: Date.parse('2026-03-10T12:00Z') }))
    sandbox.save(march.fork('fork').turn('Something else'))
    sandbox.save(march)
    sandbox.save(loop(sandbox.log('april', { createdAt: Date.parse('2026-04-10T12:00Z') })))

    const all = sandbox.json('findings')
    assert.deepEqual(all.findings.map(({ sessionId }) => sessionId).sort(), ['april', 'march'])
    assert.partialDeepStrictEqual(all.kinds, [{ kind: 'loop', findings: 2, tokens: all.findings[0].tokens * 2 }])
    const april = sandbox.json('findings', '--since', '2026-04-01')
    assertOnly(april.findings, { sessionId: 'april' })
    assert.match(sandbox.run('findings').stdout, /went to loops/)

    const server = await sandbox.serve()
    assert.deepEqual(await server.get('findings?since=2026-04-01'), april)
    assert.deepEqual(await server.get('sessions/march/findings'), sandbox.json('findings', 'march'))
    assert.equal((await server.call('findings?since=soon')).status, 400)
  })

  test('a subagent’s loop is among its parent’s findings', (t) => {
    const sandbox = Sandbox.for(t)
    sandbox.save(sandbox.log('parent').turn('Go'))
    sandbox.save(loop(sandbox.log('child', { parentSession: 'parent', origin: 'subagent' })))
    assertOnly(sandbox.json('findings', 'parent').findings, { sessionId: 'child', subagentOf: 'parent' })
    assert.equal(sandbox.json('findings').total, 1)
  })
})
