// Tests which sessions need the person, and what the others are said to be doing.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import { Debuggee } from '../support/breakpoints.mjs'
import { end, eventually } from '../support/process.mjs'

const MINUTE = 60_000
const minutesAgo = (minutes) => Date.now() - minutes * MINUTE
const active = (sandbox) => sandbox.json('sessions', 'active').sessions
const waits = (sandbox) => active(sandbox).map(({ id, waiting }) => [id, waiting?.kind, waiting?.text])
const QUESTION = { questions: [{ question: 'Which database?', options: [{ label: 'SQLite' }] }] }

/** Saves a DSH session that has stood in one call for some minutes. */
function saveInCall(sandbox, id, minutes, [name, args, outcome]) {
  const log = sandbox.log(id, { createdAt: minutesAgo(minutes) })
  log.startTurn(`Task of ${id}`).step({ tools: [[name, args, '', { ...outcome, isPending: true }]] })
  sandbox.saveAged(log, minutes)
  return log
}
const toApprove = (command) => ['bash', { command }, { approvalMs: 0 }]

test('waiting sessions come first, the longest wait at the top, however long they have been silent', (t) => {
  const sandbox = Debuggee.for(t)
  saveInCall(sandbox, 'asks', 40, ['ask_user_question', QUESTION])
  saveInCall(sandbox, 'approve', 90, toApprove('rm -rf build'))
  saveInCall(sandbox, 'builds', 20, ['bash', { command: 'make all' }])
  saveInCall(sandbox, 'yesterday', 25 * 60, toApprove('ls'))
  sandbox.save(sandbox.log('done', { createdAt: minutesAgo(1) }).turn('Hello', [{ text: 'All\ntests pass.' }]))

  const list = sandbox.json('sessions', 'active', '--explain')
  assert.equal(list.waitingCount, 2)
  assert.partialDeepStrictEqual(list.sessions, [
    { id: 'approve', waiting: { kind: 'approval', text: 'bash: rm -rf build' } },
    { id: 'asks', waiting: { kind: 'question', text: 'Which database?' } },
    { id: 'done', waiting: null, work: null, lastReply: 'All tests pass.' },
    { id: 'builds', waiting: null, work: { calls: [{ name: 'bash', subject: 'make all' }] } },
  ])
  assert.ok(Math.abs(list.sessions[0].waiting.since - minutesAgo(90)) < MINUTE)
  const rules = Object.fromEntries(list.candidates.map(({ id, rule }) => [id, rule]))
  assert.deepEqual(rules, {
    approve: 'waiting',
    asks: 'waiting',
    builds: 'in-tool-call',
    done: 'recent',
    yesterday: 'idle',
  })

  const rows = sandbox.json('sessions', 'list').sessions
  assert.deepEqual(
    rows.filter(({ waiting }) => waiting !== null).map(({ id }) => id),
    ['asks', 'approve'],
  )
  assert.match(
    sandbox.run('sessions', 'active').stdout,
    /Needs you\n.*Task of approve\n +approval for 1 h (29|30) min: bash: rm -rf build\n/,
  )
})

test('an answer ends the wait, and so does the end of the turn', (t) => {
  const sandbox = Debuggee.for(t)
  const approved = sandbox.log('approved', { createdAt: minutesAgo(1) }).startTurn('Go')
  approved.step({ tools: [['bash', { command: 'make' }, '', { isPending: true }]] })
  approved.event('approval/asked', { id: 'a1', toolName: 'bash', callId: 'call_1_1_0' })
  sandbox.save(approved)
  assert.deepEqual(waits(sandbox), [['approved', 'approval', 'bash: make']])
  approved.event('approval/decided', { id: 'a1', outcome: 'allowed-once' })
  sandbox.save(approved)
  assert.partialDeepStrictEqual(active(sandbox), [{ waiting: null, work: { calls: [{ subject: 'make' }] } }])

  sandbox.save(saveInCall(sandbox, 'stopped', 2, ['ask_user_question', QUESTION]).endTurn({ kind: 'aborted' }))
  assert.equal(sandbox.json('sessions', 'active').waitingCount, 0)
})

test('Claude Code’s open question and plan wait, until its process is gone', (t) => {
  const sandbox = Debuggee.for(t)
  const inTool = (id, minutes, name, input) => {
    const log = sandbox.claudeLog(id, { time: minutesAgo(minutes) }).prompt('Go')
    sandbox.saveAged(log.reply({ tools: [[name, input, '', { isPending: true }]] }), minutes)
    return log
  }
  const asks = inTool('asks', 50, 'AskUserQuestion', QUESTION)
  inTool('plans', 30, 'ExitPlanMode', { plan: 'Split the parser' })
  assert.deepEqual(waits(sandbox), [
    ['asks', 'question', 'Which database?'],
    ['plans', 'approval', 'ExitPlanMode: Split the parser'],
  ])

  sandbox.markRunning(asks, process.pid, { status: 'waiting', waitingFor: 'input needed' })
  assert.deepEqual(waits(sandbox), [['asks', 'question', 'Which database?']])
})

test('Claude Code’s process file tells an approval from a running call and from an open dialog', (t) => {
  const sandbox = Debuggee.for(t)
  const log = sandbox.claudeLog('s', { time: minutesAgo(30) }).prompt('Go')
  sandbox.saveAged(log.reply({ tools: [['Bash', { command: 'git push' }, '', { isPending: true }]] }), 30)
  const since = minutesAgo(29)
  sandbox.markRunning(log, process.pid, { status: 'waiting', waitingFor: 'permission prompt', updatedAt: since })
  assert.partialDeepStrictEqual(active(sandbox), [{ waiting: { kind: 'approval', text: 'Bash: git push', since } }])

  for (const fields of [{ status: 'busy' }, { status: 'waiting', waitingFor: 'dialog open' }]) {
    sandbox.markRunning(log, process.pid, fields)
    assert.partialDeepStrictEqual(active(sandbox), [{ waiting: null }])
  }
  sandbox.markRunning(log, process.pid, { status: 'idle', updatedAt: Date.now() })
  assert.partialDeepStrictEqual(active(sandbox), [{ waiting: null, work: null }])
})

test('a hook’s request for approval waits until the log goes on, and the hook decides nothing', (t) => {
  const sandbox = Debuggee.for(t)
  const log = sandbox.codexLog({ time: minutesAgo(1) }).prompt('Deploy')
  log.record('response_item', {
    type: 'function_call',
    name: 'exec_command',
    arguments: '{"cmd":"make deploy"}',
    call_id: 'c1',
  })
  sandbox.save(log)
  assert.equal(active(sandbox)[0].waiting, null)

  const request = { hook_event_name: 'PermissionRequest', session_id: log.id, tool_name: 'Bash' }
  assert.deepEqual(sandbox.hook({ ...request, tool_input: { command: 'make deploy' } }, 'codex'), {})
  assert.deepEqual(waits(sandbox), [[log.id, 'approval', 'Bash: make deploy']])

  sandbox.save(
    log.at(Date.now() + 100).record('response_item', { type: 'function_call_output', call_id: 'c1', output: 'ok' }),
  )
  assert.equal(active(sandbox)[0].waiting, null)
})

test('only a notification that asks something is a wait', (t) => {
  const sandbox = Debuggee.for(t)
  sandbox.save(sandbox.claudeLog('one', { time: minutesAgo(1) }).prompt('Go'))
  const notify = (type, message) => sandbox.hook({ hook_event_name: 'Notification', notification_type: type, message })
  notify('idle_prompt', 'Claude is waiting for your input')
  assert.equal(active(sandbox)[0].waiting, null)
  notify('permission_prompt', 'Claude needs your permission to use Bash')
  assert.deepEqual(waits(sandbox), [['one', 'approval', 'Claude needs your permission to use Bash']])
})

test('a call that a breakpoint has paused waits, and names its hit', async (t) => {
  const sandbox = Debuggee.for(t)
  sandbox.save(sandbox.claudeLog('one', { time: minutesAgo(1) }).prompt('Go'))
  sandbox.arm('--tool', 'bash')
  const { answer } = sandbox.launchHook({ tool_name: 'Bash', tool_input: { command: 'git push' } })
  const [hit] = await sandbox.held()
  assert.partialDeepStrictEqual(active(sandbox), [
    { waiting: { kind: 'breakpoint', text: 'Bash: git push', hit: hit.id } },
  ])
  sandbox.json('break', 'continue')
  await answer
  assert.equal(active(sandbox)[0].waiting, null)
})

test('a turn that ended at a usage limit waits for the next prompt, and another error does not', (t) => {
  const sandbox = Debuggee.for(t)
  const message = "You've hit your limit · resets 3pm"
  const claude = sandbox
    .claudeLog('claude', { time: minutesAgo(180) })
    .prompt('Go')
    .apiError(message)
  const codex = sandbox
    .codexLog({ time: minutesAgo(120) })
    .prompt('Go')
    .end("You've hit your usage limit.")
  const error = { code: 'QUOTA', message: 'Insufficient Balance' }
  sandbox.saveAged(claude, 180)
  sandbox.saveAged(codex, 120)
  sandbox.saveAged(sandbox.log('dsh').turn('Go', [], { kind: 'error', error }), 60)
  sandbox.saveAged(sandbox.claudeLog('overloaded').prompt('Go').apiError('API Error: 529 Overloaded'), 60)
  assert.deepEqual(waits(sandbox), [
    ['claude', 'limit', message],
    [codex.id, 'limit', "You've hit your usage limit."],
    ['dsh', 'limit', 'Insufficient Balance'],
  ])
  sandbox.save(claude.at(minutesAgo(1)).turn('Go on'))
  assert.equal(active(sandbox).find(({ id }) => id === 'claude').waiting, null)
})

test('a working session lists its subagents by the names that it gave them, and waits when one does', (t) => {
  const sandbox = Debuggee.for(t)
  saveInCall(sandbox, 'parent', 30, ['subagent', { description: 'Audit the parser' }])
  const child = sandbox.log('child', { createdAt: minutesAgo(29), parentSession: 'parent', origin: 'subagent' })
  child.event('subagent/descriptor', { label: 'Audit the parser' })
  child
    .startTurn('You are a careful reviewer. Read…')
    .step({ tools: [['bash', { command: 'make fuzz' }, '', { isPending: true }]] })
  sandbox.saveAged(child, 29)
  const work = { subagents: [{ id: 'child', name: 'Audit the parser', calls: [{ subject: 'make fuzz' }] }] }
  assert.partialDeepStrictEqual(active(sandbox), [{ id: 'parent', waiting: null, work }])

  child.event('approval/asked', { id: 'a1', toolName: 'bash', callId: 'call_1_1_0' })
  sandbox.save(child)
  assert.deepEqual(waits(sandbox), [['parent', 'approval', 'bash: make fuzz']])
})

test('Claude Code’s subagent is named by the description beside its log', (t) => {
  const sandbox = Debuggee.for(t)
  const parent = sandbox.claudeLog('parent', { time: minutesAgo(2) }).prompt('Go')
  parent.reply({ tools: [['Agent', { description: 'Find callers' }, '', { isPending: true }]] })
  const child = parent.subagent('a1').prompt('Search the whole tree for…')
  sandbox.save(parent)
  const file = sandbox.save(child.reply({ tools: [['Grep', { pattern: 'parse' }, '', { isPending: true }]] }))
  sandbox.write(file.replace('.jsonl', '.meta.json'), '{"agentType":"Explore","description":"Find callers"}')
  assert.partialDeepStrictEqual(active(sandbox)[0].work.subagents, [
    { name: 'Find callers', calls: [{ name: 'Grep' }] },
  ])
})

test('the route and the event stream give the waiting sessions as they change', async (t) => {
  const sandbox = Debuggee.for(t)
  const server = await sandbox.serve()
  const stream = await server.events({ waiting: 'true' })
  t.after(stream.close)
  await stream.next('waiting', ({ total }) => total === 0)
  const log = saveInCall(sandbox, 's', 1, toApprove('git push'))
  const { data } = await stream.next('waiting', ({ total }) => total === 1)
  assert.partialDeepStrictEqual(data.sessions, [{ id: 's', title: 'Task of s', waiting: { kind: 'approval' } }])
  assert.deepEqual(await server.get('waiting'), data)
  sandbox.save(log.endTurn({ kind: 'aborted' }))
  await stream.next('waiting', ({ total }) => total === 0)
})

test('--watch prints the list again when a session begins to wait, and ends well at Ctrl-C', async (t) => {
  const sandbox = Debuggee.for(t)
  const output = sandbox.write('output.txt')
  const words = ['-c', 'exec "$0" sessions active --watch > "$1"', sandbox.program, output]
  const { child, ended } = sandbox.launch(words, { program: '/bin/sh' })
  const printed = () => readFileSync(output, 'utf8')
  await eventually(() => assert.match(printed(), /No session is active/))
  saveInCall(sandbox, 's', 1, toApprove('echo \x1B[2J'))
  await eventually(() => assert.match(printed(), /Needs you\n.*Task of s\n +approval for .*: bash: echo/))
  await end(child, 'SIGINT')
  assert.equal((await ended).status, 0)
  assert.ok(!printed().includes('\x1B'))
})
