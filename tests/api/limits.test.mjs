// Tests plan limits and budgets: the route, the command and the status line.
import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { utimesSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { conformer } from '../support/openapi.mjs'
import { binary, eventually } from '../support/process.mjs'
import { Sandbox } from '../support/sandbox.mjs'

const MINUTE = 60_000
const HOUR = 60 * MINUTE
const DAY = 24 * HOUR
const WEEK_MINUTES = 7 * 24 * 60
const now = Math.floor(Date.now() / 1000) * 1000
const windowsOf = (sandbox) =>
  sandbox
    .json('limits')
    .limits.map(({ agent, name, windowMinutes, usedPercent }) => [name ?? agent, windowMinutes, usedPercent])

function statusline(sandbox, status) {
  const options = { input: JSON.stringify(status), env: { ...sandbox.env, NO_COLOR: '1' }, encoding: 'utf8' }
  const { status: exitStatus, stdout, stderr } = spawnSync(binary, ['statusline'], options)
  assert.equal(exitStatus, 0, stderr)
  return stdout.trim().split(' · ').slice(3).join(' · ')
}

const fiveHours = (used, resetsAt = now + HOUR) => ({
  five_hour: { used_percentage: used, resets_at: resetsAt / 1000 },
})

/** Gives a zone in which it is now about noon, so that no period ends while a test runs. */
function noonZone() {
  const hours = 12 - new Date(now).getUTCHours()
  const midnight = Math.floor((now + hours * HOUR) / DAY) * DAY - hours * HOUR
  return { name: `UTC${hours < 0 ? '' : '+'}${hours}`, posix: `ZON${-hours}`, hours, midnight }
}

test('with no reading and no budget, limits says how to get them', (t) => {
  const sandbox = Sandbox.for(t)
  sandbox.save(sandbox.codexLog().turn('One').rateLimits(null, null))
  const { limits, budgets } = sandbox.json('limits')
  assert.deepEqual([limits, budgets], [[], []])
  assert.match(sandbox.run('limits').stdout, /statusline.*"budgets"/s)
})

test('Codex’s newest reading gives each window, its pace and the sessions that spent most in it', async (t) => {
  const sandbox = Sandbox.for(t)
  const week = (used) => [WEEK_MINUTES, used, now + 2 * DAY]
  const before = sandbox.codexLog({ time: now - 6 * HOUR }).turn('Before the window', 'Done', { input: 200_000 })
  const small = sandbox.codexLog({ time: now - 90 * MINUTE }).turn('Small', 'Done', { input: 10_000 })
  const large = sandbox.codexLog({ time: now - HOUR }).turn('Large', 'Done', { input: 100_000 })
  const helper = large
    .subagent()
    .task('helper')
    .reply({ text: 'Done', usage: { input: 20_000 } })
  large.rateLimits([300, 20, now + 3 * HOUR], week(30))
  small.at(now - 10 * MINUTE).rateLimits([300, 80, now + 3 * HOUR], week(35.5))
  for (const log of [before, small, helper, large, sandbox.claudeLog('other').turn('Another agent')]) sandbox.save(log)

  const server = await sandbox.serve()
  const answer = await server.get('limits')
  conformer(await server.get('openapi.json'))('Limits', answer)
  const [short, long] = answer.limits
  assert.partialDeepStrictEqual(short, {
    agent: 'codex',
    windowMinutes: 300,
    usedPercent: 80,
    resetsAt: now + 3 * HOUR,
    seenAt: now - 10 * MINUTE,
    near: true,
  })
  // Four fifths took two hours, so the last fifth takes a quarter as long.
  assert.equal(short.runsOutAt, answer.now + Math.trunc((answer.now - now + 2 * HOUR) / 4))
  assert.deepEqual(
    short.sessions.map(({ id, cost }) => [id, cost.usd]),
    [
      [large.id, 0.6],
      [small.id, 0.05],
    ],
  )
  assert.partialDeepStrictEqual(long, {
    usedPercent: 35.5,
    runsOutAt: null,
    near: false,
    sessions: [{ title: 'Before the window' }],
  })
  assert.match(
    sandbox.run('limits').stdout,
    /80\.0% +codex, 5h\n +Read 1\d min ago\. Resets in 2 h .*\n +At this pace it runs out in 3\d min.*\n.*\$0\.6000 +Large/,
  )
})

test('a reading from before a reset is not shown, nor one that a fork copied, and each limit has its own', (t) => {
  const sandbox = Sandbox.for(t)
  const week = (used) => [WEEK_MINUTES, used, now + DAY]
  const parent = sandbox
    .codexLog({ old: true, time: now - 9 * HOUR })
    .turn('One')
    .rateLimits([300, 50, now - 5 * HOUR], week(10))
  const later = sandbox
    .codexLog({ time: now - 7 * HOUR })
    .turn('Two')
    .rateLimits([300, 99, now - 5 * HOUR], week(20))
  later.rateLimits(week(3), null, { limit_id: 'codex_spark', limit_name: 'Spark' }).rateLimits(null, null)
  for (const log of [parent, later, parent.at(now - HOUR).fork()]) sandbox.save(log)
  assert.deepEqual(windowsOf(sandbox), [
    ['codex', WEEK_MINUTES, 20],
    ['Spark', WEEK_MINUTES, 3],
  ])

  const primary = { used_percent: 7, window_minutes: 299, resets_in_seconds: 3600 }
  sandbox.save(later.at(now - MINUTE).event('token_count', { rate_limits: { primary, secondary: 'odd' } }))
  assert.partialDeepStrictEqual(sandbox.json('limits').limits[0], { usedPercent: 7, resetsAt: now + 59 * MINUTE })
})

test('the status line shows Claude Code’s windows and keeps them for limits', (t) => {
  const sandbox = Sandbox.for(t)
  const sevenDay = { used_percentage: 13.4, resets_at: new Date(now + DAY).toISOString() }
  assert.equal(
    statusline(sandbox, { session_id: 'a', rate_limits: { ...fiveHours(42), seven_day: sevenDay } }),
    '5h 42% · 7d 13%',
  )
  assert.equal(statusline(sandbox, { session_id: 'a', rate_limits: null }), '')
  assert.deepEqual(windowsOf(sandbox), [
    ['claude', 300, 42],
    ['claude', WEEK_MINUTES, 13.4],
  ])

  const other = Sandbox.for(t)
  assert.equal(statusline(other, { rate_limits: fiveHours(90, now - MINUTE) }), '')
  assert.deepEqual(windowsOf(other), [])
})

test('an idle session’s status line neither replaces a later reading nor makes its own look fresh', (t) => {
  const sandbox = Sandbox.for(t)
  const report = (id, minutesAgo, limits) => {
    const log = minutesAgo === null ? undefined : sandbox.write(`${id}.jsonl`)
    if (log) utimesSync(log, new Date(now - minutesAgo * MINUTE), new Date(now - minutesAgo * MINUTE))
    statusline(sandbox, { session_id: id, transcript_path: log, rate_limits: limits })
    const [{ usedPercent, seenAt }] = sandbox.json('limits').limits
    return [usedPercent, Math.max(0, Math.round((now - seenAt) / MINUTE))]
  }
  assert.deepEqual(report('idle', 50, fiveHours(10)), [10, 50])
  assert.deepEqual(report('busy', 20, fiveHours(60)), [60, 20])
  assert.deepEqual(report('idle', 50, fiveHours(10)), [60, 20])
  assert.deepEqual(report('unknown', null, fiveHours(30)), [60, 20])
  // A provider can lower the share without moving the reset.
  assert.deepEqual(report('idle', 5, fiveHours(2)), [2, 5])
})

test('a budget counts its period, agent and project, and says where the period is heading', async (t) => {
  const sandbox = Sandbox.for(t)
  const { name, hours, midnight } = noonZone()
  const api = join(sandbox.home, 'work/api')
  const spend = (id, cwd, time, dollars, model = 'claude-sonnet-4-6') =>
    sandbox.save(sandbox.claudeLog(id, { cwd, time, model }).turn('Go', 'Done', { output: (dollars / 15) * 1e6 }))
  spend('api', api, midnight, 3)
  spend('beneath', `${api}/src`, midnight + HOUR, 1.5)
  spend('gateway', `${api}-gateway`, midnight + HOUR, 6)
  spend('yesterday', api, midnight - MINUTE, 30)
  spend('last-month', api, midnight - 32 * DAY, 300)
  spend('unpriced', api, midnight, 1.5, 'mystery')
  sandbox.save(sandbox.codexLog({ cwd: api, time: midnight }).turn('Go', 'Done', { input: 100_000 }))
  const budgets = [
    { usd: 12, per: 'day' },
    { usd: 100, per: 'day', project: '~/work/api/' },
    { USD: 0.25, per: ' Day ', agent: 'Codex' },
    { usd: 50, per: 'day', project: 'API-gateway' },
    { usd: 1000, per: 'week' },
    { usd: 1000, per: 'month' },
  ]
  sandbox.configure({ budgets })

  const server = await sandbox.serve()
  const answer = await server.get(`limits?timezone=${encodeURIComponent(name)}`)
  conformer(await server.get('openapi.json'))('Limits', answer)
  const [all, project, agent, named, week, month] = answer.budgets
  assert.deepEqual(
    [all, project, agent, named].map(({ spentUsd, near }) => [spentUsd, near]),
    [
      [11, true],
      [5, false],
      [0.5, true],
      [6, false],
    ],
  )
  assert.partialDeepStrictEqual(all, {
    usd: 12,
    per: 'day',
    startsAt: midnight,
    resetsAt: midnight + DAY,
    unpricedCalls: 1,
  })
  assert.ok(Math.abs(all.projectedUsd - (11 * DAY) / (answer.now - midnight)) < 1e-6)
  assert.ok(all.runsOutAt > answer.now && all.runsOutAt < all.resetsAt)
  assert.deepEqual([project.project, project.runsOutAt, agent.usedPercent, agent.runsOutAt], [api, null, 200, null])
  const startDay = ({ startsAt }) => new Date(startsAt + hours * HOUR)
  assert.deepEqual(
    [startDay(week).getUTCDay(), week.resetsAt - week.startsAt, startDay(month).getUTCDate()],
    [1, 7 * DAY, 1],
  )
  for (const { spentUsd, startsAt } of [week, month]) assert.equal(spentUsd, startsAt < midnight ? 41 : 11)
  assert.match(
    sandbox.run('limits', '--timezone', name).stdout,
    /\$11\.00 of \$12\.00 spent, heading for ≈\$2\d\.\d\d.*leaves out 1 unpriced call/s,
  )
})

test('the status line shows the budgets that cover its session', async (t) => {
  const sandbox = Sandbox.for(t)
  sandbox.env.TZ = noonZone().posix
  sandbox.save(sandbox.claudeLog('s', { cwd: '/srv/api' }).turn('Go', 'Done', { output: 100_000 }))
  const day = { usd: 10, per: 'day' }
  sandbox.configure({
    budgets: [day, { ...day, agent: 'dsh' }, { ...day, project: '/srv/api' }, { ...day, project: '/srv/web' }],
    currency: { code: 'CNY', perUsd: 7 },
  })
  await eventually(() =>
    assert.equal(statusline(sandbox, { cwd: '/srv/api/src' }), 'day ¥10.50/¥70.00 · api day ¥10.50/¥70.00'),
  )

  sandbox.write(join(sandbox.home, '.config/workspace-inspector/config.json'), '{"budgets": [')
  assert.equal(statusline(sandbox, { rate_limits: fiveHours(5) }), '5h 5%')
})

test('a budget that cannot be right is refused with its place and what is allowed', (t) => {
  const sandbox = Sandbox.for(t)
  for (const [budget, message] of [
    [{ usd: 5 }, /"budgets\[0\]" must be an object with "usd" and "per"/],
    [{ usd: 0, per: 'day' }, /"budgets\[0\]\.usd" must be a number of US dollars above 0/],
    [{ usd: 5, per: 'year' }, /"budgets\[0\]\.per" must be one of day, week, month/],
    [{ usd: 5, per: 'day', agent: 'other' }, /must be one of dsh/],
    [{ usd: 5, per: 'day', projekt: 'api' }, /Did you mean "project"/],
  ]) {
    sandbox.configure({ budgets: [budget] })
    assert.match(sandbox.run('limits').stderr, message)
  }
})

test('`session` keeps the budgets that cover that session', async (t) => {
  const sandbox = Sandbox.for(t)
  const budget = (usd, scope) => ({ usd, per: 'month', ...scope })
  sandbox.configure({
    budgets: [budget(1), budget(2, { project: 'shop' }), budget(3, { project: 'blog' }), budget(4, { agent: 'codex' })],
  })
  sandbox.save(sandbox.claudeLog('s', { cwd: '/srv/shop/api' }).turn('Hello'))
  const server = await sandbox.serve()
  const amounts = async (query) => (await server.get(`limits?${query}`)).budgets.map(({ usd }) => usd)
  assert.deepEqual(await amounts(''), [1, 2, 3, 4])
  assert.deepEqual(await amounts('session=s&plans=false'), [1, 2])
  assert.equal((await server.call('limits?session=nobody')).body.error.code, 'session-not-found')
})
