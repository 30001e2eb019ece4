// Tests what deleting a session removes and when it is refused, by command and over HTTP.
import assert from 'node:assert/strict'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import {
  addSession,
  addUnrelatedFiles,
  age,
  agentData,
  agentFiles,
  bytesOf,
  codesOf,
  failure,
  filesIn,
  KINDS,
  listed,
  pathsOf,
  without,
} from '../support/homes.mjs'
import { Sandbox } from '../support/sandbox.mjs'
import { WorkBuddy } from '../support/workbuddy.mjs'

const NAMES = '.codex/session_index.jsonl'

function assertRefused(sandbox, id, code, ...options) {
  const before = agentData(sandbox)
  assert.deepEqual(codesOf(failure(sandbox, 'sessions', 'delete', id, '--force', ...options).failed), [code])
  assert.deepEqual(agentData(sandbox), before)
}

for (const kind of KINDS) {
  test(`${kind}: a delete takes just what its preview names, and the trash gives it back`, (t) => {
    const sandbox = Sandbox.for(t)
    addUnrelatedFiles(sandbox)
    const { id, files } = addSession(sandbox, kind, 'doomed')
    const neighbour = addSession(sandbox, kind, 'doomed-not')
    const before = agentData(sandbox)
    const bytes = bytesOf(files)

    const preview = sandbox.json('sessions', 'delete', id)
    assert.partialDeepStrictEqual(preview, { preview: true, toTrash: true, bytes, fileCount: files.length })
    assert.deepEqual(pathsOf(preview), files)
    assert.deepEqual(agentData(sandbox), before)

    assert.deepEqual(sandbox.json('sessions', 'delete', id, '--force').items, preview.items)
    const left = without(sandbox, before.files, files)
    if (kind === 'codex') left[NAMES] = left[NAMES].replace(RegExp(`.*${id}.*\n`), '')
    assert.deepEqual(agentFiles(sandbox), left)
    assert.deepEqual(listed(sandbox), [neighbour.id])
    assert.partialDeepStrictEqual(sandbox.json('trash', 'list'), { total: 1, items: [{ id, bytes }] })

    assert.deepEqual(pathsOf(sandbox.json('trash', 'restore', id)), files)
    assert.deepEqual(agentData(sandbox), before)
    assert.deepEqual(filesIn(join(sandbox.stateDir, 'trash')), {})
  })
}

test('the record and the artifacts can go alone, and asking for both is an error', (t) => {
  const sandbox = Sandbox.for(t)
  for (const kind of ['claude', 'workbuddy', 'old workbuddy']) {
    const { id, records, artifacts } = addSession(sandbox, kind)
    const before = agentFiles(sandbox)
    assert.deepEqual(pathsOf(sandbox.json('sessions', 'delete', id, '--artifacts-only')), artifacts.toSorted())

    sandbox.json('sessions', 'delete', id, '--artifacts-only', '--force')
    assert.deepEqual(agentFiles(sandbox), without(sandbox, before, artifacts))
    assert.deepEqual(listed(sandbox), [id])
    sandbox.json('trash', 'restore', id)

    sandbox.json('sessions', 'delete', id, '--record-only', '--force')
    assert.deepEqual(agentFiles(sandbox), without(sandbox, before, records))
    assert.deepEqual(listed(sandbox), [])
  }
  assert.match(sandbox.run('sessions', 'delete', 'claude-1', '--record-only', '--artifacts-only').stderr, /only the/)
})

test('WorkBuddy’s new store keeps the row and marks it, as the app does', (t) => {
  const sandbox = Sandbox.for(t)
  const app = new WorkBuddy(sandbox)
  const { id } = addSession(sandbox, 'workbuddy')
  const [before] = app.rows('sessions')
  sandbox.json('sessions', 'delete', id, '--force')
  const [after] = app.rows('sessions')
  assert.ok(after.deleted_at > before.updated_at)
  assert.deepEqual({ ...after, deleted_at: null }, { ...before })
})

test('an unknown or ambiguous id stops the whole command, and the text says how to go on', (t) => {
  const sandbox = Sandbox.for(t)
  const { files } = addSession(sandbox, 'claude', 'abc-1')
  addSession(sandbox, 'dsh', 'abc-2')
  const before = agentData(sandbox)
  assert.equal(failure(sandbox, 'sessions', 'delete', 'abc-1', 'abc', '--force').error.code, 'ambiguous-id')
  assert.equal(failure(sandbox, 'sessions', 'delete', 'abc-1', 'xyz', '--force').error.code, 'session-not-found')
  const { stdout } = sandbox.run('sessions', 'delete', 'abc-1')
  for (const part of [...files, '--force']) assert.ok(stdout.includes(part), part)
  assert.deepEqual(agentData(sandbox), before)
})

test('a session is refused if its log or a subagent’s has just changed, and the others go on', (t) => {
  const sandbox = Sandbox.for(t)
  const sessions = ['dsh', 'claude', 'codex', 'workbuddy'].map((kind) => addSession(sandbox, kind))
  for (const { id, records } of sessions) {
    for (const log of [records[0], records.at(-1)]) {
      age(log, 0)
      assertRefused(sandbox, id, 'may-be-running')
      age(log, 1)
    }
  }
  age(sessions[0].records[0], 0)
  const report = failure(sandbox, 'sessions', 'delete', 'dsh-1', 'claude-1', '--force')
  assert.deepEqual(pathsOf(report), sessions[1].files)
})

test('a session is refused while Claude Code’s process has it', (t) => {
  const sandbox = Sandbox.for(t)
  const { id } = addSession(sandbox, 'claude')
  const mark = sandbox.markRunning({ id })
  assertRefused(sandbox, id, 'may-be-running')
  fs.rmSync(mark)
  sandbox.json('sessions', 'delete', id, '--force')
})

test('a session is refused while the plugin says it is open, and no longer once that server is killed', async (t) => {
  const sandbox = Sandbox.for(t)
  const ids = ['one', 'two'].map((id) => addSession(sandbox, 'dsh', id).id)
  const server = await sandbox.serve()
  assert.equal((await server.post('presence', { ids })).status, 200)
  assertRefused(sandbox, 'one', 'may-be-running')
  assert.partialDeepStrictEqual(await server.post('delete', { ids, force: true }), {
    status: 409,
    code: 'may-be-running',
  })

  await server.post('presence', { ids: ['two-child'] })
  sandbox.json('sessions', 'delete', 'one', '--force')
  assertRefused(sandbox, 'two', 'may-be-running')
  await server.stop('SIGKILL')
  sandbox.json('sessions', 'delete', 'two', '--force')
})

test('WorkBuddy’s rows stay while its app runs, while they are at work, and while they cannot be read', (t) => {
  const sandbox = Sandbox.for(t)
  const app = new WorkBuddy(sandbox)
  const ids = ['workbuddy', 'old workbuddy'].map((kind) => addSession(sandbox, kind).id)
  const signs = [() => app.markRunning(), () => sandbox.link(join(app.app, 'SingletonLock'), `a-host-${process.pid}`)]
  for (const makeSign of signs) {
    const sign = makeSign()
    for (const id of ids) assertRefused(sandbox, id, 'app-running')
    fs.unlinkSync(sign)
  }
  app.oldSession('old-at-work', { status: 'Working' })
  app.session('new-at-work', { status: 'working' })
  for (const id of ['old-at-work', 'new-at-work']) assertRefused(sandbox, id, 'may-be-running')

  const before = agentFiles(sandbox)
  sandbox.write(app.newStore, 'not a database'.repeat(100))
  assert.equal(failure(sandbox, 'sessions', 'delete', ids[0], '--force').error.code, 'app-database')
  assert.deepEqual(agentFiles(sandbox), before)
})

const OPEN_TURNS = {
  dsh: (sandbox) => sandbox.log('dsh-open').turn('One').startTurn('Two'),
  claude: (sandbox) => sandbox.claudeLog('claude-open').turn('One').prompt('Two'),
  codex: (sandbox) => sandbox.codexLog().turn('One').prompt('Two'),
}

for (const [agent, openLog] of Object.entries(OPEN_TURNS)) {
  test(`${agent}: a turn that is open needs --even-if-open for a day after its last write`, async (t) => {
    const sandbox = Sandbox.for(t)
    const log = openLog(sandbox)
    const file = sandbox.save(log)
    const [{ id }] = sandbox.json('storage').largest
    assertRefused(sandbox, id, 'may-be-running', '--even-if-open')

    age(file, 23 / 24)
    assertRefused(sandbox, id, 'turn-open')
    assert.match(sandbox.run('sessions', 'delete', id).stdout, /Refused .*--even-if-open/)
    assert.equal(sandbox.json('storage').largest[0].mayBeRunning, true)
    const { body } = await (await sandbox.serve()).post('delete', { ids: [id], evenIfOpen: true })
    assert.deepEqual([pathsOf(body), codesOf(body.warnings)], [[file], ['turn-may-be-lost']])

    age(file, 25 / 24)
    assert.deepEqual(pathsOf(sandbox.json('sessions', 'delete', id)), [file])
    age(file, 1 / 24)
    sandbox.json('sessions', 'delete', id, '--even-if-open', '--force')
    assert.deepEqual(listed(sandbox), [])
  })
}

test('a subagent’s open turn keeps its parent, and an open turn keeps its artifacts from a clean-up', (t) => {
  const sandbox = Sandbox.for(t)
  sandbox.saveAged(sandbox.log('parent').turn('One'), 60)
  sandbox.saveAged(sandbox.log('child', { parentSession: 'parent', origin: 'subagent' }).startTurn('Task'), 60)
  assertRefused(sandbox, 'parent', 'turn-open')

  sandbox.saveAged(OPEN_TURNS.claude(sandbox), 60)
  age(sandbox.write(join(sandbox.claudeHome, 'file-history/claude-open/a@v1'), 'old'), 40)
  assert.partialDeepStrictEqual(sandbox.json('clean', 'artifacts'), {
    fileCount: 0,
    skipped: [{ code: 'may-be-running' }],
  })
})

test('DSH may have any session open, which is warned of once unless the plugin can tell', async (t) => {
  const sandbox = Sandbox.for(t)
  const ids = ['one', 'two'].map((id) => addSession(sandbox, 'dsh', id).id)
  const warnings = (...args) => codesOf(sandbox.json('sessions', 'delete', ...args).warnings)
  assert.deepEqual(warnings(...ids), ['may-be-open'])
  assert.deepEqual(warnings(addSession(sandbox, 'claude').id), [])
  await (await sandbox.serve()).post('presence', { ids: [] })
  assert.deepEqual(warnings(...ids), [])
})

test('Claude Code’s uploads, tasks and set-aside transcripts go with their session, and a shared list stays', (t) => {
  const sandbox = Sandbox.for(t)
  const { id, files, records } = addSession(sandbox, 'claude')
  const inHome = (path) => age(sandbox.write(join(sandbox.claudeHome, path), 'x'), 2)
  const more = [
    ...['uploads', 'image-cache', 'dev-mods', 'tasks'].map((folder) => inHome(`${folder}/${id}/1.json`)),
    ...['.orphaned-1794301300000-3fa9c2d1.jsonl', '.jsonl.superseded-1794301400000'].map((ending) =>
      age(sandbox.write(records[0].replace('.jsonl', ending), fs.readFileSync(records[0])), 2),
    ),
  ]
  const shared = inHome('tasks/our-team/1.json')
  const before = agentData(sandbox)
  assert.partialDeepStrictEqual(sandbox.json('storage'), {
    sessionCount: 1,
    bytes: bytesOf([...files, ...more, shared]),
  })
  assert.equal(failure(sandbox, 'sessions', 'delete', 'our-team').error.code, 'session-not-found')

  assert.deepEqual(pathsOf(sandbox.json('sessions', 'delete', id, '--force')), [...files, ...more].sort())
  sandbox.json('trash', 'restore', id)
  assert.deepEqual(agentData(sandbox), before)
})

test('the routes preview, keep to the plan, delete, undo and empty', async (t) => {
  const sandbox = Sandbox.for(t)
  const { id, files } = addSession(sandbox, 'claude')
  const server = await sandbox.serve()
  const ids = [id]
  const stale = (await server.post('delete', { ids })).body
  assert.deepEqual(pathsOf(stale), files)

  sandbox.write(join(sandbox.claudeHome, 'file-history', id, 'unseen'), 'new')
  const before = agentData(sandbox)
  const refusal = await server.post('delete', { ids, force: true, plan: stale.plan })
  assert.partialDeepStrictEqual(refusal, { status: 409, code: 'plan-changed' })
  assert.deepEqual(agentData(sandbox), before)

  const { plan } = (await server.post('delete', { ids })).body
  assert.equal((await server.post('delete', { ids, force: true, plan })).status, 200)
  assert.equal((await server.get('sessions?nested=true')).total, 0)
  assert.deepEqual(await server.get('trash'), sandbox.json('trash', 'list'))
  assert.equal((await server.post('trash/restore', { ids })).status, 200)
  assert.deepEqual(agentData(sandbox), before)
  assert.equal((await server.get('sessions?nested=true')).total, 1)

  await server.post('delete', { ids, force: true })
  assert.equal((await server.post('trash/empty', { force: true, plan })).code, 'plan-changed')
  const emptying = (await server.post('trash/empty', {})).body
  assert.equal((await server.get('trash')).total, 1)
  await server.post('trash/empty', { force: true, plan: emptying.plan })
  assert.equal((await server.get('trash')).total, 0)
})

test('a body that may not mean what it says, or that comes from another site, changes nothing', async (t) => {
  const sandbox = Sandbox.for(t)
  const ids = [addSession(sandbox, 'claude').id]
  sandbox.json('sessions', 'delete', addSession(sandbox, 'dsh').id, '--force')
  const before = agentData(sandbox)
  const server = await sandbox.serve()
  const bodies = [
    ['delete', { ids, artifactOnly: true }, 400],
    ['delete', { ids, plan: '' }, 400],
    ['delete', {}, 400],
    ['clean', { kind: 'artifacts', keep_days: 9 }, 400],
    ['clean', { kind: 'sessions' }, 400],
    ['trash/empty', { id: 'other' }, 400],
    ['trash/empty', { ids: null }, 400],
    ['trash/empty', { ids: [] }, 404],
  ]
  for (const [route, body, status] of bodies)
    assert.equal((await server.post(route, { ...body, force: true })).status, status, JSON.stringify(body))
  assert.equal((await server.post('delete', { ids, force: true }, { origin: 'https://example.com' })).status, 403)
  assert.deepEqual(agentData(sandbox), before)
  assert.equal((await server.get('trash')).total, 1)
})
