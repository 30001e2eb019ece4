// Writes Codex's rollouts, as 0.177 does or, with `old`, as 0.125 does.
import { LineLog, USUAL_USAGE } from './line-log.mjs'

const WINDOW = 258_400
let serial = 0

/** Gives an id that sorts by time, like a UUIDv7. That is how an old fork's own turns are told from the copied ones. */
function idAt(time) {
  const clock = time.toString(16).padStart(12, '0')
  return `${clock.slice(0, 8)}-${clock.slice(8)}-7000-8000-${(++serial).toString(16).padStart(12, '0')}`
}

export class CodexLog extends LineLog {
  agent = 'codex'
  #total = usageOf({})
  #last = null
  #turnId
  #firstOrdinal = 0

  /** The `id` is made from `time`. With `model: null` there are no `turn_context` lines. */
  constructor({ cwd, time, model = 'gpt-5.5', old = false, meta = {} }) {
    super(time)
    Object.assign(this, { id: idAt(this.time), cwd, model, old })
    const timestamp = new Date(this.time).toISOString()
    const name = `rollout-${timestamp.slice(0, 19).replaceAll(':', '-')}-${this.id}.jsonl`
    /** The log's path is relative to Codex's home. */
    this.path = `sessions/${timestamp.slice(0, 10).replaceAll('-', '/')}/${name}`
    const version = old ? '0.125.0' : '0.177.3'
    this.record('session_meta', { id: this.id, timestamp, cwd, cli_version: version, source: 'cli', ...meta })
  }

  /** Adds a whole turn: a prompt and its answer. */
  turn(prompt, text = 'Done.', usage = USUAL_USAGE) {
    return this.prompt(prompt).reply({ text, usage }).end()
  }

  /** Begins a turn, which is open until `end` or `abort`. */
  prompt(text) {
    this.#begin().message('user', text)
    if (this.old) return this.event('user_message', { message: text, images: [] })
    return this.#completed({ type: 'UserMessage', id: idAt(this.time), content: [{ type: 'text', text }] })
  }

  /** Begins a subagent's turn. The task's own words are not logged as text. */
  task(name) {
    const text = `Message Type: NEW_TASK\nTask name: /root/${name}\nSender: /root\nPayload:\n`
    const content = [
      { type: 'input_text', text },
      { type: 'encrypted_content', encrypted_content: 'gAAAA' },
    ]
    const addresses = { author: '/root', recipient: `/root/${name}` }
    return this.#begin().#item({ type: 'agent_message', id: `amsg_${++serial}`, ...addresses, content })
  }

  /**
   * Adds one model call. A command is `[cmd, output, { exitCode, reads }]`, where `reads` is a path.
   * `patch` is `{ [path]: 'add' | 'update' }`. `usage.reasoning` of the output tokens are for reasoning.
   */
  reply({ reasoning, text, commands = [], patch, usage = USUAL_USAGE }) {
    if (reasoning) this.#item({ type: 'reasoning', summary: [{ type: 'summary_text', text: reasoning }] })
    if (text && this.old) this.event('agent_message', { message: text })
    if (text && !this.old) this.#completed({ type: 'AgentMessage', content: [{ type: 'Text', text }] })
    if (text) this.message('assistant', text)
    for (const command of commands) this.#command(...command)
    if (patch) this.#patch(patch)
    this.#bill(usage)
    return this.tokenCount()
  }

  /** Adds a call of the named function, and its output. */
  call(name, args, output = '') {
    const id = `call_${++serial}`
    this.#item({ type: 'function_call', name, arguments: JSON.stringify(args), call_id: id })
    return this.#item({ type: 'function_call_output', call_id: id, output })
  }

  end(error) {
    return this.event('task_complete', { turn_id: this.#turnId, error: error && { message: error } })
  }

  abort() {
    return this.event('turn_aborted', { turn_id: this.#turnId, reason: 'interrupted' })
  }

  /** Adds a turn whose one call writes `summary`. `estimate` is the context's size afterwards. */
  compact(summary, { usage = USUAL_USAGE, estimate = 2000 } = {}) {
    const responseId = this.#begin().#bill(usage)
    const prompts = this.lines.map(({ payload }) => payload).filter(({ role }) => role === 'user')
    this.tokenCount()
    this.record('compacted', { message: summary, replacement_history: prompts, compaction_response_id: responseId })
    this.#last = { ...usageOf({}), total_tokens: estimate }
    return this.tokenCount().end()
  }

  /** Writes the latest figures, as Codex does again and again. */
  tokenCount() {
    const info = { total_token_usage: this.#total, last_token_usage: this.#last, model_context_window: WINDOW }
    return this.event('token_count', { info: this.#last && info })
  }

  /** Adds the settings that the next calls are made with. */
  serviceTier(tier) {
    return this.event('thread_settings_applied', { thread_settings: { model: this.model, service_tier: tier } })
  }

  /** Adds a reading of the plan's limits. A window is `[minutes, usedPercent, resetsAt]`, with the time in milliseconds. */
  rateLimits(primary, secondary, fields = {}) {
    const windowOf = ([minutes, used, resetsAt]) => ({
      used_percent: used,
      window_minutes: minutes,
      resets_at: Math.floor(resetsAt / 1000),
    })
    const windows = { primary: primary ? windowOf(primary) : null, secondary: secondary ? windowOf(secondary) : null }
    return this.event('token_count', {
      info: null,
      rate_limits: { limit_id: 'codex', limit_name: null, ...windows, ...fields },
    })
  }

  /** Adds a message that the model sees. With the role `user` and no event beside it, it is injected text. */
  message(role, text) {
    const type = role === 'assistant' ? 'output_text' : 'input_text'
    return this.#item({ type: 'message', role, content: [{ type, text }] })
  }

  /** A new build's fork refers to this log, and an old build's copies it. Both carry on its running total. */
  fork() {
    const base = { thread_id: this.id, end_ordinal_exclusive: this.lines.length }
    const fork = this.#next({ forked_from_id: this.id, history_base: this.old ? undefined : base })
    if (this.old) copyInto(fork, this.lines)
    fork.#total = this.#total
    fork.#last = this.#last
    return fork
  }

  /** Takes back the last `turns` prompts, as an old build does. */
  rollBack(turns) {
    return this.event('thread_rolled_back', { num_turns: turns })
  }

  /** Marks where the history ends now, so that `revertTo` can go back there. */
  get mark() {
    const base = { thread_id: this.rolloutId ?? this.id, end_ordinal_exclusive: this.#firstOrdinal + this.lines.length }
    return { base, total: this.#total, last: this.#last }
  }

  /** Gives the new file in which this thread goes on from `mark`, or without one from nothing. */
  revertTo(mark) {
    const next = this.#next({ id: this.id, history_base: mark?.base })
    Object.assign(next, { id: this.id, rolloutId: next.id, path: next.path.replace(next.id, `${this.id}_${next.id}`) })
    if (!mark) return next
    next.lines[0].ordinal = next.#firstOrdinal = mark.base.end_ordinal_exclusive
    next.#total = mark.total
    next.#last = mark.last
    return next
  }

  /** Gives a subagent's log, to be continued with `task`. With `inherits`, it starts with a copy of this log. */
  subagent({ inherits = false } = {}) {
    const source = { subagent: { thread_spawn: { parent_thread_id: this.id, depth: 1 } } }
    const copied = this.lines.filter(({ payload }) => payload.type !== 'item_completed')
    const firstOwnLine = this.old ? undefined : copied.length + 1
    const history = { forked_from_id: this.id, subagent_history_start_ordinal: firstOwnLine }
    const subagent = this.#next({ session_id: this.id, source, ...(inherits && history) })
    if (inherits) copyInto(subagent, copied)
    return subagent
  }

  /** Gives the line of session_index.jsonl that names this thread. */
  nameLine(name) {
    return `${JSON.stringify({ id: this.id, thread_name: name, updated_at: new Date(this.time) })}\n`
  }

  event(type, fields) {
    return this.record('event_msg', { type, ...fields })
  }

  record(type, payload, timestamp = this.stamp()) {
    return this.line({
      timestamp,
      ordinal: this.old ? undefined : this.#firstOrdinal + this.lines.length,
      type,
      payload,
    })
  }

  #next(meta) {
    return new CodexLog({ cwd: this.cwd, time: this.time, model: this.model, old: this.old, meta })
  }

  #begin() {
    this.#turnId = idAt(this.time)
    this.event('task_started', { turn_id: this.#turnId, model_context_window: WINDOW })
    if (this.model) this.record('turn_context', { turn_id: this.#turnId, cwd: this.cwd, model: this.model })
    return this.old ? this.tokenCount() : this
  }

  /** Returns the response's id, which old builds do not log. */
  #bill(usage) {
    this.#last = usageOf(usage)
    this.#total = Object.fromEntries(Object.entries(this.#total).map(([key, sum]) => [key, sum + this.#last[key]]))
    if (this.old) return undefined
    const ids = { thread_id: this.id, turn_id: this.#turnId, response_id: `resp_${++serial}` }
    this.record('token_usage_record', { ...ids, model: this.model, usage: this.#last, thread_token_usage: this.#total })
    return ids.response_id
  }

  #command(cmd, output = '', { exitCode = 0, reads } = {}) {
    const id = `call_${++serial}`
    this.#item({ type: 'function_call', name: 'exec_command', arguments: JSON.stringify({ cmd }), call_id: id })
    if (!this.old) {
      const parsed = { type: reads ? 'read' : 'unknown', cmd, path: reads }
      const status = exitCode === 0 ? 'completed' : 'failed'
      this.#completed({ type: 'CommandExecution', id, parsed_cmd: [parsed], status, exit_code: exitCode })
    }
    const report = `Wall time: 0 seconds\nProcess exited with code ${exitCode}\nOutput:\n${output}`
    this.#item({ type: 'function_call_output', call_id: id, output: report })
  }

  #patch(patch) {
    const id = `call_${++serial}`
    const files = Object.entries(patch)
    const headers = files.map(([path, type]) => `*** ${type === 'add' ? 'Add' : 'Update'} File: ${path}\n`)
    const input = `*** Begin Patch\n${headers.join('')}*** End Patch`
    this.#item({ type: 'custom_tool_call', call_id: id, name: 'apply_patch', input })
    const changes = Object.fromEntries(files.map(([path, type]) => [path, { type }]))
    if (!this.old) this.#completed({ type: 'FileChange', id, changes, status: 'completed' })
    const letters = files.map(([path, type]) => `${type === 'add' ? 'A' : 'M'} ${path}\n`)
    const output = `Exit code: 0\nOutput:\nSuccess. Updated the following files:\n${letters.join('')}`
    this.#item({ type: 'custom_tool_call_output', call_id: id, output })
  }

  #item(payload) {
    return this.record('response_item', payload)
  }

  #completed(item) {
    return this.event('item_completed', { thread_id: this.id, turn_id: this.#turnId, item })
  }
}

/** Copied lines carry the time at which they were copied. */
function copyInto(log, lines) {
  const timestamp = log.stamp()
  for (const { type, payload } of lines) log.record(type, payload, timestamp)
}

/** In the log, the input includes what was read from the cache or written to it. */
function usageOf({ input = 0, cacheRead = 0, cacheWrite = 0, output = 0, reasoning = 0 }) {
  const prompt = input + cacheRead + cacheWrite
  return {
    input_tokens: prompt,
    cached_input_tokens: cacheRead,
    cache_write_input_tokens: cacheWrite,
    output_tokens: output,
    reasoning_output_tokens: reasoning,
    total_tokens: prompt + output,
  }
}
