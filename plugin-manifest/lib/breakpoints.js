import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { runHook } from './hook.js'

/** @import { Agent, HostContext, Session, ToolCall } from '../types/dsh.d.ts' */

const PATIENCE_UNARMED_MS = 2000
/** Longer than the hook waits for a busy state.db. */
const PATIENCE_ARMED_MS = 30_000

/** @type {Set<ToolCall>} A hold outlives the plugin's instance, which each edit of its settings replaces. */
const pausedCalls = new Set()

/** Puts each tool call to the rules before it runs. */
export class Breakpoints {
  #ctx
  #command
  #stateFolder
  #wasArmed = false

  /**
   * @param {HostContext} ctx
   * @param {() => string[]} command
   * @param {string} stateFolder
   */
  constructor(ctx, command, stateFolder) {
    this.#ctx = ctx
    this.#command = command
    this.#stateFolder = stateFolder
  }

  /** As far as is known without running the hook. */
  get isArmed() {
    return this.#wasArmed || existsSync(join(this.#stateFolder, 'armed'))
  }

  get pausedCount() {
    return pausedCalls.size
  }

  enforce() {
    this.#ctx.on('tools/pre-execute', async (call, next) => {
      const reason = await this.#reasonToDeny(call)
      return reason ? { kind: 'deny', reason } : next()
    })
  }

  /** @param {ToolCall} call */
  async #reasonToDeny(call) {
    const line = this.#lineOf(call.agent)
    let { isArmed } = this
    let saysArmed = false
    try {
      const answer = await runHook(this.#command(), hookInput(call, line), {
        signal: call.signal,
        patienceMs: isArmed ? PATIENCE_ARMED_MS : PATIENCE_UNARMED_MS,
        onArmed: () => {
          saysArmed = isArmed = this.#wasArmed = true
        },
        onPaused: () => call.signal.aborted || pausedCalls.add(call),
      })
      this.#wasArmed = saysArmed
      if (answer.continue === false) this.#endTurns(line)
      return answer.hookSpecificOutput?.permissionDecisionReason
    } catch (error) {
      if (!isArmed || call.signal.aborted) return undefined
      return `Denied: breakpoints are armed, and Workspace Inspector cannot check them: ${/** @type {Error} */ (error).message}.`
    } finally {
      pausedCalls.delete(call)
    }
  }

  /**
   * The caller, and each agent that it works for.
   * @param {Agent | undefined} caller
   */
  #lineOf(caller) {
    const line = []
    for (let agent = caller; agent; agent = this.#parentOf(agent.session)) line.push(agent)
    return line
  }

  /** @param {Session} session */
  #parentOf({ header }) {
    // A fork names its source in the same field.
    return header?.origin === 'subagent' && header.parentSession
      ? this.#ctx.get('agents')?.get(header.parentSession)
      : undefined
  }

  /** @param {Agent[]} agents */
  #endTurns(agents) {
    for (const agent of agents) agent.cancel({ kind: 'user' }, { keepInbox: true })
  }
}

/**
 * In Claude Code's terms.
 * @param {ToolCall} call
 * @param {Agent[]} line
 */
function hookInput(call, line) {
  const session = call.agent?.session
  return {
    hook_event_name: 'PreToolUse',
    session_id: line.at(-1)?.session.id,
    agent_id: line.length > 1 ? session?.id : undefined,
    cwd: session?.header?.cwd,
    tool_name: call.name,
    tool_input: call.arguments,
    tool_use_id: call.callId,
  }
}
