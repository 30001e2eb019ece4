// Records what each log has held, and when. An answer is right if it fits a moment between its request and its arrival.
import assert from 'node:assert/strict'
import * as fs from 'node:fs'
import { KnownTotalsLog } from '../support/known-totals-log.mjs'

/** Counts the changes to all logs. They are made on this thread, so none is under way while it is read. */
export const clock = { now: 0 }

const GONE = []

export class TrackedLog {
  /** Each version lists the `turns` that the log held, starting at the moment `from`. */
  #states = [{ from: -1, turns: GONE }]
  #log
  /** This is true if a report had counted all the log's calls before its deletion, so state.db must have them. */
  isKeptWhole = false

  constructor(sandbox, format, options) {
    this.#log = new KnownTotalsLog(sandbox, format, options)
    Object.assign(this, { format, replyBytes: options.replyBytes, id: this.#log.id, word: this.#log.word })
    this.#note(this.#log.turns)
  }

  get turns() {
    return this.#states.at(-1).turns
  }

  append() {
    this.#log.append()
    this.#note(this.#log.turns)
  }

  truncate(count) {
    this.#log.truncate(count)
    this.#note(this.#log.turns)
  }

  delete() {
    fs.rmSync(this.#log.file)
    this.#note(GONE)
  }

  mayBeMissingSince(time) {
    return this.#statesSince(time).includes(GONE)
  }

  wasDeleted() {
    return this.turns === GONE
  }

  /** `fits` gets a list of turns. A reader may meet a turn half written, so give it one figure to compare. */
  assertHeldSince(time, fits, answer) {
    const states = this.#statesSince(time).filter((turns) => turns !== GONE)
    if (states.some(fits)) return
    const known = states.map((turns) => `${turns.length} turns of ${turns.at(-1).allTokens} tokens`).join(', ')
    assert.fail(
      `${this.id} (${this.format}) has held ${known || 'nothing'}, but the answer is ${JSON.stringify(answer)}`,
    )
  }

  assertTokensSince(time, allTokens) {
    this.assertHeldSince(time, (turns) => turns.at(-1).allTokens === allTokens, { allTokens })
  }

  assertPromptsSince(time, prompts) {
    this.assertHeldSince(time, (turns) => turns.length === prompts, { prompts })
  }

  /** Checks a figure of a report, which counts a deleted log as it was last seen. */
  assertKeptTokensSince(time, allTokens) {
    if (!this.wasDeleted()) return this.assertTokensSince(time, allTokens)
    this.assertTokensSince(this.isKeptWhole ? Math.min(time, this.#states.at(-2).from) : 0, allTokens)
  }

  mustBeInReportSince(time) {
    return this.#states[1].from <= time && (!this.wasDeleted() || this.isKeptWhole)
  }

  #statesSince(time) {
    return this.#states.slice(this.#states.findLastIndex(({ from }) => from <= time)).map(({ turns }) => turns)
  }

  #note(turns) {
    this.#states.push({ from: ++clock.now, turns })
  }
}
