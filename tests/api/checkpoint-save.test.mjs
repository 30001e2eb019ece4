// Tests what `checkpoint save` takes from each agent's log.
import assert from 'node:assert/strict'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import {
  calls,
  create,
  edit,
  HEADINGS,
  Project,
  setTodos,
  shell,
  todoList,
  withoutDay,
  withoutTime,
} from '../support/checkpoints.mjs'
import { failure } from '../support/homes.mjs'

const TODOS = { 'Write the limiter': 'completed', 'Wire it in': 'in_progress', 'Document it': 'pending' }
const STEPS = ['1. [ ] Wire it in', '2. [ ] Document it']
const STATUS = [
  '- **Progress**: 1 of 3 steps done',
  '- **Blocking Issues**: `npm test` failed with exit code 1: `output`',
]

/** Each agent's log records the same piece of work. */
const WORK = {
  dsh: (project) => project.working(),
  claude(project) {
    const tools = [
      ['TodoWrite', { todos: todoList(TODOS) }],
      [
        'Write',
        { file_path: join(project.workspace, 'src/limit.ts') },
        'File created successfully at: src/limit.ts',
        { toolUseResult: { type: 'create' } },
      ],
      ['Edit', { file_path: join(project.workspace, 'src/app.ts') }],
      ['Bash', { command: 'npm test' }, 'Exit code 1\noutput', { isError: true }],
    ]
    const log = project.claudeLog('work').prompt('Add rate limits')
    project.save(log.reply({ tools }).reply({ text: 'One test fails.' }))
  },
  codex(project) {
    const log = project.codexLog().prompt('Add rate limits')
    log.call('update_plan', { plan: todoList(TODOS, 'step') }, 'Plan updated')
    log.reply({ patch: { 'src/limit.ts': 'add' } }).reply({ patch: { 'src/app.ts': 'update' } })
    log.call('shell', { command: ['bash', '-lc', 'npm test'] }, 'Exit code: 1\nOutput:\noutput')
    project.save(log.reply({ text: 'One test fails.' }).end())
  },
}

for (const [agent, work] of Object.entries(WORK)) {
  test(`${agent}: each tier writes its part, and no more`, (t) => {
    const project = Project.for(t)
    work(project)
    const empty = Object.fromEntries(HEADINGS.map((heading) => [heading, []]))
    const quick = { 'Active Task': ['Wire it in'], 'Current Status': STATUS, 'Next Steps': STEPS }
    project.checkpoint('save', '--tier', 'quick')
    assert.match(withoutTime(project.read()), /^# Current Session State\n\n\*Last updated: TIME\*\n/)
    assert.deepEqual(Object.entries(project.sections()), Object.entries({ ...empty, ...quick }))

    assert.equal(project.checkpoint('save').tier, 'full')
    const full = project.sections()
    const rows = ['| `src/app.ts` | Modified | 1 edit |', '| `src/limit.ts` | Created | 1 edit |']
    assert.partialDeepStrictEqual(full, quick)
    assert.deepEqual(full['Files Being Modified'], ['| File | Status | Notes |', '| --- | --- | --- |', ...rows])
    assert.match(full['Context Summary'].join(), /One test fails\./)
    assert.match(full['Key Context to Preserve'].join(), /Add rate limits.*files changed: 2/)
    assert.match(full['Resume Instructions'].join(), /src\/app\.ts.*npm test.*Wire it in/)
    assert.deepEqual(fs.readdirSync(project.notes), ['current-state.md'])

    project.checkpoint('save', '--tier', 'archive')
    assert.deepEqual(project.archived().map(withoutDay), ['DAY.md'])
    assert.deepEqual(project.sections(), full)
    assert.partialDeepStrictEqual(project.sections(`archive/${project.archived()[0]}`), {
      'Tasks Completed': ['- Write the limiter'],
      'Code Changes': ['| File | Change Type | Description |', ...rows],
      'Open Items Carried Forward': STEPS,
      'Session Stats': [`- **Tool calls**: ${agent === 'dsh' ? 3 : 4}`, '- **Files modified**: 2'],
    })
  })
}

test('Claude Code’s tasks are made, renamed, finished and deleted by id, and a failed call changes nothing', (t) => {
  const project = Project.for(t)
  const made = ['One', 'Two', 'Three', 'Four'].map((subject, at) => [
    'TaskCreate',
    { subject },
    `Task #${at + 1} created successfully: ${subject}`,
  ])
  const tools = [
    ...made,
    ['TaskUpdate', { taskId: '1', status: 'completed' }],
    ['TaskUpdate', { taskId: 3, status: 'in_progress', subject: 'Third' }],
    ['TaskUpdate', { taskId: '4', status: 'deleted' }],
    ['TaskUpdate', { taskId: '99', status: 'completed' }],
    ['TaskUpdate', { taskId: '2', status: 'completed' }, 'Refused', { isError: true }],
    ['TaskCreate', { subject: 'Never made' }, 'Refused', { isError: true }],
    ['TodoWrite', { todos: [] }, 'Refused', { isError: true }],
  ]
  project.save(project.claudeLog('tasks').prompt('Go').reply({ tools }))
  project.checkpoint('save')
  const sections = project.sections()
  assert.deepEqual(sections['Active Task'], ['Third'])
  assert.deepEqual(sections['Next Steps'], ['1. [ ] Two', '2. [ ] Third'])
  assert.equal(sections['Current Status'][0], '- **Progress**: 1 of 3 steps done')
})

test('a blocker goes once its command has run well, and not when the run is refused', (t) => {
  const project = Project.for(t)
  const log = project.working()
  const blockersAfter = (...tools) => {
    project.save(log.turn('Again', [{ tools }]))
    project.checkpoint('save')
    return project.sections()['Current Status'].slice(1).join()
  }
  const refused = ['bash', { command: 'npm test' }, 'Denied', { isError: true }]
  assert.match(blockersAfter(shell('make', 2), refused), /`make` failed with exit code 2: `output`; `npm test` failed/)
  assert.equal(blockersAfter(shell('npm test')), '- **Blocking Issues**: `make` failed with exit code 2: `output`')
  assert.equal(blockersAfter(shell('make')), '- **Blocking Issues**: None')
})

test('the files are those that it or a subagent changed within the workspace', (t) => {
  const project = Project.for(t)
  const others = [
    ['read', { file_path: 'read.ts' }, 'text'],
    edit('refused.ts', { isError: true }),
    edit('../outside.ts'),
    edit('_project_specs/session/decisions.md'),
  ]
  project.save(project.log('main').turn('Go', [{ tools: [edit('both.ts'), ...others] }]))
  const helper = project.log('helper', { parentSession: 'main', origin: 'subagent', createdAt: Date.now() - 60_000 })
  project.save(helper.turn('Help', [{ tools: [edit('both.ts'), create('theirs.ts')] }]))
  project.checkpoint('save', 'main')
  assert.deepEqual(project.sections()['Files Being Modified'].slice(2), [
    '| `theirs.ts` | Created | 1 edit |',
    '| `both.ts` | Modified | 2 edits |',
  ])
})

test('the context is the latest compaction’s summary and the latest reply', (t) => {
  const project = Project.for(t)
  const log = project.log('long').turn('One').turn('Two').compact('Old summary').turn('Three').compact('New summary')
  project.save(log.turn('Four', [{ text: 'Last words' }]))
  project.checkpoint('save')
  assert.match(project.sections()['Context Summary'].join('\n'), /^.*: New summary\n.*: Last words$/)
})

test('what the log does not say stays an empty section', (t) => {
  const project = Project.for(t)
  project.save(project.log('short').turn('Just asking', []))
  project.checkpoint('save')
  const empty = Object.entries(project.sections()).filter(([, lines]) => lines.length === 0)
  assert.deepEqual(
    empty.map(([heading]) => heading),
    ['Current Status', 'Context Summary', 'Files Being Modified', 'Next Steps'],
  )
  assert.deepEqual(project.sections()['Active Task'], ['Just asking'])
})

test('without an id it takes this folder’s latest session: not a blank one, a subagent or another folder’s', (t) => {
  const project = Project.for(t)
  assert.equal(failure(project, 'checkpoint', 'save').error.code, 'session-not-found')
  project.assertUntouched()

  const ago = (minutes) => Date.now() - minutes * 60_000
  const elsewhere = project.folder('elsewhere')
  project.save(project.claudeLog('latest', { time: ago(20) }).turn('Latest'))
  project.save(project.log('older', { createdAt: ago(30) }).turn('Older'))
  project.save(project.log('blank', { createdAt: ago(10) }))
  project.save(project.log('helper', { createdAt: ago(10), parentSession: 'older', origin: 'subagent' }).turn('Help'))
  project.save(project.log('other', { createdAt: ago(10), cwd: elsewhere }).turn('Other'))
  assert.equal(project.checkpoint('save').sessionId, 'latest')
  assert.equal(project.checkpoint('save', 'other').folder, elsewhere)
  assert.deepEqual(project.sections()['Active Task'], ['Latest'])
})

test('an index that is resumed, even between a call and its result, gives what a fresh one does', (t) => {
  const project = Project.for(t)
  const log = project.claudeLog('grown').prompt('Go')
  log.reply({
    tools: [
      ['TaskCreate', { subject: 'One' }, 'Task #1 created successfully'],
      ['TaskCreate', { subject: 'Two' }, 'Task #2 created successfully'],
    ],
  })
  log.reply({ tools: [['TaskUpdate', { taskId: '2', status: 'completed' }]] }).turn('More', 'Nearly')
  const bytes = Buffer.from(log.take())
  const cut = bytes.lastIndexOf('\n', bytes.indexOf('Task #2')) + 1
  const file = project.write(project.fileOf(log), bytes.subarray(0, cut))
  project.checkpoint('save', '--preview')
  fs.appendFileSync(file, bytes.subarray(cut))
  project.checkpoint('save')
  const resumed = project.read()
  assert.deepEqual(project.sections()['Next Steps'], ['1. [ ] One'])

  fs.rmSync(project.stateDir, { recursive: true })
  fs.rmSync(project.notes, { recursive: true })
  project.checkpoint('save')
  assert.equal(withoutTime(project.read()), withoutTime(resumed))
})

test('a session that begins with the hand-off keeps the task and the steps until it has its own', (t) => {
  const project = Project.for(t)
  project.working()
  project.checkpoint('save')
  const next = project.log('next').turn(project.checkpoint('resume').text, calls(1))
  project.save(next)
  project.checkpoint('save', 'next')
  assert.partialDeepStrictEqual(project.sections(), { 'Active Task': ['Wire it in'], 'Next Steps': STEPS })
  assert.doesNotMatch(project.read(), /Continue the work/)

  project.save(setTodos(next, { 'Ship it': 'in_progress' }))
  project.checkpoint('save', 'next')
  assert.deepEqual(project.sections()['Active Task'], ['Ship it'])
  assert.deepEqual(project.sections()['Next Steps'], ['1. [ ] Ship it'])
})
