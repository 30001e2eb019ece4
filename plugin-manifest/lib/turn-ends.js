import { setTimeout as sleep } from 'node:timers/promises'
import { post } from './proxy.js'

/** @import { HostContext } from '../types/dsh.d.ts' */
/** @import { Supervisor } from './supervisor.js' */

/** DSH writes its log about five times a second. */
const FLUSH_MS = 300

/**
 * Tells the server of each turn's end. The server then ends any stepping, and saves a checkpoint if the user has opted in.
 * @param {HostContext} ctx
 * @param {Supervisor} server
 * @param {(message: string) => void} warn
 */
export function reportTurnEnds(ctx, server, warn) {
  const report = async (/** @type {string} */ sessionId) => {
    await sleep(FLUSH_MS, undefined, { ref: false })
    const state = await server.state()
    if ('url' in state) await post(state.url, `sessions/${encodeURIComponent(sessionId)}/turn-end`, {})
  }
  ctx.on('session/event', (session, event) => {
    if (event.type === 'turn/end')
      report(session.id).catch(({ message }) => warn(`no checkpoint was saved: ${message}`))
  })
}
