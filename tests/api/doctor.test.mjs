import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import * as fs from 'node:fs'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import { binary } from '../support/process.mjs'
import { Sandbox } from '../support/sandbox.mjs'
import { account, noAccount as skip } from '../support/unprivileged.mjs'

function doctorWithoutPrivilege(sandbox, ...flags) {
  fs.chmodSync(sandbox.root, 0o755)
  fs.chmodSync(sandbox.home, 0o777)
  const options = { ...account, cwd: sandbox.cwd, env: sandbox.env, encoding: 'utf8' }
  const { status, stdout, stderr, error } = spawnSync(binary, ['doctor', ...flags], options)
  assert.equal(status, 0, error ?? stderr)
  return stdout
}

test('doctor says where it looked and what it found', async (t) => {
  const sandbox = Sandbox.for(t)
  sandbox.claudeHome = sandbox.env.CLAUDE_CONFIG_DIR = sandbox.path('claude')
  sandbox.codexHome = sandbox.env.CODEX_HOME = sandbox.path('codex')
  const claude = sandbox.claudeLog('s', { model: 'home-made' }).turn('One')
  const files = [claude, claude.subagent('a1').turn('Task')].map((log) => sandbox.save(log))
  const bytes = fs.statSync(files[0]).size + fs.statSync(files[1]).size
  sandbox.save(sandbox.codexLog().turn('One'))

  const { state, ...findings } = sandbox.json('doctor')
  assert.equal(state.folder, sandbox.stateDir)
  assert.partialDeepStrictEqual(findings, {
    config: { exists: false },
    agents: [
      { name: 'dsh', logFolder: join(sandbox.dshHome, 'sessions'), exists: false, sessions: 0 },
      { name: 'claude', logFolder: sandbox.path('claude/projects'), exists: true, sessions: 1, subagents: 1, bytes },
      { name: 'codex', logFolder: sandbox.path('codex/sessions'), exists: true, sessions: 1, subagents: 0 },
    ],
    unpricedModels: ['home-made'],
  })
  assert.partialDeepStrictEqual(await (await sandbox.serve()).get('doctor'), findings)
  assert.match(
    sandbox.run('doctor').stdout,
    /\.dsh\/sessions\n +not there\n.*claude\/projects\n +1 session, 1 subagent.*home-made.*Every log .* could be read/s,
  )
})

test('doctor names each damaged log with the place, and the rest of that log still counts', (t) => {
  const sandbox = Sandbox.for(t)
  sandbox.save(sandbox.claudeLog('sound').turn('One'))
  const damaged = [sandbox.claudeLog('damaged'), sandbox.codexLog()].map((log) => {
    const file = sandbox.save(log.turn('One'))
    const offset = fs.statSync(file).size
    fs.appendFileSync(file, '{"type":"assistant","message":\n')
    sandbox.save(log.turn('Two'))
    return { file, offset }
  })

  const { troubledLogs } = sandbox.json('doctor')
  assert.deepEqual(
    troubledLogs.map(({ log, readable, warnings }) => [log, readable, warnings[0].code]),
    damaged.map(({ file }) => [file, true, 'bad-line']),
  )
  const { stdout } = sandbox.run('doctor')
  for (const { file, offset } of damaged) assert.match(stdout, new RegExp(`${file}\n.*${offset}`))
  assert.partialDeepStrictEqual(sandbox.json('usage'), { calls: 5, warnings: [{ code: 'incomplete-logs' }] })
})

test('doctor names a tool result that is broken in the middle, as the session itself does', (t) => {
  const sandbox = Sandbox.for(t)
  const log = sandbox.claudeLog('s').turn('One').prompt('Two')
  log.reply({ tools: [['Bash', { command: 'make' }, 'BROKEN']] })
  sandbox.write(sandbox.fileOf(log), log.take().replace('BROKEN', '"'))

  assert.partialDeepStrictEqual(sandbox.json('doctor').troubledLogs, [{ id: 's' }])
  assert.partialDeepStrictEqual(sandbox.show('s').session.warnings, [{ code: 'bad-line' }])
})

test('doctor names files that are no logs, and a FIFO does not hang it', (t) => {
  const sandbox = Sandbox.for(t)
  const project = dirname(sandbox.save(sandbox.claudeLog('sound').turn('One')))
  sandbox.write(join(project, 'binary.jsonl'), Buffer.from([0xff, 0, 0xfe, 10]))
  sandbox.fifo(join(project, 'fifo.jsonl'))
  const codex = sandbox.codexLog()
  sandbox.write(`${sandbox.fileOf(codex)}.zst`, 'not compressed at all')

  assert.partialDeepStrictEqual(sandbox.json('doctor').troubledLogs, [{ id: 'binary' }, { id: codex.id }])
  assert.equal(sandbox.json('usage').calls, 1)
})

test('doctor names a log and a project folder that it may not read', { skip }, (t) => {
  const sandbox = Sandbox.for(t)
  const file = sandbox.save(sandbox.claudeLog('closed').turn('One'))
  const project = sandbox.folder(join(sandbox.claudeHome, 'projects/-closed'))
  for (const path of [file, project]) fs.chmodSync(path, 0)

  const { troubledLogs, warnings } = JSON.parse(doctorWithoutPrivilege(sandbox, '--json'))
  fs.chmodSync(project, 0o755)
  assert.partialDeepStrictEqual(troubledLogs, [{ log: file, readable: false }])
  assert.match(troubledLogs[0].warnings[0].message, /permission denied/i)
  assert.partialDeepStrictEqual(warnings, [{ code: 'unreadable-folder' }])
  assert.ok(warnings[0].message.includes(project))
})

test('doctor names Codex’s archive and day folders when it may not list them', { skip }, (t) => {
  const sandbox = Sandbox.for(t)
  const folders = ['sessions/2026/03/01', 'archived_sessions'].map((name) =>
    sandbox.folder(join(sandbox.codexHome, name)),
  )
  for (const folder of folders) fs.chmodSync(folder, 0)

  const report = doctorWithoutPrivilege(sandbox)
  for (const folder of folders) fs.chmodSync(folder, 0o755)
  for (const folder of folders) assert.ok(report.includes(folder), report)
})
