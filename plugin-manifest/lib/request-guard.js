// The server trusts the proxy as its own user. Before 0.2.2 DSH checks nothing on a plugin's routes, and from then on
// it admits guests to them too. So the checks are here.

/** @import { IncomingMessage } from 'node:http' */
/** @import { HostContext, Peer } from '../types/dsh.d.ts' */
/** @import { Failure } from './proxy.js' */

/** @type {Failure} */
const FORBIDDEN = { status: 403, code: 'forbidden', message: 'Only pages of this DSH may call this route.' }
/** @type {Failure} */
const UNAUTHORIZED = { status: 401, code: 'unauthorized', message: 'Sign in to DSH first.' }
/** @type {Failure} */
const NOT_OWNER = { status: 403, code: 'forbidden', message: 'Only the owner of this DSH may use Workspace Inspector.' }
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

/** @param {number} status */
function refusalWith(status) {
  return { 401: UNAUTHORIZED, 503: STARTING }[status] ?? FORBIDDEN
}

/**
 * Checks the login and the host in the way that this DSH offers. Every route shows or changes all of the owner's
 * sessions, so a guest, such as the viewer of one shared session, gets none.
 * @param {IncomingMessage} request
 * @param {URL | undefined} host
 * @param {HostContext} ctx
 * @param {Peer | undefined} peer
 */
function refusalOfCaller(request, host, ctx, peer) {
  if (peer) return peer.principal?.kind === 'owner' ? undefined : NOT_OWNER
  const connection = ctx.get('connection')
  if (!connection) return STARTING
  if (connection.admit) {
    const admission = connection.admit(request)
    if ('rejection' in admission) return refusalWith(admission.rejection)
    // The releases that have no principals admit only the owner.
    const { principal } = admission.peer
    return principal && principal.kind !== 'owner' ? NOT_OWNER : undefined
  }
  if (connection.requestRejection) {
    const status = connection.requestRejection(request)
    return status ? refusalWith(status) : undefined
  }
  return isOwnPage(host, request.headers.origin, ctx.get('webRuntime')?.trustedHosts ?? []) ? undefined : FORBIDDEN
}

/**
 * Returns the error to refuse the request with, or nothing if it may go ahead.
 * @param {IncomingMessage} request
 * @param {HostContext} ctx
 * @param {Peer} [peer] From 0.2.2, DSH has already checked the login and the host, and passes whom it admitted.
 * @returns {Failure | undefined}
 */
export function refusalOf(request, ctx, peer) {
  const { 'sec-fetch-site': site, 'user-agent': userAgent = '' } = request.headers
  const host = parseUrl(`http://${request.headers.host ?? ''}`)
  const refusal = refusalOfCaller(request, host, ctx, peer)
  if (refusal) return refusal

  // The old route for opening a file is a GET, which an image on any page can make, with no Origin. Browsers say
  // where such a request comes from, but over plain HTTP they say it only to loopback.
  if (site === 'same-site' || site === 'cross-site') return FORBIDDEN
  const mayBeImage = !site && !isLoopback(host) && request.method === 'GET' && userAgent.startsWith('Mozilla/')
  return mayBeImage && !READ_ONLY_PATH.test(request.url ?? '') ? FORBIDDEN : undefined
}
