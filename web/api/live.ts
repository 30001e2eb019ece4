import { createContext } from 'preact'
import { useContext, useEffect, useRef, useState } from 'preact/hooks'
import { problemOf, request } from './client.ts'
import { StreamSeat } from './stream-seat.ts'
import type { LiveEvent, Problem } from './types.ts'

/** Parameters of the events route. */
export type Topics = [name: string, value: string][]

interface Listener {
  topics: Topics
  onEvent(event: LiveEvent): void
  onOutage(outage: Problem | null): void
}

const RETRY_MS = 1000
/** Long enough for a new stream's first reports, which the server sends at once. */
const GLIMPSE_MS = 100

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
 * One event stream for all of a view's listeners, and none while the view cannot be seen. It uses `fetch` because
 * EventSource cannot send a token. A new stream starts by reporting on every topic, so nothing is missed in between,
 * and a view without the seat can poll by opening one for a moment every second.
 */
export class LiveConnection {
  #listeners = new Set<Listener>()
  #stream: AbortController | undefined
  #timer: ReturnType<typeof setTimeout> | undefined
  #isPaused = false
  #seat = new StreamSeat()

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
    this.#seat.setWanted(isWanted)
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
        if (this.#seat.isHeld || signal.aborted) continue
        clearTimeout(this.#timer)
        this.#timer = setTimeout(() => this.#seat.isHeld || this.#reconnect(RETRY_MS), GLIMPSE_MS)
      }
    } catch (error) {
      if (!signal.aborted) for (const listener of this.#listeners) listener.onOutage(problemOf(error))
    }
    if (!signal.aborted) this.#reconnect(RETRY_MS)
  }
}

export const LiveContext = createContext(new LiveConnection())

/** Listens while the component is mounted. Returns why the stream is down, while it is. */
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
