// What is remembered to save time never shows in an answer.
import assert from 'node:assert/strict'
import * as fs from 'node:fs'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { Sandbox } from '../support/sandbox.mjs'

/** Nothing is remembered of a folder that has only just changed. */
const settle = () => sleep(40)

/** Gives logs of three agents, and named changes to them. */
function historyIn(sandbox) {
  const dsh = sandbox.log('dsh').turn('Otter')
  const claude = sandbox.claudeLog('claude').turn('Otter')
  const linked = sandbox.claudeLog('linked').turn('Otter')
  let codex = sandbox.codexLog().turn('Otter')
  for (const log of [dsh, claude, codex]) sandbox.save(log)
  const target = sandbox.write('elsewhere/linked.jsonl', linked.take())
  fs.symlinkSync(target, sandbox.fileOf(linked))
  const saveNested = (log) =>
    sandbox.write(join(dirname(sandbox.fileOf(log)), `workflows/one/${log.id}.jsonl`), log.take())
  const child = (id, parentSession) => sandbox.log(id, { origin: 'subagent', parentSession }).turn('Otter')
  const changes = {
    'an append': () => sandbox.save(dsh.turn('Otter again')),
    'an append behind a link': () => fs.appendFileSync(target, linked.turn('Otter again').take()),
    'a subagent': () => sandbox.save(child('child', 'dsh')),
    'its subagent': () => sandbox.save(child('grandchild', 'child')),
    'a folder of results': () => sandbox.write(join(sandbox.fileOf(claude).replace('.jsonl', ''), 'tool-results/a')),
    'a first subagent': () => sandbox.save(claude.subagent('one').turn('Otter')),
    'a second subagent': () => sandbox.save(claude.subagent('two').turn('Otter')),
    'a nested subagent': () => saveNested(claude.subagent('three').turn('Otter')),
    'another beside it': () => saveNested(claude.subagent('four').turn('Otter')),
    'a revert': () => {
      const { mark } = codex
      sandbox.save(codex.turn('Otter undone'))
      codex = codex.revertTo(mark).turn('Otter instead')
      sandbox.save(codex)
    },
    'a new project': () => sandbox.save(sandbox.claudeLog('new', { cwd: '/new' }).turn('Otter')),
    'a new format': () => {
      const newer = sandbox.log('dsh').turn('Otter converted')
      sandbox.write(join(dirname(sandbox.fileOf(dsh)), 'session.v1.jsonl'), newer.take('plain'))
    },
    'a home put back from a copy': () => {
      fs.renameSync(sandbox.claudeHome, sandbox.path('old-home'))
      fs.cpSync(sandbox.path('old-home'), sandbox.claudeHome, { recursive: true, verbatimSymlinks: true })
    },
    'an append in that copy': () => sandbox.save(claude.turn('Otter in the copy')),
  }
  return { ids: ['dsh', 'claude', codex.id], changes }
}

/** Runs a command with a state folder that has seen nothing yet. */
const afresh = (sandbox, ...args) => sandbox.json(...args, '--state-dir', fs.mkdtempSync(sandbox.path('state-')))

test('a server that watches the folders answers as a new process does, straight after each change', async (t) => {
  const sandbox = Sandbox.for(t)
  const { changes } = historyIn(sandbox)
  const server = await sandbox.serve()
  const ask = async () => [(await server.get('usage?by=session')).rows, await server.get('search?q=otter')]
  for (const [name, change] of Object.entries(changes)) {
    await settle()
    for (let round = 0; round < 2; round++) await ask()
    change()
    const answers = await ask()
    assert.deepEqual(answers[1], afresh(sandbox, 'search', 'otter'), name)
    // The calls of a log that was replaced stay in the report, which a new state folder cannot know.
    assert.deepEqual(answers[0], sandbox.json('usage', '--by', 'session').rows, name)
  }
})

test('a command that finds its session in the stored catalog answers as one that searches', async (t) => {
  const sandbox = Sandbox.for(t)
  const { ids, changes } = historyIn(sandbox)
  for (const [name, change] of Object.entries(changes)) {
    await settle()
    sandbox.show('dsh')
    const saved = sandbox.path('saved-state')
    change()
    for (const id of ids) {
      fs.cpSync(sandbox.stateDir, saved, { recursive: true })
      assert.deepEqual(sandbox.json('show', id, '--state-dir', saved), afresh(sandbox, 'show', id), `${name}: ${id}`)
      fs.rmSync(saved, { recursive: true })
    }
  }
})

test('a long context that is stored in pieces reads as the whole log does', async (t) => {
  const sandbox = Sandbox.for(t)
  const log = sandbox.log('long')
  for (let n = 0; n < 2100; n++) log.turn(`Question ${n}`)
  const file = sandbox.save(log, 'plain')
  const server = await sandbox.serve()
  const changes = [
    () => {},
    () => log.turn('More'),
    () => log.turn('And more'),
    () => log.compact('Summary', 3),
    () => log.turn('After'),
  ]
  for (const change of changes) {
    change()
    sandbox.save(log, 'plain')
    const whole = sandbox.show(file)
    assert.deepEqual(await server.get('sessions/long/context'), whole.context)
    assert.equal((await server.get('sessions')).sessions[0].contextTokens, whole.context.projectedTokens)
    const fresh = await sandbox.serve('--state-dir', fs.mkdtempSync(sandbox.path('state-')))
    assert.deepEqual(
      await server.get('sessions/long/window?limit=20'),
      await fresh.get('sessions/long/window?limit=20'),
    )
  }
})

test('the panel follows each of many subagents, and a long log that begins to wait', async (t) => {
  const sandbox = Sandbox.for(t)
  const parent = sandbox.log('parent').turn('x'.repeat(600_000))
  const children = Array.from({ length: 30 }, (_, n) =>
    sandbox.log(`child-${n}`, { origin: 'subagent', parentSession: 'parent' }).turn('Work'),
  )
  for (const log of [parent, ...children]) sandbox.save(log, 'plain')
  const server = await sandbox.serve()
  const stream = await server.events({ session: 'parent', waiting: true })
  await stream.next('waiting')
  sandbox.save(children[17].turn('More work'), 'plain')
  const { withSubagents } = sandbox.show('parent').usage
  await stream.next('session', ({ usage }) => usage.withSubagents.outputTokens === withSubagents.outputTokens)

  sandbox.save(parent.startTurn('Push it'), 'plain')
  assert.equal((await server.get('waiting')).total, 0)
  sandbox.save(
    parent.step({ tools: [['bash', { command: 'git push' }, '', { approvalMs: 1, isPending: true }]] }),
    'plain',
  )
  await stream.next('waiting', ({ sessions }) => sessions[0]?.waiting.kind === 'approval')
})

test('a server finds a subagent that is newer than its catalog, by its id or the end of it', async (t) => {
  const sandbox = Sandbox.for(t)
  const parent = sandbox.claudeLog('parent').turn('Delegate')
  for (const log of [parent, parent.subagent('first').turn('Work')]) sandbox.save(log)
  const server = await sandbox.serve()
  const addSubagent = async (name) => {
    await settle()
    await server.get('sessions/parent/usage')
    const child = parent.subagent(name).turn(`The ${name}`)
    sandbox.save(child)
    return child.id
  }
  const second = await addSubagent('second')
  assert.equal((await server.get(`sessions/${second}/outline`)).entries[0].summary, 'The second')
  const third = await addSubagent('thirdone')
  await server.post('breakpoints', { tool: 'Bash', session: 'thirdone' })
  assert.equal((await server.get('breakpoints')).rules[0].session, third)
})
