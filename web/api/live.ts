// This file follows the server's event stream, which tells the views when something has changed.

import { createContext } from 'preact'
import { useContext, useEffect, useRef, useState } from 'preact/hooks'
import { problemOf, request } from './client.ts'
import type { LiveEvent, Problem } from './types.ts'

/**
 * This lock lets only one page of a browser keep an event stream open. A browser allows six connections to a host
 * across all its windows, and in DSH each page already uses one of them.
 */
class StreamLock {
  #isHeld = false
  #release: AbortController | undefined
  readonly #name: string

  constructor(name: string) {
    this.#name = `workspace-inspector.${name}`
  }

  /** Web Locks need a secure context. Without them, every page acts as if it held the lock. */
  get isHeld(): boolean {
    return this.#isHeld || !navigator.locks
  }

  setWanted(isWanted: boolean): void {
    if (isWanted === Boolean(this.#release)) return
    this.#release?.abort()
    this.#isHeld = false
    this.#release = isWanted ? new AbortController() : undefined
    const signal = this.#release?.signal
    if (!signal) return

    const holdLock = () => {
      if (signal.aborted) return
      this.#isHeld = true
      return new Promise((release) => signal.addEventListener('abort', release))
    }
    navigator.locks?.request(this.#name, { signal }, holdLock).catch(() => {}) // The request rejects if we stop waiting.
  }
}

/** Topics are the query parameters of the events route, which say what to be told about. */
export type Topics = [name: string, value: string][]

interface Listener {
  topics: Topics
  onEvent(event: LiveEvent): void
  onOutage(outage: Problem | null): void
}

const RETRY_MS = 1000
/** A page that polls keeps each stream open this long, which is enough for the first events that the server sends. */
const POLL_WINDOW_MS = 100

async function* readEvents(response: Response): AsyncGenerator<LiveEvent> {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader()
  let unfinished = ''
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    const blocks = (unfinished + chunk.value).split('\n\n')
    unfinished = blocks.pop() ?? ''
    for (const block of blocks) {
      const [, name, data] = /^event: (\w+)\ndata: (.*)$/s.exec(block) ?? []
      if (data) yield { name, data: JSON.parse(data) } as LiveEvent
    }
  }
}

/**
 * Shares one event stream among all of a view's listeners, and closes it while the view is hidden. It uses `fetch`
 * because EventSource cannot send a token. A new stream starts with an event for every topic, so nothing is missed
 * between streams, and a page without the `StreamLock` can poll by opening one briefly every second.
 */
export class LiveConnection {
  #listeners = new Set<Listener>()
  #stream: AbortController | undefined
  #timer: ReturnType<typeof setTimeout> | undefined
  #isPaused = false
  readonly #lock: StreamLock
  readonly #pollMs: number

  /** A page's second connection needs a lock of its own, or it would compete with the first. */
  constructor(lockName = 'stream', pollMs = RETRY_MS) {
    this.#lock = new StreamLock(lockName)
    this.#pollMs = pollMs
  }

  listen(listener: Listener): () => void {
    this.#listeners.add(listener)
    this.#reconnect(0)
    return () => {
      this.#listeners.delete(listener)
      this.#reconnect(0)
    }
  }

  setPaused(isPaused: boolean): void {
    if (isPaused === this.#isPaused) return
    this.#isPaused = isPaused
    this.#reconnect(0)
  }

  #reconnect(delay: number): void {
    this.#stream?.abort()
    clearTimeout(this.#timer)
    const isWanted = !this.#isPaused && this.#listeners.size > 0
    this.#lock.setWanted(isWanted)
    if (isWanted) this.#timer = setTimeout(() => this.#follow(), delay)
  }

  async #follow(): Promise<void> {
    this.#stream = new AbortController()
    const { signal } = this.#stream
    const query = new URLSearchParams([...this.#listeners].flatMap((listener) => listener.topics))
    try {
      const response = await request(`events?${query}`, { signal })
      for (const listener of this.#listeners) listener.onOutage(null)
      for await (const event of readEvents(response)) {
        for (const listener of this.#listeners) listener.onEvent(event)
        if (this.#lock.isHeld || signal.aborted) continue
        clearTimeout(this.#timer)
        this.#timer = setTimeout(() => this.#lock.isHeld || this.#reconnect(this.#pollMs), POLL_WINDOW_MS)
      }
    } catch (error) {
      if (!signal.aborted) for (const listener of this.#listeners) listener.onOutage(problemOf(error))
    }
    if (!signal.aborted) this.#reconnect(RETRY_MS)
  }
}

export const LiveContext = createContext(new LiveConnection())

/**
 * Listens to events while the component is mounted. Returns the reason while the stream is down, and otherwise null.
 */
export function useLive(topics: Topics, onEvent: (event: LiveEvent) => void): Problem | null {
  const connection = useContext(LiveContext)
  const [outage, onOutage] = useState<Problem | null>(null)
  const latest = useRef(onEvent)
  latest.current = onEvent

  const topicsKey = JSON.stringify(topics)
  useEffect(
    () => connection.listen({ topics: JSON.parse(topicsKey), onEvent: (event) => latest.current(event), onOutage }),
    [connection, topicsKey],
  )
  return outage
}
