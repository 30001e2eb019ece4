// Runs clients, event streams, commands and changes to the logs, all at once.
import assert from 'node:assert/strict'
import { execFile } from 'node:child_process'
import { Agent } from 'node:http'
import { setTimeout as sleep } from 'node:timers/promises'
import { binary, eventually } from '../support/process.mjs'
import { COMMANDS, checkError, checkSession, FREQUENT, OCCASIONAL, REPORT } from './questions.mjs'
import { clock } from './truth.mjs'

const CLIENTS = 64
const STREAMS = 32
const COMMANDS_AT_ONCE = 2
const IDLE_LIMIT_MS = 5000
const REQUESTS_PER_CHANGE = 5
/** This deadline is there to end a hang, not to measure speed. */
const PATIENCE_MS = 120_000

export class Load {
  counts = { requests: 0, events: 0, commands: 0, 'connections closed as idle': 0 }
  failures = []
  #endsAt = 0

  constructor(server, simulation) {
    Object.assign(this, { server, simulation, random: simulation.random })
    this.commandsConfig = simulation.sandbox.write('commands.json', '{}')
  }

  /** Returns once every connection has been closed. */
  async run(seconds) {
    this.#endsAt = Date.now() + 1000 * seconds
    // One client in eight connects anew for each request. The others each keep a connection of their own: in a shared
    // pool a spare one can be taken up just as the server closes it for being idle.
    const clients = Array.from({ length: CLIENTS }, (_, index) => ({
      agent: new Agent({ keepAlive: index % 8 > 0 }),
      askedAt: Date.now(),
    }))
    const times = (count, step) => Array.from({ length: count }, (_, index) => this.#repeat(() => step(index)))
    await Promise.all([
      ...times(CLIENTS, (index) => this.#askAsClient(clients[index])),
      ...times(STREAMS, () => this.#follow()),
      ...times(COMMANDS_AT_ONCE, () => this.#command()),
      this.#repeat(() => this.simulation.replaceLog(() => this.#request(REPORT, false)), 1000),
      this.#repeat(() => this.simulation.rewriteConfig({ mayTear: true }), 700),
    ])
    for (const { agent } of clients) agent.destroy()
  }

  async #repeat(step, restMs = 0) {
    while (Date.now() < this.#endsAt) {
      try {
        await step()
      } catch (error) {
        this.failures.push(error.message)
      }
      await sleep(restMs)
    }
  }

  /** On a starved machine this script can leave a connection silent for so long that the server rightly closes it. */
  async #askAsClient(client) {
    const mayBeSilentSince = client.askedAt
    client.askedAt = Date.now()
    try {
      await this.#request(this.#anyQuestion(), client.agent)
    } catch (error) {
      if (error.cause?.code !== 'ECONNRESET' || Date.now() - mayBeSilentSince < IDLE_LIMIT_MS) throw error
      this.counts['connections closed as idle']++
    }
  }

  #anyQuestion() {
    return this.random.pick(this.random.below(20) === 0 ? OCCASIONAL : FREQUENT)
  }

  #asking() {
    return { simulation: this.simulation, log: this.random.pick(this.simulation.live), since: clock.now }
  }

  async #request({ route, check }, agent) {
    // A timer is not used here, since it would fall behind on a busy machine.
    if (this.random.below(REQUESTS_PER_CHANGE) === 0) this.simulation.changeLog()
    const asked = this.#asking()
    await naming(route(asked), async () => {
      const { status, body } = await this.server.call(route(asked), { agent, signal: AbortSignal.timeout(PATIENCE_MS) })
      this.counts.requests++
      assert.ok(status < 500, `${status}: ${JSON.stringify(body)}`)
      if (status === 200) check(asked, body)
      else checkError(asked, body.error)
    })
  }

  async #command() {
    const asked = this.#asking()
    const { words, check } = this.random.pick(COMMANDS)
    const args = [...words(asked), '--json', '--config', this.commandsConfig]
    const options = { env: this.simulation.sandbox.env, timeout: PATIENCE_MS, maxBuffer: 1e8 }
    const [error, stdout, stderr] = await new Promise((resolve) =>
      execFile(binary, args, options, (...all) => resolve(all)),
    )
    this.counts.commands++
    await naming(words(asked).join(' '), () => {
      assert.doesNotMatch(stderr, /Sanitizer|Rebuilding|cannot be used/)
      if (error) checkError(asked, JSON.parse(stdout).error)
      else check(asked, JSON.parse(stdout))
    })
  }

  /** Follows a stream for some seconds, and then until it has caught up with the log. */
  async #follow() {
    const asked = this.#asking()
    const { log } = asked
    const folder = this.simulation.sandbox.workspace
    const stream = await this.server.events({ session: log.id, wait: true, sessions: true, holds: true, folder })
    const updates = () => stream.events.filter(({ name }) => name === 'session' || name === 'problem')
    const check = (moment, { data }) =>
      data.error ? checkError(moment, data.error) : checkSession(moment, data.session)

    await naming(`events?session=${log.id}`, async () => {
      assert.equal(stream.status, 200)
      await sleep(Math.min(1000 + this.random.below(20_000), Math.max(0, this.#endsAt - Date.now())))
      const now = { log, since: clock.now }
      await eventually(() => check(now, updates().at(-1)), PATIENCE_MS)
      for (const update of updates()) check(asked, update)
      this.counts.events += stream.events.length
    }).finally(stream.close)
  }
}

async function naming(subject, work) {
  try {
    await work()
  } catch (error) {
    throw new Error(`${subject}: ${error.message}`, { cause: error })
  }
}
