import assert from 'node:assert/strict'
import * as fs from 'node:fs'
import { text } from 'node:stream/consumers'
import { test } from 'node:test'
import { call, query } from '../support/http.mjs'
import { eventually } from '../support/process.mjs'
import { Machine } from './machine.mjs'

test('it serves the page and the sample to whoever has the token', async (t) => {
  const machine = new Machine(t)
  const server = await machine.serve('--demo')
  assert.match((await call(server.origin, '/')).body, /<!doctype html>/i)
  assert.equal((await call(server.origin, '/api/v1/sessions')).status, 401)
  const { sessions } = (await server.get('sessions')).body
  assert.ok(sessions.length > 1)
  // Each on a thread of its own, which then ends.
  for (const { id } of sessions) {
    const parts = ['', '/usage', '/context', '/outline'].map((part) => server.get(`sessions/${id}${part}`))
    for (const { status } of await Promise.all(parts)) assert.equal(status, 200)
  }
})

test('a second server cannot take the port', async (t) => {
  const machine = new Machine(t)
  const { port } = await machine.serve('--no-demo')
  const { status, stderr } = await machine.run(['serve', `--port=${port}`])
  assert.equal(status, 1)
  assert.match(stderr, /already in use/)
})

test('it follows a log as it grows', async (t) => {
  const machine = new Machine(t)
  const log = machine.log('one').turn('First')
  machine.save(log)
  const server = await machine.serve()
  const prompts = async () => (await server.get('sessions/one/outline')).body.entries.map(({ summary }) => summary)
  assert.deepEqual(await prompts(), ['First'])
  machine.save(log.turn('第二'))
  assert.deepEqual(await prompts(), ['First', '第二'])
})

test('files are listed and previewed beneath the roots alone, however the path is spelled', async (t) => {
  const machine = new Machine(t)
  machine.write('work/文档/说明.md', 'one\r\n两')
  machine.write('work/.env', 'A=1')
  machine.write('outside/secret', 'secret')
  const server = await machine.serve('--no-demo')
  const ask = (route, path) => server.get(route + query({ path }))
  const pathsIn = ({ body }) => body.entries.map(({ path }) => path)

  assert.deepEqual(pathsIn(await server.get('files')), [machine.shown('work')])
  assert.deepEqual(pathsIn(await ask('files', machine.typed('work/文档'))), [machine.shown('work/文档/说明.md')])
  assert.equal((await ask('preview', machine.typed('work/文档/说明.md').toLowerCase())).body.text, 'one\r\n两')
  const work = machine.typed('work')
  for (const [path, code] of [
    [`${work}\\..\\outside\\secret`, 'forbidden'],
    [`${work}\\.ENV`, 'secret-file'],
    [`${work}\\.env::$DATA`, 'unreadable'],
    [`${work}\\.env.`, 'unreadable'],
    [`${work}\\NUL`, 'unreadable'],
    [`\\\\?\\${work}\\.env`, 'not-absolute'],
  ]) {
    assert.equal((await ask('preview', path)).code, code, path)
  }
})

test('a file is opened by its own spelling, after asking if it would run, and never by a batch file', async (t) => {
  const machine = new Machine(t)
  machine.write('work/notes.txt', 'text')
  machine.write('work/script.js', '')
  const copy = ['cmd', '/c', 'copy', machine.typed('work/notes.txt')].map((word) => `--open-command=${word}`)
  const server = await machine.serve('--no-demo', ...copy)
  const path = machine.shown('work/script.js')
  assert.equal((await server.post('open', { path })).status, 409)
  fs.mkdirSync(machine.file('work/folder'))
  assert.equal((await server.post('open', { path: machine.shown('work/folder') })).status, 200)
  await eventually(() => assert.equal(machine.read('work/folder/notes.txt'), 'text'))

  const byBatch = await machine.serve('--no-demo', '--open-command=code.cmd')
  assert.match((await byBatch.post('open', { path, confirm: true })).body.error.message, /batch file/)
})

test('it stops when the pipe on its input closes', { timeout: 60_000 }, async (t) => {
  const { child, closed } = new Machine(t).startOnClosedPipe(['serve', '--port=0', '--exit-with-stdin'])
  assert.match(await text(child.stdout), /^http:\/\/127\.0\.0\.1:/)
  assert.equal((await closed)[0], 0)
})
