// Simulates the agents and the user, who change the logs and the config.
import * as fs from 'node:fs'
import { join } from 'node:path'
import { FORMATS } from '../support/known-totals-log.mjs'
import { TrackedLog } from './truth.mjs'

const SESSIONS = 20
const MOST_TURNS = 40
export const FILES_IN_WORKSPACE = 30

export class Simulation {
  /** Holds every log that has ever existed, by id. */
  logs = new Map()
  /** Holds the logs that are still written to. */
  live = []
  /** Holds each value that `maxEntriesPerDir` has had. */
  pageSizes = []
  counts = { appends: 0, truncations: 0, deletions: 0, 'config rewrites': 0 }

  constructor(sandbox, random) {
    Object.assign(this, { sandbox, random })
    for (let i = 0; i < FILES_IN_WORKSPACE; i++) sandbox.write(join(sandbox.workspace, `file-${i}`))
    while (this.live.length < SESSIONS) {
      // The index of calls resumes only a log of 512 KiB or more.
      this.#addLog({
        format: FORMATS[this.live.length % FORMATS.length],
        replyBytes: this.live.length < FORMATS.length ? 30_000 : 300,
      })
    }
    this.rewriteConfig()
  }

  /** A truncation is followed at once by other turns, so that the file can outgrow what it was. */
  changeLog() {
    const log = this.random.pick(this.live)
    let appends = 1
    if (log.turns.length >= MOST_TURNS || this.random.below(10) === 0) {
      log.truncate(1 + this.random.below(log.turns.length))
      this.counts.truncations++
      appends = this.random.below(4)
    }
    for (; appends > 0; appends--, this.counts.appends++) log.append()
  }

  /**
   * Replaces a log with one of the same kind and size, so that the load stays the same.
   * Half of the time, `report` runs between the log's last write and its deletion.
   */
  async replaceLog(report) {
    const [log] = this.live.splice(this.random.below(this.live.length), 1)
    this.#addLog(log)
    if (this.random.below(2) === 0) {
      await report()
      log.isKeptWhole = true
    }
    log.delete()
    this.counts.deletions++
  }

  /** With `mayTear`, the config is first saved cut short, as by a slow editor. Commands read another file. */
  rewriteConfig({ mayTear = false } = {}) {
    this.pageSizes.push(5 + this.random.below(20))
    const file = this.sandbox.configure({ maxEntriesPerDir: this.pageSizes.at(-1), roots: [this.sandbox.workspace] })
    if (mayTear && this.random.below(4) === 0) fs.truncateSync(file, 10)
    this.counts['config rewrites']++
  }

  #addLog({ format, replyBytes }) {
    const log = new TrackedLog(this.sandbox, format, { turns: 1 + this.random.below(MOST_TURNS), replyBytes })
    this.logs.set(log.id, log)
    this.live.push(log)
  }
}
