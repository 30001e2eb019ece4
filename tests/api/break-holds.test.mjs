// Tests each way in which a paused call's wait can end.
import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { bash, Debuggee, reasonOf, verdictOf } from '../support/breakpoints.mjs'
import { failure } from '../support/homes.mjs'
import { conformer } from '../support/openapi.mjs'
import { binary, end, eventually } from '../support/process.mjs'

const ANSWERERS = {
  command: (debuggee) => (id, answer, message) =>
    debuggee.json('break', answer, String(id), ...(message ? ['--message', message] : [])),
  async route(debuggee) {
    const server = await debuggee.serve()
    const conforms = conformer(await server.get('openapi.json'))
    return async (id, answer, message) => {
      const { body } = await server.post(`hits/${id}`, { answer, message })
      conforms('BreakpointHit', body)
      return body
    }
  },
}

for (const [way, answererFor] of Object.entries(ANSWERERS)) {
  test(`by ${way}: continue and step let the call run, step holds the next, and deny and stop refuse`, async (t) => {
    const debuggee = Debuggee.for(t)
    const respond = await answererFor(debuggee)
    debuggee.arm('--match', 'push')
    const outcome = async (command, answer, message) => {
      const call = debuggee.launchHook(bash(command))
      const [hit] = await debuggee.held()
      assert.equal(hit.arguments, JSON.stringify({ command }))
      const { state } = await respond(hit.id, answer, message)
      return [state, verdictOf(await call.answer), reasonOf(await call.answer)]
    }
    assert.deepEqual(await outcome('git push', 'step'), ['stepped', 'go', undefined])
    assert.deepEqual(debuggee.verdicts([bash('ls', { session_id: 'two' })]), ['go'])
    assert.deepEqual(await outcome('ls', 'continue'), ['continued', 'go', undefined])
    assert.deepEqual(debuggee.verdicts([bash('ls')]), ['go'])
    const place = 'at a breakpoint (--match push).'
    assert.deepEqual(await outcome('git push', 'deny', '用 "staging"'), [
      'denied',
      'deny',
      `用 "staging" — Denied ${place}`,
    ])
    assert.deepEqual(await outcome('git push', 'stop'), ['stopped', 'stop', `Stopped ${place}`])
  })
}

test('with several paused an answer must name one, the first answer stands, and a stop ends its session’s others', async (t) => {
  const debuggee = Debuggee.for(t)
  debuggee.arm('--tool', 'bash')
  assert.equal(failure(debuggee, 'break', 'continue').error.code, 'not-held')
  const calls = [bash('make'), bash('ls', { agent_id: 'helper' }), bash('pwd', { session_id: 'two' })]
  const answers = calls.map((call) => debuggee.launchHook(call).answer)
  const id = String((await debuggee.held(3)).find(({ summary }) => summary === 'Bash: make').id)
  assert.match(debuggee.run('break', 'hits').stdout, new RegExp(`Paused ${id} +Bash: make`))
  assert.equal(debuggee.hits('--session', 'two').held.length, 1)
  assert.equal(failure(debuggee, 'break', 'continue').error.code, 'ambiguous-id')

  debuggee.json('break', 'stop', id)
  assert.match(failure(debuggee, 'break', 'continue', id).error.message, /it was stopped/)
  assert.equal(failure(debuggee, 'break', 'continue', '99').error.code, 'hit-not-found')
  debuggee.json('break', 'continue')
  assert.deepEqual((await Promise.all(answers)).map(verdictOf), ['stop', 'stop', 'go'])
})

test('a paused gate goes on when continued, and stops its task when denied', async (t) => {
  const debuggee = Debuggee.for(t)
  debuggee.arm('--gate', 'review', '--action', 'pause')
  const { id } = debuggee.task('add', 'Review')
  const outcome = async (answer) => {
    const gate = debuggee.launch(['gate', 'review', '--task', id])
    await debuggee.held()
    debuggee.json('break', answer)
    return [(await gate.ended).status, debuggee.task('show', id).status]
  }
  assert.deepEqual(await outcome('continue'), [0, 'pending'])
  assert.deepEqual(await outcome('deny'), [1, 'stopped'])
})

test('a task that is stopped while it is paused at a gate does not pass', async (t) => {
  const debuggee = Debuggee.for(t)
  debuggee.arm('--gate', 'review', '--action', 'pause')
  const { id } = debuggee.task('add', 'Review')
  const gate = debuggee.launch(['gate', 'review', '--task', id])
  await debuggee.held()
  debuggee.task('end', id, '--status', 'stopped', '--reason', 'not wanted')
  assert.deepEqual(debuggee.hits().held, [])
  const { status, stderr } = await gate.ended
  assert.equal(status, 1)
  assert.match(stderr, /T-001 has ended as stopped: not wanted/)
})

test('a hold is cleared when the hook is killed, or its caller is', async (t) => {
  const debuggee = Debuggee.for(t)
  debuggee.arm('--tool', 'bash')
  const input = debuggee.inputFor(bash('ls'))
  const starts = [
    () => debuggee.launchHook(input),
    () => debuggee.launch(['-c', '"$0" hook; true', binary], { program: 'sh', input }),
  ]
  for (const start of starts) {
    const { child } = start()
    const [{ id }] = await debuggee.held()
    await end(child, 'SIGKILL')
    await debuggee.held(0)
    assert.partialDeepStrictEqual(debuggee.hits().past[0], { id, state: 'cancelled' })
  }
})

test('a hold ends before the timeout in the agent’s settings, and is then denied', async (t) => {
  const debuggee = Debuggee.for(t)
  debuggee.arm('--tool', 'bash')
  const secondsHeld = async () => {
    const { child } = debuggee.launchHook(bash('ls'))
    const [{ time, heldUntil }] = await debuggee.held()
    await end(child)
    return Math.ceil((heldUntil - time) / 10_000) * 10
  }
  assert.equal(await secondsHeld(), 590, 'an agent’s own timeout is 600 s')
  debuggee.json('hook', 'install', 'claude', '--force')
  assert.equal(await secondsHeld(), 1800)
  debuggee.configure({ holdSeconds: 60 })
  assert.equal(await secondsHeld(), 60)

  const hooks = [{ type: 'command', command: 'workspace-inspector hook', timeout: 0.3 }]
  debuggee.write(
    join(debuggee.workspace, '.claude/settings.json'),
    JSON.stringify({ hooks: { PreToolUse: [{ hooks }] } }),
  )
  assert.match(reasonOf(debuggee.hook(bash('ls'))), /^Denied .* nobody answered in time/)
  const [{ state, time, heldUntil }] = debuggee.hits().past
  assert.equal(state, 'expired')
  assert.ok(heldUntil - time <= 200)
})

test('the holds event tells of a new rule, a pause, and the caller’s death', async (t) => {
  const debuggee = Debuggee.for(t)
  const server = await debuggee.serve()
  const stream = await server.events({ holds: true })
  const { data: first } = await stream.next('holds')
  assert.deepEqual(first.held, [])
  debuggee.arm('--tool', 'bash')
  await stream.next('holds', ({ revision }) => revision !== first.revision)

  const { child } = debuggee.launchHook(bash('ls', { agent_id: 'helper' }), 'dsh')
  const { data } = await stream.next('holds', ({ held }) => held.length > 0)
  assert.deepEqual(data.held, [{ id: 1, sessionId: 'one', subagentId: 'helper' }])
  const conforms = conformer(await server.get('openapi.json'))
  conforms('HoldsEvent', data)
  await eventually(async () => assert.ok((await server.get('hits')).held[0].report))
  conforms('BreakpointHits', await server.get('hits'))

  await end(child, 'SIGKILL')
  await stream.next('holds', ({ held }) => held.length === 0)
})
