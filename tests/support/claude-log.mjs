// Writes Claude Code's session logs, as 2.1 does or, with `old`, as 2.0 does. Keys are in the order that it uses.
import { LineLog, USUAL_USAGE } from './line-log.mjs'

export class ClaudeLog extends LineLog {
  agent = 'claude'
  #serial = 0
  #lastUuid = null

  /** In a subagent's log, `owner` is the id of the session that started it. */
  constructor(id, { cwd, time, model = 'claude-sonnet-4-5', old = false, owner }) {
    super(time)
    Object.assign(this, { id, cwd, model, old, owner })
  }

  /** The log's path is relative to Claude Code's home. */
  get path() {
    const project = `projects/${this.cwd.replace(/[^A-Za-z0-9]/g, '-')}`
    const folder = this.owner && !this.old ? `${project}/${this.owner}/subagents` : project
    return `${folder}/${this.id}.jsonl`
  }

  /** Adds a prompt and its answer. */
  turn(prompt, text = 'Done.', usage = USUAL_USAGE) {
    return this.prompt(prompt).reply({ text, usage })
  }

  /** Adds a `user` line. `fields` such as `isMeta` make it something other than a prompt. */
  prompt(content, fields = {}) {
    return this.#node({ type: 'user', message: { role: 'user', content }, ...fields })
  }

  /** Adds a prompt that was typed while a tool ran. */
  queued(prompt, commandMode = 'prompt') {
    return this.#node({ attachment: { type: 'queued_command', prompt, commandMode }, type: 'attachment' })
  }

  /**
   * Adds one model call: a line for each block, each with the usage, and each tool's result straight after its line.
   * A tool is `[name, input, output, { isError, toolUseResult, ms, isPending }]`.
   * `usage.hour` of the cache writes last an hour.
   * `fields` go on every line: `{ requestId: undefined }` leaves that out.
   */
  reply({ thinking, text, tools = [], usage = USUAL_USAGE, model = this.model, id = this.#newId('msg'), ...fields }) {
    const blocks = [
      thinking && { type: 'thinking', thinking },
      text && { type: 'text', text },
      ...tools.map(([name, input]) => ({ type: 'tool_use', id: this.#newId('toolu'), name, input })),
    ].filter(Boolean)
    const results = tools.map((tool) => tool.slice(2))
    const stopReason = tools.length > 0 ? 'tool_use' : 'end_turn'

    for (const block of blocks) {
      const isPlaceholder = this.old && block !== blocks.at(-1)
      const message = {
        id,
        role: 'assistant',
        model,
        content: [block],
        stop_reason: this.old ? null : stopReason,
        usage: usageOf(isPlaceholder ? { ...usage, output: 1 } : usage),
      }
      this.#node({ message, requestId: `req_${id}`, type: 'assistant', ...fields })
      if (block.type === 'tool_use') this.#result(block.id, ...results.shift())
    }
    return this
  }

  /** Adds Claude Code's own report of a failed request. */
  apiError(text) {
    return this.reply({ text, model: '<synthetic>', usage: {}, isApiErrorMessage: true })
  }

  /** Names the last line, so that `rewindTo` can go back to it. It is null before the first line. */
  get leaf() {
    return this.#lastUuid
  }

  /** Makes the next line follow `leaf`. Only a rewind through the SDK writes a line of its own. */
  rewindTo(leaf, { throughSdk = false } = {}) {
    this.#lastUuid = leaf
    return throughSdk ? this.line({ type: 'last-prompt', leafUuid: leaf, rewound: true }) : this
  }

  /** Adds a command that starts work, and the instructions that it expands to. */
  skill(name, args = '') {
    return this.prompt(
      `<command-message>${name}</command-message>\n<command-name>/${name}</command-name>\n<command-args>${args}</command-args>`,
    ).prompt([{ type: 'text', text: `The instructions of ${name}.` }], { isMeta: true })
  }

  command(name) {
    return this.prompt('<local-command-caveat>Not for the model.</local-command-caveat>', { isMeta: true })
      .prompt(`<command-name>${name}</command-name>\n<command-args></command-args>`)
      .prompt('<local-command-stdout></local-command-stdout>')
  }

  compact(summary, { trigger = 'manual', preTokens = 30_000, postTokens = 2000 } = {}) {
    const compactMetadata = { trigger, preTokens, postTokens }
    const place = { parentUuid: null, logicalParentUuid: this.#lastUuid }
    this.#node({ ...place, type: 'system', subtype: 'compact_boundary', compactMetadata })
    return this.prompt(summary, { isCompactSummary: true })
  }

  title(customTitle) {
    return this.line({ type: 'custom-title', customTitle, sessionId: this.id })
  }

  aiTitle(aiTitle) {
    return this.line({ type: 'ai-title', aiTitle, sessionId: this.id })
  }

  summary(summary) {
    return this.line({ type: 'summary', summary, leafUuid: this.#lastUuid })
  }

  /** Adds Claude Code's own running total. `fields` go on the line. */
  costState({ input = 0, cacheRead = 0, cacheWrite = 0, output = 0, usd }, fields = {}) {
    const used = {
      inputTokens: input,
      outputTokens: output,
      cacheReadInputTokens: cacheRead,
      cacheCreationInputTokens: cacheWrite,
      costUSD: usd,
    }
    return this.line({ type: 'cost-state', sessionId: this.id, modelUsage: { [this.model]: used }, ...fields })
  }

  /** Gives the new log that `/clear` starts. The cleared log gets no mark. */
  clear(id) {
    return this.#next(id).command('/clear')
  }

  /** Gives the new log that `/branch` starts, with marked copies of this one's lines. */
  branch(id) {
    return this.#copyTo(this.#next(id), (line) => ({ forkedFrom: { sessionId: this.id, messageUuid: line.uuid } }))
  }

  /** Gives the new log that `--fork-session` starts at `time`: a fresh line, and then unmarked copies. */
  fork(id, time = this.time) {
    const fork = this.#next(id, { time })
    fork.line({ type: 'queue-operation', operation: 'enqueue', timestamp: fork.stamp(), sessionId: id })
    return this.#copyTo(fork, () => ({})).at(Math.max(fork.time, this.time))
  }

  /** Gives the empty log of the subagent `agent-NAME`. Its first prompt is its task. */
  subagent(name) {
    return this.#next(`agent-${name}`, { owner: this.id })
  }

  #next(id, options = {}) {
    return new ClaudeLog(id, { cwd: this.cwd, time: this.time, model: this.model, old: this.old, ...options })
  }

  #copyTo(fork, markOf) {
    for (const line of this.lines.filter(({ uuid }) => uuid)) fork.line({ ...line, ...markOf(line) })
    fork.#lastUuid = this.#lastUuid
    return fork
  }

  #result(callId, output = 'ok', { isError = false, toolUseResult = output, ms = 1000, isPending } = {}) {
    if (isPending) return
    this.time += ms - 1000
    const block = { tool_use_id: callId, type: 'tool_result', content: output, is_error: isError }
    this.prompt([block], { toolUseResult })
  }

  #node(fields) {
    const parentUuid = this.#lastUuid
    this.#lastUuid = this.#newId('line')
    return this.line({
      parentUuid,
      isSidechain: Boolean(this.owner),
      ...fields,
      uuid: this.#lastUuid,
      timestamp: this.stamp(),
      cwd: this.cwd,
      sessionId: this.owner ?? this.id,
      version: this.old ? '2.0.76' : '2.1.358',
    })
  }

  #newId(kind) {
    return `${kind}_${this.id}_${++this.#serial}`
  }
}

/** Any further field, such as `speed`, is written as it is. */
function usageOf({ input = 0, cacheRead = 0, cacheWrite = 0, output = 0, hour, iterations, ...fields }) {
  const split = { ephemeral_1h_input_tokens: hour, ephemeral_5m_input_tokens: cacheWrite - hour }
  return {
    input_tokens: input,
    cache_creation_input_tokens: cacheWrite,
    cache_read_input_tokens: cacheRead,
    output_tokens: output,
    cache_creation: hour === undefined ? undefined : split,
    iterations: iterations?.map(usageOf),
    ...fields,
  }
}
