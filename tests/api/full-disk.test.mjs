// These tests fill a small tmpfs. To mount one, this file runs itself again in namespaces of its own.
import assert from 'node:assert/strict'
import { execFileSync, spawnSync } from 'node:child_process'
import * as fs from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { test } from 'node:test'
import { bash, Debuggee, reasonOf } from '../support/breakpoints.mjs'
import { CodexEditor, treeOf } from '../support/editors.mjs'
import {
  addSession,
  age,
  agentData,
  agentFiles,
  assertNothingLost,
  failure,
  filesIn,
  KINDS,
  without,
  withoutThreadNames,
} from '../support/homes.mjs'
import { KnownTotalsLog } from '../support/known-totals-log.mjs'
import { assertPanelWorks, assertPanelWorksAndWarns } from '../support/panel-routes.mjs'
import { Sandbox } from '../support/sandbox.mjs'
import { WorkBuddy } from '../support/workbuddy.mjs'

const LARGE = 'x'.repeat(300_000)

/** Gives a sandbox with a small disk mounted at `folder` in its home. `fill(room)` leaves `room` bytes free. */
function withSmallDisk(t, folder, sandbox = new Sandbox()) {
  const disk = sandbox.folder(join(sandbox.home, folder))
  execFileSync('mount', ['-t', 'tmpfs', '-o', 'size=4m', 'none', disk])
  t.after(() => {
    execFileSync('umount', ['--lazy', disk])
    return sandbox.remove()
  })
  // The filler has no name, so that it is in no listing.
  const filler = fs.openSync(join(disk, 'filler'), 'a')
  fs.rmSync(join(disk, 'filler'))
  const fill = (room = 0) => {
    assert.throws(() => fs.appendFileSync(filler, Buffer.alloc(5e6)), { code: 'ENOSPC' })
    fs.ftruncateSync(filler, fs.fstatSync(filler).size - room)
  }
  return { sandbox, disk, fill, free: () => fs.ftruncateSync(filler) }
}

function assertOutOfSpace(sandbox, ...command) {
  assert.match(failure(sandbox, ...command).error.message, /No space left|disk is full|disk I\/O/)
}

function addLargeSession(sandbox) {
  const session = addSession(sandbox, 'claude')
  age(sandbox.write(session.artifacts[0], LARGE), 1)
  return session
}

function undoOnFullDisk(t, folder) {
  const { sandbox, fill, free } = withSmallDisk(t, folder)
  sandbox.workspace = sandbox.folder(join(sandbox.home, 'work'))
  const editor = new CodexEditor(sandbox)
  for (const [name, text] of Object.entries({ 'a.txt': 'small\n', 'b.txt': `top\n\n${LARGE}\n` }))
    editor.put(name, text)
  const start = treeOf(sandbox.workspace)
  editor.turn('Edit', () => {
    editor.edit('a.txt', 'small', 'SMALL')
    editor.edit('b.txt', 'top', 'TOP')
  })
  const end = treeOf(sandbox.workspace)
  const undo = ['undo', editor.id, '--entry', '0', '--force']
  sandbox.json('sessions', 'list')
  fill(100_000)
  assertOutOfSpace(sandbox, ...undo)
  assert.deepEqual([treeOf(sandbox.workspace), sandbox.json('trash', 'list').total], [end, 0])
  free()
  sandbox.json(...undo)
  assert.deepEqual(treeOf(sandbox.workspace), start)
}

const CASES = {
  'on a full disk rules are still judged, one that logs never blocks, and each can be switched off'(t) {
    const { sandbox, fill, free } = withSmallDisk(t, '.local/state', new Debuggee())
    sandbox.arm('--tool', '*', '--action', 'log')
    sandbox.arm('--command', 'rm', '--action', 'stop')
    const { id } = sandbox.arm('--command', 'git push')
    sandbox.save(sandbox.claudeLog('one').turn('Hello'))
    fill()
    assert.deepEqual(sandbox.verdicts(['ls', 'rm a', 'git push'].map((each) => bash(each))), ['go', 'stop', 'deny'])
    assert.match(reasonOf(sandbox.hook(bash('git push'))), RegExp(`the disk is full where .*break disable ${id}`))
    const { stderr } = sandbox.run('usage')
    assert.match(stderr, /the disk is full/)
    assert.doesNotMatch(stderr, /move it away/)

    sandbox.json('break', 'disable', id)
    assert.deepEqual(sandbox.verdicts([bash('git push')]), ['go'])
    free()
    assert.deepEqual(
      sandbox.json('break', 'list').rules.map(({ enabled }) => enabled),
      [true, true, false],
    )
    sandbox.json('break', 'enable', id)
    assert.equal(sandbox.json('break', 'list').rules[2].enabled, true)
  },

  'a gate in a sandbox that may not write the state folder is judged by the rules'(t) {
    const { sandbox, disk } = withSmallDisk(t, '.local/state', new Debuggee())
    sandbox.arm('--gate', 'deploy')
    const folder = join(disk, 'workspace-inspector')
    execFileSync('mount', ['--bind', '-o', 'ro', folder, folder])
    assert.deepEqual(
      ['build', 'deploy'].map((gate) => sandbox.run('gate', gate).status),
      [0, 1],
    )
  },

  'an undo changes no file if the workspace has room for only some': (t) => undoOnFullDisk(t, 'work'),
  'an undo changes no file if the trash has no room': (t) => undoOnFullDisk(t, '.local/state'),

  async 'a state folder that is full from the start leaves the panel working'(t) {
    const { sandbox, fill } = withSmallDisk(t, '.local/state')
    const log = new KnownTotalsLog(sandbox, 'dsh', { turns: 3 })
    fill()
    await assertPanelWorksAndWarns(await sandbox.serve(), log)
  },

  async 'so does one that fills up under a running server'(t) {
    const { sandbox, fill } = withSmallDisk(t, '.local/state')
    const log = new KnownTotalsLog(sandbox, 'dsh', { turns: 3 })
    const server = await sandbox.serve()
    await assertPanelWorks(server, log)
    fill()
    log.append(3)
    await assertPanelWorksAndWarns(server, log)
  },

  'a delete and its undoing stop, and finish once there is room'(t) {
    const { sandbox, fill, free } = withSmallDisk(t, '.')
    const ids = KINDS.map((kind) => addSession(sandbox, kind).id)
    const before = agentData(sandbox)
    const files = withoutThreadNames(sandbox, before.files)
    // With a little room, the manifests fit and the databases' journals do not.
    for (const room of [0, 5 * 4096]) {
      fill(room)
      assertOutOfSpace(sandbox, 'sessions', 'delete', ...ids, '--force')
      assertNothingLost(sandbox, files)
    }
    free()
    sandbox.json('sessions', 'delete', ...ids, '--force')
    assert.equal(sandbox.json('sessions', 'list').total, 0)

    fill()
    failure(sandbox, 'trash', 'restore', ...ids)
    assertNothingLost(sandbox, files)
    free()
    sandbox.json('trash', 'restore', ...sandbox.json('trash', 'list').items.map(({ id }) => id))
    assert.deepEqual(agentData(sandbox), before)
  },

  'the commands that make room need none'(t) {
    const { sandbox, fill } = withSmallDisk(t, '.')
    sandbox.json('sessions', 'delete', addLargeSession(sandbox).id, '--force')
    sandbox.write(join(sandbox.dshHome, 'cache/attachments/a'), LARGE)
    fill()
    assert.equal(sandbox.json('storage').freeable.bytes, LARGE.length)
    assert.equal(sandbox.json('clean', 'cache', '--force').bytes, LARGE.length)
    fill()
    sandbox.json('trash', 'empty', '--force')
    assert.deepEqual(filesIn(join(sandbox.stateDir, 'trash')), {})
  },

  'a trash that fills up halfway through a file'(t) {
    const { sandbox, fill, free } = withSmallDisk(t, '.local/state/workspace-inspector/trash')
    const { id, files } = addLargeSession(sandbox)
    const before = agentFiles(sandbox)
    fill(100_000)
    assertOutOfSpace(sandbox, 'sessions', 'delete', id, '--force')
    assertNothingLost(sandbox, before)
    free()
    sandbox.json('sessions', 'delete', id, '--force')
    assert.deepEqual(agentFiles(sandbox), without(sandbox, before, files))
    sandbox.json('trash', 'restore', id)
    assert.deepEqual(agentFiles(sandbox), before)
  },

  'a restore, from the trash or a backup, leaves no part of a file'(t) {
    const { sandbox, fill, free } = withSmallDisk(t, '.claude')
    const { id } = addLargeSession(sandbox)
    const before = agentFiles(sandbox)
    sandbox.json('backup', id, '--output', 'backup')
    for (const command of [
      ['trash', 'restore', id],
      ['restore', 'backup'],
    ]) {
      sandbox.json('sessions', 'delete', id, '--force')
      fill(100_000)
      assertOutOfSpace(sandbox, ...command)
      assert.partialDeepStrictEqual(before, agentFiles(sandbox))
      free()
      sandbox.json(...command)
      assert.deepEqual(agentFiles(sandbox), before)
    }
  },

  'a backup or a copy of artifacts appears whole or not at all'(t) {
    const { sandbox, disk, fill, free } = withSmallDisk(t, 'backups')
    const app = new WorkBuddy(sandbox)
    app.oldSession('s', { artifacts: { a: 'small', b: LARGE } })
    const commands = [
      ['backup', 'all', '--output', join(disk, 'all')],
      ['migrate', app.brain, disk],
    ]
    for (const [index, command] of commands.entries()) {
      fill(index * 100_000)
      assertOutOfSpace(sandbox, ...command)
      assert.deepEqual(fs.readdirSync(disk), [])
    }
    free()
    for (const command of commands) sandbox.json(...command)
    assert.deepEqual(filesIn(join(disk, 's')), { a: 'small', b: LARGE })
  },
}

if (process.argv[2] === 'may-mount') {
  for (const [name, body] of Object.entries(CASES)) test(name, body)
} else {
  const mayMount = spawnSync('unshare', ['-rm', 'mount', '-t', 'tmpfs', 'none', tmpdir()]).status === 0
  test('a full disk loses nothing', { skip: !mayMount && '`unshare -rm` may not mount a tmpfs here' }, () => {
    const options = { env: { ...process.env, NODE_TEST_CONTEXT: undefined }, encoding: 'utf8' }
    const command = [process.execPath, '--test-reporter=tap', import.meta.filename, 'may-mount']
    const { stdout, stderr } = spawnSync('unshare', ['-rm', ...command], options)
    assert.ok(stdout.includes(`# pass ${Object.keys(CASES).length}\n`), stdout + stderr)
  })
}
