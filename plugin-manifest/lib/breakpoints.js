import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { runHook } from './hook.js'

/** @import { Agent, HostContext, Session, ToolCall } from '../types/dsh.d.ts' */

const UNARMED_TIMEOUT_MS = 2000
/** This is longer than the hook waits for a busy state.db. */
const ARMED_TIMEOUT_MS = 30_000

/**
 * This is kept outside the class, since each edit of the settings replaces the plugin's instance, even during a pause.
 * @type {Set<ToolCall>}
 */
const pausedCalls = new Set()

/** Checks each tool call against the breakpoint rules before it runs. */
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

  /** True if some rule is armed, as far as is known without running the hook. */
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
    const agents = this.#callerAndAncestors(call.agent)
    let { isArmed } = this
    let hookReportedArmed = false
    try {
      const answer = await runHook(this.#command(), hookInput(call, agents), {
        signal: call.signal,
        timeoutMs: isArmed ? ARMED_TIMEOUT_MS : UNARMED_TIMEOUT_MS,
        onArmed: () => {
          hookReportedArmed = isArmed = this.#wasArmed = true
        },
        onPaused: () => call.signal.aborted || pausedCalls.add(call),
      })
      this.#wasArmed = hookReportedArmed
      if (answer.continue === false) this.#endTurns(agents)
      return answer.hookSpecificOutput?.permissionDecisionReason
    } catch (error) {
      if (!isArmed || call.signal.aborted) return undefined
      return `Denied: breakpoints are armed, and Workspace Inspector cannot check them: ${/** @type {Error} */ (error).message}.`
    } finally {
      pausedCalls.delete(call)
    }
  }

  /**
   * Returns the calling agent, then its parent, and so on up to the main agent.
   * @param {Agent | undefined} caller
   */
  #callerAndAncestors(caller) {
    const agents = []
    for (let agent = caller; agent; agent = this.#parentOf(agent.session)) agents.push(agent)
    return agents
  }

  /** @param {Session} session */
  #parentOf({ header }) {
    // The origin is checked because a fork names its source in `parentSession` too.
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
 * Describes a tool call in the format of Claude Code's hook input.
 * @param {ToolCall} call
 * @param {Agent[]} agents
 */
function hookInput(call, agents) {
  const session = call.agent?.session
  return {
    hook_event_name: 'PreToolUse',
    session_id: agents.at(-1)?.session.id,
    agent_id: agents.length > 1 ? session?.id : undefined,
    cwd: session?.header?.cwd,
    tool_name: call.name,
    tool_input: call.arguments,
    tool_use_id: call.callId,
  }
}
