import assert from 'node:assert/strict'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { query } from '../support/http.mjs'
import { eventually } from '../support/process.mjs'
import { Sandbox } from '../support/sandbox.mjs'

const names = ({ body }) => body.entries.map((entry) => entry.name)

async function serveWorkspace(t, ...args) {
  const sandbox = Sandbox.for(t)
  const { flags, opened } = sandbox.recorder()
  const server = await sandbox.serve('--root', sandbox.workspace, ...flags, ...args)
  return { sandbox, server, opened, at: (name = '') => join(sandbox.workspace, name) }
}

test('a listing has folders first, then natural order, with sizes, hidden flags and links', async (t) => {
  const { sandbox, server, at } = await serveWorkspace(t)
  for (const name of ['file10', 'File2', '.hidden', 'z/inner']) sandbox.write(at(name), '12345')
  sandbox.link(at('to-folder'), 'z')
  sandbox.link(at('to-file'), at('file10'))
  sandbox.link(at('dangling'), 'nothing')
  sandbox.link(at('leaves'), sandbox.home)
  sandbox.fifo(at('pipe'))

  const entry = (name, kind, size, link = null) => ({ name, path: at(name), kind, size, hidden: name[0] === '.', link })
  assert.deepEqual((await server.list(`${at()}/`)).body, {
    path: at(),
    name: 'workspace',
    entries: [
      entry('to-folder', 'dir', null, 'inside'),
      entry('z', 'dir', null),
      entry('.hidden', 'file', 5),
      entry('dangling', 'file', null, 'broken'),
      entry('File2', 'file', 5),
      entry('file10', 'file', 5),
      entry('leaves', 'file', null, 'outside'),
      entry('pipe', 'file', null),
      entry('to-file', 'file', 5, 'inside'),
    ],
    truncated: false,
    total: 9,
    offset: 0,
  })
  assert.equal((await server.list(at('to-folder'))).body.entries[0].path, at('to-folder/inner'))
  assert.equal((await server.list(at(), { hidden: false })).body.total, 8)
})

test('pages of maxEntriesPerDir cover a folder exactly once', async (t) => {
  const { sandbox, server, at } = await serveWorkspace(t, '--max-entries-per-dir', '10')
  const all = Array.from({ length: 30 }, (_, i) => `f${i}`)
  for (const name of all) sandbox.write(at(name))

  const pages = await Promise.all([0, 10, 20, 30].map((offset) => server.list(at(), { offset })))
  assert.deepEqual(pages.flatMap(names), all)
  assert.deepEqual(
    pages.map(({ body }) => [body.truncated, body.total]),
    [
      [true, 30],
      [true, 30],
      [false, 30],
      [false, 30],
    ],
  )
})

test('odd names are listed, and decoded exactly once', async (t) => {
  const { sandbox, server, at } = await serveWorkspace(t)
  for (const folder of ['100%', 'a%20b', 'a b', 'a+b', '%2e%2e', '数据 ✅', 'q?#&=', 'new\nline', 'back\\slash']) {
    sandbox.write(at(`${folder}/in ${folder}`))
    assert.deepEqual(names(await server.list(at(folder))), [`in ${folder}`])
  }
  fs.writeFileSync(Buffer.from(`${at('a b')}/\xff`, 'latin1'), '')
  assert.deepEqual(names(await server.list(at('a b'))), ['in a b', '\uFFFD'])
})

test('what is outside gets the same 403 whether or not it exists, on every route', async (t) => {
  const { sandbox, server, at, opened } = await serveWorkspace(t)
  sandbox.write('workspace-sibling/secret')
  sandbox.link(at('out'), '../workspace-sibling')
  const refusal = (await server.list('/no/such/place')).body

  for (const path of [
    sandbox.root,
    `${at()}-sibling`,
    `${at()}/..`,
    `${at()}/out/`,
    at('out/secret'),
    at('out/no'),
    '/',
  ]) {
    const answers = [
      await server.list(path),
      await server.post('open', { path, confirm: true }),
      await server.call(`/__dsh-workspace-inspector/list${query({ path })}`),
      await server.call(`/__dsh-workspace-inspector/open${query({ path })}`),
    ]
    for (const { status, body } of answers) assert.deepEqual([status, body], [403, refusal], path)
  }
  assert.equal((await server.call(`files?path=${at()}/%2e%2e`)).status, 403)
  assert.equal((await server.call(`files?path=${at()}/%252e%252e`)).status, 404)
  assert.equal((await server.call(`files?path=${at()}%00/..`)).status, 400)
  assert.deepEqual(opened(), [])
})

test('the roots are the configured ones, the starting folder, DSH’s workspaces and sessions’ folders', async (t) => {
  const sandbox = Sandbox.for(t)
  const registry = { tables: { workspaces: { id: { path: sandbox.folder('registered') } } } }
  sandbox.write(join(sandbox.dshHome, 'storages/workspace.json'), JSON.stringify(registry))
  for (const cwd of [sandbox.home, sandbox.root, '/', sandbox.dshHome, sandbox.workspace]) {
    sandbox.save(sandbox.log(`in ${cwd}`, { cwd }))
  }
  const server = await sandbox.serve('--root', sandbox.folder('flag'))
  assert.deepEqual(names(await server.call('files')), ['flag', 'registered', 'started-here', 'workspace'])

  const log = sandbox.log('moves')
  log.event('working-directory/change', { cwd: sandbox.folder('moved-to') })
  sandbox.save(log)
  assert.equal((await server.list((await server.get('sessions/moves')).cwd)).body.name, 'moved-to')
})

test('credentials are never served, even from a configured root or by another name', async (t) => {
  const { sandbox, server, at, opened } = await serveWorkspace(t, '--root', '~')
  const credentials = sandbox.write(join(sandbox.dshHome, '.credentials.yaml'), 'key')
  sandbox.write(join(sandbox.dshHome, 'settings.yaml'))
  fs.linkSync(credentials, at('innocent'))
  const alias = sandbox.link(join(sandbox.home, 'alias'), credentials)

  assert.deepEqual(names(await server.list(sandbox.dshHome)), ['settings.yaml'])
  for (const path of [credentials, alias, at('innocent'), join(sandbox.stateDir, 'token')]) {
    assert.equal((await server.post('open', { path, confirm: true })).status, 403, path)
  }
  assert.deepEqual(opened(), [])
})

test('open hands over the real path as one argument, never through a shell', async (t) => {
  const { sandbox, server, at, opened } = await serveWorkspace(t)
  const file = sandbox.write(at(`-a "b" $(touch x); 'c'.txt`))
  assert.deepEqual((await server.post('open', { path: sandbox.link(at('link'), file) })).body, { opened: true })
  await eventually(() => assert.deepEqual(opened(), [[file]]))

  assert.equal((await server.post('open', { path: sandbox.fifo(at('pipe')) })).code, 'unreadable')
  for (const body of ['', '[]', '{"path": 1}', '{"path": "/", "confirm": "yes"}', '['.repeat(50_000)]) {
    assert.partialDeepStrictEqual(await server.post('open', body), { status: 400, code: 'bad-body' })
  }
})

test('what would run needs a confirmation, which the old route cannot give', async (t) => {
  const { sandbox, server, at, opened } = await serveWorkspace(t)
  const runnable = [
    sandbox.write(at('program'), '', 0o755),
    sandbox.write(at('script.txt'), '#!/bin/sh'),
    ...['a.sh', 'a.desktop', 'A.EXE'].map((name) => sandbox.write(at(name))),
    sandbox.folder(at('A.app')),
    sandbox.link(at('notes.md'), 'a.sh'),
  ]
  for (const path of runnable) {
    assert.partialDeepStrictEqual(await server.post('open', { path }), { status: 409, code: 'confirmation-needed' })
    assert.equal((await server.call(`/__dsh-workspace-inspector/open${query({ path, confirm: true })}`)).status, 403)
  }
  assert.deepEqual(opened(), [])
  assert.equal((await server.post('open', { path: runnable[0], confirm: true })).status, 200)
  await eventually(() => assert.deepEqual(opened(), [[runnable[0]]]))
})

test('open uses the system’s opener by default, and reports one that is missing or fails', async (t) => {
  const sandbox = Sandbox.for(t)
  sandbox.env.PATH = sandbox.folder('bin')
  const server = await sandbox.serve()
  const open = () => server.post('open', { path: sandbox.cwd })
  const opener = process.platform === 'darwin' ? 'bin/open' : 'bin/xdg-open'

  assert.partialDeepStrictEqual(await open(), { status: 500, code: 'open-failed' })
  sandbox.write(opener, '#!/bin/sh\nexit 3', 0o755)
  assert.match((await open()).body.error.message, /ended with status 3.*openCommand/)
  sandbox.write(opener, '#!/bin/sh\nexit 0', 0o755)
  assert.equal((await open()).status, 200)
})

test('the replaced plugin’s routes keep their bodies and codes', async (t) => {
  const { sandbox, server, at, opened } = await serveWorkspace(t)
  sandbox.save(sandbox.log('s').turn('One'))
  const file = sandbox.write(at('a.txt'))
  const old = (route, options) => server.call(`/__dsh-workspace-inspector/${route}`, options)

  assert.deepEqual((await old(`list?path=${at()}`)).body, (await server.list(at())).body)
  assert.deepEqual((await old('outline?session=s')).body, await server.get('sessions/s/outline'))
  assert.deepEqual((await old(`open?path=${file}`)).body, { opened: true })
  await eventually(() => assert.deepEqual(opened(), [[file]]))
  for (const [route, status, code, method] of [
    ['list', 400, 'missing-path'],
    ['open?path=', 400, 'missing-path'],
    ['list?path=relative', 400, 'not-absolute'],
    ['outline', 400, 'missing-session'],
    [`list?path=${file}`, 404, 'unreadable'],
    [`open?path=${at('missing')}`, 404, 'unreadable'],
    ['outline?session=nobody', 404, 'session-not-found'],
    [`open?path=${file}`, 405, 'method-not-allowed', 'POST'],
    ['list', 405, 'method-not-allowed', 'DELETE'],
    [`open?path=${file}`, 405, undefined, 'HEAD'],
  ]) {
    assert.partialDeepStrictEqual(await old(route, { method }), { status, code })
  }
})
