// Tests deleting and restoring a session of the real DSH.
import { globSync, readFileSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { expect, tarball, test } from './fixtures.mjs'

test('a session that DSH has open is not deleted, and DSH continues one that was restored', async ({
  dsh,
  sandbox,
}) => {
  const listed = async () => (await dsh.rpc('session.list')).items.map(({ sessionId }) => sessionId)
  dsh.plugin('add', '--offline', tarball)
  await dsh.start()
  const id = await dsh.newSession(sandbox.workspace)
  await dsh.turn(id, 'Remember the tides', [{ text: 'High at noon.' }])
  const [log] = globSync(join(sandbox.dshHome, 'sessions/*', id, 'session*.jsonl*'))
  const makeOld = () => utimesSync(log, new Date(0), new Date(0))

  await expect(() => {
    makeOld()
    expect(sandbox.json('sessions', 'delete', id).failed[0]?.reason).toContain('the agent has opened it')
  }).toPass({ timeout: 15_000 })

  await dsh.stop()
  makeOld()
  const bytes = readFileSync(log)
  const registry = readFileSync(join(sandbox.dshHome, 'storages/workspace.json'))
  sandbox.json('backup', id, '--output', sandbox.path('backup.tar.zst'))
  await expect(() => sandbox.json('sessions', 'delete', id, '--force')).toPass({ timeout: 15_000 })
  sandbox.json('trash', 'empty', '--force')
  sandbox.json('clean', 'cache', '--force')
  expect(readFileSync(join(sandbox.dshHome, 'storages/workspace.json'))).toEqual(registry)

  await dsh.start()
  expect(await listed()).not.toContain(id)
  sandbox.json('restore', sandbox.path('backup.tar.zst'))
  expect(readFileSync(log)).toEqual(bytes)
  expect(await listed()).toContain(id)

  await dsh.turn(id, 'And the low one?', [{ text: 'Low at six.' }])
  await expect
    .poll(() => sandbox.show(id).outline.entries.map(({ reply }) => reply))
    .toEqual(['High at noon.', 'Low at six.'])
})
