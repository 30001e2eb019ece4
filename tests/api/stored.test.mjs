// What an earlier release stored opens whole.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { test } from 'node:test'
import { Sandbox } from '../support/sandbox.mjs'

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
