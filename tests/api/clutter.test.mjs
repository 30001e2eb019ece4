// Tests logs that are no sessions of the person's, copies of sessions, worktrees, and wrong clocks.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import * as fs from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { test } from 'node:test'
import { promptsOf } from '../support/figures.mjs'
import { Sandbox } from '../support/sandbox.mjs'

const idsOf = ({ sessions }) =>
  sessions.flatMap(({ id, subagents }) => [id, ...subagents.map((each) => each.id)]).sort()
const callsByProject = (sandbox) =>
  Object.fromEntries(sandbox.json('usage', '--by', 'project').rows.map(({ key, calls }) => [key, calls]))

test('warm-ups, empty logs and approval reviews are not listed, and are billed to their project', (t) => {
  const sandbox = Sandbox.for(t)
  const options = { cwd: '/srv/shop', old: true }
  const real = sandbox.claudeLog('real', options).turn('Work')
  const ghost = sandbox.claudeLog('ghost', options)
  const logs = [
    real,
    real.subagent('warm').turn('Warmup', 'Ready'),
    real.subagent('old-task').reply({ text: 'Exploring', tools: [['Glob', { pattern: '*' }]] }),
    ghost,
    ghost.subagent('greeting').reply({ text: 'Ready' }),
    sandbox.claudeLog('exit', options).command('/exit'),
    sandbox
      .codexLog({ cwd: '/srv/shop', meta: { source: { subagent: { other: 'guardian' } } } })
      .turn('Assess', 'Ready'),
  ]
  for (const log of logs) sandbox.saveAged(log, 60)
  sandbox.write(join(dirname(sandbox.fileOf(real)), '._real.jsonl'), '\0\x05\x16\x07')

  const list = sandbox.json('sessions', 'list')
  assert.deepEqual(idsOf(list), ['agent-old-task', 'real'])
  assert.partialDeepStrictEqual(list, {
    hiddenCount: 3,
    sessions: [{ subagentCount: 1, cost: { calls: 3 }, subagents: [{ title: 'Exploring', internal: false }] }],
  })
  assert.deepEqual(idsOf(sandbox.json('sessions', 'list', '--all')), logs.map(({ id }) => id).sort())
  assert.deepEqual(callsByProject(sandbox), { '/srv/shop': 5 })
  assert.equal(sandbox.json('search', 'ready').total, 0)
  assert.equal(sandbox.json('storage').largest.find(({ id }) => id === 'real').subagentCount, 1)
  assert.deepEqual(sandbox.json('doctor').troubledLogs, [])
})

test('a transcript that was set aside is no session, and its calls count once', (t) => {
  const sandbox = Sandbox.for(t)
  const log = sandbox.claudeLog('s').turn('One')
  const file = sandbox.save(log)
  const longer = fs.readFileSync(file, 'utf8') + log.turn('Lost').take()
  sandbox.write(file.replace('.jsonl', '.orphaned-1794301300000-3fa9.jsonl'), longer)
  sandbox.write(`${file}.superseded-1794301400000`, longer)

  assert.deepEqual(idsOf(sandbox.json('sessions', 'list', '--all')), ['s'])
  assert.deepEqual(promptsOf(sandbox.show('s')), ['One'])
  assert.partialDeepStrictEqual(sandbox.json('usage', '--by', 'session'), { calls: 2, rows: [{ key: 's', calls: 2 }] })
})

test('of two copies the one with more history wins, whatever their times, and doctor says so', (t) => {
  const marks = ['.sync-conflict-20260301-120000-ABCDEFG', ' (conflicted copy 2026-03-01)', ' 2']
  for (const [index, agent] of ['claude', 'codex', 'dsh'].entries()) {
    const sandbox = Sandbox.for(t)
    const log = { claude: sandbox.claudeLog('s'), codex: sandbox.codexLog(), dsh: sandbox.log('s') }[agent].turn('One')
    const id = log.id ?? 's'
    const file = sandbox.save(log, 'plain')
    const copy = file.replace(/\.jsonl$/, `${marks[index]}.jsonl`)
    sandbox.write(copy, fs.readFileSync(file, 'utf8') + log.turn('Two').take('plain'))
    fs.utimesSync(copy, 1000, 1000)

    assert.partialDeepStrictEqual(sandbox.json('sessions', 'list'), { total: 1, sessions: [{ id, promptCount: 2 }] })
    assert.deepEqual(promptsOf(sandbox.show(id)), ['One', 'Two'], agent)
    assert.equal(sandbox.json('usage').calls, 2, agent)
    assert.deepEqual(sandbox.json('doctor').copies, [{ id, agent, used: copy, others: [file] }])
    assert.ok(sandbox.run('doctor').stdout.includes(`not used ${file}`))
  }
})

test('a worktree belongs to its project, whether or not it still exists', (t) => {
  const sandbox = Sandbox.for(t)
  const shop = sandbox.folder('code/shop')
  const beside = sandbox.path('code/shop-fix')
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@example.com', ...args], {
      cwd: shop,
      env: sandbox.env,
      stdio: 'pipe',
    })
  git('init')
  git('commit', '--allow-empty', '-m', 'First')
  git('worktree', 'add', beside)
  const folders = [
    shop,
    beside,
    `${shop}/.claude/worktrees/otter/src`,
    `${shop}/.worktrees/a`,
    `${sandbox.home}/.codex/worktrees/a1b2/shop`,
  ]
  const unrelated = ['/srv/worktrees/a', `${sandbox.home}/.codex/worktrees/c3d4/unknown`]
  for (const [index, cwd] of [...folders, ...unrelated].entries())
    sandbox.save(sandbox.claudeLog(`s${index}`, { cwd }).turn('Work'))
  sandbox.save(sandbox.claudeLog('windows', { cwd: 'C:\\code\\till\\.claude\\worktrees\\a' }).turn('Work'))

  assert.deepEqual(callsByProject(sandbox), { [shop]: 5, [unrelated[0]]: 1, [unrelated[1]]: 1, 'C:\\code\\till': 1 })
  const { sessions } = sandbox.json('sessions', 'list', '--project', `${shop}/`)
  assert.deepEqual(
    sessions.map(({ project }) => project),
    folders.map(() => 'shop'),
  )
  assert.deepEqual(sessions.map(({ cwd }) => basename(cwd)).sort(), folders.map((cwd) => basename(cwd)).sort())
})

test('a log dated in the future hides no live session, and is not the latest', (t) => {
  const sandbox = Sandbox.for(t)
  sandbox.saveAged(sandbox.claudeLog('future', { time: '2099-01-01T00:00:00Z' }).turn('Wrong clock'), 600)
  sandbox.save(sandbox.claudeLog('live').turn('Working'))

  assert.deepEqual(idsOf(sandbox.json('sessions', 'active')), ['live'])
  assert.equal(sandbox.json('sessions', 'list').sessions[0].id, 'live')
  assert.equal(sandbox.show('latest').session.id, 'live')
})

test('doctor counts unknown kinds of line by agent version', (t) => {
  const sandbox = Sandbox.for(t)
  for (const [id, old] of [
    ['a', false],
    ['b', false],
    ['c', true],
  ]) {
    const log = sandbox.claudeLog(id, { old }).turn('Work').line({ type: 'hologram' }).line({ type: 'hologram' })
    sandbox.save(log.line({ type: 'file-history-snapshot' }))
  }
  sandbox.save(sandbox.codexLog().turn('Work').event('teleported', {}).record('world_state', {}))

  assert.deepEqual(
    sandbox
      .json('doctor')
      .unknownLines.map(({ agent, version, kind, count, logs }) => [agent, version, kind, count, logs]),
    [
      ['claude', '2.0.76', 'hologram', 2, 1],
      ['claude', '2.1.358', 'hologram', 4, 2],
      ['codex', '0.177.3', 'event_msg/teleported', 1, 1],
    ],
  )
  assert.match(sandbox.run('doctor').stdout, /"hologram": 4 lines in 2 logs of version 2\.1\.358/)
})
