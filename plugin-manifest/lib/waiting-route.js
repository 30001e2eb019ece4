/** @import { ServerResponse } from 'node:http' */
/** @import { Breakpoints } from './breakpoints.js' */

/**
 * What the header button asks. The plugin answers by itself, so it works with the server down and never starts it.
 * @param {ServerResponse} response
 * @param {Breakpoints} breakpoints
 */
export function sendWaiting(response, breakpoints) {
  response.writeHead(200, { 'content-type': 'application/json; charset=utf-8', 'cache-control': 'no-store' })
  response.end(JSON.stringify({ armed: breakpoints.isArmed, paused: breakpoints.pausedCount }))
}
