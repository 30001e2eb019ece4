// Writes DSH logs in format v0, as DSH 0.1.0 does. The sample, the tests and the benchmark all use it.
import { createHash } from 'node:crypto'
import { constants, zstdCompressSync } from 'node:zlib'

export interface Header {
  id: string
  createdAt: number
  cwd?: string
  parentSession?: string
  origin?: 'subagent'
  seedLength?: number
}

export type ToolUse = [name: string, args: Record<string, unknown>, result: string, outcome?: ToolOutcome]

export interface ToolOutcome {
  isError?: boolean
  /** How long it takes, in place of the log's pace. */
  ms?: number
  /** How long the person takes to approve it first. With `isPending`, they have not yet answered. */
  approvalMs?: number
  /** True if it has no result yet, so that the log ends in it. */
  isPending?: boolean
  /** What DSH logs beside the result, such as an edit's diffs. */
  meta?: object
}

/** One model call. */
export interface Step {
  /** How long the model takes to begin its answer. */
  ms?: number
  /** The tries that failed first, each with its error and the pause after it. */
  retries?: [message: string, delayMs: number][]
  reasoning?: string
  text?: string
  tools?: ToolUse[]
  /** In place of the usage that would follow from the context. */
  usage?: object
}

export interface Preamble {
  system: string
  tools: object[]
  contextWindow: number
  model: string
}

type Block = { type: string } & Record<string, unknown>

const defaultPreamble: Preamble = {
  system: 'You are a coding agent.',
  tools: [],
  contextWindow: 128_000,
  model: 'deepseek-v4-flash',
}

function estimate(blocks: Block[]): number {
  const quarter = (text: unknown) => Math.ceil(String(text ?? '').length / 4)
  const inner = (block: Block) => (Array.isArray(block.content) ? estimate(block.content) : 0)
  return blocks.reduce(
    (sum, block) => sum + 4 + quarter(block.text) + quarter(block.name) + quarter(block.arguments) + inner(block),
    0,
  )
}

export function zstdFrame(text: string | Uint8Array): Buffer {
  const params = { [constants.ZSTD_c_checksumFlag]: 1, [constants.ZSTD_c_contentSizeFlag]: 0 }
  return zstdCompressSync(text, { params })
}

export class DshLog {
  readonly header: Header
  /** The clock. Each event moves it on by `pace`. */
  now: number
  pace = 20
  #preamble: Preamble
  /** What DSH would write at once: a frame each, if compressed. */
  #batches: string[] = []
  #unflushed = ''
  #seq = 0
  #turn = 0
  #step = 0
  #context: { seq: number; tokens: number }[] = []
  #cached = 0

  constructor(header: Header, preamble: Partial<Preamble> = {}) {
    this.header = header
    this.now = header.createdAt
    this.#preamble = { ...defaultPreamble, ...preamble }
    const delegationDepth = header.origin === 'subagent' ? 1 : 0
    this.#unflushed = `${JSON.stringify({ type: 'session', version: 0, ...header, delegationDepth })}\n`
    this.#flush()
  }

  /** Where DSH keeps it, beneath its home and without an ending. The project's part need not be exact. */
  get path(): string {
    const escaped = this.header.id.replace(
      /[^\w.-]/g,
      (unit) => `~${unit.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`,
    )
    return `sessions/--${this.header.cwd?.split('/').at(-1) || 'root'}--/${escaped}/session`
  }

  get contextTokens(): number {
    const preamble = JSON.stringify([this.#preamble.system, this.#preamble.tools]).length / 4
    // Real tokenizers give code more tokens than DSH's estimate does.
    return Math.round(1.12 * this.#context.reduce((sum, item) => sum + item.tokens, preamble))
  }

  event(type: string, data: object, envelope: object = {}): number {
    this.now += this.pace
    this.#unflushed += `${JSON.stringify({ type, seq: this.#seq, time: this.now, data, ...envelope })}\n`
    return this.#seq++
  }

  title(title: string): this {
    this.event('session/title', { title, messageSeqs: [], source: { kind: 'user' } })
    return this
  }

  /** A whole turn. `reason` is that of its `turn/end`. */
  turn(prompt: string, steps: Step[] = [{ text: 'Done.' }], reason: object = { kind: 'completed' }): this {
    this.startTurn(prompt)
    for (const step of steps) this.step(step)
    return this.endTurn(reason)
  }

  startTurn(prompt: string): this {
    this.#step = 0
    this.event('turn/start', { turn: ++this.#turn })
    this.userMessage(prompt)
    if (this.#turn === 1) this.#announcePreamble('initial')
    return this.#flush()
  }

  /** Changes what each request carries, which costs the cache. */
  change(preamble: Partial<Preamble>): this {
    this.#preamble = { ...this.#preamble, ...preamble }
    this.#announcePreamble('change')
    return this.idle(0)
  }

  /** Lets so much time pass that the cache is gone. */
  idle(ms: number): this {
    this.now += ms
    this.#cached = 0
    return this
  }

  userMessage(text: string, source: object = { kind: 'user' }): this {
    const content = [{ type: 'text', text }]
    this.#append('user/message', { content, source, role: 'user', id: this.#id() }, content)
    return this
  }

  step({ ms = 0, retries = [], reasoning, text, tools = [], usage: givenUsage }: Step): this {
    const call = { turn: this.#turn, step: ++this.#step }
    this.event('step/start', call)
    for (const [index, [message, delayMs]] of retries.entries()) {
      const retry = { retryId: this.#id(), ...call, retry: index + 1 }
      this.event('llm/retry', { ...retry, delayMs, failure: { code: 'SERVER', message } })
      this.now += delayMs
      this.event('llm/retry-started', retry)
    }
    this.now += ms
    const callId = (index: number) => `call_${call.turn}_${call.step}_${index}`
    const content: Block[] = [
      ...(reasoning ? [{ type: 'reasoning', text: reasoning }] : []),
      ...(text ? [{ type: 'text', text }] : []),
      ...tools.map(([name, args], i) => ({ type: 'tool-call', id: callId(i), name, arguments: JSON.stringify(args) })),
    ]

    const firstChunk = this.#seq
    for (const [index, block] of content.entries()) this.#stream(call, index, block)
    const prompt = this.contextTokens
    const usage = givenUsage ?? {
      inputTokens: prompt - this.#cached,
      outputTokens: estimate(content),
      cacheReadTokens: this.#cached,
    }
    this.#cached = prompt - (prompt % 64)
    this.event('assistant/chunk', { ...call, chunk: { type: 'usage', usage } })
    this.event('assistant/chunk', { ...call, chunk: { type: 'finish', reason: { kind: 'stop' } } })
    const sourceEventSeqs = Array.from({ length: this.#seq - firstChunk }, (_, i) => firstChunk + i)
    const message = { role: 'assistant', content, source: { kind: 'model', ...this.#model }, id: this.#id() }
    this.#append('assistant/message', { ...call, message, usage }, content, { sourceEventSeqs })

    for (const [i, tool] of tools.entries()) this.#runTool(call, callId(i), tool)
    if (!tools.some((tool) => tool[3]?.isPending)) this.event('step/end', call)
    return this.#flush()
  }

  endTurn(reason: object = { kind: 'completed' }): this {
    this.event('turn/end', { turn: this.#turn, reason })
    return this.#flush()
  }

  /** Replaces all but the last `keep` messages with a summary. */
  compact(summary: string, keep = 1): this {
    const fresh = this.contextTokens - this.#cached
    const usage = { inputTokens: fresh, outputTokens: Math.ceil(summary.length / 4), cacheReadTokens: this.#cached }
    const shadowed = this.#context.splice(0, this.#context.length - keep)
    const shadowedSeqs = shadowed.map((item) => item.seq)
    const range = { start: shadowedSeqs[0], end: shadowedSeqs.at(-1) }
    const compactionId = this.#id()
    const content = [{ type: 'text', text: summary }]
    this.event('compaction/start', { compactionId, turn: null })
    this.event('compaction/summary', {
      compactionId,
      summary: content,
      shadowedRange: range,
      shadowedSeqs,
      shadowedTokenCount: shadowed.reduce((sum, item) => sum + item.tokens, 0),
      ...this.#model,
      usage,
    })
    const seq = this.event(
      'user/message',
      { content, source: { kind: 'plugin', plugin: 'compact', compactionId }, role: 'user', id: this.#id() },
      { sourceEventSeqs: shadowedSeqs, surfaceOp: { op: 'replace', ...range } },
    )
    this.#context.unshift({ seq, tokens: estimate(content) + 4 })
    this.#cached = 0
    this.event('compaction/end', { compactionId, turn: null })
    return this.#flush()
  }

  /** A new session that starts with a copy of this one's events, which must not have been taken. */
  fork(id: string): DshLog {
    const header = { id, createdAt: this.now, cwd: this.header.cwd, parentSession: this.header.id }
    const fork = new DshLog({ ...header, seedLength: this.#seq }, this.#preamble)
    fork.#batches.push(...this.#flush().#batches.slice(1))
    fork.#seq = this.#seq
    fork.#turn = this.#turn
    fork.#context = [...this.#context]
    fork.#cached = this.#cached
    fork.pace = this.pace
    return fork
  }

  /** What was written since the last `take`, as the bytes to append to the file. */
  take(encoding: 'plain' | 'zstd' = 'zstd'): Buffer {
    const batches = this.#flush().#batches.splice(0)
    return Buffer.concat(batches.map((batch) => (encoding === 'zstd' ? zstdFrame(batch) : Buffer.from(batch))))
  }

  get #model() {
    return { provider: 'deepseek-official', model: this.#preamble.model }
  }

  #announcePreamble(reason: string): void {
    const { system, tools, contextWindow } = this.#preamble
    this.event('request/header', { header: { config: this.#model, system, tools }, reason })
    this.event('request/context', { ...this.#model, contextWindow })
  }

  #stream(call: object, index: number, block: Block): void {
    this.event('assistant/chunk', { ...call, chunk: { type: 'block-start', index, blockType: block.type } })
    const texts = String(block.text ?? '').match(/.{1,6}/gsu) ?? []
    if (texts.length > 2) {
      const data = { ...call, index, dt: texts.slice(1).map(() => 0), texts }
      this.#unflushed += `${JSON.stringify({ type: `${block.type}-chunks`, seq0: this.#seq, time0: this.now, data })}\n`
      this.#seq += texts.length
    }
    this.event('assistant/chunk', { ...call, chunk: { type: 'block-end', index, block } })
  }

  #runTool(call: object, callId: string, [name, args, result, outcome]: ToolUse): void {
    const { isError = false, ms = this.pace, approvalMs, isPending, meta } = outcome ?? {}
    const seq = this.event('tool/call', { ...call, callId, name, arguments: JSON.stringify(args) })
    const id = this.#id()
    if (approvalMs !== undefined) this.event('approval/asked', { id, toolName: name, callId })
    this.#flush()
    if (isPending) return
    if (approvalMs !== undefined) {
      this.now += approvalMs - this.pace
      this.event('approval/decided', { id, outcome: 'allowed-once' })
    }
    this.now += ms - this.pace
    const content = [{ type: 'tool-result', toolCallId: callId, content: [{ type: 'text', text: result }], isError }]
    const message = { source: { kind: 'tool', callId }, content, role: 'user', id: this.#id() }
    this.#append('tool/result', { ...call, message, meta }, content, { sourceEventSeqs: [seq] })
  }

  #append(type: string, data: object, content: Block[], envelope: object = {}): void {
    const seq = this.event(type, data, { ...envelope, surfaceOp: 'append' })
    this.#context.push({ seq, tokens: estimate(content) + 4 })
  }

  #flush(): this {
    if (this.#unflushed) this.#batches.push(this.#unflushed)
    this.#unflushed = ''
    return this
  }

  /** Looks random, but is the same in every run. */
  #id(): string {
    const hex = createHash('md5').update(`${this.header.id}/${this.#seq}`).digest('hex')
    return hex.replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-')
  }
}
