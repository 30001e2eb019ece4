// One session's answers must cost no more for other sessions, nor an append for the log's length.
import assert from 'node:assert/strict'
import { statSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { binary } from '../support/process.mjs'
import { Sandbox } from '../support/sandbox.mjs'
import { bytesWritten, medianTimes, processorMs, runnerIn } from './timing.mjs'

const OTHER_SESSIONS = 20_000
const PROJECTS = 100
const APPENDS = 100

const hookInput = (sandbox, id) =>
  JSON.stringify({
    hook_event_name: 'PreToolUse',
    session_id: id,
    cwd: sandbox.workspace,
    tool_name: 'Bash',
    tool_input: { command: 'ls' },
  })

/** Leaves out what it takes Node to start any process, which would flatter the ratios. */
async function ownTimes(sandbox, tasks) {
  const [start, ...times] = await medianTimes(31, [() => runnerIn(sandbox)('true', []), ...tasks])
  return times.map((time) => time - start)
}

/** Gives three commands about one session. */
function commandsIn(sandbox) {
  const run = runnerIn(sandbox)
  sandbox.save(sandbox.claudeLog('measured').turn('Hello'))
  run(binary, ['break', 'add', '--cost-over', '1000'])
  return [
    () => assert.equal(run(binary, ['hook'], { input: hookInput(sandbox, 'measured') }).stdout, '{}\n'),
    () => run(binary, ['show', 'measured']),
    () => run(binary, ['checkpoint', 'save'], { cwd: sandbox.workspace }),
  ]
}

async function measureBesideOthers(crowded) {
  const alone = new Sandbox()
  for (let n = 0; n < OTHER_SESSIONS; n++) {
    const cwd = `/project-${n % PROJECTS}`
    const logs = [
      () => crowded.log(`d-${n}`, { cwd }),
      () => crowded.claudeLog(`c-${n}`, { cwd }),
      () => crowded.codexLog({ cwd }),
    ]
    crowded.save(logs[n % logs.length]().turn('Hello'))
  }
  const times = await ownTimes(alone, [...commandsIn(crowded), ...commandsIn(alone)])
  await alone.remove()
  return ['hook with a cost rule', 'show ID', 'checkpoint save'].map((name, i) => [
    `${name}, among 20,000`,
    times[i],
    'with no other',
    times[i + 3],
    'ms',
    1.5,
  ])
}

async function measureHookAfterAppend(sandbox) {
  const run = runnerIn(sandbox)
  run(binary, ['break', 'add', '--context-over', '99'])
  const tasks = [100e6, 1e6].map((bytes) => {
    const log = sandbox.claudeLog(`log-${bytes}`)
    const addTurn = () => log.prompt('Go on').reply({ tools: [['Bash', { command: 'ls' }, 'x'.repeat(1000)]] })
    while (statSync(sandbox.save(addTurn())).size < bytes) for (let n = 0; n < 50; n++) addTurn()
    return () => {
      sandbox.save(addTurn())
      assert.equal(run(binary, ['hook'], { input: hookInput(sandbox, log.id) }).stdout, '{}\n')
    }
  })
  const [long, short] = await ownTimes(sandbox, tasks)
  return [['hook after an append to 100 MB', long, 'to 1 MB', short, 'ms', 2]]
}

/** Follows the topics that the panel does, and gives the server's processor time and written bytes during `work`. */
async function costWithPanelOpen(sandbox, id, work) {
  const server = await sandbox.serve()
  const stream = await server.events({ session: id, waiting: true, holds: true })
  await stream.next('waiting')
  await sleep(2000)
  const { pid } = server.process
  const before = { ms: processorMs(pid), bytes: bytesWritten(pid) }
  await work(stream)
  const cost = { ms: processorMs(pid) - before.ms, bytes: bytesWritten(pid) - before.bytes }
  await server.stop()
  return cost
}

async function measureAppends(sandbox) {
  const costs = []
  for (const turns of [20_000, 20]) {
    const log = sandbox.log(`turns-${turns}`)
    for (let n = 0; n < turns; n++) log.turn(`Question ${n}`)
    sandbox.save(log)
    const append = async (stream) => {
      for (let n = 0; n < APPENDS; n++) await sleep(100, sandbox.save(log.turn('More')))
      await stream.next('session', ({ outline }) => outline.total === turns + APPENDS)
    }
    costs.push(await costWithPanelOpen(sandbox, log.header.id, append))
  }
  const [long, short] = costs.map(({ ms, bytes }) => ({ ms: ms / APPENDS, kb: bytes / APPENDS / 1000 }))
  return [
    ['an append at 20,000 turns', long.ms, 'at 20 turns', short.ms, 'ms', 2],
    ['  the bytes that it writes', long.kb, 'at 20 turns', short.kb, 'KB', 2],
  ]
}

async function measureIdleWithSubagents(sandbox) {
  const WATCHED_MS = 20_000
  sandbox.save(sandbox.log('parent').turn('Delegate'))
  for (let n = 0; n < 500; n++)
    sandbox.save(sandbox.log(`child-${n}`, { origin: 'subagent', parentSession: 'parent' }).turn('Work'))
  const { ms } = await costWithPanelOpen(sandbox, 'parent', () => sleep(WATCHED_MS))
  return [['idle with 500 subagents', (100 * ms) / WATCHED_MS, 'limit', 1, '%', 1]]
}

export async function measureScale(sandbox) {
  const rows = await measureBesideOthers(sandbox)
  const parts = [
    measureHookAfterAppend,
    ...(process.platform === 'linux' ? [measureAppends, measureIdleWithSubagents] : []),
  ]
  for (const measure of parts) {
    const own = new Sandbox()
    rows.push(...(await measure(own).finally(() => own.remove())))
  }
  return rows
}
