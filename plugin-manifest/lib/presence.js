import { post } from './proxy.js'

/** @import { HostContext } from '../types/dsh.d.ts' */
/** @import { Supervisor } from './supervisor.js' */

/** The latest so many fit in a request's body. */
const MOST_SESSIONS = 1000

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
    await post(state.url, 'presence', { ids: sessions.slice(-MOST_SESSIONS).map(({ id }) => id) })
  }
}
