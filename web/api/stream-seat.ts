const LOCK = 'workspace-inspector.stream'

/**
 * The right to keep an event stream open, which one page of a browser holds at a time. A browser allows six
 * connections to a host across all its windows, and in DSH each page has already taken one of them.
 */
export class StreamSeat {
  #isHeld = false
  #leave: AbortController | undefined

  /** Locks need a secure context. Without them every page has a seat. */
  get isHeld(): boolean {
    return this.#isHeld || !navigator.locks
  }

  setWanted(isWanted: boolean): void {
    if (isWanted === Boolean(this.#leave)) return
    this.#leave?.abort()
    this.#isHeld = false
    this.#leave = isWanted ? new AbortController() : undefined
    const signal = this.#leave?.signal
    if (!signal) return

    const hold = () => {
      if (signal.aborted) return
      this.#isHeld = true
      return new Promise((release) => signal.addEventListener('abort', release))
    }
    navigator.locks?.request(LOCK, { signal }, hold).catch(() => {}) // it rejects if we leave the queue
  }
}
