// Tests which sessions count as live, and the reason given for each.
import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { test } from 'node:test'
import { Sandbox } from '../support/sandbox.mjs'

/** Gives each session's verdict and rule, and checks that the list holds exactly the sessions marked as shown. */
function verdicts(sandbox, ...args) {
  const { sessions, candidates } = sandbox.json('sessions', 'active', '--explain', ...args)
  const idsOf = (list) => list.map(({ id }) => id).sort()
  assert.deepEqual(idsOf(sessions), idsOf(candidates.filter(({ verdict }) => verdict === 'SHOW')))
  return Object.fromEntries(candidates.map(({ id, verdict, rule }) => [id, `${verdict} ${rule}`]))
}

test('/clear hides both sessions at once, and a prompt brings the new one back', (t) => {
  const sandbox = Sandbox.for(t)
  const before = sandbox.claudeLog('before').turn('One')
  const after = before.clear('after')
  sandbox.save(before)
  sandbox.save(after)
  assert.deepEqual(verdicts(sandbox), { before: 'HIDE superseded', after: 'HIDE cleared' })

  sandbox.save(after.command('/model'))
  assert.equal(verdicts(sandbox).after, 'HIDE cleared')
  sandbox.save(after.prompt('Two'))
  assert.deepEqual(verdicts(sandbox), { before: 'HIDE superseded', after: 'SHOW recent' })
})

test('a prompt or a tool’s output that only quotes /clear clears nothing', (t) => {
  const sandbox = Sandbox.for(t)
  const mark = '<command-name>/clear</command-name>'
  const log = sandbox.claudeLog('s').prompt(`What is ${mark}?`)
  sandbox.save(log.reply({ tools: [['Bash', { command: 'cat log' }, mark]] }))
  assert.deepEqual(verdicts(sandbox), { s: 'SHOW recent' })
})

test('an empty file is hidden, and supersedes nothing', (t) => {
  const sandbox = Sandbox.for(t)
  sandbox.saveAged(sandbox.claudeLog('s').turn('One'), 1)
  sandbox.save(sandbox.claudeLog('empty'))
  sandbox.save(sandbox.claudeLog('only-a-title').title('Carried over'))
  assert.deepEqual(verdicts(sandbox), { s: 'SHOW recent', empty: 'HIDE empty', 'only-a-title': 'HIDE empty' })
})

test('a session with no usage yet is shown, with no gauge', (t) => {
  const sandbox = Sandbox.for(t)
  sandbox.save(sandbox.claudeLog('s').prompt('Still waiting'))
  assert.deepEqual(verdicts(sandbox), { s: 'SHOW recent' })
  assert.partialDeepStrictEqual(sandbox.json('sessions', 'active').sessions, [
    { allTokens: 0, contextTokens: null, contextPercent: null },
  ])
})

test('a trailing <synthetic> line neither hides a session nor zeroes its gauge', (t) => {
  const sandbox = Sandbox.for(t)
  sandbox.save(sandbox.claudeLog('s').turn('One', 'Done', { input: 50_000 }).prompt('Two').apiError('Overloaded'))
  assert.partialDeepStrictEqual(sandbox.json('sessions', 'active').sessions, [{ id: 's', contextPercent: 25 }])
})

for (const old of [false, true]) {
  test(`${old ? 'an old' : 'a new'} build’s subagent is never shown, but keeps its parent moving`, (t) => {
    const sandbox = Sandbox.for(t)
    const parent = sandbox.claudeLog('parent', { old }).turn('Delegate')
    sandbox.saveAged(parent, 30)
    sandbox.save(parent.subagent('a1').turn('Task'))
    assert.deepEqual(verdicts(sandbox), { parent: 'SHOW recent', 'agent-a1': 'HIDE subagent' })
  })
}

test('a session is superseded by a later one of its folder, until it moves again', (t) => {
  const sandbox = Sandbox.for(t)
  const first = sandbox.claudeLog('first', { time: '2026-03-01T10:00:00Z' }).turn('One')
  sandbox.save(first)
  sandbox.save(sandbox.claudeLog('second', { time: '2026-03-01T10:02:00Z' }).turn('Two'))

  const { candidates } = sandbox.json('sessions', 'active', '--explain')
  assert.partialDeepStrictEqual(
    candidates.find(({ id }) => id === 'first'),
    {
      verdict: 'HIDE',
      rule: 'superseded',
      createdAt: Date.parse('2026-03-01T10:00:00Z'),
      updatedAt: Date.parse('2026-03-01T10:00:01Z'),
      supersededBy: 'second',
      supersededAt: Date.parse('2026-03-01T10:02:00Z'),
    },
  )
  sandbox.env.TZ = 'UTC'
  const { stdout } = sandbox.run('sessions', 'active', '--explain')
  assert.match(stdout, /^HIDE +first .*\n +superseded: second .*10:02:00\n +created .*10:00:00, updated .*10:00:01/m)
  assert.match(stdout, /^SHOW +second /m)

  sandbox.save(first.at('2026-03-01T10:03:00Z').turn('Back again'))
  assert.deepEqual(verdicts(sandbox), { first: 'SHOW recent', second: 'SHOW recent' })
})

test('a session of another folder or agent, or one begun at the same moment, supersedes nothing', (t) => {
  const sandbox = Sandbox.for(t)
  sandbox.save(sandbox.claudeLog('s', { cwd: '/srv/a-b', time: '2026-03-01T10:00:00Z' }).turn('One'))
  sandbox.save(sandbox.claudeLog('tied', { cwd: '/srv/a-b', time: '2026-03-01T10:00:01Z' }).turn('Two'))
  // Claude Code keeps the logs of /srv/a-b and /srv/a/b in one folder.
  sandbox.save(sandbox.claudeLog('elsewhere', { cwd: '/srv/a/b' }).turn('Three'))
  sandbox.save(sandbox.codexLog({ cwd: '/srv/a-b' }).turn('Four'))

  assert.equal(verdicts(sandbox).s, 'SHOW recent')
  assert.deepEqual(verdicts(sandbox, 'A/B'), { elsewhere: 'SHOW recent' })
  assert.equal(Object.keys(verdicts(sandbox, '--agent', 'codex')).length, 1)
})

test('a session is idle after five minutes, or after idleMinutes', (t) => {
  const sandbox = Sandbox.for(t)
  sandbox.saveAged(sandbox.claudeLog('three', { cwd: '/srv/a' }).turn('One'), 3)
  sandbox.saveAged(sandbox.claudeLog('six', { cwd: '/srv/b' }).turn('One'), 6)
  assert.deepEqual(verdicts(sandbox), { three: 'SHOW recent', six: 'HIDE idle' })

  sandbox.configure({ idleMinutes: 10 })
  assert.deepEqual(verdicts(sandbox), { three: 'SHOW recent', six: 'SHOW recent' })
  sandbox.configure({ idleMinutes: 2 })
  assert.deepEqual(verdicts(sandbox), { three: 'HIDE idle', six: 'HIDE idle' })
  assert.match(sandbox.run('sessions', 'active').stdout, /^No session is active\. --explain/)
})

test('a live process keeps its session shown, however idle, cleared or superseded', (t) => {
  const sandbox = Sandbox.for(t)
  const waiting = sandbox.claudeLog('waiting').turn('One')
  const cleared = waiting.clear('cleared')
  sandbox.saveAged(waiting, 30)
  sandbox.save(cleared)
  sandbox.markRunning(waiting, process.pid)
  sandbox.markRunning(cleared, process.ppid)
  assert.deepEqual(verdicts(sandbox), { waiting: 'SHOW running', cleared: 'SHOW running' })
  assert.equal(sandbox.json('sessions', 'list').counts.running, 2)
})

test('the file of a dead process, or of none, counts for nothing', (t) => {
  const sandbox = Sandbox.for(t)
  const log = sandbox.claudeLog('s').turn('One')
  sandbox.saveAged(log, 30)
  // To kill(2), 0 and -1 mean many processes, and 2 ** 32 + 1 would wrap round to init.
  for (const pid of [spawnSync('true').pid, 0, -1, 2 ** 32 + 1, 'notes']) sandbox.markRunning(log, pid)
  sandbox.write(join(sandbox.claudeHome, `sessions/${process.pid}.json`), '{"sessionId":')
  sandbox.write(join(sandbox.claudeHome, `sessions/${process.pid}.key`), '{"sessionId":"s"}')
  assert.deepEqual(verdicts(sandbox), { s: 'HIDE idle' })
})

test('Codex’s open turn stays beside a newer session, unless it has stopped moving', (t) => {
  const sandbox = Sandbox.for(t)
  const crashed = sandbox.codexLog().prompt('One')
  const working = sandbox.codexLog().prompt('Two')
  const newer = sandbox.codexLog({ time: working.time + 60_000 }).turn('Three')
  sandbox.saveAged(crashed, 30)
  sandbox.save(working)
  sandbox.save(newer)
  assert.deepEqual(verdicts(sandbox), {
    [crashed.id]: 'HIDE idle',
    [working.id]: 'SHOW turn-open',
    [newer.id]: 'SHOW recent',
  })

  sandbox.save(working.end())
  assert.equal(verdicts(sandbox)[working.id], 'HIDE superseded')
})

test('an archived rollout is not active, however fresh its file', (t) => {
  const sandbox = Sandbox.for(t)
  for (const log of [sandbox.codexLog().turn('Ended'), sandbox.codexLog().prompt('Left open')]) {
    sandbox.save(log)
    sandbox.archive(log)
  }
  assert.equal(sandbox.json('sessions', 'active').total, 0)
  assert.equal(sandbox.json('sessions', 'list').counts.archived, 2)
})

test('the route gives the command’s verdicts, and only when asked', async (t) => {
  const sandbox = Sandbox.for(t)
  const before = sandbox.claudeLog('before').turn('One')
  sandbox.saveAged(before, 1)
  sandbox.save(before.clear('after').turn('Two'))
  const server = await sandbox.serve()

  const { now, ...fromCommand } = sandbox.json('sessions', 'active', '--explain')
  assert.partialDeepStrictEqual(await server.get('active?explain=true'), fromCommand)
  assert.partialDeepStrictEqual(await server.get('active'), { total: 1, candidates: null, candidateCount: 2 })
  assert.equal((await server.call('active?explain=perhaps')).code, 'bad-parameter')
})
