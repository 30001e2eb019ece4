import assert from 'node:assert/strict'
import { execFile } from 'node:child_process'
import * as fs from 'node:fs'
import { dirname, join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { test } from 'node:test'
import { promisify } from 'node:util'
import { binary } from '../support/process.mjs'
import { INDEX, Sandbox } from '../support/sandbox.mjs'

function withHistory(t) {
  const sandbox = Sandbox.for(t)
  const log = sandbox.log('s')
  for (let i = 0; i < 100; i++) log.turn(`Prompt ${i}`)
  return { sandbox, log, file: sandbox.save(log), index: join(sandbox.stateDir, `${INDEX}.db`) }
}

function change(index, sql) {
  const database = new DatabaseSync(index)
  database.exec(sql)
  database.close()
}

const damages = {
  'is not a database': (index) => fs.writeFileSync(index, 'garbage'.repeat(5000)),
  'is cut short': (index) => fs.truncateSync(index, 6000),
  'has pages overwritten': (index) => fs.writeFileSync(index, fs.readFileSync(index).fill(0xa5, 4096)),
  'has other tables': (index) => change(index, 'DROP TABLE entries; CREATE TABLE entries (x)'),
  'lacks entries': (index) => change(index, 'DELETE FROM entries WHERE position = 50'),
  'holds a wrong summary': (index) =>
    change(index, "UPDATE sessions SET session = replace(session, 'Prompt', 'Broken')"),
}
for (const [name, damage] of Object.entries(damages)) {
  test(`an index that ${name} is rebuilt`, (t) => {
    const { sandbox, index } = withHistory(t)
    const right = sandbox.show('s')
    damage(index)

    const first = sandbox.run('show', 's', '--json')
    assert.match(first.stderr, /^warning: Rebuilding .*index-\d+\.db: [^\n]*\n$/)
    assert.deepEqual(JSON.parse(first.stdout), right)
    assert.equal(sandbox.run('show', 's').stderr, '')
  })
}

test('the index is private, outlives the process, and is resumed from', (t) => {
  const { sandbox, log, index } = withHistory(t)
  sandbox.show('s')
  assert.equal(fs.statSync(index).mode & 0o077, 0)

  // Reading the log afresh would undo this edit, so it survives only if the earlier part is not read again.
  change(index, "UPDATE entries SET summary = 'From the index' WHERE position = 0")
  sandbox.save(log.turn('Appended'))
  const { entries } = sandbox.show('s').outline
  assert.deepEqual([entries[0].summary, entries[100].summary], ['From the index', 'Appended'])
})

for (const [name, damage] of Object.entries({
  deleting: (index) => fs.rmSync(index),
  'deleting the folder of': (index) => fs.rmSync(dirname(index), { recursive: true }),
  overwriting: (index) => fs.writeFileSync(index, 'garbage'),
})) {
  test(`${name} the index under a running server changes no answer, and leaves it in use`, async (t) => {
    const { sandbox, log, file, index } = withHistory(t)
    const server = await sandbox.serve()
    await server.show('s')
    damage(index)
    sandbox.save(log.turn('More'))

    const { stdout, stderr } = sandbox.run('show', 's', '--json')
    assert.deepEqual(JSON.parse(stdout), sandbox.show(file))
    assert.deepEqual(await server.show('s'), sandbox.show(file))
    assert.doesNotMatch(stderr + server.stderr, /cannot be used/)
  })
}

test('a state folder that cannot be made leaves the routes working, with a warning', async (t) => {
  const { sandbox, file } = withHistory(t)
  const server = await sandbox.serve('--state-dir', join(sandbox.write('a-file'), 'state'))
  assert.deepEqual(await server.show('s'), sandbox.show(file))
  assert.partialDeepStrictEqual((await server.get('health')).warnings, [{ code: 'index-unavailable' }])
})

test('two servers and the command line share one index while the log grows', async (t) => {
  const { sandbox, log, file } = withHistory(t)
  const servers = await Promise.all([sandbox.serve(), sandbox.serve()])
  const showInCli = async () =>
    JSON.parse((await promisify(execFile)(binary, ['show', 's', '--json'], { env: sandbox.env })).stdout)

  for (let round = 0; round < 10; round++) {
    sandbox.save(log.turn(`Round ${round}`))
    const answers = await Promise.all([...servers.map((server) => server.show('s')), showInCli(), showInCli()])
    const right = sandbox.show(file)
    for (const answer of answers) assert.deepEqual(answer, right)
  }
  for (const server of servers) assert.equal(server.stderr, '')
})

test('processes with other log folders neither mix up nor prune each other’s sessions', async (t) => {
  const { sandbox, index } = withHistory(t)
  const moved = sandbox.folder('moved')
  sandbox.show('s')
  change(index, "UPDATE entries SET summary = 'From the index' WHERE position = 0")

  const server = await sandbox.serve('--session-dir', `dsh=${moved}/sessions`)
  assert.equal((await server.get('sessions')).total, 0)
  sandbox.dshHome = moved
  sandbox.save(sandbox.log('s').turn('Only one'))
  assert.equal((await server.get('sessions/s/outline')).total, 1)
  assert.equal(sandbox.show('s').outline.entries[0].summary, 'From the index')
})
