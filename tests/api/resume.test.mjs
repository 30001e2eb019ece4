// Going back to a session in its own agent.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { Sandbox } from '../support/sandbox.mjs'

/** Puts programs on the PATH that print where and how they were run, and exit with 7. */
function addStandIns(sandbox) {
  for (const name of ['claude', 'codex', 'dsh', 'xdg-open'])
    sandbox.write(`bin/${name}`, `#!/bin/sh\nprintf '%s\\n' "$PWD" ${name} "$@"\nexit 7\n`, 0o755)
  sandbox.env.PATH = `${sandbox.path('bin')}:${sandbox.env.PATH}`
}

test('a session, its row and its hits give one command, which a shell runs as `resume` does', async (t) => {
  const sandbox = Sandbox.for(t)
  addStandIns(sandbox)
  const cwd = sandbox.folder("it's $(touch pwned) `x`; 商店/.worktrees/fix")
  const claude = sandbox.claudeLog('abc-123', { cwd }).turn('Otter')
  sandbox.save(claude.subagent('helper').turn('Walrus'))
  claude.cwd = join(cwd, 'src')
  sandbox.save(claude.turn('Moved on'))
  const codex = sandbox.codexLog({ cwd }).turn('Heron')
  sandbox.save(codex)
  const server = await sandbox.serve()

  for (const [id, word, words] of [
    ['abc-123', 'Otter', ['claude', '--resume', 'abc-123']],
    ['agent-helper', 'Walrus', ['claude', '--resume', 'abc-123']],
    [codex.id, 'Heron', ['codex', 'resume', codex.id]],
  ]) {
    const expected = `${[cwd, ...words].join('\n')}\n`
    const { stdout, status } = sandbox.run('resume', id.slice(-6))
    assert.deepEqual([stdout, status], [expected, 7])
    const line = sandbox.run('resume', id, '--print').stdout.trim()
    assert.equal(String(execFileSync('sh', ['-c', `${line}; true`], { cwd: sandbox.cwd, env: sandbox.env })), expected)
    assert.equal(sandbox.json('search', word).hits[0].resumeCommand, line)
    assert.equal((await server.get(`sessions/${id}/resume`)).command, line)
    const row = (await server.get('sessions')).sessions.find((session) => session.id === id)
    assert.equal(row.resumeCommand, row.subagent ? null : line)
  }
  assert.equal(existsSync(join(sandbox.cwd, 'pwned')), false)
})

test('a missing program, a folder that is gone and an id like an option each say why, and run nothing', (t) => {
  const sandbox = Sandbox.for(t)
  const failure = (...args) => {
    const { status, stdout, stderr } = sandbox.run('resume', ...args)
    assert.deepEqual([status, stdout], [1, ''])
    return stderr
  }
  sandbox.save(sandbox.claudeLog('plain').turn('Hello'))
  sandbox.save(sandbox.claudeLog('--dangerously-skip-permissions').turn('Hello'))
  sandbox.save(sandbox.claudeLog('steering', { cwd: '/tmp/\x1b[2J' }).turn('Hello'))
  assert.match(failure('plain'), /claude cannot be run.*PATH/)
  addStandIns(sandbox)
  assert.match(failure('skip-permissions'), /has no command that resumes/)
  assert.match(failure('steering', '--print'), /control character/)
  sandbox.save(sandbox.claudeLog('gone').subagent('orphan').turn('Work'))
  assert.match(failure('orphan'), /through the session that started it/)
  rmSync(sandbox.workspace, { recursive: true })
  assert.match(failure('plain'), /workspace, which is not here/)
})

test('a DSH session is opened in the DSH that runs, and otherwise DSH is started', async (t) => {
  const sandbox = Sandbox.for(t)
  addStandIns(sandbox)
  sandbox.save(sandbox.log('session-1').turn('Hello'))
  const started = sandbox.run('resume', 'session-1')
  assert.equal(started.stdout, `${sandbox.workspace}\ndsh\nweb\n`)
  assert.match(started.stderr, /3080\/#open-session=session-1/)
  sandbox.folder(join(sandbox.dshHome, 'profiles/tui'))
  assert.match(sandbox.run('resume', 'latest', '--print').stdout, / && dsh --profile tui --resume session-1\n$/)

  await (await sandbox.serve()).post('presence', { ids: [], port: 4567 })
  const opened = sandbox.run('resume', 'session-1')
  assert.equal(opened.stdout, 'http://127.0.0.1:4567/#open-session=session-1\n')
  assert.match(opened.stderr, /xdg-open ended with status 7/)
})

test('for the sample, the command is only printed', (t) => {
  const sandbox = Sandbox.for(t)
  addStandIns(sandbox)
  const { status, stdout, stderr } = sandbox.run('resume', 'latest', '--demo')
  assert.equal(status, 0, stderr)
  assert.match(stdout, /^cd .* && \w+ /)
  assert.doesNotMatch(stderr, /not here/)
})
