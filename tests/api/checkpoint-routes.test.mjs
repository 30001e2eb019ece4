// Tests the checkpoint routes.
import assert from 'node:assert/strict'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { calls, Project, withoutTime } from '../support/checkpoints.mjs'

test('the status and a preview write nothing; a save writes what was previewed, and the hand-off follows', async (t) => {
  const project = Project.for(t)
  project.working()
  const server = await project.serve()
  const route = 'sessions/work/checkpoint'
  assert.partialDeepStrictEqual(await server.get(route), { state: null, due: { tier: 'quick' }, toolCallsSinceSave: 3 })
  const [{ diff }] = (await server.post(route, { preview: true })).body.files
  assert.match((await server.get('sessions/work/hand-off?language=zh')).text, /## 下一步\n- \[ \] Wire it in/)
  assert.partialDeepStrictEqual((await server.post('sessions/work/turn-end', {})).body, { tier: null })
  assert.equal((await server.post(route, { tier: 'huge' })).status, 400)
  assert.equal((await server.post('sessions/nobody/checkpoint', {})).status, 404)
  project.assertUntouched()

  const elsewhere = project.folder('elsewhere')
  await server.post(route, { workspace: elsewhere })
  assert.deepEqual(fs.readdirSync(elsewhere), [])
  assert.equal((await server.post(route, {})).body.tier, 'full')
  assert.equal(withoutTime(project.read()), withoutTime(diff.map(({ text }) => `${text}\n`).join('')))
  await server.post(route, { topic: '限流' })
  const status = await server.get(route)
  assert.partialDeepStrictEqual(status, { state: { activeTask: 'Wire it in' }, due: null, toolCallsSinceSave: 0 })
  assert.match(status.archive[0].name, /-限流\.md$/)
  assert.deepEqual(status, project.checkpoint('status'))
  assert.deepEqual(await server.get('sessions/work/hand-off?budget=90'), project.checkpoint('resume', '--budget', '90'))
})

test('with autoCheckpoint a turn’s end saves, and archives when that is due, but never for a subagent or the home folder', async (t) => {
  const project = Project.for(t)
  project.configure({ autoCheckpoint: true, archiveToolCalls: 5 })
  const log = project.working()
  project.working('helper', { parentSession: 'work', origin: 'subagent' })
  project.working('at-home', { cwd: project.home })
  project.save(project.log('blank'))
  const server = await project.serve()
  const endTurn = async (id) => (await server.post(`sessions/${id}/turn-end`, {})).body

  for (const id of ['helper', 'blank']) assert.equal((await endTurn(id)).tier, null)
  assert.equal((await endTurn('at-home')).error.code, 'no-workspace')
  assert.equal((await server.post('sessions/at-home/checkpoint', {})).body.error.code, 'no-workspace')
  assert.ok(!fs.existsSync(join(project.home, '_project_specs')))
  project.assertUntouched()

  assert.equal((await endTurn('work')).tier, 'full')
  assert.deepEqual(project.sections()['Active Task'], ['Wire it in'])
  project.save(log.turn('More', calls(2)))
  assert.equal((await endTurn('work')).tier, 'archive')
  assert.equal((await endTurn('work')).tier, 'full')
  assert.equal(project.archived().length, 1)
})
