// What the Claude Code and Codex writers share: a clock, and JSON lines that are handed over once.

/** What a call uses unless a test says otherwise. The four counts do not overlap. */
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

  /** The text of the lines added since the last call. */
  take() {
    const fresh = this.lines.slice(this.#taken)
    this.#taken = this.lines.length
    return fresh.map((line) => `${JSON.stringify(line)}\n`).join('')
  }
}
