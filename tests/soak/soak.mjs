// Usage: node soak.mjs SECONDS. scripts/soak runs it, and docs/performance.md#reliability says what it checks.
import assert from 'node:assert/strict'
import * as fs from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { eventually, isSanitized } from '../support/process.mjs'
import { Random } from '../support/random.mjs'
import { Sandbox } from '../support/sandbox.mjs'
import { Load } from './load.mjs'
import { Simulation } from './simulation.mjs'

/** Caches and the allocator's pools fill during the first two rounds. */
const ROUNDS = 5
const MOST_GROWTH = 1.25
const FAILURES_SHOWN = 20

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1]
const listed = (counts) =>
  Object.entries(counts)
    .map(([name, count]) => `${count} ${name}`)
    .join(', ')

function resourcesOf({ pid }) {
  const status = fs.readFileSync(`/proc/${pid}/status`, 'utf8')
  const field = (name) => Number(new RegExp(`${name}:\\s*(\\d+)`).exec(status)[1])
  const descriptors = fs.readdirSync(`/proc/${pid}/fd`).length
  return { megabytes: Math.round(field('VmRSS') / 1024), threads: field('Threads'), descriptors }
}

/** Returns the server's usual memory during the round, and what it holds once its clients have gone. */
async function runRound(load, seconds) {
  const samples = []
  const sampling = setInterval(() => samples.push(resourcesOf(load.server.process).megabytes), 200)
  await load.run(seconds)
  clearInterval(sampling)
  await sleep(1000)
  const { threads, descriptors } = resourcesOf(load.server.process)
  return { megabytes: median(samples), threads, descriptors }
}

async function soak(sandbox, seconds) {
  const simulation = new Simulation(sandbox, new Random(process.env.SEED ?? 1))
  const server = await sandbox.serve()
  await server.get('search?q=needle') // This opens the last database before the rounds are measured.
  const load = new Load(server, simulation)
  const rounds = []
  while (rounds.length < ROUNDS && load.failures.length === 0) {
    rounds.push(await runRound(load, seconds / ROUNDS))
    console.log(`Round ${rounds.length}: ${listed(rounds.at(-1))}`)
  }
  console.log(`${listed(load.counts)}\n${listed(simulation.counts)}`)
  load.failures.push(...(server.stderr.match(/^warning: (?!.*config\.json).*/gm) ?? []))
  assert.ok(
    load.failures.length === 0,
    `${load.failures.length} failures:\n${load.failures.slice(0, FAILURES_SHOWN).join('\n')}`,
  )

  const [, warm] = rounds
  // A sanitizer's own memory grows.
  assert.ok(isSanitized || rounds.at(-1).megabytes <= MOST_GROWTH * warm.megabytes, 'its memory grows')
  await eventually(() => {
    const { descriptors, threads } = resourcesOf(server.process)
    assert.ok(descriptors <= warm.descriptors, `its descriptors grow, to ${descriptors}`)
    assert.ok(threads <= warm.threads, `its threads grow, to ${threads}`)
  })

  simulation.rewriteConfig()
  await eventually(async () => {
    assert.equal((await server.list(sandbox.workspace)).body.entries.length, simulation.pageSizes.at(-1))
  })
}

const sandbox = new Sandbox()
try {
  await soak(sandbox, Number(process.argv[2]))
} finally {
  await sandbox.remove()
}
console.log('Passed')
