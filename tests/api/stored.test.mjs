// What an earlier release stored opens whole.
import assert from 'node:assert/strict'
import { cpSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { test } from 'node:test'
import { bash, Debuggee } from '../support/breakpoints.mjs'
import { Project, STATE, setTodos } from '../support/checkpoints.mjs'
import { filesIn } from '../support/homes.mjs'
import { Sandbox } from '../support/sandbox.mjs'
import { WorkBuddy } from '../support/workbuddy.mjs'

const stored = (name) => join(import.meta.dirname, 'stored', name)

function withStoredState(t, format) {
  const debuggee = Debuggee.for(t)
  const state = new DatabaseSync(join(debuggee.folder(debuggee.stateDir), 'state.db'))
  state.exec(readFileSync(stored(`state-${format}.sql`), 'utf8').replaceAll('HOME', debuggee.home))
  state.close()
  return debuggee
}

for (const format of [1, 2, 3, 4]) {
  test(`state.db in format ${format} gives its calls, under the ids that today’s copies of them get, and takes a rule`, (t) => {
    const sandbox = withStoredState(t, format)
    sandbox.arm('--gate', 'new')
    assert.equal(sandbox.run('gate', 'new').status, 1)
    assert.partialDeepStrictEqual(sandbox.json('usage', '--by', 'session', '--project', 'shop').rows, [
      { key: 'claude-1', title: 'One', calls: 3, deletedCalls: 3, allTokens: 330 },
      { title: 'Three', calls: 1, deletedCalls: 1, allTokens: 110 },
    ])

    const { calls } = sandbox.json('usage')
    const copy = sandbox.claudeLog('copy').prompt('One')
    sandbox.save(copy.reply({ id: 'msg_claude-1_2', text: 'Done' }))
    assert.partialDeepStrictEqual(sandbox.json('usage'), { calls, warnings: [] })
  })
}

test('calls that format 2 kept gain their surcharges from a log that still exists, and are counted once', (t) => {
  const sandbox = withStoredState(t, 2)
  const before = sandbox.json('usage')
  const log = sandbox.claudeLog('copy', { time: '2026-03-01T11:00Z' }).prompt('One')
  const search = ['WebSearch', {}, 'Found', { toolUseResult: { searchCount: 2 } }]
  sandbox.save(log.reply({ id: 'msg_claude-1_2', tools: [search] }))
  const after = sandbox.json('usage')
  assert.deepEqual([before.usd, after.usd, after.calls], [0.00215, 0.02215, before.calls])
})

test('state.db in format 3 gives surcharges, logged costs and the plan’s reading', (t) => {
  const sandbox = withStoredState(t, 3)
  assert.deepEqual(
    sandbox.json('usage', '--by', 'model', '--project', 'kiln').rows.map(({ key, usd }) => [key, usd]),
    [
      ['claude-next', 2.5],
      ['claude-opus-4-8', 1.13],
    ],
  )
  assert.partialDeepStrictEqual(sandbox.json('limits').limits, [
    { agent: 'claude', windowMinutes: 300, usedPercent: 42.5 },
  ])
})

test('state.db in format 4 gives the newer conditions, and what caused a hit', (t) => {
  const debuggee = withStoredState(t, 4)
  assert.deepEqual(
    debuggee.json('break', 'list').rules.map(({ description }) => description),
    ["--command 'git push' --budget-over 80", '--collision --limit-over 90 --repeats 3'],
  )
  assert.partialDeepStrictEqual(debuggee.hits().past, [{ state: 'stopped', cause: { budget: { name: 'month' } } }])
})

test('an undo’s entry of the trash in format 1 is listed and restored', (t) => {
  const sandbox = Sandbox.for(t)
  const entry = join(sandbox.stateDir, 'trash/1772362800000-undo-0a1b2c3d')
  const files = [{ path: 'a.txt', existedBefore: true, existsAfter: true, mode: 420 }]
  const manifest = {
    format: 1,
    id: 'undo-0a1b2c3d',
    createdAt: 1772362800000,
    sessionId: 's',
    agent: 'dsh',
    title: 'Shout',
    workspace: sandbox.workspace,
    files,
  }
  for (const [name, text] of Object.entries({
    'undo.json': JSON.stringify(manifest),
    'before-0': 'A\n',
    'after-0': 'a\n',
  }))
    sandbox.write(join(entry, name), text)
  const file = sandbox.write(join(sandbox.workspace, 'a.txt'), 'a\n')
  sandbox.json('trash', 'restore', sandbox.json('trash', 'list').items[0].id)
  assert.equal(readFileSync(file, 'utf8'), 'A\n')
})

test('price files in format 1 give their prices', (t) => {
  const sandbox = Sandbox.for(t)
  for (const name of ['entered', 'downloaded'])
    cpSync(stored(`${name}-prices-1.json`), join(sandbox.folder(sandbox.stateDir), `${name}-prices.json`))
  assert.partialDeepStrictEqual(sandbox.json('prices', 'my-model').models, [
    { origin: 'entered', price: { input: 0.5, output: 2 } },
  ])
  assert.partialDeepStrictEqual(sandbox.json('prices', 'gpt-example').models, [
    { origin: 'downloaded', price: { input: 1 }, tiers: [{ above: 200_000, input: 2 }] },
  ])
})

test('state.db in format 2 gives its rules and hits, and they still hold', (t) => {
  const debuggee = withStoredState(t, 2)
  debuggee.stopAt({ gate: 'deploy' })
  const everyCondition =
    "--tool bash --match 'git push' --path src --context-over 80 --cost-over 2.5 --repeats 3 --session one --project /srv/shop --once"
  assert.partialDeepStrictEqual(debuggee.json('break', 'list').rules, [
    { id: 'c1', enabled: false },
    { id: '1', enabled: true, action: 'stop', description: '--gate review' },
    { id: '2', enabled: false, action: 'pause', description: everyCondition },
    { id: '3', enabled: true, action: 'stop', description: '--match push' },
  ])
  assert.partialDeepStrictEqual(debuggee.hits().past, [
    { id: 2, ruleId: '3', agent: 'codex', sessionId: 'one', subagentId: 'helper', summary: 'Bash: git push' },
    { id: 1, state: 'stopped', gate: 'review', taskId: 'T-001', cwd: debuggee.home, notice: { state: 'failed' } },
  ])
  assert.deepEqual(debuggee.verdicts([bash('ls', { turn_id: 'a' }), bash('ls', { turn_id: 'b' })], 'codex'), [
    'deny',
    'go',
  ])
  assert.equal(debuggee.run('gate', 'review').status, 1)
})

test('state.db in format 2 gives its tasks, and what was left to do is done', (t) => {
  const debuggee = withStoredState(t, 2)
  const { timeline, ...task } = debuggee.task('show', 'T-001')
  assert.partialDeepStrictEqual(task, { title: '评审', status: 'stopped', reason: 'breakpoint', sessionIds: ['one'] })
  assert.deepEqual(
    timeline.map(({ kind }) => kind),
    ['added', 'started', 'note', 'gate', 'ended'],
  )
  assert.match(task.onEndError, /status 1/)
  debuggee.write(join(debuggee.home, 'switch'))
  assert.equal(debuggee.task('end', 'T-001').onEndError, null)

  assert.partialDeepStrictEqual(debuggee.task('show', 'T-002'), { retry: 'true', retries: 2, alerts: 2 })
  assert.deepEqual(debuggee.task('sweep', '--older-than', '0').stalled, ['T-002'])
})

function assertHasWorkBuddysSession(sandbox) {
  assert.partialDeepStrictEqual(sandbox.show('new-1').session, { title: '周报', firstPrompt: 'From WorkBuddy' })
  // The row has one value of each of SQLite's types.
  const row = { cwd: '/srv/shop', user_id: Uint8Array.of(255, 0), created_at: 1772359200000, is_playground: 0.5 }
  assert.partialDeepStrictEqual({ ...new WorkBuddy(sandbox).rows('sessions')[0] }, { ...row, deleted_at: null })
}

test('a backup in format 1 gives back every agent’s files and rows', (t) => {
  const sandbox = Sandbox.for(t)
  new WorkBuddy(sandbox).open().close()
  assert.partialDeepStrictEqual(sandbox.json('restore', stored('backup-1.tar.zst')), { fileCount: 6 })

  const { hits } = sandbox.json('search', 'From')
  const prompts = hits.filter(({ field }) => field === 'prompt').map(({ snippet }) => snippet)
  assert.deepEqual(prompts.sort(), ['From Claude Code', 'From Codex', 'From DSH', 'From WorkBuddy'])
  assert.equal(hits.find(({ agent }) => agent === 'codex').title, 'Named thread')
  assert.equal(sandbox.show('old-1').session.title, 'Old')
  assert.deepEqual(filesIn(new WorkBuddy(sandbox).brain), { 'old-1/plan.md': '# Plan\n' })
  assert.deepEqual(Object.values(filesIn(join(sandbox.dshHome, 'attachments'))), ['picture'])
  assertHasWorkBuddysSession(sandbox)
})

test('a trash entry in format 1 is listed and restored', (t) => {
  const sandbox = Sandbox.for(t)
  new WorkBuddy(sandbox).open().close()
  const entry = join(sandbox.stateDir, 'trash/1772362800000-0a1b2c3d')
  cpSync(stored('trash-1'), entry, { recursive: true })
  const manifest = join(entry, 'manifest.json')
  sandbox.write(manifest, readFileSync(manifest, 'utf8').replace('HOME', sandbox.home))

  const item = { id: 'new-1', agent: 'workbuddy', title: '周报', fileCount: 1, recordCount: 1 }
  assert.partialDeepStrictEqual(sandbox.json('trash', 'list').items, [item])
  sandbox.json('trash', 'restore', 'new-1')
  assertHasWorkBuddysSession(sandbox)
  assert.equal(sandbox.json('trash', 'list').total, 0)
})

test('current-state.md with a stamp in format 1 keeps its counts and a person’s lines, and replaces the program’s', (t) => {
  const project = Project.for(t)
  project.put(STATE, readFileSync(stored('current-state-1.md')))
  project.working('earlier')
  project.working('work')
  for (const id of ['earlier', 'work'])
    assert.partialDeepStrictEqual(project.checkpoint('status', id), { due: null, toolCallsSinceSave: 0 })

  project.save(setTodos(project.log('next').turn('Something new'), { 'Ship it': 'pending' }))
  project.checkpoint('save', 'next')
  assert.doesNotMatch(project.read(), /Wire it in|rate limits|npm test|src\/|1 of 3|One test/)
  assert.deepEqual(project.sections()['Next Steps'], ['1. [ ] Ship it', '2. [x] Document it'])
  assert.partialDeepStrictEqual(project.sections(), {
    'Current Status': ['- **Phase**: testing'],
    'Files Being Modified': ['| notes.txt | Done | 我的 |'],
    Mine: ['Ask Ann.'],
  })
})
