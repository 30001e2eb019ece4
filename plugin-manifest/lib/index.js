// This is the half of the plugin that runs in DSH's Node process. It runs the server and proxies requests to it.
// It imports no package but Node's own modules, and declares no Config schema, because a failed import or an invalid
// config would stop DSH from starting.
import { Breakpoints } from './breakpoints.js'
import {
  binaryToRun,
  hookArguments,
  inTermsOfSettings,
  likelyStateFolder,
  serveArguments,
  unknownKeyWarnings,
} from './command.js'
import { Presence } from './presence.js'
import { forward, sendError, sendJson } from './proxy.js'
import { refusalOf } from './request-guard.js'
import { addToShellPath } from './shell-path.js'
import { Supervisor } from './supervisor.js'
import { reportTurnEnds } from './turn-ends.js'

/** @import { HostContext } from '../types/dsh.d.ts' */

export const name = 'workspace-inspector'
export const inject = ['webServer']

const PREFIX = '/__dsh-workspace-inspector'

/**
 * @param {HostContext} ctx
 * @param {Record<string, unknown> | null} [config] It comes from the profile's cordis.patch.yml.
 */
export function apply(ctx, config) {
  const settings = config ?? {}
  const warn = (/** @type {string} */ message) => console.warn(`[${name}] ${inTermsOfSettings(message)}`)
  for (const message of unknownKeyWarnings(settings)) warn(message)

  const sessionFolder = () => ctx.get('sessionPersistence')?.config?.root
  const server = new Supervisor(
    () => [binaryToRun(settings), ...serveArguments(settings, sessionFolder())],
    warn,
    () => presence.announce(),
  )
  const presence = new Presence(ctx, server)
  reportTurnEnds(ctx, server, warn)
  const hookCommand = () => [binaryToRun(settings), ...hookArguments(settings, sessionFolder())]
  const breakpoints = new Breakpoints(ctx, hookCommand, likelyStateFolder(settings))
  breakpoints.enforce()
  ctx.effect(() => () => server.stop())
  ctx.effect(() => addToShellPath(binaryToRun(settings)))
  // The server waits for the service that knows where the logs are. Without it, the first request starts the server.
  ctx.inject(['sessionPersistence'], () => server.start())

  ctx.effect(() => {
    try {
      return ctx.webServer.register({
        kind: 'prefix',
        path: PREFIX,
        auth: 'required',
        async handler(request, response, peer) {
          const refusal = refusalOf(request, ctx, peer)
          if (refusal) return sendError(response, refusal)
          // The header's button polls this. It is answered here, so it neither needs the server nor starts it.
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
