// Provides a sandbox in which agents call the hook and pipelines pass gates.
import assert from 'node:assert/strict'
import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import * as fs from 'node:fs'
import { text } from 'node:stream/consumers'
import { binary, end, eventually } from './process.mjs'
import { Sandbox } from './sandbox.mjs'

export const bash = (command, more = {}) => ({ tool_name: 'Bash', tool_input: { command }, ...more })
export const edit = (file_path, more = {}) => ({ tool_name: 'Edit', tool_input: { file_path }, ...more })

/** Gives "go", "deny" or "stop". An "allow" would override the agent's own permissions, so it fails here. */
export function verdictOf(answer) {
  if (!answer.hookSpecificOutput) return 'go'
  assert.equal(answer.hookSpecificOutput.permissionDecision, 'deny')
  return answer.continue === false ? 'stop' : 'deny'
}

export const reasonOf = (answer) => answer.hookSpecificOutput?.permissionDecisionReason

export class Debuggee extends Sandbox {
  cwd = this.workspace
  /** These options, such as a user id, are added when the hook is spawned. */
  account = {}
  #children = []

  static for(t) {
    const debuggee = new Debuggee()
    t.after(() => debuggee.remove())
    return debuggee
  }

  async remove() {
    for (const child of this.#children) await end(child)
    await super.remove()
  }

  /** Adds a rule with `break add`, and returns it. */
  arm(...options) {
    return this.json('break', 'add', ...options)
  }

  /** Makes these the config file's rules, each of which stops. */
  stopAt(...rules) {
    this.configure({ breakpoints: rules.map((rule) => ({ action: 'stop', ...rule })) })
  }

  inputFor(call) {
    if (typeof call === 'string') return call
    return JSON.stringify({ hook_event_name: 'PreToolUse', session_id: 'one', cwd: this.workspace, ...call })
  }

  /** Runs the hook and returns its answer. An agent takes any status but 0 for a failure, or for an order to go on. */
  hook(call, agent = 'claude') {
    const options = { cwd: this.cwd, env: this.env, encoding: 'utf8', timeout: 60_000, ...this.account }
    const result = spawnSync(binary, ['hook', '--agent', agent], { ...options, input: this.inputFor(call) })
    assert.equal(result.status, 0, result.stderr)
    return JSON.parse(result.stdout)
  }

  verdicts(calls, agent) {
    return calls.map((call) => verdictOf(this.hook(call, agent)))
  }

  /** Starts a command, by default of our program. `ended` gives its status and what it printed. */
  launch(args, { input = '', program = binary } = {}) {
    const child = spawn(program, args, { cwd: this.cwd, env: this.env })
    this.#children.push(child)
    child.stdin.on('error', () => {}).end(input)
    const parts = Promise.all([once(child, 'close'), text(child.stdout), text(child.stderr)])
    return { child, ended: parts.then(([[status], stdout, stderr]) => ({ status, stdout, stderr })) }
  }

  launchHook(call, agent = 'claude') {
    const { child, ended } = this.launch(['hook', '--agent', agent], { input: this.inputFor(call) })
    return { child, answer: ended.then(({ stdout }) => JSON.parse(stdout || 'null')) }
  }

  hits(...options) {
    return this.json('break', 'hits', ...options)
  }

  /** Waits until `count` calls are paused, and returns them. */
  held(count = 1) {
    return eventually(() => {
      const { held } = this.hits()
      assert.equal(held.length, count)
      return held
    })
  }

  reports() {
    return fs.readdirSync(this.stateDir).filter((name) => name.startsWith('DEBUG-'))
  }

  task(...args) {
    return this.json('task', ...args)
  }

  /** Gives a `command` for a task, which records each of its `runs` and then runs `rest` in a shell. */
  recordingCommand(name, rest = 'true') {
    const file = this.write(`${name}.txt`)
    return {
      command: `sh -c 'echo $TASK_ID $TASK_STATUS $TASK_REASON >> "$0"; ${rest}' "${file}"`,
      runs: () => fs.readFileSync(file, 'utf8').split('\n').filter(Boolean),
    }
  }
}
