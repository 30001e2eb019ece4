// DSH checks nothing on a plugin's routes, and the server trusts the proxy as its own user. So the checks are here.

/** @import { IncomingMessage } from 'node:http' */
/** @import { HostContext } from '../types/dsh.d.ts' */
/** @import { Failure } from './proxy.js' */

/** @type {Failure} */
const FORBIDDEN = { status: 403, code: 'forbidden', message: 'Only pages of this DSH may call this route.' }
/** @type {Failure} */
const UNAUTHORIZED = { status: 401, code: 'unauthorized', message: 'Sign in to DSH first.' }
/** @type {Failure} Until DSH's own guard is there, nobody can tell whether it asks for a login. */
const STARTING = { status: 503, code: 'server-unavailable', message: 'DSH is still starting.' }

const READ_ONLY_PATH = /^\/[\w-]+\/(api\/v1\/[^?]+|list|outline|[\w-]+\.\w+|)(\?|$)/

/** @param {string | undefined} text */
function parseUrl(text) {
  return text && URL.canParse(text) ? new URL(text) : undefined
}

/** @param {URL | undefined} host */
function isLoopback(host) {
  return /^(localhost|\[::1\]|127(\.\d{1,3}){3})$/.test(host?.hostname ?? '')
}

/**
 * Applies the rule that DSH has for its own API, in the DSH releases that do not offer that rule to plugins.
 * @param {URL | undefined} host
 * @param {string | undefined} origin
 * @param {string[]} trustedHosts Each is a name, or a name and a port.
 */
function isOwnPage(host, origin, trustedHosts) {
  const isTrusted = trustedHosts.some((trusted) => [host?.host, host?.hostname].includes(trusted.toLowerCase()))
  return (isLoopback(host) || isTrusted) && (origin === undefined || parseUrl(origin)?.host === host?.host)
}

/**
 * Returns the error to refuse the request with, or nothing if it may go ahead.
 * @param {IncomingMessage} request
 * @param {HostContext} ctx
 * @returns {Failure | undefined}
 */
export function refusalOf(request, ctx) {
  const { origin, 'sec-fetch-site': site, 'user-agent': userAgent = '' } = request.headers
  const host = parseUrl(`http://${request.headers.host ?? ''}`)

  const connection = ctx.get('connection')
  if (!connection) return STARTING
  if (connection.requestRejection) {
    const status = connection.requestRejection(request)
    if (status) return status === 401 ? UNAUTHORIZED : FORBIDDEN
  } else if (!isOwnPage(host, origin, ctx.get('webRuntime')?.trustedHosts ?? [])) {
    return FORBIDDEN
  }

  // The old route for opening a file is a GET, which an image on any page can make, with no Origin. Browsers say
  // where such a request comes from, but over plain HTTP they say it only to loopback.
  if (site === 'same-site' || site === 'cross-site') return FORBIDDEN
  const mayBeImage = !site && !isLoopback(host) && request.method === 'GET' && userAgent.startsWith('Mozilla/')
  return mayBeImage && !READ_ONLY_PATH.test(request.url ?? '') ? FORBIDDEN : undefined
}
