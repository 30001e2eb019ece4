// A server that is killed while it writes any of its databases gives the right totals after a restart.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { FORMATS, KnownTotalsLog } from '../support/known-totals-log.mjs'
import { isFullScale, isSanitized, repository } from '../support/process.mjs'
import { Random } from '../support/random.mjs'
import { INDEX, Sandbox } from '../support/sandbox.mjs'

const KILLS_IN_EACH = isFullScale ? 25 : 2
const DATABASES = [`${INDEX}.db`, `${INDEX}-survey.db`, `${INDEX}-text.db`, 'state.db']

/** Computing these totals uses all four databases. */
async function totalsOf(server, logs) {
  const [usage, list, found, ...sessions] = await Promise.all([
    server.get('usage?by=session'),
    server.get('sessions'),
    server.get('search?q=needle&limit=1000'),
    ...logs.map(({ id }) => server.show(id)),
  ])
  return { usage, list, found, sessions }
}

/** Fills the state folder `earlier`, and then appends to some logs and removes one. */
async function historyWithPast(sandbox) {
  const logs = FORMATS.map((format) => new KnownTotalsLog(sandbox, format, { turns: 10, replyBytes: 2000 }))
  logs.push(new KnownTotalsLog(sandbox, 'claude', { turns: 10, replyBytes: 60_000 })) // Its indexing is resumed.
  const deleted = new KnownTotalsLog(sandbox, 'claude')
  const server = await sandbox.serve()
  await totalsOf(server, logs)
  await server.stop()
  fs.renameSync(sandbox.stateDir, sandbox.path('earlier'))
  fs.rmSync(deleted.file)
  for (const log of logs) log.append(5)
  return { logs, deleted }
}

test('each restart after SIGKILL gives what a clean run does', { skip: isSanitized }, async (t) => {
  const sandbox = Sandbox.for(t)
  const random = new Random(process.env.SEED ?? 1)
  const shim = sandbox.path('kill-at-write.so')
  execFileSync('cc', ['-shared', '-fPIC', '-o', shim, join(repository, 'tests/support/kill-at-write.c')])
  const { logs, deleted } = await historyWithPast(sandbox)

  /** Returns the server's number of writes, and its totals unless it was killed before it gave them. */
  async function index({ database = 'none', killAt = 0 } = {}) {
    const env = { LD_PRELOAD: shim, KILL_IN: `/${database}`, KILL_AT_WRITE: killAt }
    const server = await sandbox.serveWith({ env })
    const totals = await totalsOf(server, logs).catch((error) => assert.match(error.code, /ECONN|EPIPE/, error))
    await server.stop('SIGKILL')
    assert.match(server.stderr, /^\.*$/)
    return { totals, writes: server.stderr.length }
  }

  function resetState(isResumed) {
    fs.rmSync(sandbox.stateDir, { recursive: true, force: true })
    if (isResumed) fs.cpSync(sandbox.path('earlier'), sandbox.stateDir, { recursive: true })
  }

  for (const database of DATABASES) {
    const cleanRuns = []
    for (const isResumed of [false, true]) {
      resetState(isResumed)
      const { totals, writes } = await index({ database })
      const counted = isResumed ? [...logs, deleted] : logs
      assert.equal(
        totals.usage.allTokens,
        counted.reduce((sum, log) => sum + log.allTokens, 0),
      )
      assert.equal(totals.found.total, 15 * logs.length)
      cleanRuns.push({ isResumed, totals, writes })
    }

    for (let kills = 0, tries = 0; kills < KILLS_IN_EACH; tries++) {
      assert.ok(tries < 5 * KILLS_IN_EACH, `the kills do not land while ${database} is written`)
      const clean = cleanRuns[kills % 2]
      const killAt = 1 + random.below(clean.writes)
      resetState(clean.isResumed)
      // The threads' order varies, and with it the number of writes.
      if ((await index({ database, killAt })).totals) continue
      kills++
      assert.deepEqual((await index()).totals, clean.totals, `after a kill at write ${killAt} to ${database}`)
    }
    t.diagnostic(
      `${KILLS_IN_EACH} kills among ${cleanRuns.map(({ writes }) => writes).join(' or ')} writes to ${database}`,
    )
  }
})
