// Ids, manifests, archives and links reach nothing outside, and a damaged archive is refused.
import assert from 'node:assert/strict'
import * as fs from 'node:fs'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import { zstdCompressSync, zstdDecompressSync } from 'node:zlib'
import { CONTENT, craftArchives, FIFO, FOLDER, HARD_LINK, LINK, pack, readMembers } from '../support/archives.mjs'
import {
  addSession,
  agentData,
  agentFiles,
  codesOf,
  failure,
  filesIn,
  moveTrashAway,
  noOtherFileSystem,
} from '../support/homes.mjs'
import { Sandbox } from '../support/sandbox.mjs'
import { WorkBuddy } from '../support/workbuddy.mjs'

function setUp(t) {
  const sandbox = Sandbox.for(t)
  const precious = sandbox.write('outside/precious', 'precious')
  const outside = dirname(precious)
  const assertUntouched = () => assert.deepEqual(filesIn(outside), { precious: 'precious' })
  return { sandbox, app: new WorkBuddy(sandbox), outside, precious, assertUntouched }
}

function assertRefused(sandbox, bytes, reason) {
  const { error } = failure(sandbox, 'restore', sandbox.write('suspect', bytes))
  assert.equal(error.code, 'bad-backup')
  assert.match(error.message, reason)
  assert.deepEqual(agentData(sandbox), { files: {}, rows: [] })
}

test('an id that is a path names no file, whether it is typed or in a row', (t) => {
  const { sandbox, app, outside, assertUntouched } = setUp(t)
  addSession(sandbox, 'old workbuddy')
  const before = agentFiles(sandbox)
  const ids = ['..', '.', outside, `${'../'.repeat(7)}outside`]
  assert.equal(join(app.brain, ids.at(-1)), outside)
  for (const id of ids)
    assert.equal(failure(sandbox, 'sessions', 'delete', id, '--force').error.code, 'session-not-found')

  for (const id of ids) app.oldSession(id)
  assert.equal(sandbox.json('backup', ...ids, '--output', 'backup').fileCount, 0)
  assert.equal(sandbox.json('sessions', 'delete', ...ids, '--force').fileCount, 0)
  assert.equal(app.rows('ItemTable').length, 1)
  sandbox.json('trash', 'empty', '--force')
  assert.deepEqual(agentFiles(sandbox), before)
  assertUntouched()
})

for (const isAway of [false, true]) {
  const name = `links are moved and removed but never followed${isAway ? ', to another file system too' : ''}`
  test(name, { skip: isAway && noOtherFileSystem }, (t) => {
    const { sandbox, outside, precious, assertUntouched } = setUp(t)
    if (isAway) moveTrashAway(t, sandbox)
    const { id, artifacts } = addSession(sandbox, 'claude')
    for (const folder of [dirname(artifacts[1]), sandbox.folder('home/.claude/debug')]) {
      sandbox.link(join(folder, 'to-folder'), outside)
      sandbox.link(join(folder, 'to-file'), precious)
    }
    sandbox.link(join(sandbox.folder(sandbox.codexHome), 'log'), outside)
    sandbox.link(join(sandbox.folder('home/.claude/session-env'), id), outside)
    const before = agentFiles(sandbox)

    assert.deepEqual(codesOf(sandbox.json('backup', id, '--output', 'backup').skipped), ['not-a-file', 'not-a-file'])
    sandbox.json('sessions', 'delete', id, '--force')
    assertUntouched()
    sandbox.json('trash', 'restore', id)
    assert.deepEqual(agentFiles(sandbox), before)

    assert.equal(sandbox.json('clean', 'logs', '--keep-days', '0', '--force').fileCount, 2)
    sandbox.json('sessions', 'delete', id, '--force')
    sandbox.link(join(sandbox.stateDir, 'trash/link'), outside)
    sandbox.json('trash', 'empty', '--force')
    assertUntouched()
  })
}

test('a session that lies behind a link is neither deleted nor said to be backed up', (t) => {
  const { sandbox } = setUp(t)
  const project = dirname(sandbox.saveAged(sandbox.claudeLog('s').turn('One'), 60))
  fs.renameSync(project, sandbox.path('elsewhere'))
  sandbox.link(project, sandbox.path('elsewhere'))
  for (const command of [
    ['sessions', 'delete', 's', '--force'],
    ['backup', 'all', '--output', 'backup'],
  ])
    assert.equal(failure(sandbox, ...command).error.code, 'out-of-reach')
  assert.deepEqual(fs.readdirSync(sandbox.path('elsewhere')), ['s.jsonl'])
})

test('nothing is restored through a link that has taken a folder’s place', (t) => {
  const { sandbox, outside, assertUntouched } = setUp(t)
  const { id, artifacts } = addSession(sandbox, 'claude')
  sandbox.json('backup', id, '--output', 'backup')
  sandbox.json('sessions', 'delete', id, '--force')
  sandbox.link(dirname(artifacts[1]), outside)
  for (const command of [
    ['restore', 'backup'],
    ['trash', 'restore', id],
  ])
    assert.match(failure(sandbox, ...command).error.message, /a link/)
  assertUntouched()
})

test('a trash entry puts back only what can be a session’s', (t) => {
  const { sandbox, app, outside, assertUntouched } = setUp(t)
  const cells = [{ name: 'key', type: 'text', value: 'setting' }]
  const records = [
    { store: '../../outside/made.db', id: 's', cells },
    { store: 'codebuddy-sessions.vscdb', id: 's', cells },
  ]
  const files = [{ path: '../../../../../../outside/precious', size: 8, xxh128: '' }]
  const entry = (name, id) => {
    const sessions = [{ agent: 'workbuddy', home: app.home, id, title: '', subagentIds: ['..'], records, files }]
    const manifest = JSON.stringify({ format: 1, createdAt: 0, sessions })
    return join(dirname(sandbox.write(join(sandbox.stateDir, 'trash', name, 'manifest.json'), manifest)), 'files')
  }
  const planted = entry('planted', '../../outside')
  for (const path of ['home/mcp.json', 'unknown-root/a']) sandbox.write(join(planted, path), CONTENT)
  sandbox.link(join(planted, 'projects'), outside)
  sandbox.link(entry('linked', 'linked'), outside)

  assert.partialDeepStrictEqual(sandbox.json('trash', 'restore', '../../outside'), { fileCount: 0 })
  assert.deepEqual(agentData(sandbox), { files: {}, rows: [] })
  assert.deepEqual(codesOf(sandbox.json('trash', 'empty', '--force').warnings), ['bad-trash-entry'])
  assertUntouched()
})

test('workbuddy-manager’s backups, and migrate, reach nothing through an id or a link', (t) => {
  const { sandbox, app, outside, precious, assertUntouched } = setUp(t)
  for (const id of ['..', '../../../../../../../outside', outside, 'a\\..\\b', '']) {
    const folder = app.backupOfAll([app.oldRow('fine'), app.oldRow(id)], { 'fine/a': 'a' })
    assert.equal(failure(sandbox, 'restore', folder).error.code, 'bad-backup')
  }
  assert.deepEqual(agentData(sandbox), { files: {}, rows: [] })

  const folder = app.backupOfAll([app.oldRow('fine'), app.oldRow('linked')])
  sandbox.link(join(folder, 'brain/linked'), outside)
  sandbox.link(join(folder, 'brain/fine/link'), precious)
  sandbox.json('restore', folder)
  sandbox.json('migrate', join(folder, 'brain'), sandbox.path('copy'))
  for (const copy of [app.brain, sandbox.path('copy')]) assert.deepEqual(filesIn(copy), { 'fine/a': 'a' })
  assertUntouched()
})

test('an archive whose checksums are right is still refused for what it holds', (t) => {
  const { sandbox, outside, precious, assertUntouched } = setUp(t)
  const fine = { name: 'claude/home/file-history/s/a' }
  const member = (name, more) => ({ members: [fine, { name, ...more }] })
  const record = (store, id, cells) => ({ agent: 'workbuddy', records: [{ store, id, cells }] })
  const key = (value) => [{ name: 'key', type: 'text', value }]
  const cases = [
    [member('claude/home/file-history/s/../../../../outside/new'), /leads outside/],
    [member(join(outside, 'new')), /leads outside/],
    [member('claude/home/file-history/../', { type: FOLDER }), /leads outside/],
    [member('claude/home/file-history/s/b', { type: LINK, target: outside }), /is a link/],
    [member('claude/home/file-history/s/b', { type: HARD_LINK, target: precious }), /is a link/],
    [member('claude/home/file-history/s/b', { type: FIFO }), /special file/],
    [member('claude/home/settings.json'), /has no place/],
    [member('claude/projects/p/memory/MEMORY.md'), /has no place/],
    [{ agent: 'dsh', members: [{ name: 'dsh/home/storages/workspace.json' }] }, /has no place/],
    [{ agent: '..' }, /later release/],
    [{ format: 2 }, /later release/],
    [record('../../outside/made.db', 's', key('session:s')), /not a session's/],
    [record('codebuddy-sessions.vscdb', 's', key('setting')), /not a session's/],
    [record('codebuddy-sessions.vscdb', '', key('session:s')), /not a session's/],
  ]
  const [sound, ...archives] = craftArchives(sandbox, [{ members: [fine] }, ...cases.map(([plan]) => plan)])
  for (const [index, [, reason]] of cases.entries()) assertRefused(sandbox, archives[index], reason)
  assertUntouched()

  sandbox.json('restore', sandbox.write('sound', sound))
  assert.deepEqual(agentFiles(sandbox), { '.claude/file-history/s/a': CONTENT })
})

test('a damaged archive is refused before anything is written', (t) => {
  const [source, sandbox] = [Sandbox.for(t), Sandbox.for(t)]
  for (const kind of ['claude', 'old workbuddy']) addSession(source, kind, kind.slice(0, 1))
  source.json('backup', 'all', '--output', source.path('backup'))
  const bytes = fs.readFileSync(source.path('backup'))
  const changed = (buffer, at) => Buffer.from(buffer).fill(buffer[at] ^ 1, at, at + 1)

  // Within a sound zstd stream, only our own checksums can tell.
  const tar = zstdDecompressSync(bytes)
  assertRefused(sandbox, zstdCompressSync(changed(tar, tar.indexOf('{"of":'))), /metadata.json" is damaged/)
  assertRefused(sandbox, zstdCompressSync(changed(tar, tar.indexOf('Completed'))), /manifest fails its checksum/)
  const members = readMembers(source.path('backup'))
  assertRefused(sandbox, pack(members.slice(1)), /it lacks/)
  assertRefused(sandbox, pack([{ name: 'claude/projects/p/extra.jsonl' }, ...members]), /not in its manifest/)
  assertRefused(sandbox, pack(members.slice(0, -2)), /no manifest/)

  for (const share of [0, 0.01, 0.3, 0.6, 0.9, 0.99]) {
    const at = Math.floor(share * bytes.length)
    for (const damaged of [bytes.subarray(0, at), changed(bytes, at)]) {
      const { status } = sandbox.run('restore', sandbox.write('suspect', damaged))
      assert.deepEqual([status, agentData(sandbox)], status ? [1, { files: {}, rows: [] }] : [0, agentData(source)])
      fs.rmSync(sandbox.home, { recursive: true })
      sandbox.folder(sandbox.home)
    }
  }
})
