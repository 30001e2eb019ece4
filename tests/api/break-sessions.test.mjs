// Tests the rules that look beyond one call, trying a rule on past calls, stepping, and whether anything enforces rules.
import assert from 'node:assert/strict'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { describe, test } from 'node:test'
import { bash, Debuggee, edit, reasonOf, verdictOf } from '../support/breakpoints.mjs'
import { ClaudeEditor, CodexEditor } from '../support/editors.mjs'

const minutesAgo = (minutes) => Date.now() - minutes * 60_000

describe('--repeats', () => {
  /** Asks the hook about each call of edit and test, logs it, and returns the round in which it was stopped. */
  function roundStopped(t, outputOf) {
    const debuggee = Debuggee.for(t)
    debuggee.stopAt({ repeats: 4 })
    const log = debuggee.claudeLog('one').prompt('Fix it')
    for (let round = 1; round <= 6; round++) {
      for (const [name, input, ...result] of [
        ['Edit', { file_path: 'a', new_string: `${round}` }, 'ok'],
        ['Bash', { command: 'make test' }, ...outputOf(round)],
      ]) {
        if (verdictOf(debuggee.hook({ tool_name: name, tool_input: input })) === 'stop') return round
        debuggee.save(log.reply({ tools: [[name, input, ...result]] }))
      }
    }
    return null
  }

  test('sees edit and test with the same failure, but not with new ones or with passes', (t) => {
    assert.equal(
      roundStopped(t, () => ['Exit code 1\n3 failed', { isError: true }]),
      4,
    )
    assert.equal(
      roundStopped(t, (round) => [`Exit code 1\n${9 - round} failed`, { isError: true }]),
      null,
    )
    assert.equal(
      roundStopped(t, () => ['ok']),
      null,
    )
  })

  test('sees a cycle of the very same calls without a log, unless it is polling', (t) => {
    const debuggee = Debuggee.for(t)
    debuggee.stopAt({ repeats: 3 })
    const cycle = (...calls) => debuggee.verdicts([...calls, ...calls, calls[0]]).indexOf('stop')
    assert.equal(cycle(edit('a'), bash('make')), 4)
    assert.equal(cycle(bash('test -f done'), bash('sleep 5')), -1)
  })
})

describe('--collision', () => {
  function afterOthersEdit(t, minutes = 5) {
    const debuggee = Debuggee.for(t)
    debuggee.stopAt({ collision: true })
    const own = new ClaudeEditor(debuggee, 'one', { time: minutesAgo(minutes + 10) })
    const read = () => own.turn('Read', () => own.call('Read', { file_path: own.path('a.js') }, 'text'))
    own.put('a.js', 'one\n')
    read()
    const other = new CodexEditor(debuggee, { time: minutesAgo(minutes) }).turn('Change it', (each) =>
      each.edit('a.js', 'one', 'two'),
    )
    return { debuggee, own, other, read }
  }

  test('fires on a write of what another agent changed since it was read, until it is read again', (t) => {
    const { debuggee, own, other, read } = afterOthersEdit(t)
    const patch = {
      tool_name: 'apply_patch',
      tool_input: { command: '*** Begin Patch\n*** Update File: a.js\n*** End Patch' },
    }
    const writes = [edit('a.js'), patch, bash('echo x >> a.js'), bash('sed -i s/a/b/ a.js')]
    assert.deepEqual(debuggee.verdicts(writes), ['stop', 'stop', 'stop', 'stop'])
    assert.deepEqual(
      debuggee.verdicts([edit('b.js'), bash('cat a.js'), { tool_name: 'Read', tool_input: { file_path: 'a.js' } }]),
      ['go', 'go', 'go'],
    )
    assert.match(reasonOf(debuggee.hook(edit('a.js'))), /^Another session has changed .*a\.js .*Read it again/)
    assert.partialDeepStrictEqual(debuggee.hits().past[0].cause, {
      collision: { sessionId: other.id, agent: 'codex', title: 'Change it', place: { entry: 0 } },
    })
    own.log.at(minutesAgo(1))
    read()
    assert.deepEqual(debuggee.verdicts([edit('a.js')]), ['go'])
  })

  test('does not fire on a change that is over an hour old, or on its own subagent’s', (t) => {
    const { debuggee, own } = afterOthersEdit(t, 70)
    new ClaudeEditor(debuggee, '', { log: own.log.subagent('a').at(minutesAgo(2)) }).turn('Edit', (each) =>
      each.edit('a.js', 'two', 'three'),
    )
    assert.deepEqual(debuggee.verdicts([edit('a.js'), edit('a.js', { session_id: 'stranger' })]), ['go', 'stop'])
  })
})

test('--limit-over goes by the calling agent’s plan, and --budget-over by the budgets that cover the call', (t) => {
  const debuggee = Debuggee.for(t)
  const codex = debuggee.codexLog({ time: minutesAgo(0.5) }).turn('Hello', 'Hi', { input: 1_000_000 })
  debuggee.save(codex.rateLimits([300, 91, Date.now() + 3_600_000], [10_080, 20, Date.now() + 86_400_000]))
  const verdicts = (rule, budgets) => {
    debuggee.configure({
      breakpoints: [{ ...rule, action: 'stop' }],
      budgets,
      prices: { 'gpt-5.5': { input: 9, output: 9 } },
    })
    return ['codex', 'claude'].map((agent) => verdictOf(debuggee.hook(bash('ls'), agent)) !== 'go')
  }
  assert.deepEqual(verdicts({ limitOver: 95 }), [false, false])
  assert.deepEqual(verdicts({ limitOver: '90%' }), [true, false])
  assert.partialDeepStrictEqual(debuggee.hits().past[0].cause, { limit: { name: '5h', usedPercent: 91 } })
  assert.deepEqual(verdicts({ budgetOver: 80 }, [{ usd: 10, per: 'month', agent: 'codex' }]), [true, false])
  assert.deepEqual(verdicts({ budgetOver: 80 }, [{ usd: 20, per: 'month' }]), [false, false])
  assert.deepEqual(verdicts({ budgetOver: 80 }), [false, false])
  assert.match(debuggee.run('break', 'add', '--budget-over', '80').stderr, /no budget/)
})

test('a cost rule judges by what is priced if a subagent’s model is not, and warns once', (t) => {
  const debuggee = Debuggee.for(t)
  const log = debuggee.claudeLog('one').turn('Hello', 'Hi', { input: 100_000 })
  debuggee.save(log)
  debuggee.save(log.subagent('a').prompt('Task').reply({ text: 'Done', model: 'home-made' }))
  debuggee.stopAt({ costOver: 5 })
  assert.match(debuggee.hook(bash('ls')).systemMessage, /only part of the cost.*home-made/)
  assert.deepEqual(debuggee.hook(bash('ls')), {})
  debuggee.stopAt({ costOver: 0.1 })
  assert.deepEqual(debuggee.verdicts([bash('ls')]), ['stop'])
})

test('with a damaged state.db, a rule that only logs blocks nothing, and the config file’s rules hold', (t) => {
  const debuggee = Debuggee.for(t)
  debuggee.arm('--tool', '*', '--action', 'log')
  debuggee.stopAt({ command: 'rm' })
  fs.writeFileSync(join(debuggee.stateDir, 'state.db'), 'x'.repeat(5000))
  assert.deepEqual(debuggee.verdicts([bash('ls'), bash('rm a')]), ['go', 'stop'])
})

test('old hits go, with their reports', (t) => {
  const debuggee = Debuggee.for(t)
  debuggee.arm('--tool', '*', '--action', 'log')
  debuggee.verdicts([bash('old'), bash('recent')])
  const database = new DatabaseSync(join(debuggee.stateDir, 'state.db'))
  database.exec('UPDATE hits SET time = 1 WHERE id = 1')
  database.close()
  debuggee.hook(bash('new'))
  assert.deepEqual(
    debuggee.hits().past.map(({ summary }) => summary),
    ['Bash: new', 'Bash: recent'],
  )
  assert.equal(debuggee.reports().length, 2)
})

test('`break try` finds past calls in every agent’s log, once each, and arms nothing', async (t) => {
  const debuggee = Debuggee.for(t)
  const claude = debuggee.claudeLog('claude', { time: '2026-03-01T10:00Z' }).turn('Hello').prompt('Ship')
  claude.reply({
    tools: [
      ['Bash', { command: 'echo git push' }],
      ['Bash', { command: 'git -C x push' }],
    ],
    usage: { input: 190_000 },
  })
  debuggee.save(claude)
  debuggee.save(claude.branch('fork').turn('Other'))
  const codex = debuggee
    .codexLog()
    .prompt('Ship')
    .reply({ commands: Array(4).fill(['git push', 'rejected', { exitCode: 1 }]) })
  debuggee.save(codex)

  const trial = debuggee.json('break', 'try', '--command', 'git push')
  assert.partialDeepStrictEqual(trial, { total: 5, last30Days: 4, callsTried: 6 })
  assert.partialDeepStrictEqual(trial.hits.at(-1), {
    sessionId: 'claude',
    place: { entry: 1 },
    summary: 'Bash: git -C x push',
  })
  const totalOf = (...conditions) => debuggee.json('break', 'try', ...conditions).total
  assert.deepEqual(
    [
      totalOf('--tool', 'bash', '--since', '2026-04-01'),
      totalOf('--repeats', '3'),
      totalOf('--context-over', '90'),
      totalOf('--cost-over', '0.3'),
    ],
    [4, 2, 2, 2],
  )
  assert.deepEqual((await (await debuggee.serve()).post('breakpoints/try', { command: 'git push' })).body, trial)
  assert.deepEqual([debuggee.json('break', 'list').total, debuggee.hits().total], [0, 0])
  assert.match(debuggee.run('break', 'try', '--limit-over', '80').stderr, /No log says/)
})

describe('stepping', () => {
  /** Pauses a call, answers it, and returns the hook's answer. */
  async function answer(debuggee, command, ...words) {
    const hook = debuggee.launchHook(bash(command))
    await debuggee.held()
    debuggee.json('break', ...words)
    return hook.answer
  }
  async function stepping(t) {
    const debuggee = Debuggee.for(t)
    debuggee.arm('--command', 'first')
    await answer(debuggee, 'first', 'step')
    assert.partialDeepStrictEqual(debuggee.json('break', 'list').stepping, [{ sessionId: 'one' }])
    return debuggee
  }
  const assertEnded = (debuggee) =>
    assert.deepEqual([debuggee.verdicts([bash('ls')]), debuggee.json('break', 'list').stepping], [['go'], []])

  test('goes on after Deny, whose note comes first, and ends at Continue', async (t) => {
    const debuggee = await stepping(t)
    assert.match(
      reasonOf(await answer(debuggee, 'second', 'deny', '-m', 'Use staging.')),
      /^Use staging\. Denied at a breakpoint/,
    )
    await answer(debuggee, 'third', 'continue')
    assertEnded(debuggee)
  })

  test('can be cancelled', async (t) => {
    const debuggee = await stepping(t)
    assert.deepEqual(debuggee.json('break', 'cancel-step'), { total: 1 })
    assertEnded(debuggee)
  })

  test('ends with its turn, whether a hook or only the log says so', async (t) => {
    const told = await stepping(t)
    told.hook({ hook_event_name: 'Stop' })
    assert.deepEqual(told.json('break', 'list').stepping, [])
    const logged = await stepping(t)
    logged.save(logged.claudeLog('one', { time: Date.now() + 10 }).prompt('Next'))
    assertEnded(logged)
  })

  test('a rule for the next call is used up if another rule catches that call', async (t) => {
    const debuggee = Debuggee.for(t)
    debuggee.arm('--command', 'first')
    debuggee.arm('--tool', '*', '--once')
    await answer(debuggee, 'first', 'continue')
    assertEnded(debuggee)
  })
})

test('a session’s own rules can be carried over to the session that continues it', async (t) => {
  const debuggee = Debuggee.for(t)
  debuggee.arm('--command', 'rm', '--session', 'one', '--action', 'stop')
  debuggee.arm('--command', 'ls', '--session', 'other', '--action', 'stop')
  const { body } = await (await debuggee.serve()).post('breakpoints/carry-over', { from: 'one', to: 'two' })
  assert.equal(body.total, 1)
  assert.deepEqual(debuggee.verdicts(['rm a', 'ls'].map((command) => bash(command, { session_id: 'two' }))), [
    'stop',
    'go',
  ])
})

test('a task’s timeline tells a denied gate from a stopped one, with the note', async (t) => {
  const debuggee = Debuggee.for(t)
  debuggee.arm('--gate', 'review', '--action', 'pause')
  debuggee.task('add', 'Ship the parser')
  const gate = debuggee.launch(['gate', 'review', '--task', 'T-001'])
  assert.equal((await debuggee.held())[0].taskTitle, 'Ship the parser')
  debuggee.json('break', 'deny', '-m', 'Not today')
  await gate.ended
  assert.match(debuggee.task('show', 'T-001').timeline.find(({ kind }) => kind === 'gate').text, /^denied: Not today/)
})

test('the list and `doctor` say whether each agent is hooked, and when it last asked', async (t) => {
  const debuggee = Debuggee.for(t)
  const stateOf = (agent) => debuggee.json('break', 'list').enforcement.find((each) => each.agent === agent)
  assert.match(debuggee.run('break', 'add', '--command', 'rm').stderr, /No agent is hooked/)
  assert.partialDeepStrictEqual(stateOf('claude'), {
    state: 'not-hooked',
    lastAskedAt: null,
    command: 'workspace-inspector hook install claude --force',
  })
  debuggee.json('hook', 'install', 'claude', '--force')
  debuggee.hook(bash('ls'))
  assert.equal(stateOf('claude').state, 'hooked')
  assert.ok(stateOf('claude').lastAskedAt > minutesAgo(1))
  assert.deepEqual([stateOf('codex').state, stateOf('dsh').state], ['not-hooked', 'not-hooked'])

  const settings = join(debuggee.claudeHome, 'settings.json')
  fs.writeFileSync(
    settings,
    fs.readFileSync(settings, 'utf8').replaceAll(debuggee.program, '/gone/workspace-inspector'),
  )
  assert.partialDeepStrictEqual(stateOf('claude'), { state: 'program-missing', file: settings })
  const file = debuggee.write(join(debuggee.workspace, '.claude/settings.local.json'), '{"disableAllHooks": true}')
  assert.partialDeepStrictEqual(stateOf('claude'), { state: 'hooks-disabled', file })
  assert.deepEqual(debuggee.json('doctor').enforcement, debuggee.json('break', 'list').enforcement)

  const server = await debuggee.serve()
  await server.post('presence', { ids: ['open'] })
  assert.equal(stateOf('dsh').state, 'hooked')
  const stream = await server.events({ holds: 'true' })
  t.after(stream.close)
  await stream.next('holds')
  fs.writeFileSync(debuggee.configure({}), '{"breakpoints": [{"tool": "bash"')
  await stream.next('holds')
  assert.match((await server.get('breakpoints')).deniesAll, /config\.json/)
})
