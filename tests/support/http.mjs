// The tests use plain node:http, because fetch refuses to send a foreign Host and tidies up odd URLs.
import { once } from 'node:events'
import { request } from 'node:http'
import { createInterface } from 'node:readline'
import { text } from 'node:stream/consumers'
import { eventually } from './process.mjs'

async function send(origin, path, { body, ...options }) {
  const outgoing = request(origin, { path, agent: false, ...options })
  outgoing.end(body)
  const [response] = await once(outgoing, 'response')
  outgoing.on('error', () => {}) // A server that refuses a body may hang up before all of it is sent.
  return response
}

export async function call(origin, path, options = {}) {
  const response = await send(origin, path, options)
  const raw = await text(response)
  const isJson = response.headers['content-type']?.startsWith('application/json')
  const body = isJson && raw ? JSON.parse(raw) : raw
  return { status: response.statusCode, headers: response.headers, raw, body, code: body.error?.code }
}

/** Opens an event stream. `next` skips the events that `accept` throws on or returns false for. */
export async function openEvents(origin, path, options = {}) {
  const response = await send(origin, path, options)
  const events = []
  let name
  createInterface(response)
    .on('error', () => {})
    .on('line', (line) => {
      if (line.startsWith('event: ')) name = line.slice('event: '.length)
      if (line.startsWith('data: ')) events.push({ name, data: JSON.parse(line.slice(6)), at: performance.now() })
    })
  return {
    status: response.statusCode,
    headers: response.headers,
    events,
    close: () => response.destroy(),
    next: (wanted, accept = () => true) =>
      eventually(() => {
        for (let event = events.shift(); event; event = events.shift()) {
          if (event.name === wanted && accept(event.data)) return event
        }
        throw new Error(`no fitting "${wanted}" event came`)
      }),
  }
}

export const query = (parameters) => `?${new URLSearchParams(parameters)}`
