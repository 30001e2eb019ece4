// Deleting and restoring beside the real DSH, without the plugin.
import assert from 'node:assert/strict'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { Dsh } from '../dsh/dsh.mjs'
import { age, codesOf, failure } from '../support/homes.mjs'
import { eventually } from '../support/process.mjs'
import { Sandbox } from '../support/sandbox.mjs'

async function startDsh(t) {
  const sandbox = new Sandbox()
  const dsh = new Dsh(sandbox)
  t.after(async () => {
    await dsh.stop()
    await sandbox.remove()
  })
  await dsh.start()
  const id = await dsh.newSession(sandbox.workspace)
  await dsh.turn(id, 'Remember the tides', [{ text: 'High at noon.' }])
  return {
    sandbox,
    dsh,
    id,
    /** Previews or deletes the session as if its log had last been written an hour ago. */
    remove(...options) {
      for (const log of fs.globSync(join(sandbox.dshHome, 'sessions/*', id, '*'))) age(log, 1 / 24)
      return ['sessions', 'delete', id, ...options]
    },
    isInWorkspace: async () => (await dsh.rpc('workspace.list')).items[0].sessionIds.includes(id),
    async restart() {
      await dsh.stop()
      await dsh.start()
    },
  }
}

test('a turn in a long tool call is not deleted, and an undone delete is harmless to a running DSH', async (t) => {
  const { sandbox, dsh, id, remove, isInWorkspace } = await startDsh(t)
  const question = { questions: [{ id: 'tide', question: 'Which tide?' }] }
  await dsh.send(id, 'Ask me', [{ tools: [['ask_user_question', question]] }, { text: 'Thanks.' }])
  await eventually(() => assert.equal(sandbox.show(id).outline.entries[1].toolCount, 1))
  await eventually(() => assert.equal(failure(sandbox, ...remove('--force')).error.code, 'turn-open'))
  await dsh.rpc('session.cancel', { sessionId: id })
  await dsh.idle(id)

  const report = await eventually(() => sandbox.json(...remove('--force')))
  assert.deepEqual(codesOf(report.warnings), ['may-be-open'])
  sandbox.json('trash', 'restore', id)
  assert.equal(await isInWorkspace(), true)
  await dsh.turn(id, 'And the low one?', [{ text: 'Low at six.' }])
  await eventually(() => assert.equal(sandbox.show(id).outline.entries.at(-1).reply, 'Low at six.'))
  assert.deepEqual(sandbox.show(id).session.warnings, [])
})

test('a session that a restarted DSH has forgotten is in its workspace again', async (t) => {
  const { sandbox, dsh, id, remove, isInWorkspace, restart } = await startDsh(t)
  const isForgotten = () => !fs.readFileSync(join(sandbox.dshHome, 'storages/workspace.json'), 'utf8').includes(id)
  await dsh.stop()
  sandbox.json('backup', id, '--output', sandbox.path('backup.tar.zst'))
  sandbox.json(...remove('--force'))
  await dsh.start()
  await dsh.newSession(sandbox.workspace)
  assert.ok(isForgotten())

  // A running DSH works from the list in its memory, so it needs the restart that the result asks for.
  assert.deepEqual(codesOf(sandbox.json('trash', 'restore', id).warnings), ['restart-agent'])
  assert.equal(await isInWorkspace(), false)
  await restart()
  assert.equal(await isInWorkspace(), true)

  await dsh.stop()
  sandbox.json(...remove('--force'))
  sandbox.json('trash', 'empty', '--force')
  await dsh.start()
  await dsh.newSession(sandbox.workspace)
  await dsh.stop()
  assert.ok(isForgotten())
  sandbox.json('restore', sandbox.path('backup.tar.zst'))
  await dsh.start()
  assert.equal(await isInWorkspace(), true)
  await dsh.turn(id, 'And the low one?', [{ text: 'Low at six.' }])
  await eventually(() =>
    assert.deepEqual(
      sandbox.show(id).outline.entries.map(({ reply }) => reply),
      ['High at noon.', 'Low at six.'],
    ),
  )
})
