import assert from 'node:assert/strict'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { eventually } from '../support/process.mjs'
import { Sandbox } from '../support/sandbox.mjs'

test('a stream follows a session through appends, a rewrite and its removal', async (t) => {
  const sandbox = Sandbox.for(t)
  const log = sandbox.log('s').turn('One')
  const file = sandbox.save(log)
  const server = await sandbox.serve()
  const stream = await server.events({ session: 's' })
  const { data: first } = await stream.next('session')

  sandbox.save(log.turn('Two'))
  const { data: second } = await stream.next('session', ({ session }) => session.updatedAt === log.now)
  const { session, usage, context } = await server.show('s')
  assert.partialDeepStrictEqual(second, { session, usage, context })
  assert.partialDeepStrictEqual(second.outline, { total: 2, settled: 1, epoch: first.outline.epoch })

  fs.writeFileSync(file, sandbox.log('s').turn('A').turn('B').turn('C').take())
  const { data: third } = await stream.next('session', ({ outline }) => outline.total === 3)
  assert.notEqual(third.outline.epoch, first.outline.epoch)

  fs.rmSync(file)
  await stream.next('problem', ({ error }) => error.code === 'session-not-found')
})

test('a stream can wait for a session, and hears of its subagents and of the list', async (t) => {
  const sandbox = Sandbox.for(t)
  const server = await sandbox.serve()
  assert.equal((await server.call('events?session=s')).code, 'session-not-found')
  const stream = await server.events({ session: 's', wait: true })
  const list = await server.events({})
  await Promise.all([stream.next('problem'), list.next('sessions')])

  sandbox.save(sandbox.log('s').turn('One'))
  await Promise.all([stream.next('session'), list.next('sessions')])
  sandbox.save(sandbox.log('child', { parentSession: 's', origin: 'subagent' }).turn('Task'))
  await stream.next('session', ({ usage }) => usage.subagentCount === 1)
})

test('a stream tells of a folder’s changes, even after it is made anew, but not of what is outside', async (t) => {
  const sandbox = Sandbox.for(t)
  const folder = sandbox.folder(join(sandbox.cwd, 'src'))
  const server = await sandbox.serve()
  const stream = await server.events([
    ['folder', sandbox.home],
    ['folder', folder],
  ])
  await stream.next('files', ({ path }) => path === folder)

  const changes = [
    () => sandbox.write(join(folder, 'a')),
    () => fs.appendFileSync(join(folder, 'a'), 'grows'),
    () => fs.rmSync(folder, { recursive: true }),
    () => sandbox.folder(folder),
    () => sandbox.write(join(folder, 'b')),
  ]
  for (const [i, change] of changes.entries()) {
    sandbox.write(join(sandbox.home, `outside-${i}`))
    change()
    assert.deepEqual((await stream.next('files')).data, { path: folder })
  }
})

test('streams are limited, starve no other request, and give their places back', async (t) => {
  const server = await Sandbox.for(t).serve()
  const { eventStreams, foldersPerStream } = (await server.get('health')).limits
  const streams = await Promise.all(Array.from({ length: eventStreams }, () => server.events({})))
  assert.ok(streams.every((stream) => stream.status === 200))
  assert.partialDeepStrictEqual(await server.call('events'), { status: 429, code: 'too-many-streams' })
  assert.equal((await server.call('sessions')).status, 200)

  for (const stream of streams) stream.close()
  const folders = Array.from({ length: foldersPerStream + 1 }, (_, i) => `folder=/${i}`).join('&')
  await eventually(async () => assert.equal((await server.call(`events?${folders}`)).code, 'too-many-folders'))
})
