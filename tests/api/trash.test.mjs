// Tests the trash, and what deleting a session does to the reports.
import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { addSession, age, agentData, agentFiles, codesOf, failure, filesIn, KINDS, listed } from '../support/homes.mjs'
import { binary } from '../support/process.mjs'
import { Sandbox } from '../support/sandbox.mjs'
import { WorkBuddy } from '../support/workbuddy.mjs'

const inTrash = (sandbox) => sandbox.json('trash', 'list').items.map(({ id }) => id)

test('emptying needs --force, and takes only the ids that it is given', (t) => {
  const sandbox = Sandbox.for(t)
  const [one, two] = ['one', 'two'].map((id) => addSession(sandbox, 'claude', id))
  sandbox.json('sessions', 'delete', one.id, two.id, '--force')
  const trash = join(sandbox.stateDir, 'trash')
  const before = filesIn(trash)
  assert.partialDeepStrictEqual(sandbox.json('trash', 'empty'), { preview: true, fileCount: 2 * one.files.length })
  for (const id of ['three', ''])
    assert.equal(failure(sandbox, 'trash', 'empty', id, '--force').error.code, 'not-in-trash')
  assert.deepEqual(filesIn(trash), before)

  sandbox.json('trash', 'empty', 'one', '--force')
  assert.deepEqual(inTrash(sandbox), ['two'])
  sandbox.json('trash', 'empty', '--force')
  assert.deepEqual(fs.readdirSync(trash), [])
})

test('a file whose name has been taken stays in the trash until the name is free', (t) => {
  const sandbox = Sandbox.for(t)
  const { id, artifacts } = addSession(sandbox, 'claude')
  const before = agentData(sandbox)
  sandbox.json('sessions', 'delete', id, '--force')
  sandbox.write(artifacts[0], 'newer')

  assert.deepEqual(codesOf(sandbox.json('trash', 'restore', id).skipped), ['different-file'])
  assert.equal(fs.readFileSync(artifacts[0], 'utf8'), 'newer')
  assert.equal(sandbox.json('trash', 'list').fileCount, 1)
  fs.rmSync(artifacts[0])
  sandbox.json('trash', 'restore', id)
  assert.deepEqual(agentData(sandbox), before)
})

test('a row is not put back over another, nor while the app runs', (t) => {
  const sandbox = Sandbox.for(t)
  const app = new WorkBuddy(sandbox)
  app.oldSession('s', { title: 'First' })
  sandbox.json('sessions', 'delete', 's', '--force')
  const heartbeat = app.markRunning()
  assert.equal(failure(sandbox, 'trash', 'restore', 's').error.code, 'app-running')
  assert.deepEqual(app.rows('ItemTable'), [])

  fs.rmSync(heartbeat)
  app.oldSession('s', { title: 'Second' })
  sandbox.json('trash', 'restore', 's')
  assert.equal(sandbox.show('s').session.title, 'Second')
  assert.deepEqual(inTrash(sandbox), ['s'])
})

test('a session that was deleted from two places comes back once, as it last was', (t) => {
  const sandbox = Sandbox.for(t)
  const log = sandbox.codexLog().turn('One')
  const text = fs.readFileSync(sandbox.saveAged(log, 60))
  sandbox.json('sessions', 'delete', log.id, '--force')
  age(sandbox.write(sandbox.fileOf(log), text), 1)
  sandbox.archive(log)
  const last = agentFiles(sandbox)
  sandbox.json('sessions', 'delete', log.id, '--force')

  assert.deepEqual(codesOf(sandbox.json('trash', 'restore', log.id).skipped), ['session-exists'])
  assert.deepEqual(agentFiles(sandbox), last)
  assert.deepEqual(inTrash(sandbox), [log.id])
})

test('an entry that cannot be read, or is from another home, is never erased', (t) => {
  const sandbox = Sandbox.for(t)
  sandbox.json('sessions', 'delete', addSession(sandbox, 'claude').id, '--force')
  const trash = join(sandbox.stateDir, 'trash')
  sandbox.write(join(trash, 'cut/manifest.json'), '{"format":1,')
  sandbox.write(join(trash, 'later/manifest.json'), '{"format":2}')
  const before = filesIn(trash)
  sandbox.env.CLAUDE_CONFIG_DIR = sandbox.folder('other-home')
  assert.deepEqual(codesOf(sandbox.json('trash', 'empty', '--force').warnings), ['bad-trash-entry', 'bad-trash-entry'])
  assert.deepEqual(filesIn(trash), before)
})

test('restoring erases nothing, not even files that have lost their manifest', (t) => {
  const sandbox = Sandbox.for(t)
  const { id } = addSession(sandbox, 'claude')
  sandbox.json('sessions', 'delete', id, '--force')
  const orphan = sandbox.write(join(sandbox.stateDir, 'trash/orphan/files/projects/p/s.jsonl'), '{}')
  sandbox.json('trash', 'restore', id)
  assert.ok(fs.existsSync(orphan))
})

test('two commands do not change things at once', (t) => {
  const sandbox = Sandbox.for(t)
  const { id } = addSession(sandbox, 'claude')
  const args = [sandbox.folder(sandbox.stateDir), binary, 'sessions', 'delete', id, '--force', '--json']
  const { stdout } = spawnSync('flock', args, { env: sandbox.env })
  assert.equal(JSON.parse(stdout).error.code, 'housekeeping-busy')
  assert.deepEqual(listed(sandbox), [id])
})

test('what a deleted session cost stays in the reports, and a restore does not double it', (t) => {
  const sandbox = Sandbox.for(t)
  const ids = KINDS.map((kind) => addSession(sandbox, kind).id)
  const usage = () => {
    const { calls, allTokens, deleted } = sandbox.json('usage')
    return { calls, allTokens, deletedCalls: deleted.calls }
  }
  // Nothing has read the logs before this. Four of the sessions have a call, and a subagent with another.
  sandbox.json('sessions', 'delete', ...ids, '--force')
  const { allTokens } = usage()
  assert.deepEqual(usage(), { calls: 8, allTokens, deletedCalls: 8 })
  sandbox.json('trash', 'restore', ...ids)
  assert.deepEqual(usage(), { calls: 8, allTokens, deletedCalls: 0 })

  sandbox.json('backup', 'all', '--output', 'all.tar.zst')
  sandbox.json('sessions', 'delete', ...ids, '--force')
  sandbox.json('trash', 'empty', '--force')
  assert.deepEqual(usage(), { calls: 8, allTokens, deletedCalls: 8 })
  sandbox.json('restore', 'all.tar.zst')
  assert.deepEqual(usage(), { calls: 8, allTokens, deletedCalls: 0 })
})
