import assert from 'node:assert/strict'
import * as fs from 'node:fs'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import { zstdFrame } from '../../sample/dsh-log.ts'
import { Sandbox } from '../support/sandbox.mjs'

const summaries = ({ entries }) => entries.map((entry) => entry.summary)
const sum = (...all) => Object.fromEntries(Object.keys(all[0]).map((key) => [key, all.reduce((n, t) => n + t[key], 0)]))

test('the routes, `show ID` and `show FILE` give the same four bodies', async (t) => {
  const sandbox = Sandbox.for(t)
  const log = sandbox.log('a/b 数据%41').title('Odd id')
  log
    .turn('One', [{ text: 'Reading.', tools: [['read', {}, 'text']] }, { text: 'Read.' }])
    .compact('So far')
    .turn('Two')
  const file = sandbox.save(log)
  const shown = await (await sandbox.serve()).show(log.header.id)

  assert.deepEqual(sandbox.show(log.header.id), shown)
  assert.deepEqual(sandbox.show(file), shown)
  assert.partialDeepStrictEqual(shown, {
    session: { id: 'a/b 数据%41', agent: 'dsh', title: 'Odd id', cwd: sandbox.workspace, updatedAt: log.now },
    context: { contextWindow: 128_000 },
    outline: { total: 2, entries: [{ summary: 'One', reply: 'Reading. Read.', toolCount: 1, compactions: 1 }, {}] },
  })
})

test('figures that are unknown are null', async (t) => {
  const sandbox = Sandbox.for(t)
  sandbox.save(sandbox.log('new', { cwd: undefined }))
  const { session, context } = await (await sandbox.serve()).show('new')
  assert.partialDeepStrictEqual(session, { title: null, cwd: null, model: null, readable: true })
  assert.partialDeepStrictEqual(context, {
    pressureTokens: null,
    projectedTokens: null,
    contextWindow: null,
    percent: null,
  })
})

test('sessions come newest first, and sessions and outlines come in pages', async (t) => {
  const sandbox = Sandbox.for(t)
  const logs = {}
  for (const [id, createdAt] of Object.entries({ b: 1e6, c: 3e6, a: 2e6 })) {
    logs[id] = sandbox.log(id, { createdAt }).turn('1').turn('2').turn('3')
    sandbox.save(logs[id])
  }
  const server = await sandbox.serve()
  const ids = async (page) => (await server.get(`sessions${page}`)).sessions.map((session) => session.id)

  assert.deepEqual(await ids(''), ['c', 'a', 'b'])
  assert.deepEqual(await ids('?offset=1&limit=1'), ['a'])
  assert.partialDeepStrictEqual(await server.get('sessions?offset=9'), { total: 3 })
  assert.deepEqual(await ids('?offset=9'), [])
  logs.a.now = 4e6
  logs.a.event('session/end-seed', {})
  sandbox.save(logs.a)
  assert.equal((await server.get('sessions/latest')).id, 'c')
  sandbox.save(logs.b.title('Written to'))
  assert.partialDeepStrictEqual((await server.get('sessions')).sessions, [{ id: 'b', title: 'Written to' }])
  assert.deepEqual(summaries(await server.get('sessions/a/outline?offset=1&limit=1')), ['2'])
  assert.deepEqual(summaries(await server.get('sessions/a/outline?offset=1&limit=18446744073709551615')), ['2', '3'])
  for (const bad of ['offset=-1', 'limit=x', 'offset=1.5', 'limit=99999999999999999999']) {
    assert.partialDeepStrictEqual(await server.call(`sessions/a/outline?${bad}`), {
      status: 400,
      code: 'bad-parameter',
    })
  }
  for (const id of ['nobody', '..%2F..%2Fa', '%00']) {
    assert.partialDeepStrictEqual(await server.call(`sessions/${id}/usage`), { status: 404, code: 'session-not-found' })
  }
})

test('subagents count towards their ancestors as soon as they exist, and forks do not', async (t) => {
  const sandbox = Sandbox.for(t)
  const parent = sandbox.log('parent').turn('Start')
  sandbox.save(parent.fork('fork').turn('Another way'))
  const file = sandbox.save(parent)
  const server = await sandbox.serve()
  const usage = (id) => server.get(`sessions/${id}/usage`)
  const { own } = await usage('parent')
  assert.deepEqual((await usage('parent')).withSubagents, own)

  sandbox.save(sandbox.log('child', { parentSession: 'parent', origin: 'subagent' }).turn('Task'))
  sandbox.save(sandbox.log('grandchild', { parentSession: 'child', origin: 'subagent', cwd: '/other' }).turn('Part'))
  const family = await usage('parent')
  assert.deepEqual(family.withSubagents, sum(own, (await usage('child')).own, (await usage('grandchild')).own))
  assert.equal(family.subagentCount, 2)
  assert.deepEqual(sandbox.show(file).usage, family)

  const fork = await server.show('fork')
  assert.deepEqual(fork.usage.tokens, sum(own, fork.usage.own))
  assert.deepEqual(
    fork.outline.entries.map((entry) => entry.inherited),
    [true, false],
  )
})

test('the highest generation is the session, and an unknown one is unsupported', async (t) => {
  const sandbox = Sandbox.for(t)
  const folder = dirname(sandbox.save(sandbox.log('s').turn('Old')))
  const generation = (version, prompt) => {
    const text = String(sandbox.log('s').turn(prompt).take('plain')).replace('"version":0', `"version":${version}`)
    sandbox.write(join(folder, `session.v${version}.jsonl.zstd`), zstdFrame(text))
  }
  const server = await sandbox.serve()
  for (const name of ['session.v9.jsonl.tmp', 'session.v09.jsonl', 'session.lock']) sandbox.write(join(folder, name))
  assert.deepEqual(summaries(await server.get('sessions/s/outline')), ['Old'])

  generation(4, 'Upgraded')
  assert.deepEqual(summaries(await server.get('sessions/s/outline')), ['Upgraded'])

  generation(10, 'From the future')
  for (const part of ['usage', 'context', 'outline']) {
    assert.partialDeepStrictEqual(await server.call(`sessions/s/${part}`), { status: 422, code: 'unsupported-version' })
  }
  assert.partialDeepStrictEqual((await server.get('sessions')).sessions, [
    { id: 's', readable: false, allTokens: null, warnings: [{ code: 'unsupported-version' }] },
  ])
  const { status, stderr } = sandbox.run('show', 's')
  assert.equal(status, 1)
  assert.match(stderr, /format v10, which is unsupported/)
})

test('a log that is torn, repaired, replaced, removed and brought back always equals a fresh replay', async (t) => {
  const sandbox = Sandbox.for(t)
  const log = sandbox.log('s').turn('One')
  const file = sandbox.save(log)
  const server = await sandbox.serve()
  const expect = async (prompts, warnings = []) => {
    const shown = await server.show('s')
    assert.deepEqual(shown, sandbox.show(file))
    assert.deepEqual(summaries(shown.outline), prompts)
    assert.deepEqual(
      shown.session.warnings.map((warning) => warning.code),
      warnings,
    )
  }
  await expect(['One'])

  const { size } = fs.statSync(file)
  fs.appendFileSync(file, log.startTurn('Lost in a crash').take().subarray(0, -4))
  await expect(['One', 'Lost in a crash'], ['torn-tail'])
  fs.truncateSync(file, size)
  await expect(['One'])

  fs.renameSync(sandbox.write('new', sandbox.log('s').turn('A').turn('B').turn('C').take()), file)
  await expect(['A', 'B', 'C'])

  fs.renameSync(dirname(file), sandbox.path('away'))
  assert.equal((await server.call('sessions/s')).status, 404)
  assert.equal((await server.get('sessions')).total, 0)
  fs.renameSync(sandbox.path('away'), dirname(file))
  await expect(['A', 'B', 'C'])
})

test('a FIFO in place of a log hangs nothing', async (t) => {
  const sandbox = Sandbox.for(t)
  const file = sandbox.save(sandbox.log('s'))
  fs.rmSync(file)
  sandbox.fifo(file)
  const server = await sandbox.serve()
  assert.partialDeepStrictEqual(await server.call('sessions/s/usage'), { status: 422, code: 'unreadable-log' })
})

test('logs are found by DSH_HOME, or where they were moved to', async (t) => {
  const sandbox = Sandbox.for(t)
  sandbox.dshHome = join(sandbox.home, 'elsewhere')
  sandbox.save(sandbox.log('s').turn('Found'), 'plain')
  assert.equal(sandbox.run('show', 's').status, 1)
  assert.equal(sandbox.run('show', 's', '--session-dir', `dsh=${sandbox.dshHome}/sessions`).status, 0)
  sandbox.env.DSH_HOME = '~/elsewhere'
  assert.deepEqual(summaries(sandbox.show('s').outline), ['Found'])

  sandbox.write(join(sandbox.dshHome, 'sessions/.segments/sessions.sqlite'))
  assert.equal(sandbox.show('s').session.warnings[0].code, 'stale-logs')
})
