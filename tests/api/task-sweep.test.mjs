// Tests `task sweep`, which finds the tasks that never started.
import assert from 'node:assert/strict'
import * as fs from 'node:fs'
import { test } from 'node:test'
import { Debuggee } from '../support/breakpoints.mjs'
import { failure } from '../support/homes.mjs'
import { eventually, isAlive } from '../support/process.mjs'

const SWEEP_ALL = ['task', 'sweep', '--older-than', '0']

test('a task that stays pending is retried so many times, and then ends as stalled', async (t) => {
  const debuggee = Debuggee.for(t)
  const [retry, onEnd] = [debuggee.recordingCommand('retried'), debuggee.recordingCommand('ended')]
  for (const title of ['Lost', 'Late']) debuggee.task('add', title, '--retry', retry.command, '--on-end', onEnd.command)
  const sweep = () => debuggee.json(...SWEEP_ALL)
  const nothing = { retried: [], stalled: [], failures: [] }
  assert.deepEqual(debuggee.task('sweep'), nothing)
  assert.deepEqual(sweep(), { ...nothing, retried: ['T-001', 'T-002'] })
  debuggee.task('start', 'Late')
  assert.deepEqual(sweep(), { ...nothing, retried: ['T-001'] })
  assert.equal(debuggee.task('show', 'Lost').alerts, 2)
  assert.deepEqual([sweep(), sweep()], [{ ...nothing, stalled: ['T-001'] }, nothing])

  assert.partialDeepStrictEqual(debuggee.task('show', 'Lost'), { status: 'stalled', retries: 2, alerts: 0 })
  await eventually(() => assert.deepEqual(retry.runs().sort(), ['T-001 pending', 'T-001 pending', 'T-002 pending']))
  assert.deepEqual(onEnd.runs(), ['T-001 stalled never started'])
})

test('a retry that fails is reported and counts, and stops the sweep of no other task', (t) => {
  const debuggee = Debuggee.for(t)
  debuggee.configure({ taskRetries: 1 })
  debuggee.task('add', 'Lost', '--retry', './not-there')
  debuggee.task('add', 'Without a retry')
  const { failures, error, ...swept } = failure(debuggee, ...SWEEP_ALL)
  assert.equal(error.code, 'clean-up-failed')
  assert.deepEqual(swept, { retried: ['T-001'], stalled: ['T-002'] })
  assert.match(failures.join(), /retry command of T-001 failed: .*not-there cannot be run/)
  assert.deepEqual(debuggee.json(...SWEEP_ALL).stalled, ['T-001'])
})

test('of sweeps at the same moment, one ends the task', async (t) => {
  const debuggee = Debuggee.for(t)
  const onEnd = debuggee.recordingCommand('ended')
  debuggee.task('add', 'Lost', '--on-end', onEnd.command)
  const results = await Promise.all(Array.from({ length: 8 }, () => debuggee.launch([...SWEEP_ALL, '--json']).ended))
  assert.deepEqual(
    results.flatMap(({ stdout }) => JSON.parse(stdout).stalled),
    ['T-001'],
  )
  assert.equal(onEnd.runs().length, 1)
})

test('the server sweeps, even while it shows the sample, and neither waits for a long retry nor leaves it a zombie', async (t) => {
  const debuggee = Debuggee.for(t)
  debuggee.configure({ taskPendingSeconds: 1, taskRetries: 1 })
  const door = debuggee.fifo('workspace/door')
  debuggee.task('add', 'Lost', '--retry', "sh -c 'echo $$ > pid; exec cat door'")
  const server = await debuggee.start('serve', '--port', '0')
  await eventually(async () => assert.equal((await server.get('tasks/T-001')).status, 'stalled'))
  const demo = await debuggee.start('serve', '--port', '0', '--demo')
  assert.equal((await demo.get('tasks')).total, 0)

  const retry = Number(fs.readFileSync(debuggee.path('workspace/pid'), 'utf8'))
  assert.ok(isAlive(retry))
  fs.writeFileSync(door, '')
  await eventually(() => assert.ok(!isAlive(retry)))
})
