import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import * as fs from 'node:fs'
import { connect } from 'node:net'
import { test } from 'node:test'
import { binary } from '../support/process.mjs'
import { Sandbox } from '../support/sandbox.mjs'

test('wrong usage exits 2 and a failure 1, in JSON if that was asked for', (t) => {
  const sandbox = Sandbox.for(t)
  for (const args of [[], ['nonsense'], ['show'], ['serve', '--port', 'x'], ['serve', '--max-entries-per-dir', '0']]) {
    assert.equal(sandbox.run(...args).status, 2, args.join(' '))
  }
  assert.match(sandbox.run('serve', '--port', '70000').stderr, /--port: must be a whole number from 0 to 65535/)
  for (const [session, code] of [
    ['nobody', 'session-not-found'],
    ['./missing.jsonl', 'unreadable-log'],
  ]) {
    const { status, stdout } = sandbox.run('show', session, '--json')
    assert.deepEqual([status, JSON.parse(stdout).error.code], [1, code])
  }
  assert.match(sandbox.run('--version').stdout, /^\d+\.\d+\.\d+\n$/)
})

test('show takes a unique start or end of an id, and names the candidates otherwise', (t) => {
  const sandbox = Sandbox.for(t)
  for (const id of ['session-abc', 'session-abcd', 'session-xyz']) sandbox.save(sandbox.log(id))
  assert.equal(sandbox.show('session-x').session.id, 'session-xyz')
  assert.equal(sandbox.show('xy').session.id, 'session-xyz')
  assert.equal(sandbox.show(`${sandbox.dshHome}/sessions/--workspace--/session-xyz/`).session.id, 'session-xyz')
  assert.equal(sandbox.show('bcd').session.id, 'session-abcd')
  assert.equal(sandbox.show('session-abc').session.id, 'session-abc')
  assert.match(sandbox.run('show', 'session-a').stderr, /fits 2 sessions: session-abc, session-abcd/)
})

test('show FILE needs no index, and text from a log cannot send escape codes to the terminal', (t) => {
  const sandbox = Sandbox.for(t)
  sandbox.env.TZ = 'XXX-8'
  const log = sandbox.log('s', { createdAt: Date.UTC(2026, 0, 1, 20) }).title('\x1b]0;owned\x07')
  const { stdout } = sandbox.run('show', sandbox.save(log.turn('Clear \x1b[2J it', [], { kind: 'error' })))
  assert.match(stdout, /2026-01-02 04:00 +Clear �\[2J it +failed/)
  assert.ok(!stdout.includes('\x1b'))
  assert.ok(!fs.existsSync(sandbox.stateDir))
})

test('the program works in a folder that has been deleted', (t) => {
  const sandbox = Sandbox.for(t)
  sandbox.save(sandbox.log('s'))
  const options = { cwd: sandbox.cwd, env: sandbox.env }
  assert.equal(
    JSON.parse(execFileSync('sh', ['-c', 'rmdir "$PWD" && "$0" show s --json', binary], options)).session.id,
    's',
  )
})

test('a port in use gets a clear message', async (t) => {
  const sandbox = Sandbox.for(t)
  const { port } = await sandbox.serve()
  const { status, stderr } = sandbox.run('serve', '--port', String(port))
  assert.equal(status, 1)
  assert.match(stderr, new RegExp(`Port ${port} is already in use.*--port`))
})

for (const signal of ['SIGINT', 'SIGTERM']) {
  test(`${signal} stops it cleanly, with a stream open and a client that never finishes`, async (t) => {
    const sandbox = Sandbox.for(t)
    const server = await sandbox.start('serve', '--port', '0', '--demo')
    const stalled = connect(server.port, '127.0.0.1').on('error', () => {})
    const trickle = setInterval(() => stalled.write('G'), 50)
    t.after(() => clearInterval(trickle))
    await (await server.events({ session: 'latest' })).next('session')

    await server.stop(signal)
    assert.equal(server.process.exitCode, 0)
    assert.deepEqual(fs.readdirSync(sandbox.env.TMPDIR), [])
  })
}

test('--exit-with-stdin ends it when its parent goes', async (t) => {
  const server = await Sandbox.for(t).serve('--exit-with-stdin', '--json')
  assert.deepEqual(JSON.parse(server.firstLine), { url: server.url })
  server.process.stdin.end()
  assert.deepEqual(await once(server.process, 'exit'), [0, null])
})

test('the sample has a wait, a loop, failures and a second agent', (t) => {
  const demo = (...args) => Sandbox.for(t).json(...args, '--demo')
  assert.partialDeepStrictEqual(demo('sessions', 'active').sessions, [
    { waiting: { kind: 'approval', text: 'bash: git push origin v0.1.0' } },
    { work: { calls: [{ subject: 'pip install .' }] } },
  ])
  assert.partialDeepStrictEqual(demo('findings').findings, [{ kind: 'loop', count: 8 }, { kind: 'slow-call' }])
  const { session, outline } = demo('show', 'sample-heights-in-feet')
  assert.partialDeepStrictEqual(session, { agent: 'claude', warnings: [] })
  assert.ok(Date.now() - session.updatedAt < 4 * 3_600_000)
  assert.partialDeepStrictEqual(outline.entries, [{ failedToolCount: 1 }, { failedToolCount: 0 }])
})

test('with no history the sample is served, leaving nothing behind, until a real session appears', async (t) => {
  const sandbox = Sandbox.for(t)
  const server = await sandbox.start('serve', '--port', '0')
  assert.equal((await server.get('health')).sample, true)
  const { sessions } = await server.get('sessions')
  assert.equal(sessions.length, 7)
  assert.deepEqual(
    (await server.get('active')).sessions.map(({ id }) => id),
    ['session-sample-release', 'session-sample-daylight-saving', 'session-sample-install'],
  )
  for (const { warnings, updatedAt } of sessions) assert.deepEqual([warnings, updatedAt <= Date.now()], [[], true])
  assert.ok((await server.list(sessions[0].cwd)).body.total > 3)
  assert.deepEqual(fs.readdirSync(sandbox.home), [])

  sandbox.save(sandbox.log('real'))
  assert.partialDeepStrictEqual(await server.get('sessions'), { total: 1, sessions: [{ id: 'real' }] })
  assert.equal((await server.get('health')).sample, false)

  const demo = await sandbox.start('serve', '--port', '0', '--demo')
  assert.equal((await demo.call('sessions/real')).status, 404)
})
