// What an earlier release stored opens whole.
import assert from 'node:assert/strict'
import { cpSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { test } from 'node:test'
import { Project, STATE, setTodos } from '../support/checkpoints.mjs'
import { filesIn } from '../support/homes.mjs'
import { Sandbox } from '../support/sandbox.mjs'
import { WorkBuddy } from '../support/workbuddy.mjs'

test('state.db in format 1 gives its calls, under the ids that today’s copies of them get', (t) => {
  const sandbox = Sandbox.for(t)
  const state = new DatabaseSync(join(sandbox.folder(sandbox.stateDir), 'state.db'))
  state.exec(readFileSync(join(import.meta.dirname, 'stored/state-1.sql'), 'utf8').replaceAll('HOME', sandbox.home))
  state.close()
  assert.partialDeepStrictEqual(sandbox.json('usage', '--by', 'session', '--project', 'shop').rows, [
    { key: 'claude-1', title: 'One', calls: 3, deletedCalls: 3, allTokens: 330 },
    { title: 'Three', calls: 1, deletedCalls: 1, allTokens: 110 },
  ])

  const copy = sandbox.claudeLog('copy').prompt('One')
  sandbox.save(copy.reply({ id: 'msg_claude-1_2', text: 'Done' }))
  assert.partialDeepStrictEqual(sandbox.json('usage'), { calls: 4, warnings: [] })
})

const stored = (name) => join(import.meta.dirname, 'stored', name)

function assertHasWorkBuddysSession(sandbox) {
  assert.partialDeepStrictEqual(sandbox.show('new-1').session, { title: '周报', firstPrompt: 'From WorkBuddy' })
  // One value of each of SQLite's types.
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

test('current-state.md with a stamp in format 1 keeps its counts and a person’s lines, and gives up ours', (t) => {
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
