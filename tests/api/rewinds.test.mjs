// Tests rewinds, rollbacks and reverts: undone turns leave the conversation, stay in the cost, and can be read.
import assert from 'node:assert/strict'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { test } from 'node:test'
import { zstdCompressSync } from 'node:zlib'
import { Project } from '../support/checkpoints.mjs'
import { promptsOf } from '../support/figures.mjs'
import { Random } from '../support/random.mjs'
import { Sandbox } from '../support/sandbox.mjs'
import { WorkBuddy } from '../support/workbuddy.mjs'

/** Gives the live prompts and the undone ones. */
function historyOf(sandbox, id) {
  const { entries, undone } = sandbox.json('export', id)
  return [entries, undone].map((list) => list.map(({ entry }) => entry.summary))
}

function rewoundOnce(sandbox, options) {
  const log = sandbox.claudeLog('s').turn('Keep this', 'Kept', { input: 1000 })
  const { leaf } = log
  log.prompt('Drop the tables')
  const todos = [{ content: 'Drop the rest', status: 'pending' }]
  const tools = [
    ['Write', { file_path: 'drop.sql', content: 'DROP' }, 'File created successfully'],
    ['TodoWrite', { todos }],
    ['Bash', { command: 'psql -f drop.sql' }, 'Exit code 3', { isError: true }],
  ]
  log.reply({ tools, usage: { input: 5000 } }).reply({ text: 'Dropped', usage: { input: 6000 } })
  return log.rewindTo(leaf, options)
}

test('an undone turn leaves the outline and the window, stays in the cost, and can be read and found', async (t) => {
  const sandbox = Sandbox.for(t)
  sandbox.save(rewoundOnce(sandbox).turn('Rename them', 'Renamed', { input: 1200 }))
  const server = await sandbox.serve()

  const shown = await server.show('s')
  assert.deepEqual(promptsOf(shown), ['Keep this', 'Rename them'])
  assert.partialDeepStrictEqual(shown, {
    session: { promptCount: 2, undoneCount: 1 },
    usage: { allTokens: 13_200 },
    context: { pressureTokens: 1200, parts: { toolResultTokens: 0 } },
  })
  assert.partialDeepStrictEqual(await server.get('sessions/s/outline?undone=true'), {
    total: 1,
    entries: [{ index: -2, undone: true, follows: 0, summary: 'Drop the tables', reply: 'Dropped', toolCount: 3 }],
  })
  const undone = await server.get('sessions/s/entries/-2')
  assert.deepEqual([undone.cost.calls, undone.parts.at(-1).content.text], [2, 'Dropped'])
  assert.deepEqual(
    (await server.get('sessions/s/entries/0')).parts.map(({ kind }) => kind),
    ['prompt', 'reply'],
  )
  assert.equal((await server.call('sessions/s/entries/-3')).body.error.code, 'entry-not-found')
  assert.partialDeepStrictEqual((await server.get('sessions/s/cost')).entries[0], {
    index: -2,
    undone: true,
    inherited: false,
  })
  assert.equal((await server.get('sessions/s/files')).files[0].touches[0].place.entry, -2)
  assert.partialDeepStrictEqual(sandbox.json('search', 'tables').hits, [{ undone: true, place: { entry: -2 } }])
  assert.partialDeepStrictEqual(sandbox.json('search', 'rename').hits, [{ undone: false, place: { entry: 1 } }])
  assert.equal(sandbox.json('search', '--tools', 'psql').hits[0].place.entry, -2)
  assert.match(sandbox.run('export', 's').stdout, /Keep this.*## Turn 2 \(undone\): Drop the tables.*Rename them/s)
})

test('a rewind through the SDK shows at once, and the hand-off forgets what was undone', (t) => {
  const project = Project.for(t)
  project.save(rewoundOnce(project, { throughSdk: true }))

  assert.partialDeepStrictEqual(project.show('s'), { outline: { total: 1 }, context: { pressureTokens: 1000 } })
  project.checkpoint('save')
  assert.match(project.everything(), /Keep this/)
  assert.doesNotMatch(project.everything(), /drop/i)
})

test('a rewind can go back over a compaction, to the start, or on through a command', (t) => {
  const sandbox = Sandbox.for(t)
  const cases = {
    compaction: [(log, leaf) => log.compact('Summary').turn('C').rewindTo(leaf).turn('D'), ['A', 'D'], ['B', 'C']],
    start: [(log) => log.rewindTo(null).turn('C'), ['C'], ['A', 'B']],
    local: [(log, leaf) => log.rewindTo(leaf).command('/model').turn('C'), ['A', 'C'], ['B']],
    skill: [(log, leaf) => log.rewindTo(leaf).skill('ship').reply({ text: 'Done' }), ['A', '/ship'], ['B']],
    back: [(log, leaf, end = log.leaf) => log.rewindTo(leaf).turn('C').rewindTo(end).turn('D'), ['A', 'B', 'D'], ['C']],
  }
  for (const [id, [goOn, ...expected]] of Object.entries(cases)) {
    const log = sandbox.claudeLog(id).turn('A')
    const { leaf } = log
    sandbox.save(goOn(log.turn('B'), leaf))
    assert.deepEqual(historyOf(sandbox, id), expected, id)
  }
  assert.equal(sandbox.show('compaction').context.parts.injectedTokens, 0)
})

test('branches that are no rewinds undo nothing', (t) => {
  const sandbox = Sandbox.for(t)
  const cases = {
    missing: (log) => log.rewindTo('not-in-this-log').turn('C'),
    compaction: (log) => log.compact('Summary').turn('C'),
    cleared: (log) => log.rewindTo(null).command('/clear').rewindTo(null).turn('C'),
    stale: (log, leaf) => log.turn('C').rewindTo(leaf).command('/exit'),
    parallel: (log) => {
      const { leaf } = log.prompt('C')
      log.reply({ id: 'both', tools: [['Read', { file_path: 'a' }]] })
      return log.rewindTo(leaf).reply({ id: 'both', tools: [['Read', { file_path: 'b' }]] })
    },
    unlinked: (log) => {
      for (const line of log.turn('C').lines) line.parentUuid = null
      return log
    },
  }
  for (const [id, goOn] of Object.entries(cases)) {
    const log = sandbox.claudeLog(id).turn('A')
    const { leaf } = log
    sandbox.save(goOn(log.turn('B'), leaf))
    assert.deepEqual(historyOf(sandbox, id), [['A', 'B', 'C'], []], id)
  }
})

test('WorkBuddy’s resent prompt undoes the one that it replaces', (t) => {
  const sandbox = Sandbox.for(t)
  const app = new WorkBuddy(sandbox)
  const log = app.log('s').turn('A').turn('B')
  log.add('message', { role: 'user', content: 'C', parentId: log.lines[1].id })
  app.save(log.reply('Done'))
  assert.deepEqual(historyOf(sandbox, 's'), [['A', 'C'], ['B']])
})

test('Codex’s rollbacks add up, count a steered prompt but no injected text, and may undo everything', (t) => {
  const sandbox = Sandbox.for(t)
  const log = sandbox.codexLog({ old: true }).turn('A').turn('B').prompt('C')
  log.message('user', '<environment_context>x</environment_context>').reply({ text: 'Working' })
  log.event('user_message', { message: 'Steered' }).reply({ text: 'Done' }).end()

  sandbox.save(log.rollBack(1))
  assert.deepEqual(historyOf(sandbox, log.id), [['A', 'B', 'C'], ['Steered']])
  sandbox.save(log.rollBack(2).turn('D'))
  assert.deepEqual(historyOf(sandbox, log.id), [
    ['A', 'D'],
    ['B', 'C', 'Steered'],
  ])
  sandbox.save(log.rollBack(99))
  assert.partialDeepStrictEqual(sandbox.show(log.id), {
    session: { firstPrompt: null, undoneCount: 5 },
    usage: { allTokens: 550 },
  })
})

function revertedTwice(sandbox) {
  const first = sandbox.codexLog({ time: '2026-03-01T23:59:00Z' }).turn('A')
  const afterA = first.mark
  const second = first.turn('B').at('2026-03-02T10:00:00Z').revertTo(afterA).turn('C')
  const afterC = second.mark
  const third = second.turn('D').revertTo(afterC).turn('E')
  return { id: first.id, logs: [first, second, third] }
}

test('a reverted thread is one session over all its files, compressed or not', (t) => {
  const sandbox = Sandbox.for(t)
  const { id, logs } = revertedTwice(sandbox)
  const files = logs.map((log) => sandbox.save(log))
  const bytes = files.reduce((sum, file) => sum + fs.statSync(file).size, 0)

  const { sessions } = sandbox.json('sessions', 'list', '--all')
  assert.partialDeepStrictEqual(sessions, [{ id, promptCount: 3, sizeBytes: bytes, cost: { calls: 5 } }])
  assert.equal(sessions.length, 1)
  fs.writeFileSync(`${files[0]}.zst`, zstdCompressSync(fs.readFileSync(files[0])))
  fs.rmSync(files[0])
  assert.deepEqual(historyOf(sandbox, id), [
    ['A', 'C', 'E'],
    ['B', 'D'],
  ])
  assert.deepEqual(promptsOf(sandbox.show(files[2])), ['A', 'C', 'E'])
  assert.partialDeepStrictEqual(sandbox.json('usage'), { calls: 5, deleted: { calls: 0 } })

  sandbox.save(logs[2].revertTo().turn('F'))
  assert.deepEqual(historyOf(sandbox, id), [['F'], ['A', 'B', 'C', 'D', 'E']])
})

test('Codex’s database says which file of a thread is live', (t) => {
  const sandbox = Sandbox.for(t)
  const { id, logs } = revertedTwice(sandbox)
  const files = logs.map((log) => sandbox.save(log))
  const database = new DatabaseSync(join(sandbox.codexHome, 'state_5.sqlite'))
  database.exec('CREATE TABLE threads (id TEXT PRIMARY KEY, rollout_path TEXT)')
  database.prepare('INSERT INTO threads VALUES (?, ?)').run(id, files[1])
  database.close()

  assert.deepEqual(historyOf(sandbox, id), [
    ['A', 'C', 'D'],
    ['E', 'B'],
  ])
  assert.equal(sandbox.json('usage').calls, 5)
})

test('a running server follows each agent through random rewinds, and agrees with a first read', async (t) => {
  const sandbox = Sandbox.for(t)
  const server = await sandbox.serve()
  const agents = {
    claude: {
      log: sandbox.claudeLog('s'),
      mark: (log) => log.leaf,
      undo: (log, mark) => log.rewindTo(mark, { throughSdk: true }),
    },
    rollback: { log: sandbox.codexLog({ old: true }), mark: () => null, undo: (log, _, count) => log.rollBack(count) },
    revert: { log: sandbox.codexLog(), mark: (log) => log.mark, undo: (log, mark) => log.revertTo(mark) },
  }
  for (const [name, agent] of Object.entries(agents)) {
    const random = new Random(name)
    const live = []
    let { log } = agent
    let turns = 0
    for (let change = 0; change < 16; change++) {
      if (live.length > 0 && random.below(3) === 0) {
        const undone = live.splice(random.below(live.length))
        log = agent.undo(log, undone[0].mark, undone.length)
      } else {
        live.push({ prompt: `${name}-${turns++}-prompt`, mark: agent.mark(log) })
        log.turn(live.at(-1).prompt)
      }
      const file = sandbox.save(log)

      const shown = await server.show(log.id)
      assert.deepEqual(
        promptsOf(shown),
        live.map(({ prompt }) => prompt),
        name,
      )
      assert.deepEqual([shown.session.undoneCount, shown.usage.allTokens], [turns - live.length, 110 * turns], name)
      if (change % 4 !== 3) continue
      assert.deepEqual(shown, sandbox.show(file), name)
      const { hits } = await server.get(`search?q=${name}-+prompt`)
      assert.equal(hits.length, turns)
      for (const { place, snippet } of hits) {
        assert.equal((await server.get(`sessions/${log.id}/entries/${place.entry}`)).entry.summary, snippet)
      }
    }
    assert.ok(turns > live.length, `${name} was never rewound`)
  }
})
