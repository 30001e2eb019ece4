import assert from 'node:assert/strict'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import Ajv from 'ajv'
import { call } from '../support/http.mjs'
import { eventually, freePort, repository } from '../support/process.mjs'
import { INDEX, Sandbox } from '../support/sandbox.mjs'

const healthBecomes = (server, expected) =>
  eventually(async () => assert.partialDeepStrictEqual(await server.get('health'), expected))

test('saving the file takes effect, in place or by rename, and a bad edit keeps the last good settings', async (t) => {
  const sandbox = Sandbox.for(t)
  const file = sandbox.write('config.json', '{"maxEntriesPerDir": 1}')
  for (const name of 'abcd') sandbox.write(join(sandbox.cwd, name))
  const server = await sandbox.serve('--config', file)
  const pageSize = async () => (await server.list(sandbox.cwd)).body.entries.length
  assert.equal(await pageSize(), 1)

  sandbox.write(file, '{"maxEntriesPerDir": 2, "roots": ["workspace"]}')
  await healthBecomes(server, { config: { file, error: null }, settings: { roots: [sandbox.workspace] } })
  assert.equal(await pageSize(), 2)
  assert.equal((await server.list(sandbox.workspace)).status, 200)

  sandbox.write(file, '{"maxEntriesPerDir": 0}')
  await healthBecomes(server, { settings: { maxEntriesPerDir: 2 }, warnings: [{ code: 'bad-config' }] })
  assert.match((await server.get('health')).config.error, /"maxEntriesPerDir" must be .* last good settings/)
  await eventually(() => assert.match(server.stderr, /warning: .*config\.json: "maxEntriesPerDir" must be/))

  fs.renameSync(sandbox.write('draft', '{"maxEntriesPerDir": 3}'), file)
  await healthBecomes(server, { config: { error: null }, settings: { maxEntriesPerDir: 3 } })
  assert.equal((await server.list(sandbox.workspace)).status, 403)

  sandbox.write(file, '')
  await eventually(async () => assert.match((await server.get('health')).config.error, /it is empty/))
  fs.rmSync(file)
  await healthBecomes(server, { config: { exists: false }, settings: { maxEntriesPerDir: 3 } })
})

test('the file in the usual place is followed from when it is made, and flags beat it', async (t) => {
  const sandbox = Sandbox.for(t)
  sandbox.env.XDG_CONFIG_HOME = sandbox.path('xdg')
  const server = await sandbox.serve('--max-entries-per-dir', '7')
  const file = sandbox.write(
    'xdg/workspace-inspector/config.json',
    '{"maxEntriesPerDir": 1, "openComand": "x", "sessionDirs": {"dsh": "/nope"}}',
  )
  await healthBecomes(server, { config: { file, exists: true }, settings: { maxEntriesPerDir: 7 } })
  assert.match((await server.get('health')).warnings[0].message, /"openComand".*Did you mean "openCommand"/)
  assert.match((await server.get('health')).warnings[1].message, /nope, in sessionDirs, is not a folder/)
})

test('the port and the state folder change without a restart too', async (t) => {
  const sandbox = Sandbox.for(t)
  sandbox.save(sandbox.log('s'))
  const file = sandbox.write('config.json', '{"port": 0}')
  const server = await sandbox.start('serve', '--config', file)
  const other = await sandbox.serve()

  sandbox.write(file, JSON.stringify({ port: other.port }))
  await healthBecomes(server, { settings: { port: server.port }, warnings: [{ code: 'port-unavailable' }] })

  const port = await freePort()
  sandbox.write(file, JSON.stringify({ port, stateDir: 'new-state' }))
  await eventually(async () => assert.equal((await call(`http://127.0.0.1:${port}`, '/api/v1/sessions/s')).status, 200))
  assert.ok(fs.existsSync(sandbox.path(`new-state/${INDEX}.db`)))
  await eventually(() => assert.rejects(server.call('health'), { code: 'ECONNREFUSED' }))
})

test('a bad file at start-up ends it, with the file and the place', (t) => {
  const sandbox = Sandbox.for(t)
  for (const [file, complaint] of [
    [sandbox.write('broken.json', '{\n  "port": 0\n  "roots": []\n}'), /line 3/],
    [sandbox.write('range.json', '{"port": 70000}'), /"port" must be a whole number from 0 to 65535/],
    [sandbox.write('huge.json', ' '.repeat(2 ** 21)), /larger than 1 MiB/],
    [sandbox.path('missing.json'), /No such file/],
  ]) {
    const { status, stdout, stderr } = sandbox.run('serve', '--config', file)
    assert.deepEqual([status, stdout], [1, ''])
    assert.ok(stderr.includes(file))
    assert.match(stderr, complaint)
  }
})

test('the shipped file and its schema hold every setting, and the file gives the defaults', async (t) => {
  const sandbox = Sandbox.for(t)
  const file = join(repository, 'config/config.json')
  const shipped = JSON.parse(fs.readFileSync(file, 'utf8').replace(/^\s*\/\/.*$/gm, ''))
  const schema = JSON.parse(fs.readFileSync(join(repository, 'config/config.schema.json')))
  const [withFile, without] = await Promise.all([sandbox.serve('--config', file), sandbox.serve()])
  const [health, defaults] = await Promise.all([withFile.get('health'), without.get('health')])

  assert.deepEqual(health.warnings, [])
  assert.deepEqual({ ...health.settings, port: 0 }, { ...defaults.settings, port: 0 })
  assert.deepEqual(Object.keys(shipped), ['$schema', ...Object.keys(health.settings)])
  assert.deepEqual(Object.keys(schema.properties), Object.keys(shipped))
  assert.ok(new Ajv({ allowUnionTypes: true }).validate(schema, shipped))
})
