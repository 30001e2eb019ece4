// The writers of JSON-line logs share this base, which has a clock and hands each line over once.

/** A call uses these tokens unless a test says otherwise. The four counts do not overlap. */
export const USUAL_USAGE = { input: 100, cacheRead: 0, cacheWrite: 0, output: 10 }

export class LineLog {
  lines = []
  #taken = 0

  /** `time` is that of the next line, in epoch milliseconds or as ISO text. */
  constructor(time) {
    this.at(time)
  }

  at(time) {
    this.time = new Date(time).getTime()
    return this
  }

  /** Each line takes a second. */
  stamp() {
    const timestamp = new Date(this.time).toISOString()
    this.time += 1000
    return timestamp
  }

  line(object) {
    this.lines.push(object)
    return this
  }

  /** Gives the text of the lines that were added since it was last called. */
  take() {
    const fresh = this.lines.slice(this.#taken)
    this.#taken = this.lines.length
    return fresh.map((line) => `${JSON.stringify(line)}\n`).join('')
  }
}
