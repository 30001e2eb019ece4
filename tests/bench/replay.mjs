import assert from 'node:assert/strict'
import { join } from 'node:path'
import { binary, repository } from '../support/process.mjs'
import { median, runnerIn } from './timing.mjs'

const ROUNDS = 5

export function measureReplay(sandbox, log, longLog) {
  const run = runnerIn(sandbox)
  const show = (file) => {
    const start = performance.now()
    const { stderr } = run(process.env.GNU_TIME, ['-f', '%M', binary, 'show', file, '--json'], {
      stdio: ['ignore', 'ignore', 'pipe'],
    })
    return { ms: performance.now() - start, mb: Number(stderr) / 1024 }
  }
  const dsh = () => JSON.parse(run(process.execPath, [join(repository, 'tests/dsh/oracle.mjs'), log]).stdout)

  const rounds = Array.from({ length: ROUNDS }, () => ({ dsh: dsh(), short: show(log), long: show(longLog) }))
  const typical = (who, what) => median(rounds.map((round) => round[who][what]))

  // The answer is checked first, since the speed of a wrong one means nothing.
  const { usage, context } = sandbox.show(log)
  assert.deepEqual(usage.tokens, rounds[0].dsh.tokenUsage)
  assert.deepEqual(context.breakdown, rounds[0].dsh.contextBreakdown)
  assert.equal(context.projectedTokens, rounds[0].dsh.contextPressure.projectedTokens)
  assert.deepEqual(sandbox.show(longLog).session.warnings, [])

  const dshMemory = `limit (DSH: ${Math.round(typical('dsh', 'peakRssMb'))})`
  return [
    ['show, no index', typical('short', 'ms'), "DSH's own replay", typical('dsh', 'elapsedMs'), 'ms', 1 / 40],
    ['  its peak memory', typical('short', 'mb'), dshMemory, 40, 'MB', 1],
    ['show, a log 10 times as long', typical('long', 'ms'), 'the log itself', typical('short', 'ms'), 'ms', 12],
    ['  its peak memory', typical('long', 'mb'), 'the log itself', typical('short', 'mb'), 'MB', 2],
  ]
}
