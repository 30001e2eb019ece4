// Tests what a restore does so that the agent keeps the session, and shows it in its place.
import assert from 'node:assert/strict'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { addSession, age, codesOf } from '../support/homes.mjs'
import { Sandbox } from '../support/sandbox.mjs'

/** Each function deletes a session, runs `meanwhile`, and returns the report of the restore. */
const ROUND_TRIPS = {
  trash(sandbox, id, meanwhile) {
    sandbox.json('sessions', 'delete', id, '--force')
    meanwhile?.()
    return sandbox.json('trash', 'restore', id)
  },
  backup(sandbox, id, meanwhile) {
    const archive = join(fs.mkdtempSync(sandbox.path('backup-')), 'backup.tar.zst')
    sandbox.json('backup', id, '--output', archive)
    sandbox.json('sessions', 'delete', id, '--force')
    sandbox.json('trash', 'empty', '--force')
    meanwhile?.()
    return sandbox.json('restore', archive)
  },
}

const daysOld = (file) => Math.round((Date.now() - fs.statSync(file).mtimeMs) / 86_400_000)

for (const [source, roundTrip] of Object.entries(ROUND_TRIPS)) {
  test(`${source}: Claude Code’s files are dated to outlive its sweep, without seeming live`, (t) => {
    const sandbox = Sandbox.for(t)
    const { id, files } = addSession(sandbox, 'claude')
    const restoreAged = (days) => {
      for (const file of files) age(file, days)
      return [codesOf(roundTrip(sandbox, id).warnings), ...new Set(files.map(daysOld))]
    }
    assert.deepEqual(restoreAged(3), [[], 3])
    assert.deepEqual(restoreAged(29), [['agent-will-delete'], 1])
    assert.deepEqual(restoreAged(400), [['agent-will-delete'], 1])
    assert.equal(sandbox.json('sessions', 'list').sessions[0].status, 'idle')

    const keepFor = (days) =>
      sandbox.write(join(sandbox.claudeHome, 'settings.json'), `\uFEFF{"cleanupPeriodDays": ${days}}\r\n`)
    keepFor(99_999)
    assert.deepEqual(restoreAged(400), [[], 400])
    keepFor(1)
    assert.deepEqual(restoreAged(3), [['agent-will-delete'], 0])
    assert.equal(sandbox.json('storage').largest[0].mayBeRunning, false)
  })

  test(`${source}: a DSH session is listed in its workspace again, or the result says why not`, (t) => {
    const sandbox = Sandbox.for(t)
    const { id } = addSession(sandbox, 'dsh')
    const file = join(sandbox.dshHome, 'storages/workspace.json')
    const listOf = (workspaces, version = 2) => {
      const global = { initialized: true, workspaceIds: Object.keys(workspaces), later: ['kept'] }
      return `${JSON.stringify({ unit: { name: 'workspace', version }, global, tables: { workspaces } }, null, 2)}\n`
    }
    const here = (...sessionIds) => ({ path: sandbox.workspace, title: '商店', sessionIds })
    const elsewhere = (...sessionIds) => ({ path: sandbox.cwd, title: 'Other', sessionIds })
    const assertBecomes = (before, after, code) => {
      const { warnings } = roundTrip(sandbox, id, () => sandbox.write(file, before))
      assert.deepEqual([fs.readFileSync(file, 'utf8'), codesOf(warnings)], [after ?? before, [code]])
    }

    assertBecomes(
      listOf({ b: elsewhere(), a: here('newer') }),
      listOf({ b: elsewhere(), a: here(id, 'newer') }),
      'restart-agent',
    )
    assertBecomes(listOf({ a: here('newer', id) }), null, 'restart-agent')
    assertBecomes(listOf({ a: here(), b: elsewhere(id) }), null, 'restart-agent')
    assertBecomes(listOf({ b: elsewhere() }), null, 'not-in-workspace')
    assertBecomes(listOf({ a: here() }, 3), null, 'not-in-workspace')
    assertBecomes('{"unit":', null, 'not-in-workspace')
  })
}
