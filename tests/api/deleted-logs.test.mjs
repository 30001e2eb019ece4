// The calls of logs that have gone stay in the usage report.
import assert from 'node:assert/strict'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { assertDollars } from '../support/figures.mjs'
import { Sandbox } from '../support/sandbox.mjs'

/** Saves a session of two calls, and has a usage report count it. */
function withSeenLog(t) {
  const sandbox = Sandbox.for(t)
  const log = sandbox.claudeLog('s').turn('A findable prompt').turn('Two')
  const file = sandbox.save(log)
  assertCalls(sandbox, { calls: 2, deleted: 0 })
  return { sandbox, log, file }
}

function assertCalls(sandbox, expected) {
  const { calls, deleted, allTokens } = sandbox.json('usage')
  assert.deepEqual({ calls, deleted: deleted.calls }, expected)
  assert.equal(allTokens, calls * 110)
}

test('a deleted log’s calls stay and are marked, while it leaves the list and the search', (t) => {
  const { sandbox, file } = withSeenLog(t)
  assert.equal(sandbox.json('search', 'findable').total, 1)
  fs.rmSync(file)

  assert.partialDeepStrictEqual(sandbox.json('usage', '--by', 'session', '--project', 'workspace').rows, [
    { key: 's', title: 'A findable prompt', calls: 2, deletedCalls: 2 },
  ])
  assert.match(sandbox.run('usage').stdout, /^\* \d{4}-.*^\* Includes calls from logs .* deleted: 2/ms)
  assert.match(sandbox.run('usage', '--csv').stdout, /,0,[12]\n$/)
  assert.deepEqual([sandbox.json('sessions', 'list').total, sandbox.json('search', 'findable').total], [0, 0])
})

test('a deleted log’s calls outlive the index, take a new price, and go with state.db', (t) => {
  const { sandbox, file } = withSeenLog(t)
  const removeFromState = (prefix) => {
    const names = fs.readdirSync(sandbox.stateDir).filter((name) => name.startsWith(prefix))
    assert.ok(names.length > 0)
    for (const name of names) fs.rmSync(join(sandbox.stateDir, name))
  }
  fs.rmSync(file)
  removeFromState('index')
  assertCalls(sandbox, { calls: 2, deleted: 2 })

  sandbox.configure({ prices: { 'claude-sonnet-4-5': { input: 1000, output: 0 } } })
  assertDollars(sandbox.json('usage').usd, 0.2)
  removeFromState('state.db')
  assertCalls(sandbox, { calls: 0, deleted: 0 })
})

test('a log that comes back counts once, and is no longer marked', (t) => {
  const { sandbox, file } = withSeenLog(t)
  fs.renameSync(file, sandbox.path('backup'))
  assertCalls(sandbox, { calls: 2, deleted: 2 })
  fs.renameSync(sandbox.path('backup'), file)
  assertCalls(sandbox, { calls: 2, deleted: 0 })
})

test('forks that outlive their parent do not count its calls again', (t) => {
  const { sandbox, log, file } = withSeenLog(t)
  fs.rmSync(file)
  sandbox.save(log.fork('forked').turn('Three'))
  sandbox.save(log.branch('branched').turn('Three'))

  const { rows } = sandbox.json('usage', '--by', 'session')
  assert.deepEqual(Object.fromEntries(rows.map(({ key, calls }) => [key, calls])), { s: 2, forked: 1, branched: 1 })
})

test('a list keeps the calls too, and deleted subagents stay with their session', (t) => {
  const sandbox = Sandbox.for(t)
  const claude = sandbox.claudeLog('s').turn('One')
  const codex = sandbox.codexLog().turn('One').turn('Two')
  for (const log of [claude, claude.subagent('a1').turn('Task'), codex, codex.subagent().turn('Task')])
    sandbox.save(log)
  sandbox.json('sessions', 'list')
  for (const home of [sandbox.claudeHome, sandbox.codexHome]) fs.rmSync(home, { recursive: true })

  assert.partialDeepStrictEqual(sandbox.json('usage', '--by', 'session').rows, [
    { key: codex.id, deletedCalls: 3 },
    { key: 's', deletedCalls: 2 },
  ])
})

test('recorded calls survive the agent’s home being moved, and the logs that moved count once', (t) => {
  const { sandbox, file } = withSeenLog(t)
  sandbox.save(sandbox.claudeLog('stays').turn('One'))
  fs.rmSync(file)
  assertCalls(sandbox, { calls: 3, deleted: 2 })

  sandbox.env.CLAUDE_CONFIG_DIR = sandbox.path('moved')
  fs.renameSync(sandbox.claudeHome, sandbox.env.CLAUDE_CONFIG_DIR)
  assertCalls(sandbox, { calls: 3, deleted: 2 })
})

test('recorded calls survive the log being emptied', (t) => {
  const { sandbox, file } = withSeenLog(t)
  fs.truncateSync(file)
  assertCalls(sandbox, { calls: 2, deleted: 2 })
})

test('a log that is cut short counts as it now stands', (t) => {
  const { sandbox, file } = withSeenLog(t)
  fs.truncateSync(file, fs.statSync(file).size - 50)
  assertCalls(sandbox, { calls: 1, deleted: 0 })
})

test('another home does not get the calls of one that still exists, or that had none of its sessions', (t) => {
  const { sandbox, file } = withSeenLog(t)
  sandbox.save(sandbox.claudeLog('stays').turn('One'))
  fs.rmSync(file)
  assertCalls(sandbox, { calls: 3, deleted: 2 })

  sandbox.env.CLAUDE_CONFIG_DIR = sandbox.path('copy')
  fs.cpSync(sandbox.claudeHome, sandbox.env.CLAUDE_CONFIG_DIR, { recursive: true })
  assertCalls(sandbox, { calls: 1, deleted: 0 })

  fs.rmSync(sandbox.claudeHome, { recursive: true })
  sandbox.env.CLAUDE_CONFIG_DIR = sandbox.path('unrelated')
  sandbox.write(sandbox.path('unrelated/projects/p/other.jsonl'), sandbox.claudeLog('other').turn('One').take())
  assertCalls(sandbox, { calls: 1, deleted: 0 })
})

test('recorded calls survive the log being rewritten with other calls', (t) => {
  const { sandbox, log, file } = withSeenLog(t)
  fs.writeFileSync(file, log.turn('Three').take())
  assertCalls(sandbox, { calls: 3, deleted: 2 })
  fs.rmSync(file)
  assertCalls(sandbox, { calls: 3, deleted: 3 })
})

test('a damaged state.db is left as it is, with a warning', (t) => {
  const { sandbox } = withSeenLog(t)
  const garbage = 'garbage'.repeat(1000)
  const state = sandbox.write(join(sandbox.stateDir, 'state.db'), garbage)

  assert.partialDeepStrictEqual(sandbox.json('usage'), { calls: 2, warnings: [{ code: 'state-unavailable' }] })
  assert.equal(fs.readFileSync(state, 'utf8'), garbage)
})
