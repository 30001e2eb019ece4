import { request as send } from 'node:http'
import { credentialsFor } from './proxy.js'

/** @import { HostContext } from '../types/dsh.d.ts' */
/** @import { Supervisor } from './supervisor.js' */

/** The latest so many fit in a request's body. */
const MOST_SESSIONS = 1000
const TIMEOUT_MS = 5000

/** Tells the server which sessions DSH holds in memory, and so may write to. It refuses to delete those. */
export class Presence {
  #ctx
  #server
  #sent = Promise.resolve()

  /**
   * @param {HostContext} ctx
   * @param {Supervisor} server
   */
  constructor(ctx, server) {
    this.#ctx = ctx
    this.#server = server
    ctx.on('session/created', () => this.announce())
    ctx.on('session/disposed', () => this.announce())
  }

  /** One after another, so that the last word is the latest. A failure must not reach DSH. */
  announce() {
    this.#sent = this.#sent.then(() => this.#send()).catch(() => {})
  }

  async #send() {
    const state = await this.#server.state()
    if (!('url' in state)) return
    const sessions = this.#ctx.get('sessions')?.list?.() ?? []
    const body = JSON.stringify({ ids: sessions.slice(-MOST_SESSIONS).map(({ id }) => id) })
    const headers = { 'content-type': 'application/json', ...credentialsFor(state.url) }
    const options = { method: 'POST', headers, agent: false, signal: AbortSignal.timeout(TIMEOUT_MS) }
    await new Promise((resolve, reject) => {
      send(new URL('/api/v1/presence', state.url), options, (answer) => resolve(answer.resume()))
        .on('error', reject)
        .end(body)
    })
  }
}
