// Tests the progress that is shown while logs are being indexed.
import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { test } from 'node:test'
import { binary, end, eventually } from '../support/process.mjs'
import { Sandbox } from '../support/sandbox.mjs'

const needsLinux = { skip: process.platform !== 'linux' && 'script(1) takes other arguments here' }

/** Adds a log, and keeps its indexing from ending until `release`, so that no large history is needed. */
function withHeldIndex(t) {
  const sandbox = Sandbox.for(t)
  sandbox.json('usage')
  const file = sandbox.save(sandbox.claudeLog('s').turn('One'))
  const name = readdirSync(sandbox.stateDir).find((each) => each.endsWith('-survey.db'))
  const index = new DatabaseSync(join(sandbox.stateDir, name))
  index.exec('BEGIN IMMEDIATE')
  return { sandbox, file, release: () => index.close() }
}

test('a terminal gets a progress bar, which is wiped before the answer', needsLinux, async (t) => {
  const { sandbox, release } = withHeldIndex(t)
  const env = { ...sandbox.env, NO_COLOR: '1', PROGRAM: binary }
  const terminal = spawn('script', ['-qec', '"$PROGRAM" usage', '/dev/null'], { env })
  t.after(() => end(terminal))
  const closed = once(terminal, 'close')
  let screen = ''
  terminal.stdout.setEncoding('utf8').on('data', (text) => {
    screen += text
  })

  await eventually(() => assert.match(screen, /\rReading logs ░+ +0\.0% of /))
  release()
  assert.deepEqual(await closed, [0, null])
  assert.match(screen, /\r +\rDay .*Total +1 /s)
})

test('the route tells how far indexing is', async (t) => {
  const { sandbox, file, release } = withHeldIndex(t)
  const server = await sandbox.serve()
  const whole = server.get('sessions')

  const progress = { doneBytes: 0, totalBytes: statSync(file).size }
  await eventually(async () => assert.deepEqual((await server.get('indexing')).sessions, progress))
  release()
  assert.equal((await whole).total, 1)
  assert.deepEqual(await server.get('indexing'), { sessions: null, text: null, edits: null, housekeeping: null })
})

test('while the text index is being built, the other answers do not wait for it', async (t) => {
  const sandbox = Sandbox.for(t)
  sandbox.json('search', 'needle')
  sandbox.save(sandbox.claudeLog('s').turn('needle'))
  const name = readdirSync(sandbox.stateDir).find((each) => each.endsWith('-text.db'))
  const index = new DatabaseSync(join(sandbox.stateDir, name))
  index.exec('BEGIN IMMEDIATE')
  const server = await sandbox.serve()
  const found = server.get('search?q=needle')
  await eventually(async () => assert.ok((await server.get('indexing')).text))

  assert.equal((await server.get('sessions')).total, 1)
  assert.equal((await server.get('usage')).calls, 1)
  assert.equal((await server.get('sessions/s/outline')).total, 1)
  assert.ok((await server.get('indexing')).text, 'the search is still held up')
  index.close()
  assert.equal((await found).total, 1)
})
