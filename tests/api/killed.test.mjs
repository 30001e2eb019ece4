// A process that is killed at any step loses nothing, and the same command again finishes the job.
import assert from 'node:assert/strict'
import { execFileSync, spawnSync } from 'node:child_process'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { after, before, describe, test } from 'node:test'
import { CodexHome, snapshot } from '../support/codex-home.mjs'
import { CodexEditor, treeOf } from '../support/editors.mjs'
import {
  addSession,
  ageAll,
  agentData,
  agentFiles,
  assertNothingLost,
  filesIn,
  moveTrashAway,
  noOtherFileSystem,
  without,
  withoutThreadNames,
} from '../support/homes.mjs'
import { binary, repository } from '../support/process.mjs'
import { Sandbox } from '../support/sandbox.mjs'
import { WorkBuddy } from '../support/workbuddy.mjs'

// A sanitized process is slow to start.
const STRIDE = process.env.BUILD_PRESET === 'sanitize' ? 7 : 1
let shim

/** Returns a function that restores `folders` to their present state. */
function keep(sandbox, folders) {
  const copy = (from, to) => fs.cpSync(from, to, { recursive: true, preserveTimestamps: true, verbatimSymlinks: true })
  const copies = folders.map(() => fs.mkdtempSync(sandbox.path('kept-')))
  for (const [index, folder] of folders.entries()) copy(folder, copies[index])
  return () => {
    for (const [index, folder] of folders.entries()) {
      fs.rmSync(folder, { recursive: true })
      copy(copies[index], folder)
    }
  }
}

/** Kills `command` at its first step, then from the same start at its second, and so on, and checks each. */
function killAtEachStep(t, sandbox, command, check) {
  const trash = join(sandbox.stateDir, 'trash')
  const isAway = fs.lstatSync(trash, { throwIfNoEntry: false })?.isSymbolicLink()
  const reset = keep(sandbox, [sandbox.home, sandbox.workspace, ...(isAway ? [fs.readlinkSync(trash)] : [])])
  const env = { ...sandbox.env, LD_PRELOAD: shim, ASAN_OPTIONS: 'verify_asan_link_order=0' }
  for (let step = 1; ; step += STRIDE) {
    const { status, signal, stderr } = spawnSync(binary, command, { env: { ...env, KILL_AT_STEP: step } })
    if (signal !== 'SIGKILL') {
      assert.equal(status, 0, String(stderr))
      assert.ok(step > 1, 'it was never killed')
      return t.diagnostic(`ended before step ${step}`)
    }
    try {
      check(() => sandbox.json(...command))
    } catch (cause) {
      throw new Error(`after a kill at step ${step}`, { cause })
    }
    reset()
  }
}

/** Logs a turn that edits, creates, deletes and moves files, and gives the workspace before and after it. */
function editEveryWay(sandbox) {
  const editor = new CodexEditor(sandbox)
  for (const name of ['edited', 'deleted', 'moved']) editor.put(name, `${name}\n`)
  const start = treeOf(sandbox.workspace)
  editor.turn('Tidy', () => {
    editor.edit('edited', 'edited', 'EDITED')
    editor.write('created', 'new\n')
    editor.remove('deleted')
    editor.move('moved', 'sub/moved')
  })
  return { start, end: treeOf(sandbox.workspace), undo: ['undo', editor.id, '--entry', '0', '--force'] }
}

function killDelete(t, sandbox, kind) {
  const { id, files, records } = addSession(sandbox, kind)
  const before = agentData(sandbox)
  killAtEachStep(t, sandbox, ['sessions', 'delete', id, '--force'], (again) => {
    assertNothingLost(sandbox, withoutThreadNames(sandbox, before.files))
    if (files.some(fs.existsSync) && records.length > 0) assert.ok(fs.existsSync(records[0]), 'the log goes last')
    again()
    const left = agentData(sandbox)
    assert.deepEqual(
      withoutThreadNames(sandbox, left.files),
      withoutThreadNames(sandbox, without(sandbox, before.files, files)),
    )
    assert.ok(left.rows.every((row) => row.deleted_at))
    assert.deepEqual(
      sandbox.json('trash', 'restore', id).skipped.filter(({ code }) => code !== 'already-there'),
      [],
    )
    assert.deepEqual(agentData(sandbox), before)
  })
}

function killTrashRestore(t, sandbox, kind) {
  const { id, files, records } = addSession(sandbox, kind)
  const before = agentData(sandbox)
  sandbox.json('sessions', 'delete', id, '--force')
  const hasEntry = () => Object.keys(filesIn(join(sandbox.stateDir, 'trash'))).some((path) => /manifest/.test(path))
  killAtEachStep(t, sandbox, ['trash', 'restore', id], (again) => {
    assertNothingLost(sandbox, withoutThreadNames(sandbox, before.files))
    if (files.some(fs.existsSync) && records.length > 0) assert.ok(fs.existsSync(records[0]), 'the log comes first')
    if (hasEntry()) again()
    assert.deepEqual(agentData(sandbox), before)
    assert.ok(!hasEntry())
  })
}

describe('killed at each step', { skip: process.platform !== 'linux' && 'it needs LD_PRELOAD' }, () => {
  const workshop = new Sandbox()
  after(() => workshop.remove())
  before(() => {
    shim = workshop.path('kill-at-step.so')
    execFileSync('c++', ['-x', 'c', '-shared', '-fPIC', '-o', shim, join(repository, 'tests/support/kill-at-step.c')])
  })

  test('an undo can be finished, or taken back from the trash', (t) => {
    const sandbox = Sandbox.for(t)
    const { start, end, undo } = editEveryWay(sandbox)
    sandbox.json('sessions', 'list')
    killAtEachStep(t, sandbox, undo, () => {
      const reset = keep(sandbox, [sandbox.home, sandbox.workspace])
      for (const { id } of sandbox.json('trash', 'list').items) sandbox.json('trash', 'restore', id)
      assert.deepEqual(treeOf(sandbox.workspace), end)
      reset()
      sandbox.run(...undo)
      assert.deepEqual(treeOf(sandbox.workspace), start)
    })
  })

  test('the restore of what an undo replaced can be finished', (t) => {
    const sandbox = Sandbox.for(t)
    const { end, undo } = editEveryWay(sandbox)
    const restore = ['trash', 'restore', sandbox.json(...undo).trashId]
    killAtEachStep(t, sandbox, restore, () => {
      sandbox.run(...restore)
      assert.deepEqual(treeOf(sandbox.workspace), end)
    })
  })

  // Together, these kinds of session have subagents, generations, artifacts and both kinds of database.
  for (const kind of ['dsh', 'workbuddy', 'old workbuddy']) {
    test(`delete: ${kind}`, (t) => killDelete(t, Sandbox.for(t), kind))
    test(`trash restore: ${kind}`, (t) => killTrashRestore(t, Sandbox.for(t), kind))
  }

  test('delete: a reverted Codex thread, with its rows', (t) => {
    const sandbox = Sandbox.for(t)
    const codex = new CodexHome(sandbox)
    const empty = codex.rows()
    const { id } = codex.addThread('Doomed')
    const before = snapshot(codex)
    killAtEachStep(t, sandbox, ['sessions', 'delete', id, '--force'], (again) => {
      again()
      assert.deepEqual(codex.rows(), empty)
      sandbox.json('trash', 'restore', id)
      assert.deepEqual(snapshot(codex), before)
    })
  })

  for (const [name, kill] of Object.entries({ delete: killDelete, 'trash restore': killTrashRestore })) {
    test(`${name}, with the trash on another file system`, { skip: noOtherFileSystem }, (t) => {
      const sandbox = Sandbox.for(t)
      moveTrashAway(t, sandbox)
      kill(t, sandbox, 'codex')
    })
  }

  test('trash empty', (t) => {
    const sandbox = Sandbox.for(t)
    const { id } = addSession(sandbox, 'codex')
    sandbox.json('sessions', 'delete', id, '--force')
    const trash = join(sandbox.stateDir, 'trash')
    const whole = filesIn(trash)
    killAtEachStep(t, sandbox, ['trash', 'empty', '--force'], (again) => {
      if (sandbox.json('trash', 'list').total > 0) assert.deepEqual(filesIn(trash), whole)
      again()
      assert.deepEqual(fs.readdirSync(trash), [])
    })
  })

  test('restore', (t) => {
    const [source, sandbox] = [Sandbox.for(t), Sandbox.for(t)]
    for (const kind of ['codex', 'old workbuddy']) addSession(source, kind)
    source.json('backup', 'all', '--output', sandbox.path('backup'))
    const expected = agentData(source)
    killAtEachStep(t, sandbox, ['restore', sandbox.path('backup')], (again) => {
      again()
      assert.deepEqual(agentData(sandbox), expected)
    })
  })

  test('restore of workbuddy-manager’s backup', (t) => {
    const sandbox = Sandbox.for(t)
    const app = new WorkBuddy(sandbox)
    app.oldSession('other', { artifacts: { a: 'other' } })
    killAtEachStep(t, sandbox, ['restore', app.backupOfOne(app.oldRow('s'), { a: '1', b: '2' })], (again) => {
      again()
      assert.deepEqual(filesIn(app.brain), { 'other/a': 'other', 's/a': '1', 's/b': '2' })
      assert.equal(app.rows('ItemTable').length, 2)
    })
  })

  test('clean', (t) => {
    const sandbox = Sandbox.for(t)
    const artifacts = addSession(sandbox, 'claude').artifacts.slice(1)
    const logs = ['a', 'day/b'].map((name) => sandbox.write(join(sandbox.claudeHome, 'debug', name), name))
    ageAll(sandbox, 40)
    const kept = without(sandbox, agentFiles(sandbox), logs)
    killAtEachStep(t, sandbox, ['clean', 'logs', '--force'], (again) => {
      again()
      assert.deepEqual(agentFiles(sandbox), kept)
    })
    killAtEachStep(t, sandbox, ['clean', 'artifacts', '--force'], (again) => {
      again()
      assert.deepEqual(agentFiles(sandbox), without(sandbox, kept, artifacts))
      assertNothingLost(sandbox, kept)
    })
  })

  test('backup', (t) => {
    const sandbox = Sandbox.for(t)
    addSession(sandbox, 'claude')
    const output = join(sandbox.folder('home/backups'), 'all')
    killAtEachStep(t, sandbox, ['backup', 'all', '--output', output], (again) => {
      again()
      assert.deepEqual(fs.readdirSync(sandbox.path('home/backups')), ['all'])
    })
  })
})
