// Deleting and restoring, with the real Claude Code and Codex.
import assert from 'node:assert/strict'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { test } from 'node:test'
import { age, codesOf, failure, listed } from '../support/homes.mjs'
import { end, eventually } from '../support/process.mjs'
import { Sandbox } from '../support/sandbox.mjs'
import { AGENTS, startAgent, startCodexServer } from './agents.mjs'
import { scriptedModel } from './scripted-model.mjs'

const HOUR = 1 / 24

function ageLogs(sandbox, days) {
  const logs = fs.globSync(['.claude/projects/**/*.jsonl', '.codex/sessions/**/*.jsonl'], { cwd: sandbox.home })
  return logs.map((log) => age(join(sandbox.home, log), days))
}

/** Gives every row of Codex's databases as text, without its diagnostic log. */
function codexRows(sandbox) {
  const files = fs.globSync('*.sqlite', { cwd: sandbox.codexHome }).filter((name) => !name.startsWith('logs_'))
  return files
    .flatMap((name) => {
      const database = new DatabaseSync(join(sandbox.codexHome, name))
      const tables = database.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").all()
      const rows = tables.flatMap((table) =>
        database
          .prepare(`SELECT * FROM "${table.name}"`)
          .all()
          .map((row) => `${table.name} ${JSON.stringify(row)}`),
      )
      database.close()
      return rows
    })
    .sort()
}

for (const [name, agent] of Object.entries(AGENTS)) {
  test(`${name}: a session in a long tool call is refused, and after a crash needs --even-if-open`, async (t) => {
    const sandbox = Sandbox.for(t)
    const { url } = await scriptedModel(t, ['touch begun; while [ -e begun ]; do sleep 0.1; done'])
    const { child } = startAgent(t, sandbox, name, url, agent.words(url))
    await eventually(() => fs.statSync(join(sandbox.workspace, 'begun')), 60_000)
    await eventually(() => assert.equal(sandbox.show('latest').outline.entries[0].toolCount, 1))
    const [id] = listed(sandbox)
    const refusal = (...options) => {
      ageLogs(sandbox, HOUR)
      return sandbox.json('sessions', 'delete', id, ...options).failed[0]
    }
    await eventually(() => assert.match(refusal('--even-if-open').reason, /it is running|has it open/))

    // Codex's launcher is a script, whose child would outlive it.
    const children = fs.readFileSync(`/proc/${child.pid}/task/${child.pid}/children`, 'utf8').split(' ').filter(Boolean)
    if (name === 'codex') for (const pid of children) process.kill(Number(pid), 'SIGKILL')
    await end(child, 'SIGKILL')
    fs.rmSync(join(sandbox.workspace, 'begun'))
    await eventually(() => assert.equal(refusal().code, 'turn-open'))
    sandbox.json('sessions', 'delete', id, '--even-if-open', '--force')
    assert.deepEqual(listed(sandbox), [])
  })
}

test('claude: an old session is restored with a date that its sweep spares, and can be resumed', async (t) => {
  const sandbox = Sandbox.for(t)
  const { url, heard } = await scriptedModel(t, [])
  const run = (...words) =>
    startAgent(t, sandbox, 'claude', url, ['--model', 'claude-sonnet-4-5', '-p', ...words]).finished()
  await run('Remember the tides')
  const [id] = listed(sandbox)
  ageLogs(sandbox, HOUR)
  assert.deepEqual(sandbox.json('sessions', 'delete', id).failed, [])
  const [log] = ageLogs(sandbox, 40)
  sandbox.json('sessions', 'delete', id, '--force')
  assert.deepEqual(fs.globSync(`**/*${id}*`, { cwd: sandbox.claudeHome }), [])

  assert.deepEqual(codesOf(sandbox.json('trash', 'restore', id).warnings), ['agent-will-delete'])
  assert.ok(Date.now() - fs.statSync(log).mtimeMs < 2 * 86_400_000)
  await run('And the low one?', '--resume', id)
  assert.match(heard.at(-1), /Remember the tides/)
})

test('codex: a reverted thread leaves a running Codex, comes back whole, and goes on', async (t) => {
  const sandbox = Sandbox.for(t)
  const { url, heard } = await scriptedModel(t, [])
  let codex = await startCodexServer(t, sandbox, url)
  const start = async () =>
    (await codex.call('thread/start', { cwd: sandbox.workspace, historyMode: 'paginated' })).thread.id
  const threadId = await start()
  await codex.turn(threadId, 'Remember the tides')
  await codex.call('thread/revert', { threadId, beforeTurnId: await codex.turn(threadId, 'Forget this') })
  await codex.turn(threadId, 'And the moon')
  await codex.call('thread/name/set', { threadId, name: 'Tides' })
  const fork = (await codex.call('thread/fork', { threadId })).thread.id
  await codex.turn(fork, 'And the sun')
  const remove = (...ids) => ['sessions', 'delete', ...ids, '--force']
  ageLogs(sandbox, HOUR)
  assert.match(failure(sandbox, ...remove(threadId, fork)).error.message, /has it open/)

  await codex.stop()
  codex = await startCodexServer(t, sandbox, url)
  const names = async () => (await codex.call('thread/list', {})).data.map(({ id, name }) => [id, name]).sort()
  const before = { names: await names(), rows: codexRows(sandbox) }
  assert.equal(ageLogs(sandbox, HOUR).length, 3)
  assert.equal(failure(sandbox, ...remove(threadId)).error.code, 'fork-needs-log')
  sandbox.json('backup', 'all', '--output', sandbox.path('backup.tar.zst'))

  for (const restore of [
    ['trash', 'restore', threadId, fork],
    ['restore', sandbox.path('backup.tar.zst')],
  ]) {
    assert.equal(sandbox.json(...remove(threadId, fork)).fileCount, 3)
    assert.deepEqual(await names(), [])
    assert.deepEqual(
      codexRows(sandbox).filter((row) => RegExp(`${threadId}|${fork}|tides|moon|^facts`, 'i').test(row)),
      [],
    )
    assert.doesNotMatch(fs.readFileSync(join(sandbox.codexHome, 'session_index.jsonl'), 'utf8'), /Tides/)
    assert.partialDeepStrictEqual(sandbox.json(...restore), { fileCount: 3 })
    assert.deepEqual({ rows: codexRows(sandbox), names: await names() }, before)
  }

  await codex.call('thread/resume', { threadId })
  await codex.turn(threadId, 'What did I say?')
  assert.match(heard.at(-1), /Remember the tides.*And the moon/s)
  assert.doesNotMatch(heard.at(-1), /Forget this/)
  await codex.stop()
})
