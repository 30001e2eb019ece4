// The plugin's host half: runs the server and proxies to it. It imports nothing but Node's own modules, and
// declares no Config schema, because a failed import or an invalid config would stop DSH from starting.
import { Breakpoints } from './breakpoints.js'
import {
  binaryToRun,
  hookArguments,
  inTermsOfSettings,
  likelyStateFolder,
  serveArguments,
  unknownKeys,
} from './command.js'
import { Presence } from './presence.js'
import { forward, sendError, sendJson } from './proxy.js'
import { refusalOf } from './request-guard.js'
import { Supervisor } from './supervisor.js'
import { reportTurnEnds } from './turn-ends.js'

/** @import { HostContext } from '../types/dsh.d.ts' */

export const name = 'workspace-inspector'
export const inject = ['webServer']

const PREFIX = '/__dsh-workspace-inspector'

/**
 * @param {HostContext} ctx
 * @param {Record<string, unknown> | null} [config] from the profile's cordis.patch.yml
 */
export function apply(ctx, config) {
  const settings = config ?? {}
  const warn = (/** @type {string} */ message) => console.warn(`[${name}] ${inTermsOfSettings(message)}`)
  for (const message of unknownKeys(settings)) warn(message)

  const sessionFolder = () => ctx.get('sessionPersistence')?.config?.root
  const server = new Supervisor(
    () => [binaryToRun(settings), ...serveArguments(settings, sessionFolder())],
    warn,
    () => presence.announce(),
  )
  const presence = new Presence(ctx, server)
  reportTurnEnds(ctx, server, warn)
  const hook = () => [binaryToRun(settings), ...hookArguments(settings, sessionFolder())]
  const breakpoints = new Breakpoints(ctx, hook, likelyStateFolder(settings))
  breakpoints.enforce()
  ctx.effect(() => () => server.stop())
  // Only then is it known where the logs are. Without that service, the first request starts the server.
  ctx.inject(['sessionPersistence'], () => server.start())

  ctx.effect(() => {
    try {
      return ctx.webServer.register({
        kind: 'prefix',
        path: PREFIX,
        async handler(request, response) {
          const refusal = refusalOf(request, ctx)
          if (refusal) return sendError(response, refusal)
          // For the header's button. Answered here, it works with the server down and never starts it.
          if (request.url === `${PREFIX}/waiting.json`)
            return sendJson(response, { armed: breakpoints.isArmed, paused: breakpoints.pausedCount })
          const state = await server.state()
          if ('url' in state) return forward(request, response, state.url)
          sendError(response, { status: 503, code: 'server-unavailable', message: inTermsOfSettings(state.problem) })
        },
      })
    } catch (error) {
      warn(`cannot serve ${PREFIX}: ${error}`)
      return () => {}
    }
  })
}
