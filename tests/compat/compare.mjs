// Runs two builds through the same scenarios, and reports where they differ. scripts/compare runs this.
import { execFileSync } from 'node:child_process'
import { realpathSync, rmSync, writeFileSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { Sandbox } from '../support/sandbox.mjs'
import { changeGeneratedHome, readAndRestore, reopenStoredData } from './changing.mjs'
import { Client } from './client.mjs'
import { describe } from './described.mjs'
import { differencesBetween, masker, stepsByLabel } from './differences.mjs'
import { copiedHome, generatedHome, logsUnder } from './homes.mjs'
import * as inputs from './inputs.mjs'
import { readGeneratedHome, readHelp, readSample } from './reading.mjs'

const HOUR = 3_600_000
const { values: options, positionals } = parseArgs({ allowPositionals: true, options: { report: { type: 'string' } } })
const [oldProgram, newProgram, ...folders] = positionals.map((path) => realpathSync(path))

const startedAt = Date.now()
// The programs' clock is fixed well ahead, so that the age of a file written during the run always reads the same.
const now = startedAt + 36.5 * HOUR
const scratch = new Sandbox()
const fixedClock = scratch.path('fixed-clock.so')
execFileSync('cc', ['-shared', '-fPIC', '-o', fixedClock, join(import.meta.dirname, 'fixed-clock.c')])

const oldDescription = await describe(Object.assign(scratch, { program: oldProgram }))
const newDescription = await describe(Object.assign(scratch, { program: newProgram }))
const differences = []
const covered = new Set()
let stepCount = 0

/** Gives the masked steps of one program. The old description decides what is asked, so both get the same requests. */
async function play(sandbox, program, scenario, clock) {
  sandbox.program = program
  Object.assign(sandbox.env, { LD_PRELOAD: fixedClock, TZ: 'UTC' })
  const client = new Client(sandbox, oldDescription.commands, clock)
  await scenario(client, oldDescription.routes).catch((error) => {
    const failure = { subject: 'a scenario that broke off', label: program, path: '', before: '', after: error.stack }
    differences.push({ job: scenario.name, ...failure })
  })
  for (const { subject, succeeded, label } of client.transcript)
    if (succeeded && !label.endsWith('--help')) covered.add(subject)
  return stepsByLabel(client.transcript, masker(program, startedAt))
}

/** Both programs run at the same path, one after the other, and each starts from the same files. */
async function compare({ name, makeHome, prepare, scenario }) {
  const sandbox = makeHome()
  if (prepare) await play(sandbox, oldProgram, prepare, now)
  const clock = prepare ? now + HOUR : now
  const original = `${sandbox.root}.original`
  execFileSync('mv', [sandbox.root, original])
  const results = []
  for (const program of [oldProgram, newProgram]) {
    execFileSync('cp', ['-a', original, sandbox.root])
    results.push(await play(sandbox, program, scenario, clock))
    rmSync(sandbox.root, { recursive: true })
  }
  rmSync(original, { recursive: true })
  stepCount += results[0].size
  for (const difference of differencesBetween(...results)) differences.push({ job: name, ...difference })
}

function jobs() {
  const makeHome = () => generatedHome(now)
  const scenarios = [readGeneratedHome, readSample, readHelp, changeGeneratedHome, ...Object.values(inputs)]
  const ofFolders = folders.flatMap((folder) => {
    const found = [...logsUnder(folder)]
    if (found.length === 0) throw new Error(`${folder} holds no agent's home and no DSH log`)
    return found.map((logs) => ({ name: logs.source, makeHome: () => copiedHome(logs), scenario: readAndRestore }))
  })
  return [
    ...scenarios.map((scenario) => ({ name: scenario.name, makeHome, scenario })),
    { name: 'data that the old build stored', makeHome, prepare: changeGeneratedHome, scenario: reopenStoredData },
    ...ofFolders,
  ]
}

/** The routes and commands of either program that no scenario has used successfully. */
function uncovered() {
  const names = [oldDescription, newDescription].flatMap(({ routes, commands }) => [
    ...routes.keys(),
    ...[...commands].filter(([, { subcommands }]) => subcommands.length === 0).map(([name]) => name),
  ])
  return [...new Set(names).difference(covered)]
}

const format = ({ job, label, before, after }) =>
  `  ${job}: ${label.slice(0, 300)}\n    old: ${before}\n    new: ${after}`
const kindOf = ({ subject, path }) => `${subject} ${path.slice(1)}`

const queue = jobs()
const homeCount = queue.length
const work = async () => {
  while (queue.length > 0) await compare(queue.shift())
}
await Promise.all(Array.from({ length: availableParallelism() + 1 }, work))
await scratch.remove()

const kinds = [...Map.groupBy(differences, kindOf)].sort(([a], [b]) => a.localeCompare(b))
for (const [kind, all] of kinds) console.log(`${kind} (${all.length})\n${format(all[0])}`)
if (options.report)
  writeFileSync(options.report, kinds.map(([kind, all]) => `${kind}\n${all.map(format).join('\n')}\n`).join(''))
for (const name of uncovered()) console.log(`Not covered: ${name}`)
console.log(
  `Compared ${stepCount} answers in ${homeCount} homes: ${differences.length} differences of ${kinds.length} kinds.`,
)
process.exitCode = differences.length > 0 || uncovered().length > 0 ? 1 : 0
