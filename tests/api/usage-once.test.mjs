// Each call counts once, whatever copied it and in whatever order the logs were indexed.
import assert from 'node:assert/strict'
import * as fs from 'node:fs'
import { test } from 'node:test'
import { Sandbox } from '../support/sandbox.mjs'

/** Gives a source of whole numbers below a limit. The same seed gives the same numbers. */
function randomFrom(seed) {
  let state = seed
  return (limit) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0
    return Math.floor((state / 2 ** 32) * limit)
  }
}

function shuffled(list, random) {
  const keyed = list.map((item) => [random(1e9), item])
  return keyed.sort(([a], [b]) => a - b).map(([, item]) => item)
}

/** A session can go on in its own log, in a fork's log or in a subagent's log. */
const sequels = {
  claude: [(log) => log, (log, id) => log.branch(id), (log, id) => log.fork(id), (log, id) => log.subagent(id)],
  codex: [(log) => log, (log) => log.fork(), (log) => log.subagent({ inherits: true })],
}

/** Returns the logs, and the totals of the calls that were really made. */
function growHistory(sandbox, random) {
  const sessions = [false, true].flatMap((old) => [
    sandbox.claudeLog(`root-${old}`, { old }),
    sandbox.codexLog({ old }),
  ])
  const logs = new Set(sessions)
  const made = { calls: 0, allTokens: 0 }
  const addTurn = (log) => {
    const usage = { input: 1 + random(10_000), output: 2 + random(100) }
    log.prompt('Go').reply({ thinking: 'Hm', text: 'Done', usage })
    made.calls += 1
    made.allTokens += usage.input + usage.output
  }
  for (const session of sessions) addTurn(session)

  for (let step = 0; step < 30; step++) {
    const from = sessions[random(sessions.length)]
    const ways = sequels[from.agent]
    const way = random(ways.length)
    const log = ways[way](from, `log-${step}`)
    const isSubagent = way === ways.length - 1
    addTurn(log)
    if (!isSubagent && log !== from) sessions.push(log)
    logs.add(log)
  }
  return { logs: [...logs], made }
}

const sharesOf = ({ rows }) => Object.fromEntries(rows.map(({ key, allTokens }) => [key, allTokens]))

for (const seed of [1, 2, 3, 4]) {
  test(`a random family of forks and subagents counts each call once (seed ${seed})`, async (t) => {
    const sandbox = Sandbox.for(t)
    const random = randomFrom(seed)
    const { logs, made } = growHistory(sandbox, random)
    const server = await sandbox.serve()

    // Each log arrives in two parts, cut at any byte.
    const texts = new Map(logs.map((log) => [sandbox.fileOf(log), Buffer.from(log.take())]))
    for (const isWhole of [false, true]) {
      for (const [file, text] of shuffled([...texts], random)) {
        if (isWhole) fs.appendFileSync(file, text.subarray(fs.statSync(file).size))
        else sandbox.write(file, text.subarray(0, random(text.length)))
        if (random(4) === 0) await server.get('usage')
      }
    }
    const report = await server.get('usage?by=session')
    assert.partialDeepStrictEqual(report, made)
    const inOneGo = sandbox.json('usage', '--by', 'session', '--state-dir', sandbox.path('fresh-state'))
    assert.deepEqual(sharesOf(report), sharesOf(inOneGo))

    for (const file of texts.keys()) if (random(2) === 0) fs.rmSync(file)
    assert.deepEqual(sharesOf(await server.get('usage?by=session')), sharesOf(report))
  })
}

test('of copies that differ in output, the highest counts', (t) => {
  const sandbox = Sandbox.for(t)
  const parent = sandbox.claudeLog('parent', { old: true }).turn('One', 'Done', { input: 100, output: 250 })
  sandbox.save(parent.fork('fork'))
  parent.lines[1].message.usage.output_tokens = 1
  sandbox.save(parent)
  assert.partialDeepStrictEqual(sandbox.json('usage'), { calls: 1, allTokens: 350 })
})

test('calls that are left only in two forks count once', (t) => {
  const sandbox = Sandbox.for(t)
  const claude = sandbox.claudeLog('never-seen').turn('One')
  const codex = sandbox.codexLog({ old: true }).turn('One')
  for (const fork of [claude.fork('a'), claude.branch('b'), codex.fork(), codex.fork()]) sandbox.save(fork.turn('Two'))
  assert.partialDeepStrictEqual(sandbox.json('usage'), { calls: 6, allTokens: 660 })
})

test('a --fork-session of a /branch leaves the branch its own calls', (t) => {
  const sandbox = Sandbox.for(t)
  const root = sandbox.claudeLog('root').turn('One', 'Done', { input: 1 })
  const branch = root.branch('x-branch').turn('Two', 'Done', { input: 10 })
  for (const log of [root, branch, branch.fork('fork').turn('Three', 'Done', { input: 100 })]) sandbox.save(log)

  assert.equal(sandbox.show('fork').usage.own.uncachedInputTokens, 100)
  const { rows } = sandbox.json('usage', '--by', 'session')
  assert.deepEqual(
    rows.map(({ key, allTokens }) => `${key} ${allTokens}`),
    ['fork 100', 'x-branch 10', 'root 1'],
  )
})
