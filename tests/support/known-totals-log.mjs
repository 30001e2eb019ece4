// Writes a session of any agent whose figures are known without asking the program.
import * as fs from 'node:fs'
import { dirname, join } from 'node:path'
import { WorkBuddy } from './workbuddy.mjs'

const dshWriter = (encoding) => ({
  create: (sandbox, id) => sandbox.log(id),
  fileOf: (sandbox, log) => sandbox.fileOf(log, encoding),
  write: (log, { prompt, reply, input, output }) =>
    log.turn(prompt, [{ text: reply, usage: { inputTokens: input, outputTokens: output } }]).take(encoding),
})

const lineWriter = (create) => ({
  create,
  fileOf: (sandbox, log) => sandbox.fileOf(log),
  write: (log, { prompt, reply, input, output }) => log.turn(prompt, reply, { input, output }).take(),
})

const WRITERS = {
  dsh: dshWriter('zstd'),
  'plain dsh': dshWriter('plain'),
  claude: lineWriter((sandbox, id) => sandbox.claudeLog(id)),
  codex: lineWriter((sandbox) => sandbox.codexLog()),
  workbuddy: {
    create: (sandbox, id) => new WorkBuddy(sandbox).log(id),
    fileOf: (sandbox, log) => join(new WorkBuddy(sandbox).home, log.path),
    write: (log, { prompt, reply, input, output }) =>
      log
        .prompt(prompt)
        .reply(reply, { usage: { inputTokens: input, outputTokens: output } })
        .take(),
  },
}

export const FORMATS = Object.keys(WRITERS)

let serial = 0

/** Each turn is one prompt and one call. No two turns use the same number of tokens. */
export class KnownTotalsLog {
  /** Lists the turns in the file. Each has its `prompt`, the `allTokens` up to it, and the byte that it `endsAt`. */
  turns = []
  #log
  #create
  #write

  constructor(sandbox, format, { turns = 1, replyBytes = 100 } = {}) {
    const { create, fileOf, write } = WRITERS[format]
    const name = `session-${++serial}-x`
    this.#create = () => create(sandbox, name)
    this.#write = write
    this.#log = this.#create()
    /** `word` is in each of the log's prompts, and nowhere else. */
    Object.assign(this, { format, replyBytes, id: this.#log.id ?? name, word: `needle${serial}x` })
    this.file = fileOf(sandbox, this.#log)
    sandbox.folder(dirname(this.file))
    // The file appears whole, so that no reader meets a log without a turn.
    const draft = sandbox.write('draft', this.#bytesOfNewTurns(turns))
    fs.renameSync(draft, this.file)
  }

  get allTokens() {
    return this.turns.at(-1).allTokens
  }

  append(count = 1) {
    fs.appendFileSync(this.file, this.#bytesOfNewTurns(count))
  }

  /** Cuts the file in place, and takes the writer back to where it was then. */
  truncate(count) {
    this.turns = this.turns.slice(0, count)
    fs.truncateSync(this.file, this.turns.at(-1).endsAt)
    this.#log = Object.assign(this.#create(), { id: this.id })
    for (const turn of this.turns) this.#write(this.#log, turn)
  }

  #bytesOfNewTurns(count) {
    const pieces = Array.from({ length: count }, () => {
      const { allTokens = 0, endsAt = 0 } = this.turns.at(-1) ?? {}
      const [input, output] = [1000 + ++serial, 7]
      const turn = { prompt: `${this.word} turn ${serial}`, reply: 'r'.repeat(this.replyBytes), input, output }
      const bytes = Buffer.from(this.#write(this.#log, turn))
      this.turns = [...this.turns, { ...turn, allTokens: allTokens + input + output, endsAt: endsAt + bytes.length }]
      return bytes
    })
    return Buffer.concat(pieces)
  }
}
