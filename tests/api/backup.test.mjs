// Tests `backup`, `restore` and `migrate`, also with workbuddy-manager's backups.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { zstdDecompressSync } from 'node:zlib'
import {
  addSession,
  addUnrelatedFiles,
  agentData,
  agentFiles,
  attach,
  codesOf,
  failure,
  filesIn,
  KINDS,
  listed,
  pathsOf,
  SECRET,
} from '../support/homes.mjs'
import { Sandbox } from '../support/sandbox.mjs'
import { WorkBuddy } from '../support/workbuddy.mjs'

function backUp(sandbox, ...args) {
  sandbox.json('backup', ...args, '--output', sandbox.path('backup.tar.zst'))
  return sandbox.path('backup.tar.zst')
}

for (const kind of KINDS) {
  test(`${kind}: back up, delete, empty the trash and restore, and every byte is the same`, (t) => {
    const sandbox = Sandbox.for(t)
    addUnrelatedFiles(sandbox)
    const { id, files } = addSession(sandbox, kind)
    addSession(sandbox, kind, 'neighbour')
    const before = agentData(sandbox)
    const seconds = () => files.map((file) => Math.floor(fs.statSync(file).mtimeMs / 1000))
    const times = seconds()

    const archive = backUp(sandbox, id)
    sandbox.json('sessions', 'delete', id, '--force')
    sandbox.json('trash', 'empty', '--force')
    assert.deepEqual(pathsOf(sandbox.json('restore', archive)), files)
    assert.deepEqual(agentData(sandbox), before)
    assert.deepEqual(seconds(), times)
    assert.ok(listed(sandbox).includes(id))
  })
}

test('all sessions go into a different home, with their rows and attachments and no credentials', (t) => {
  const [sandbox, other] = [Sandbox.for(t), Sandbox.for(t)]
  const ids = KINDS.map((kind) => addSession(sandbox, kind).id)
  const app = new WorkBuddy(sandbox)
  app.oldSession('text', { asText: true })
  sandbox.write(join(app.brain, 'orphan', 'long'.repeat(50)), 'a folder can outlive its row')
  const log = sandbox.log('pictures')
  attach(sandbox, 'named', log)
  sandbox.save(log.turn('Look'))
  const expected = agentData(sandbox)
  addUnrelatedFiles(sandbox)
  fs.linkSync(join(sandbox.claudeHome, '.credentials.json'), join(sandbox.claudeHome, 'file-history/claude-1/same'))

  const archive = backUp(sandbox, 'all')
  assert.ok(!zstdDecompressSync(fs.readFileSync(archive)).includes(SECRET))
  assert.equal(fs.statSync(archive).mode & 0o077, 0)

  // The schema of the new store is not public, so its row waits until the app has made one.
  assert.deepEqual(codesOf(other.json('restore', archive).skipped), ['record-not-restored'])
  new WorkBuddy(other).open().close()
  other.json('restore', archive)
  assert.deepEqual(agentData(other), expected)
  assert.deepEqual(listed(other), [...ids, 'pictures', 'text'].sort())
})

test('standard tar lists and unpacks the archive, which has a versioned manifest', (t) => {
  const sandbox = Sandbox.for(t)
  addSession(sandbox, 'claude')
  addSession(sandbox, 'dsh')
  const input = zstdDecompressSync(fs.readFileSync(backUp(sandbox, 'all', '--agent', 'claude')))
  const names = execFileSync('tar', ['-t'], { input, encoding: 'utf8' })
  assert.match(names, /^claude\/projects\/.*\/claude-1\.jsonl$/m)
  assert.doesNotMatch(names, /^dsh/m)

  execFileSync('tar', ['-x', '-C', sandbox.folder('out')], { input })
  assert.deepEqual(filesIn(sandbox.path('out/claude/projects')), filesIn(join(sandbox.claudeHome, 'projects')))
  const manifest = JSON.parse(fs.readFileSync(sandbox.path('out/manifest.json')))
  assert.partialDeepStrictEqual(manifest, { format: 1, sessions: [{ agent: 'claude', id: 'claude-1' }] })
})

test('a live log is taken up to its last whole record, and an idle one as it is', (t) => {
  const [sandbox, other] = [Sandbox.for(t), Sandbox.for(t)]
  const atRest = sandbox.claudeLog('at-rest').turn('One')
  sandbox.write(sandbox.fileOf(atRest), `${atRest.take()}{"cut`)
  sandbox.saveAged(atRest, 60)
  const logs = [sandbox.log('d').turn('One'), sandbox.claudeLog('c').turn('One')]
  for (const log of logs) sandbox.save(log)
  const expected = agentFiles(sandbox)
  for (const log of logs) fs.appendFileSync(sandbox.fileOf(log), log.turn('Two').take().slice(0, 30))

  other.json('restore', backUp(sandbox, 'all'))
  assert.deepEqual(agentFiles(other), expected)
})

test('neither a backup nor a restore overwrites anything, and what is skipped is reported', (t) => {
  const sandbox = Sandbox.for(t)
  const app = new WorkBuddy(sandbox)
  const { id, records, artifacts } = addSession(sandbox, 'workbuddy')
  const archive = backUp(sandbox, id)
  const bytes = fs.readFileSync(archive)
  app.save(app.log(id).turn('Two'))
  app.session(id, { title: 'Renamed' })
  const before = agentData(sandbox)
  assert.equal(failure(sandbox, 'backup', id, '--output', archive).error.code, 'file-exists')
  assert.deepEqual(fs.readFileSync(archive), bytes)

  fs.rmSync(artifacts[0])
  const report = sandbox.json('restore', archive)
  assert.deepEqual(pathsOf(report), artifacts)
  assert.deepEqual(Object.fromEntries(report.skipped.map(({ subject, code }) => [subject, code])), {
    [records[0]]: 'different-file',
    [records[1]]: 'already-there',
    [`${id} in workbuddy.db`]: 'already-there',
  })
  assert.deepEqual(agentData(sandbox), before)
})

test('a restore leaves an agent’s home consistent: no second log, no mixed encodings, no row while it runs', (t) => {
  const [sandbox, other] = [Sandbox.for(t), Sandbox.for(t)]
  const log = sandbox.codexLog().turn('One')
  sandbox.save(log)
  for (const kind of ['dsh', 'old workbuddy']) addSession(sandbox, kind)
  const archive = backUp(sandbox, 'all')
  other.write(other.fileOf(log), fs.readFileSync(sandbox.fileOf(log)))
  other.archive(log)
  other.save(other.log('plain').turn('One'), 'plain')
  new WorkBuddy(other).markRunning()
  const before = agentData(other)

  const { skipped, failed } = failure(other, 'restore', archive)
  assert.deepEqual(codesOf(skipped), ['session-exists'])
  assert.deepEqual(new Set(codesOf(failed)), new Set(['logs-do-not-mix', 'app-running']))
  assert.deepEqual(agentData(other), before)
})

test('a fork that is backed up without the log that it refers to is warned of', (t) => {
  const sandbox = Sandbox.for(t)
  const parent = sandbox.codexLog().turn('One')
  const fork = parent.fork().turn('Two')
  for (const log of [parent, fork]) sandbox.save(log)
  assert.deepEqual(codesOf(sandbox.json('backup', fork.id, '--output', 'alone').warnings), ['fork-needs-log'])
  assert.deepEqual(sandbox.json('backup', fork.id, parent.id, '--output', 'both').warnings, [])
})

test('a backup that had to leave out a database fails, though it holds the rest', (t) => {
  const sandbox = Sandbox.for(t)
  const { files } = addSession(sandbox, 'claude')
  sandbox.write(new WorkBuddy(sandbox).oldStore, 'not a database'.repeat(100))
  const report = failure(sandbox, 'backup', 'all', '--output', 'backup')
  assert.deepEqual([codesOf(report.failed), pathsOf(report)], [['app-database'], files])
})

test('both of workbuddy-manager’s layouts are restored, rows too, and nothing is overwritten', (t) => {
  const sandbox = Sandbox.for(t)
  const app = new WorkBuddy(sandbox)
  const rows = ['bare', 'kept', 'one', 'two'].map((id) => app.oldRow(id, { title: `Of ${id}`, userId: 'u1' }))
  sandbox.json('restore', app.backupOfOne(rows[2], { 'pages/a.html': 'of one' }))
  app.oldSession('kept', { title: 'Mine', artifacts: { 'a.md': 'mine' } })
  const all = app.backupOfAll([rows[0], rows[1], rows[3]], { 'kept/a.md': 'theirs', 'two/a.md': 'of two' })
  assert.deepEqual(codesOf(sandbox.json('restore', all).skipped), ['already-there', 'already-there'])

  assert.deepEqual(filesIn(app.brain), { 'kept/a.md': 'mine', 'one/pages/a.html': 'of one', 'two/a.md': 'of two' })
  const stored = app.rows('ItemTable').map(({ key, value }) => [key, JSON.parse(Buffer.from(value))])
  assert.deepEqual(
    stored.toSpliced(1, 1),
    rows.toSpliced(1, 1).map((row) => [`session:${row.conversationId}`, row]),
  )
  assert.equal(sandbox.show('kept').session.title, 'Mine')
  assert.equal(failure(sandbox, 'restore', sandbox.workspace).error.code, 'bad-backup')
})

test('migrate copies each folder that the target lacks, and keeps the source', (t) => {
  const sandbox = Sandbox.for(t)
  const source = { 'a/deep/1': 'one', 'a/empty': '', 'b/2': 'two', loose: 'not in a folder' }
  for (const [path, text] of Object.entries(source)) sandbox.write(`from/${path}`, text)
  sandbox.write('to/b/mine', 'mine')

  const report = sandbox.json('migrate', '../from', '../to/')
  assert.partialDeepStrictEqual(report, { items: [{ id: 'a' }], bytes: 3, fileCount: 2 })
  assert.deepEqual(codesOf(report.skipped), ['already-there', 'not-a-folder'])
  assert.deepEqual(filesIn(sandbox.path('to')), { 'a/deep/1': 'one', 'a/empty': '', 'b/mine': 'mine' })
  for (const paths of [
    ['../from', '../from/a/inner'],
    ['../missing', '../to'],
  ])
    assert.equal(failure(sandbox, 'migrate', ...paths).error.code, 'bad-folder')
  assert.deepEqual(filesIn(sandbox.path('from')), source)
})
