// Usage: [PARTS=breakpoints,history,scale,log,idle] scripts/bench [LOG]
// Prints each figure beside its baseline, both measured in this run. docs/performance.md gives the method.
import { execFileSync } from 'node:child_process'
import { cpus } from 'node:os'
import { resolve } from 'node:path'
import { Sandbox } from '../support/sandbox.mjs'
import { measureBreakpoints } from './breakpoints.mjs'
import { measureCheckpoint } from './checkpoint.mjs'
import { measureEntries } from './entries.mjs'
import { measureFindings } from './findings.mjs'
import { measureHistory } from './history.mjs'
import { measureIdle } from './idle.mjs'
import { measureListings } from './listings.mjs'
import { generateLog, lengthen } from './logs.mjs'
import { measureReplay } from './replay.mjs'
import { measureRoutes } from './routes.mjs'
import { measureScale } from './scale.mjs'

/** A row is `[what, ours, baseline, its figure, unit, the highest allowed ratio of ours to it]`. */
function print(rows) {
  const amount = (value, unit) => `${value.toFixed(value < 1 ? 3 : 1)} ${unit}`.padStart(10)
  for (const [what, ours, against, theirs, unit, most] of rows) {
    const ratio = (value) => (most < 1 ? `1/${(1 / value).toFixed(1)}` : `${value.toFixed(2)}×`)
    const verdict = `${ratio(ours / theirs).padStart(7)}, at most ${ratio(most).padEnd(7)} ${ours / theirs <= most ? 'ok' : 'MISSED'}`
    console.log(`${what.padEnd(38)}${amount(ours, unit)}   ${against.padEnd(18)}${amount(theirs, unit)}  ${verdict}`)
  }
}

async function measureOneLog(sandbox) {
  const log = process.argv[2] ? resolve(process.argv[2]) : generateLog(sandbox)
  const longLog = lengthen(sandbox, log, 10)
  const replay = measureReplay(sandbox, log, longLog.file)
  return [
    ...replay,
    ...(await measureCheckpoint(sandbox, log)),
    ...(await measureEntries(sandbox, log, replay[0][1])),
    ...(await measureFindings(sandbox, log, replay[0][1])),
    ...(await measureRoutes(sandbox, longLog)),
    ...(await measureListings(sandbox)),
  ]
}

const PARTS = {
  breakpoints: measureBreakpoints,
  history: measureHistory,
  scale: measureScale,
  log: measureOneLog,
  idle: measureIdle,
}

const parts = process.env.PARTS?.split(',') ?? Object.keys(PARTS)
if (parts.length > 1) {
  // Each part has a process of its own, since one that has grown takes much longer to start another.
  for (const part of parts)
    execFileSync(process.execPath, process.argv.slice(1), { env: { ...process.env, PARTS: part }, stdio: 'inherit' })
} else {
  console.log(`\n${parts[0]}: ${cpus().length} × ${cpus()[0].model}, on ${process.argv[2] ?? 'a generated log'}`)
  const sandbox = new Sandbox()
  try {
    print(await PARTS[parts[0]](sandbox))
  } finally {
    await sandbox.remove()
  }
}
