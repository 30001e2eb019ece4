// Tests oversized input under a cap on address space, which is stricter than a cap on resident memory.
import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import * as fs from 'node:fs'
import { test } from 'node:test'
import { zstdFrame } from '../../sample/dsh-log.ts'
import { FORMATS, KnownTotalsLog } from '../support/known-totals-log.mjs'
import { isFullScale, isSanitized } from '../support/process.mjs'
import { Sandbox } from '../support/sandbox.mjs'

const MIB = 2 ** 20
const LINE_BYTES = (isFullScale ? 1024 : 100) * MIB
const skip = isSanitized ? 'a sanitizer reserves terabytes' : spawnSync('prlimit', ['--version']).status !== 0

function capped(t) {
  const sandbox = Sandbox.for(t)
  sandbox.launcher = ['prlimit', `--as=${512 * MIB}`]
  return sandbox
}

/** Gives a zstd frame of run-length blocks, which take four bytes for 128 KiB. Its window is 2 MiB. */
function frameOfRuns(character, bytes) {
  const blocks = Array.from({ length: bytes / 2 ** 17 }, () => [2, 0, 16, character.charCodeAt(0)])
  return Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x58, ...blocks.flat(), 1, 0, 0])
}

const nested = `${'{"a":'.repeat(200_000)}1${'}'.repeat(200_000)}\n`
const append = (bytes) => (file) => fs.appendFileSync(file, bytes)
const appendHole = (file) => fs.truncateSync(file, fs.statSync(file).size + LINE_BYTES)
const chain = (frame) => Buffer.concat(Array(isFullScale ? 1000 : 20).fill(frame))
const tinyLines = zstdFrame('x\n'.repeat(isFullScale ? 30 * MIB : 200_000))

/** `isLast` marks the kinds of damage after which the rest of the log cannot be read. */
const PLAIN_DAMAGE = {
  'a long line': { code: 'line-too-long', damage: (file) => [appendHole(file), append('\n')(file)] },
  'a long line with no end': { code: 'line-too-long', damage: appendHole, isLast: true },
  'deep nesting': { code: 'nested-too-deeply', damage: append(nested) },
}
const COMPRESSED_DAMAGE = {
  'a frame of 12 GB': { code: 'frame-too-large', damage: append(frameOfRuns('x', 12_000 * MIB)) },
  'a frame of tiny lines': { code: 'frame-too-large|more-damage', damage: append(tinyLines) },
  'a chain of large frames': {
    code: 'log-too-large',
    damage: append(chain(frameOfRuns('x', 100 * MIB))),
    isLast: true,
  },
  'a long line in many frames': {
    code: 'line-too-long',
    damage: append(chain(frameOfRuns('x', isFullScale ? MIB : 5 * MIB))),
    isLast: true,
  },
  'a chain of blank frames': {
    code: 'log-too-large',
    damage: append(chain(frameOfRuns('\n', isFullScale ? MIB : 2 ** 17))),
    isLast: true,
  },
  'deep nesting': { code: 'nested-too-deeply', damage: append(zstdFrame(nested)) },
}

/** Codex compresses old logs, and adds nothing to them after. */
function compressedCodexLog(sandbox) {
  const log = new KnownTotalsLog(sandbox, 'codex')
  const file = `${log.file}.zst`
  fs.writeFileSync(file, zstdFrame(fs.readFileSync(log.file)))
  fs.rmSync(log.file)
  return { format: 'compressed codex', id: log.id, file, allTokens: log.allTokens, append() {} }
}

function damagedLogs(sandbox) {
  const harmed = (create, harms) =>
    Object.entries(harms).map(([name, { code, damage, isLast }]) => {
      const log = create()
      damage(log.file)
      if (!isLast) log.append()
      return { log, code, name: `${name} in a log of ${log.format}` }
    })
  return [
    ...harmed(() => compressedCodexLog(sandbox), COMPRESSED_DAMAGE),
    ...FORMATS.flatMap((format) =>
      harmed(() => new KnownTotalsLog(sandbox, format), format === 'dsh' ? COMPRESSED_DAMAGE : PLAIN_DAMAGE),
    ),
  ]
}

function assertRefusedByName({ log, code, name }, { allTokens, warnings }) {
  assert.match(warnings.map((warning) => warning.code).join(), new RegExp(code), name)
  assert.equal(allTokens, log.allTokens, name)
}

test('decompression bombs, long lines and deep nesting, all at once, each cost only themselves', {
  skip,
}, async (t) => {
  const sandbox = capped(t)
  const harmed = damagedLogs(sandbox)
  const sound = new KnownTotalsLog(sandbox, 'dsh')
  const server = await sandbox.serve()
  const { eventStreams } = (await server.get('health')).limits
  const streams = await Promise.all(Array.from({ length: eventStreams }, () => server.events({ session: sound.id })))

  let unanswered = harmed.length
  const refusals = Promise.allSettled(
    harmed.map(({ log }) => server.get(`sessions/${log.id}`).finally(() => unanswered--)),
  )
  let servedMeanwhile = 0
  for (; unanswered > 0; servedMeanwhile++) {
    assert.equal((await server.get(`sessions/${sound.id}/usage`)).allTokens, sound.allTokens)
  }
  for (const [index, { value, reason }] of (await refusals).entries()) {
    assert.ifError(reason)
    assertRefusedByName(harmed[index], value)
  }

  sound.append()
  await Promise.all(streams.map((stream) => stream.next('session', ({ outline }) => outline.total === 2)))
  if (!isFullScale) return
  const allTokens = harmed.reduce((sum, { log }) => sum + log.allTokens, sound.allTokens)
  assert.equal((await server.get('usage')).allTokens, allTokens)
  assert.equal((await server.get(`search?q=${sound.word}&tools=true`)).total, 2)
  const [, peak] = /VmHWM:\s*(.*)/.exec(fs.readFileSync(`/proc/${server.process.pid}/status`, 'utf8'))
  t.diagnostic(`${harmed.length} logs, ${servedMeanwhile} other answers meanwhile, at most ${peak} resident`)
})

test('the command line refuses oversized logs too', { skip }, (t) => {
  const sandbox = capped(t)
  const harmed = damagedLogs(sandbox)
  const { sessions } = sandbox.json('sessions', 'list')
  for (const each of harmed) {
    assertRefusedByName(
      each,
      sessions.find(({ id }) => id === each.log.id),
    )
    if (!isFullScale) continue
    const began = performance.now()
    assertRefusedByName(each, sandbox.show(each.log.file).session)
    t.diagnostic(`${Math.round(performance.now() - began)} ms for ${each.name}`)
  }
})

test('a line within the limit that does not fit in memory costs only its own log', { skip }, async (t) => {
  const sandbox = capped(t)
  const sound = new KnownTotalsLog(sandbox, 'dsh')
  sandbox.save(sandbox.log('large').turn('x'.repeat(70 * MIB)))
  const server = await sandbox.serve()
  assert.equal((await server.get(`search?q=${sound.word}&tools=true`)).total, 1)
  assert.match((await server.get('sessions/large')).warnings[0].message, /memory/)
})

test('a log that is one long line is not read again whenever a session appears', { skip }, async (t) => {
  const sandbox = capped(t)
  const { file } = new KnownTotalsLog(sandbox, 'claude')
  fs.truncateSync(file, 0)
  appendHole(file)
  const server = await sandbox.serve()
  const bytesReadToFindNewSession = async () => {
    const bytesRead = () => Number(/rchar: (\d+)/.exec(fs.readFileSync(`/proc/${server.process.pid}/io`, 'utf8'))[1])
    const before = bytesRead()
    await server.get(`sessions/${new KnownTotalsLog(sandbox, 'claude').id}`)
    return bytesRead() - before
  }
  await bytesReadToFindNewSession()
  assert.ok((await bytesReadToFindNewSession()) < MIB)
})

test('oversized and deeply nested requests are refused by name', { skip }, async (t) => {
  const server = await capped(t).serve()
  const headers = Object.fromEntries(Array.from({ length: 90 }, (_, i) => [`padding-${i}`, 'x'.repeat(1000)]))
  const answers = await Promise.all([
    server.post('open', 'x'.repeat(100_000), { 'transfer-encoding': 'chunked' }),
    server.post('open', '['.repeat(60_000)),
    server.post(`tasks/${'x'.repeat(8000)}/start`, {}),
    server.call(`files?path=${'x'.repeat(100_000)}`),
    server.call('health', { headers }),
  ])
  assert.deepEqual(
    answers.map(({ code }) => code),
    ['body-too-large', 'bad-body', 'task-not-found', 'url-too-long', 'bad-request'],
  )
})
