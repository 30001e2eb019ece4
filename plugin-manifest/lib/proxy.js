import { request as send } from 'node:http'
import { pipeline } from 'node:stream'
import { json } from 'node:stream/consumers'

/** @import { IncomingMessage, ServerResponse } from 'node:http' */
/** @typedef {{ status: number, code: string, message: string }} Failure */

/** No other header is forwarded, and above all not DSH's cookie. */
const FORWARDED_HEADERS = ['content-type', 'content-length', 'transfer-encoding']
const TIMEOUT_MS = 30_000
const HOP_BY_HOP_HEADERS = ['connection', 'keep-alive', 'transfer-encoding']

/**
 * @param {ServerResponse} response
 * @param {object} body
 */
export function sendJson(response, body, status = 200) {
  response.writeHead(status, { 'content-type': 'application/json; charset=utf-8', 'cache-control': 'no-store' })
  response.end(JSON.stringify(body))
}

/**
 * @param {ServerResponse} response
 * @param {Failure} failure
 */
export function sendError(response, { status, code, message }) {
  sendJson(response, { error: { code, message } }, status)
}

/** @param {URL} server This is the URL that the server printed. Its fragment has the token, if one is needed. */
function credentialsFor(server) {
  const token = new URLSearchParams(server.hash.slice(1)).get('token')
  return token ? { authorization: `Bearer ${token}` } : {}
}

/**
 * @param {IncomingMessage} request
 * @param {ServerResponse} response
 * @param {URL} server
 */
export function forward(request, response, server) {
  if (response.destroyed) return
  const forwarded = Object.entries(request.headers).filter(([name]) => FORWARDED_HEADERS.includes(name))
  const headers = { ...Object.fromEntries(forwarded), ...credentialsFor(server) }

  const { method, url: path } = request
  const upstream = send({ host: server.hostname, port: server.port, method, path, headers, agent: false }, (answer) => {
    for (const name of HOP_BY_HOP_HEADERS) delete answer.headers[name]
    response.writeHead(answer.statusCode ?? 502, answer.headers).flushHeaders()
    pipeline(answer, response, () => {})
  })
  upstream.on('error', ({ message }) => {
    if (!response.headersSent) sendError(response, { status: 502, code: 'server-unavailable', message })
  })
  response.on('close', () => upstream.destroy())
  request.pipe(upstream)
}

/**
 * Sends a request of the plugin's own to the server. If that fails, it rejects with the server's message.
 * @param {URL} server
 * @param {string} route
 * @param {object} body
 */
export async function post(server, route, body) {
  const headers = { 'content-type': 'application/json', ...credentialsFor(server) }
  const options = { method: 'POST', headers, agent: false, signal: AbortSignal.timeout(TIMEOUT_MS) }
  const answer = await new Promise((resolve, reject) => {
    send(new URL(`/api/v1/${route}`, server), options, resolve)
      .on('error', reject)
      .end(JSON.stringify(body))
  })
  const { error } = /** @type {{ error?: Failure }} */ (await json(answer))
  if (error) throw new Error(error.message)
}
