import { post } from './proxy.js'

/** @import { HostContext } from '../types/dsh.d.ts' */
/** @import { Supervisor } from './supervisor.js' */

/** Only this many of the latest sessions are sent, so that they fit in a request's body. */
const MAX_SESSIONS = 1000

/**
 * Tells the server which sessions DSH holds in memory, and so may write to. The server refuses to delete those. It
 * also gives DSH's port, for links to sessions.
 */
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

  /** Sends the lists one after another, so that the newest arrives last. A failure must not reach DSH. */
  announce() {
    this.#sent = this.#sent.then(() => this.#send()).catch(() => {})
  }

  async #send() {
    const state = await this.#server.state()
    if (!('url' in state)) return
    const sessions = this.#ctx.get('sessions')?.list?.() ?? []
    const ids = sessions.slice(-MAX_SESSIONS).map(({ id }) => id)
    await post(state.url, 'presence', { ids, port: this.#ctx.webServer.port })
  }
}
