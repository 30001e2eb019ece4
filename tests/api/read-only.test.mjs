// Tests folders and files that the program may not change, or may not read.
import assert from 'node:assert/strict'
import { execFileSync, spawnSync } from 'node:child_process'
import * as fs from 'node:fs'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import {
  addSession,
  age,
  agentData,
  agentFiles,
  assertNothingLost,
  codesOf,
  failure,
  listed,
  pathsOf,
} from '../support/homes.mjs'
import { KnownTotalsLog } from '../support/known-totals-log.mjs'
import { assertPanelWorksAndWarns } from '../support/panel-routes.mjs'
import { binary } from '../support/process.mjs'
import { Sandbox } from '../support/sandbox.mjs'
import { account, noAccount as skip } from '../support/unprivileged.mjs'
import { WorkBuddy } from '../support/workbuddy.mjs'

function unprivileged(t) {
  const sandbox = Sandbox.for(t)
  sandbox.run = (...args) => {
    if (account.uid) execFileSync('chown', ['-R', `${account.uid}:${account.gid}`, sandbox.root])
    return spawnSync(binary, args, { cwd: sandbox.cwd, env: sandbox.env, encoding: 'utf8', ...account })
  }
  return sandbox
}

/** Runs `command` while `path` has `mode`, where it must fail, and then `check`, and then `command` again. */
function failThenFinish(sandbox, path, mode, command, check) {
  const usual = fs.statSync(path).mode
  fs.chmodSync(path, mode)
  const report = failure(sandbox, ...command)
  fs.chmodSync(path, usual)
  check(report)
  sandbox.json(...command)
}

test('a read-only state folder leaves the panel working, with a warning', { skip }, async (t) => {
  const sandbox = unprivileged(t)
  const log = new KnownTotalsLog(sandbox, 'dsh', { turns: 3 })
  for (const command of [['show', log.id], ['usage'], ['search', log.word]]) sandbox.json(...command)
  const token = sandbox.json('token').token
  log.append(3)

  execFileSync('chmod', ['-R', 'a-w', sandbox.stateDir])
  try {
    const server = await sandbox.serveWith(account)
    server.headers = { authorization: `Bearer ${token}` }
    await assertPanelWorksAndWarns(server, log)
  } finally {
    execFileSync('chmod', ['-R', 'u+w', sandbox.stateDir])
  }
})

test('a log that could not be opened is tried again, though it has not changed', {
  skip: skip || !account.uid,
}, (t) => {
  const sandbox = unprivileged(t)
  sandbox.json('usage')
  const log = new KnownTotalsLog(sandbox, 'claude')
  fs.chmodSync(log.file, 0o600)
  const tokensFor = (user) =>
    JSON.parse(spawnSync(binary, ['usage', '--json'], { env: sandbox.env, ...user }).stdout).allTokens
  assert.deepEqual([tokensFor(account), tokensFor({})], [0, log.allTokens])
})

test('a delete moves nothing if a folder is read-only or closed, or the trash is', { skip }, (t) => {
  const sandbox = unprivileged(t)
  const { id, records, artifacts } = addSession(sandbox, 'claude')
  const before = agentFiles(sandbox)
  const obstacles = [
    [dirname(records[0]), 0o555],
    [dirname(artifacts[1]), 0o555],
    [dirname(artifacts[1]), 0],
    [sandbox.folder(join(sandbox.stateDir, 'trash')), 0o555],
  ]
  for (const [folder, mode] of obstacles) {
    const check = () => assert.deepEqual(agentFiles(sandbox), before)
    failThenFinish(sandbox, folder, mode, ['sessions', 'delete', id, '--force'], check)
    assert.deepEqual(agentFiles(sandbox), {})
    sandbox.json('trash', 'restore', id)
  }
})

test('a read-only database keeps its row, and the rest can be undone', { skip }, (t) => {
  const sandbox = unprivileged(t)
  const { id } = addSession(sandbox, 'old workbuddy')
  const before = agentData(sandbox)
  failThenFinish(sandbox, new WorkBuddy(sandbox).oldStore, 0o444, ['sessions', 'delete', id, '--force'], () => {
    assertNothingLost(sandbox, before.files)
    assert.deepEqual(listed(sandbox), [id])
  })
  assert.deepEqual(listed(sandbox), [])
  sandbox.json('trash', 'restore', id)
  assert.deepEqual(agentData(sandbox), before)
})

test('a restore into a read-only folder keeps what it could not put back', { skip }, (t) => {
  const sandbox = unprivileged(t)
  const { id, artifacts } = addSession(sandbox, 'claude')
  const before = agentFiles(sandbox)
  sandbox.json('backup', id, '--output', 'backup')
  for (const command of [
    ['trash', 'restore', id],
    ['restore', 'backup'],
  ]) {
    sandbox.json('sessions', 'delete', id, '--force')
    failThenFinish(sandbox, dirname(artifacts[2]), 0o555, command, () => assertNothingLost(sandbox, before))
    assert.deepEqual(agentFiles(sandbox), before)
  }
})

test('a clean-up goes on past a read-only folder', { skip }, (t) => {
  const sandbox = unprivileged(t)
  const [stuck, free] = ['a/1', 'b/2'].map((name) => age(sandbox.write(join(sandbox.claudeHome, 'debug', name)), 9))
  failThenFinish(sandbox, dirname(stuck), 0o555, ['clean', 'logs', '--force'], (report) => {
    assert.deepEqual([pathsOf(report), codesOf(report.failed)], [[free], ['file-system']])
  })
  assert.deepEqual(agentFiles(sandbox), {})
})

test('a backup fails if a file or a folder of a session cannot be read', { skip }, (t) => {
  const sandbox = unprivileged(t)
  const { id, artifacts } = addSession(sandbox, 'claude')
  const folder = dirname(artifacts[1])
  const discard = () => fs.rmSync(join(sandbox.cwd, 'backup'))
  fs.chmodSync(sandbox.folder(join(sandbox.claudeHome, 'unknown')), 0)
  for (const [path, mode, ids] of [
    [artifacts[1], 0, id],
    [folder, 0o444, 'all'],
    [dirname(folder), 0, id],
  ]) {
    failThenFinish(sandbox, path, mode, ['backup', ids, '--output', 'backup'], discard)
    discard()
  }
  fs.rmdirSync(join(sandbox.claudeHome, 'unknown'))
})
