// Tests deleting, backing up and restoring Codex's threads: their chains of files, forks, locks and database rows.
import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import * as fs from 'node:fs'
import { basename, join } from 'node:path'
import { test } from 'node:test'
import { CodexHome, snapshot } from '../support/codex-home.mjs'
import { bytesOf, codesOf, failure, listed, pathsOf } from '../support/homes.mjs'
import { Sandbox } from '../support/sandbox.mjs'

test('a reverted thread is one session, whose files and rows all go and all come back', (t) => {
  const sandbox = Sandbox.for(t)
  const codex = new CodexHome(sandbox)
  const neighbour = codex.addThread('Neighbour')
  const withNeighbour = snapshot(codex)
  const { id, files } = codex.addThread('Doomed')
  const before = snapshot(codex)

  const { largest } = sandbox.json('storage')
  assert.deepEqual(largest.map((session) => session.id).sort(), [neighbour.id, id].sort())
  assert.partialDeepStrictEqual(
    largest.find((session) => session.id === id),
    { bytes: bytesOf(files), fileCount: 3, title: 'Doomed' },
  )
  assert.match(sandbox.run('sessions', 'delete', id).stdout, /3 rows {2}in state_5\.sqlite/)
  assert.deepEqual(snapshot(codex), before)

  sandbox.json('backup', id, '--output', sandbox.path('backup.tar.zst'))
  const removeAndRestore = (...restore) => {
    assert.deepEqual(pathsOf(sandbox.json('sessions', 'delete', id, '--force')), files.toSorted())
    assert.deepEqual(snapshot(codex), withNeighbour)
    assert.equal(sandbox.json('trash', 'list').items[0].recordCount, 11)
    if (restore[0] === 'restore') sandbox.json('trash', 'empty', '--force')
    assert.partialDeepStrictEqual(sandbox.json(...restore), { fileCount: 3, items: [{ id }] })
    assert.deepEqual(snapshot(codex), before)
    assert.equal(sandbox.json('trash', 'list').total, 0)
  }
  removeAndRestore('trash', 'restore', id)
  removeAndRestore('restore', sandbox.path('backup.tar.zst'))
  assert.deepEqual(sandbox.json('restore', sandbox.path('backup.tar.zst')).items, [])
  assert.deepEqual(snapshot(codex), before)
})

test('restored rows take new numbers if theirs are in use, and forget a project that is gone', (t) => {
  const sandbox = Sandbox.for(t)
  const codex = new CodexHome(sandbox)
  const { id } = codex.addThread('First')
  sandbox.json('sessions', 'delete', id, '--force')
  codex.addThread('Second')
  codex.run('state_5', 'DELETE FROM projects')
  sandbox.json('trash', 'restore', id)

  const facts = codex.select('turn_metadata_1', 'SELECT rollout, payload FROM facts JOIN turns ON id = turn')
  assert.equal(facts.length, 4)
  for (const { rollout, payload } of facts) assert.equal(Buffer.from(payload).toString('latin1'), `\xff${rollout}`)
  assert.deepEqual(codex.select('state_5', 'PRAGMA foreign_key_check'), [])
})

test('in another home, the rows wait for Codex’s databases and then name the log’s new path', (t) => {
  const [sandbox, other] = [Sandbox.for(t), Sandbox.for(t)]
  const { live } = new CodexHome(sandbox).addThread('Moved')
  const archive = sandbox.path('backup.tar.zst')
  sandbox.json('backup', 'all', '--output', archive)
  assert.deepEqual(codesOf(other.json('restore', archive).skipped), Array(3).fill('record-not-restored'))

  other.write(join(other.codexHome, 'config.toml'), `sqlite_home = "${other.path('databases')}"\r\n`)
  const codex = new CodexHome(other, 'databases')
  other.json('restore', archive)
  assert.deepEqual(codex.select('state_5', 'SELECT rollout_path FROM threads'), [
    { rollout_path: live.replace(sandbox.home, other.home) },
  ])
})

test('rows that are larger than a manifest may be are kept whole', (t) => {
  const sandbox = Sandbox.for(t)
  const codex = new CodexHome(sandbox)
  const size = 33 * 2 ** 20
  const { id } = codex.addThread('Long', 'x'.repeat(size))
  sandbox.json('sessions', 'delete', id, '--force')
  sandbox.json('trash', 'restore', id)
  assert.deepEqual(codex.select('thread_history_1', 'SELECT length(item_json) AS size FROM thread_items'), [
    { size },
    { size },
  ])
})

test('a database that is busy or damaged keeps the whole thread', (t) => {
  const sandbox = Sandbox.for(t)
  const codex = new CodexHome(sandbox)
  const { id } = codex.addThread('Kept')
  const before = snapshot(codex)
  const assertKept = () => {
    assert.equal(failure(sandbox, 'sessions', 'delete', id, '--force').error.code, 'app-database')
    assert.equal(sandbox.json('trash', 'list').total, 0)
  }
  codex.use('turn_metadata_1', (database) => {
    database.exec('BEGIN IMMEDIATE')
    assertKept()
  })
  sandbox.write(join(sandbox.codexHome, 'goals_1.sqlite'), 'not a database'.repeat(100))
  assertKept()
  assert.deepEqual(snapshot(codex), before)
})

test('a thread is refused while its lock is held, but not for a lock file that is left', async (t) => {
  const sandbox = Sandbox.for(t)
  const { id } = new CodexHome(sandbox).addThread('Open')
  sandbox.write(join(sandbox.codexHome, 'thread-writer-locks/.coordination.lock'))
  const lock = sandbox.write(join(sandbox.codexHome, `thread-writer-locks/${id}.lock`))
  const holder = spawn('flock', [lock, 'sh', '-c', 'echo held; cat'])
  t.after(() => holder.stdin.end())
  await once(holder.stdout, 'data')
  assert.equal(failure(sandbox, 'sessions', 'delete', id, '--force', '--even-if-open').error.code, 'may-be-running')

  holder.stdin.end()
  await once(holder, 'exit')
  assert.equal(sandbox.json('sessions', 'delete', id, '--force').fileCount, 3)
})

test('a parent is refused while a fork that holds no copy stays, however deep', (t) => {
  const sandbox = Sandbox.for(t)
  const [parent, oldParent] = [false, true].map((old) => sandbox.codexLog({ old }).turn('One'))
  const [fork, oldFork] = [parent, oldParent].map((log) => log.fork().turn('Two'))
  const secondFork = fork.fork().turn('Three')
  for (const log of [parent, oldParent, fork, oldFork, secondFork]) sandbox.saveAged(log, 60)
  sandbox.archive(secondFork)
  const refused = (...logs) =>
    sandbox.json('sessions', 'delete', ...logs.map(({ id }) => id)).failed.map(({ subject, code }) => [subject, code])

  assert.deepEqual(refused(oldParent), [])
  assert.deepEqual(refused(parent, fork), [
    [parent.id, 'fork-needs-log'],
    [fork.id, 'fork-needs-log'],
  ])
  assert.equal(
    failure(sandbox, 'sessions', 'delete', parent.id, '--force', '--even-if-open').error.code,
    'fork-needs-log',
  )

  const { items } = sandbox.json('sessions', 'delete', parent.id, fork.id, secondFork.id, '--force')
  assert.deepEqual(
    items.map(({ id }) => id),
    [secondFork.id, fork.id, parent.id],
  )
  assert.deepEqual(codesOf(sandbox.json('trash', 'restore', fork.id).warnings), ['fork-needs-log'])
  assert.deepEqual(sandbox.json('trash', 'restore', parent.id, secondFork.id).warnings, [])
  assert.equal(listed(sandbox).length, 5)
})

test('a fork of a reverted thread names one of its later files, and keeps the whole thread', (t) => {
  const sandbox = Sandbox.for(t)
  const { id, rollout } = new CodexHome(sandbox).addThread('Parent')
  const fork = sandbox.codexLog({ meta: { forked_from_id: id, history_base: { thread_id: rollout } } }).turn('Fork')
  sandbox.saveAged(fork, 60)
  assert.match(failure(sandbox, 'sessions', 'delete', id, '--force').failed[0].reason, RegExp(fork.id))
})

test('a chain that was deleted in two parts comes back whole', (t) => {
  const sandbox = Sandbox.for(t)
  const codex = new CodexHome(sandbox)
  const { id, live } = codex.addThread('Halves')
  const before = snapshot(codex)
  const aside = sandbox.path(basename(live))
  fs.renameSync(live, aside)
  sandbox.json('sessions', 'delete', id, '--force')
  fs.renameSync(aside, live)
  sandbox.json('sessions', 'delete', id, '--force')
  sandbox.json('trash', 'restore', id)
  assert.deepEqual(snapshot(codex), before)
})
