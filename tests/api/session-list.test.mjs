// Tests the list of every agent's sessions.
import assert from 'node:assert/strict'
import * as fs from 'node:fs'
import { test } from 'node:test'
import { assertDollars } from '../support/figures.mjs'
import { Sandbox } from '../support/sandbox.mjs'

const idsOf = ({ sessions }) => sessions.map(({ id }) => id)

/** From newest to oldest, the sessions are running, active, idle, archived and empty. */
function withHistory(t) {
  const sandbox = Sandbox.for(t)
  const running = sandbox.claudeLog('running', { cwd: '/srv/Shop', time: '2026-03-04T10:00:00Z' }).turn('One')
  const active = sandbox.codexLog({ cwd: '/srv/shop/api', time: '2026-03-03T10:00:00Z' }).turn('Two')
  const idle = sandbox.log('idle', { cwd: '/srv/数据', createdAt: Date.parse('2026-03-02T10:00:00Z') }).turn('Three')
  const archived = sandbox.codexLog({ cwd: '/srv/docs', time: '2026-03-01T10:00:00Z' }).turn('Four')
  for (const log of [running, idle, archived]) sandbox.saveAged(log, 30)
  sandbox.save(active)
  sandbox.save(sandbox.claudeLog('empty'))
  sandbox.markRunning(running)
  sandbox.archive(archived)
  return { sandbox, active: active.id, archived: archived.id }
}

test('every agent’s sessions are listed newest first, with a count for each status', async (t) => {
  const { sandbox, active, archived } = withHistory(t)
  const list = sandbox.json('sessions', 'list')
  assert.deepEqual(
    list.sessions.map(({ id, agent, status, project }) => [id, agent, status, project]),
    [
      ['running', 'claude', 'running', 'Shop'],
      [active, 'codex', 'active', 'api'],
      ['idle', 'dsh', 'idle', '数据'],
      [archived, 'codex', 'archived', 'docs'],
    ],
  )
  assert.deepEqual(list.counts, { running: 1, active: 1, idle: 1, archived: 1, empty: 1, unreadable: 0 })
  assert.deepEqual(await (await sandbox.serve()).get('sessions?nested=true'), list)
  assert.match(
    sandbox.run('sessions', 'list').stdout,
    /\n4 sessions: 1 running, 1 active, 1 idle, 1 archived\n--all adds 1 more: /,
  )
})

test('filters narrow the list, alone and together', (t) => {
  const { sandbox, active, archived } = withHistory(t)
  const list = (...flags) => sandbox.json('sessions', 'list', ...flags)

  assert.deepEqual(idsOf(list('--agent', 'codex')), [active, archived])
  assert.deepEqual(idsOf(list('--project', 'SHOP')), ['running', active])
  assert.deepEqual(idsOf(list('--project', '数')), ['idle'])
  assert.deepEqual(idsOf(list('--status', 'archived')), [archived])
  assert.deepEqual(idsOf(list('--recent', '2')), ['running', active])
  assert.deepEqual(idsOf(list('--recent', '1', '--agent', 'codex', '--project', 'docs')), [archived])
  assert.equal(list('--recent', '2').total, 4)
  assert.deepEqual(idsOf(list('--status', 'empty')), ['empty'])
  assert.partialDeepStrictEqual(list('--agent', 'codex', '--status', 'active').counts, { running: 0, archived: 1 })
})

test('--project . means this folder and those beneath it', (t) => {
  const sandbox = Sandbox.for(t)
  const folders = { here: sandbox.cwd, beneath: `${sandbox.cwd}/api`, sibling: `${sandbox.cwd}-too` }
  for (const [id, cwd] of Object.entries(folders)) sandbox.save(sandbox.claudeLog(id, { cwd }).turn('One'))
  assert.deepEqual(idsOf(sandbox.json('sessions', 'list', '--project', '.')).sort(), ['beneath', 'here'])
})

test('subagents sit under their parent, which takes in their cost, size and activity', async (t) => {
  const sandbox = Sandbox.for(t)
  const parent = sandbox.claudeLog('parent', { time: '2026-03-01T10:00:00Z' }).turn('Delegate')
  const subagent = parent.subagent('a1').at('2026-03-01T12:00:00Z').turn('The task')
  const [parentBytes, subagentBytes] = [parent, subagent].map((log) => fs.statSync(sandbox.save(log)).size)
  sandbox.save(sandbox.claudeLog('between', { time: '2026-03-01T11:00:00Z' }).turn('Other work'))

  const list = sandbox.json('sessions', 'list')
  assert.deepEqual([idsOf(list), list.total], [['parent', 'between'], 2])
  assert.partialDeepStrictEqual(list.sessions[0], {
    allTokens: 110,
    contextTokens: 100,
    sizeBytes: parentBytes + subagentBytes,
    lastActivityAt: Date.parse('2026-03-01T12:00:01Z'),
    subagents: [{ id: 'agent-a1', sizeBytes: subagentBytes }],
  })
  assertDollars(list.sessions[0].cost.usd, (200 * 3 + 20 * 15) / 1e6)
  assert.match(sandbox.run('sessions', 'list').stdout, /^parent .*\nagent-a1 .*└ The task .*\nbetween /m)
  assert.deepEqual(idsOf(await (await sandbox.serve()).get('sessions')), ['agent-a1', 'between', 'parent'])
})

test('a subagent whose parent is gone is still listed', (t) => {
  const sandbox = Sandbox.for(t)
  sandbox.save(sandbox.claudeLog('gone').subagent('a1').turn('The task'))
  assert.deepEqual(idsOf(sandbox.json('sessions', 'list')), ['agent-a1'])
})

test('an id that fits several sessions lists them, and the list’s short ids fit one each', (t) => {
  const sandbox = Sandbox.for(t)
  const time = '2026-03-01T10:00:00Z'
  const logs = [sandbox.codexLog({ time }).turn('One'), sandbox.codexLog({ time }).turn('Two')]
  const commonStart = logs[0].id.slice(0, 8)
  logs.push(sandbox.claudeLog(`${commonStart}-1111-4111-8111-123456789abc`).turn('Three'))
  for (const log of logs) sandbox.save(log)

  const { status, stdout, stderr } = sandbox.run('show', commonStart, '--json')
  assert.deepEqual([status, JSON.parse(stdout).error.code], [1, 'ambiguous-id'])
  for (const { id } of logs) assert.ok(stderr.includes(id), stderr)

  const rows = sandbox.run('sessions', 'list').stdout.split('\n').slice(1, 4)
  const shown = rows.map((row) => sandbox.show(row.split(' ')[0]).session.id)
  assert.deepEqual(shown.sort(), logs.map(({ id }) => id).sort())
})

test('no text of a log sends escape codes to the terminal or breaks a row', (t) => {
  const sandbox = Sandbox.for(t)
  const hostile = 'word\x1b[2J\x07\r\nnext'
  const log = sandbox.claudeLog('s', { cwd: `/srv/${hostile}`, model: hostile })
  sandbox.save(log.turn(hostile, hostile).title(hostile))

  for (const command of [
    ['sessions', 'list'],
    ['sessions', 'active', '--explain'],
    ['usage', '--by', 'session'],
    ['usage', '--by', 'project', '--csv'],
    ['search', 'word'],
    ['doctor'],
  ]) {
    const { stdout } = sandbox.run(...command)
    assert.match(stdout, /word.*next/, command.join(' '))
    assert.doesNotMatch(stdout.replaceAll('\n', ''), /\p{Control}/u, command.join(' '))
  }
})

test('with no sessions, the list points to doctor', (t) => {
  const { status, stdout } = Sandbox.for(t).run('sessions', 'list')
  assert.equal(status, 0)
  assert.match(stdout, /^No sessions\..*doctor/)
})

test('a wrong filter is wrong usage, and the message says what is allowed', (t) => {
  const sandbox = Sandbox.for(t)
  for (const [flag, message] of [
    ['--agent=nobody', /dsh.*claude.*codex/],
    ['--status=asleep', /running.*idle/],
    ['--recent=many', /whole number/],
    ['--recent=-1', /whole number/],
  ]) {
    const { status, stdout, stderr } = sandbox.run('sessions', 'list', flag)
    assert.deepEqual([status, stdout], [2, ''], flag)
    assert.match(stderr, message)
  }
})

test('a wrong --recent is called by its own name', (t) => {
  assert.match(Sandbox.for(t).run('sessions', 'list', '--recent=many').stderr, /recent/)
})
