// Tests a task from `task add` to its clean-up, which must run once.
import assert from 'node:assert/strict'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { Debuggee } from '../support/breakpoints.mjs'
import { failure } from '../support/homes.mjs'
import { eventually } from '../support/process.mjs'

const linesOf = ({ timeline }) => timeline.map(({ kind, actor, text }) => [kind, actor, text].filter(Boolean).join(' '))

test('tasks are numbered or named, and listed by status', (t) => {
  const debuggee = Debuggee.for(t)
  assert.equal(debuggee.run('task', 'add', 'Plan').stdout, 'T-001\n')
  debuggee.task('add', '评审', '--id', 'T-003')
  assert.equal(debuggee.task('add', 'Ship').id, 'T-004')
  assert.equal(failure(debuggee, 'task', 'add', 'Again', '--id', 't-003').error.code, 'task-exists')
  assert.equal(failure(debuggee, 'task', 'start', 'T-009').error.code, 'task-not-found')
  debuggee.task('start', 't-003')
  debuggee.task('end', 'Ship')
  assert.equal(failure(debuggee, 'task', 'start', 'T-004').error.code, 'task-closed')

  const idsOf = (status) => debuggee.task('list', '--status', status).tasks.map(({ id }) => id)
  assert.deepEqual(['pending', 'running', 'done'].map(idsOf), [['T-001'], ['T-003'], ['T-004']])
  assert.match(debuggee.run('task', 'list').stdout, /T-003 +running +评审/)
})

test('a timeline joins notes, gates and its sessions’ tool calls, and a gate’s stop ends the task', (t) => {
  const debuggee = Debuggee.for(t)
  const onEnd = debuggee.recordingCommand('ended')
  debuggee.arm('--gate', 'review')
  const { id } = debuggee.task('add', 'Review', '--on-end', onEnd.command)
  debuggee.task('start', id, '--session', 'one')
  debuggee.task('start', id)
  const startedAt = debuggee.task('show', id).timeline[1].time
  const log = debuggee.claudeLog('one').prompt('Go').at(startedAt)
  debuggee.save(log.reply({ tools: [['Bash', { command: 'make' }, 'No rule', { isError: true }]] }))
  const helper = log
    .subagent('helper')
    .prompt('Task')
    .at(startedAt + 1)
  debuggee.save(helper.reply({ tools: [['Read', { file_path: 'plan.md' }]] }))
  assert.equal(debuggee.task('note', id, 'Slow', '--actor', 'supervisor', '--alert').alerts, 1)
  debuggee.task('note', id, '计划已写好')
  const statusAt = (gate) => debuggee.run('gate', gate, '--task', id).status
  assert.deepEqual(['plan', 'review', 'plan'].map(statusAt), [0, 1, 1])

  const task = debuggee.task('show', id)
  assert.deepEqual(linesOf(task), [
    'added Review',
    'started',
    'tool Bash make (failed)',
    'tool Read plan.md',
    'alert supervisor Slow',
    'note 计划已写好',
    'gate plan passed',
    'gate review stopped (hit 1)',
    'ended stopped: breakpoint',
  ])
  assert.partialDeepStrictEqual(task, { status: 'stopped', reason: 'breakpoint', alerts: 0, sessionIds: ['one'] })
  assert.ok(task.closedAt >= task.startedAt)
  assert.deepEqual(onEnd.runs(), ['T-001 stopped breakpoint'])
  assert.match(debuggee.run('task', 'show', id).stdout, /Status +stopped: breakpoint.*alert +supervisor +Slow/s)
})

test('the first ending stands, and its command runs once, even for callers who come while it runs', async (t) => {
  const debuggee = Debuggee.for(t)
  const onEnd = debuggee.recordingCommand('ended', 'cat door')
  const door = debuggee.fifo('workspace/door')
  const { id } = debuggee.task('add', 'Review', '--on-end', onEnd.command)
  const first = debuggee.launch(['task', 'end', id, '--status', 'stalled', '--reason', 'error'])
  await eventually(() => assert.equal(onEnd.runs().length, 1))
  const meanwhile = [debuggee.run('task', 'end', id), debuggee.run('task', 'start', id)]
  fs.writeFileSync(door, '')
  assert.equal((await first.ended).status, 0)
  assert.deepEqual(
    meanwhile.map(({ status }) => status),
    [0, 1],
  )

  const again = debuggee.task('end', id, '--reason', 'other')
  assert.partialDeepStrictEqual(again, { alreadyEnded: true, status: 'stalled', reason: 'error' })
  assert.deepEqual(linesOf(debuggee.task('show', id)), ['added Review', 'ended stalled: error'])
  assert.deepEqual(onEnd.runs(), ['T-001 stalled error'])
})

test('a command that fails is reported, stops no other step, and is retried by ending again', (t) => {
  const debuggee = Debuggee.for(t)
  const onEnd = debuggee.recordingCommand('ended', 'cat switch')
  const { id } = debuggee.task('add', 'Review', '--on-end', onEnd.command)
  const failed = failure(debuggee, 'task', 'end', id, '--status', 'stopped', '--reason', 'by hand')
  assert.partialDeepStrictEqual(failed, { status: 'stopped', error: { code: 'clean-up-failed' } })
  assert.match(failed.onEndError, /status 1: cat: switch/)

  debuggee.write('workspace/switch')
  debuggee.cwd = debuggee.home
  assert.partialDeepStrictEqual(debuggee.task('end', id), { onEndError: null, closedAt: failed.closedAt })
  debuggee.task('end', id)
  assert.deepEqual(onEnd.runs(), Array(2).fill('T-001 stopped by hand'))
})

test('a command runs in no other folder than its task’s, and one that cannot be started is a failed step', (t) => {
  const debuggee = Debuggee.for(t)
  debuggee.cwd = debuggee.folder('worktree')
  debuggee.task('add', 'Gone', '--on-end', 'rm plan.md')
  debuggee.cwd = debuggee.workspace
  fs.rmdirSync(debuggee.path('worktree'))
  const bystander = debuggee.write('workspace/plan.md')
  assert.match(failure(debuggee, 'task', 'end', 'Gone').onEndError, /worktree is not there/)
  assert.ok(fs.existsSync(bystander))

  debuggee.task('add', 'No room', '--on-end', 'true')
  debuggee.env.TMPDIR = bystander
  const failed = failure(debuggee, 'task', 'end', 'No room')
  assert.partialDeepStrictEqual(failed, { status: 'done', error: { code: 'clean-up-failed' } })
})

test('a command is split as a shell would, and what needs a shell is refused', (t) => {
  const debuggee = Debuggee.for(t)
  const { command, opened } = debuggee.recorder()
  const words = String.raw`'a b' "c \"d\" \$e" f\ g '' ~/job '~/job'`
  debuggee.task('add', 'Review', '--on-end', `${command.map((word) => `'${word}'`).join(' ')} ${words}`)
  debuggee.task('end', 'T-001')
  assert.deepEqual(opened(), [['a b', 'c "d" $e', 'f g', '', join(debuggee.home, 'job'), '~/job']])

  for (const line of ['a && b', 'a > log', 'off $TASK_ID', 'off "$TASK_ID"', "off 'open"])
    assert.equal(debuggee.run('task', 'add', 'Refused', '--retry', line).status, 2, line)
})

test('an unknown task changes no gate’s answer', (t) => {
  const debuggee = Debuggee.for(t)
  debuggee.arm('--gate', 'review')
  const warnings = [{ code: 'task-not-found' }]
  assert.partialDeepStrictEqual(debuggee.json('gate', 'plan', '--task', 'T-9'), { passed: true, warnings })
  assert.partialDeepStrictEqual(failure(debuggee, 'gate', 'review', '--task', 'T-9'), {
    passed: false,
    hit: 1,
    warnings,
  })
})

test('the routes keep the same tasks, and take no command', async (t) => {
  const debuggee = Debuggee.for(t)
  const server = await debuggee.serve()
  await server.post('tasks?onEnd=true&retry=true', { title: 'Review' })
  for (const path of ['tasks', 'tasks/T-001/start', 'tasks/T-001/note', 'tasks/T-001/end']) {
    for (const key of ['onEnd', 'retry']) assert.equal((await server.post(path, { [key]: 'true' })).code, 'bad-body')
  }
  await server.post('tasks/T-001/start', {})
  await server.post('tasks/T-001/note', { text: 'Planned', actor: 'planner' })
  assert.equal((await server.post('tasks/T-001/end', { status: 'running' })).code, 'bad-parameter')
  await server.post('tasks/T-001/end', { status: 'stopped', reason: 'by hand' })
  const task = await server.get('tasks/T-001')
  assert.deepEqual(task, { ...debuggee.task('show', 'T-001'), onEnd: null, retry: null })
  assert.deepEqual(linesOf(task), ['added Review', 'started', 'note planner Planned', 'ended stopped: by hand'])

  debuggee.task('add', 'Failing', '--on-end', 'false')
  assert.partialDeepStrictEqual(await server.post('tasks/T-002/end', {}), { status: 409, code: 'clean-up-failed' })
})
