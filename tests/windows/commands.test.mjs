import assert from 'node:assert/strict'
import * as fs from 'node:fs'
import { test } from 'node:test'
import { edit, verdictOf } from '../support/breakpoints.mjs'
import { eventually } from '../support/process.mjs'
import { Machine } from './machine.mjs'

test('a session is shown by its id or its file, and found in Chinese', async (t) => {
  const machine = new Machine(t)
  const file = machine.save(machine.log('one').turn('请修复潮汐表'))
  const shown = await machine.json('show', 'one')
  assert.equal(shown.outline.entries[0].summary, '请修复潮汐表')
  assert.deepEqual((await machine.json('show', machine.typed(file))).outline, shown.outline)
  assert.match((await machine.run(['search', '潮汐表'])).stdout, /请修复潮汐表/)
  assert.equal((await machine.run(['show', 'missing'])).status, 1)
})

test('usage falls on the day of the zone that is named', async (t) => {
  const machine = new Machine(t)
  machine.save(machine.log('one', Date.parse('2026-03-01T20:00:00Z')).turn('Late'))
  const reportIn = async (zone) => JSON.stringify(await machine.json('usage', '--by=day', `--timezone=${zone}`))
  assert.match(await reportIn('UTC'), /"2026-03-01"/)
  assert.match(await reportIn('Asia/Shanghai'), /"2026-03-02"/)
})

test('a checkpoint is saved, and saved over with what a person added', async (t) => {
  const machine = new Machine(t)
  const state = 'work/_project_specs/session/current-state.md'
  const log = machine.log('one').turn('Write the limiter')
  machine.save(log)
  await machine.json('checkpoint', 'save')
  assert.match(machine.read(state), /Write the limiter/)
  machine.write(state, '\n## Mine\n\n我的笔记\n')
  machine.save(log.turn('Wire it in'))
  await machine.json('checkpoint', 'save')
  assert.match(machine.read(state), /Wire it in[\s\S]*我的笔记/)
})

test('a session comes back byte for byte from the trash, and from a backup', async (t) => {
  const machine = new Machine(t)
  const name = machine.save(machine.log('one').turn('Keep me'))
  const files = [name, name.replace(/[^/]+$/, '附件.txt')]
  machine.write(files[1], 'a\r\nb\n')
  fs.utimesSync(machine.file(files[1]), 1e9, 1e9)
  const bytes = () => files.map((each) => fs.existsSync(machine.file(each)) && fs.readFileSync(machine.file(each)))
  const before = bytes()
  await machine.json('backup', 'one', '--output', machine.typed('备份.tar.zst'))

  await machine.json('sessions', 'delete', 'one', '--force')
  assert.deepEqual(bytes(), [false, false])
  await machine.json('trash', 'restore', 'one')
  assert.deepEqual(bytes(), before)

  await machine.json('sessions', 'delete', 'one', '--force')
  await machine.json('trash', 'empty', '--force')
  await machine.json('restore', machine.typed('备份.tar.zst'))
  assert.deepEqual(bytes(), before)
})

test('the hook holds a call whose path fits a rule, until another process answers', async (t) => {
  const machine = new Machine(t)
  await machine.json('break', 'add', '--path', 'src/*.py')
  const hook = async (file) => {
    const call = { hook_event_name: 'PreToolUse', session_id: 'one', cwd: machine.typed('work') }
    const input = JSON.stringify({ ...call, ...edit(machine.typed(file)) })
    return verdictOf(JSON.parse((await machine.run(['hook', '--agent=claude'], input)).stdout))
  }
  assert.equal(await hook('work/docs/a.py'), 'go')
  const verdict = hook('work/src/a.py')
  const id = await eventually(async () => (await machine.json('break', 'hits')).held[0].id, 60_000)
  await machine.json('break', 'deny', String(id))
  assert.equal(await verdict, 'deny')
})

test('a gate stops its task, whose command then runs', async (t) => {
  const machine = new Machine(t)
  await machine.json('break', 'add', '--gate', 'review', '--action', 'stop')
  const { id } = await machine.json('task', 'add', 'Ship', '--on-end', 'cmd /c mkdir %TASK_STATUS%')
  assert.equal((await machine.run(['gate', 'build', '--task', id])).status, 0)
  assert.equal((await machine.run(['gate', 'review', '--task', id])).status, 1)
  assert.deepEqual(fs.readdirSync(machine.file('work')), ['stopped'])
})
