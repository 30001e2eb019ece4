// Runs `hook --agent dsh` for one tool call. The hook is its own process, so rules hold while the server is down.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'

/**
 * @typedef {object} HookAnswer
 * @property {boolean} [continue]
 * @property {string} [systemMessage]
 * @property {{ permissionDecisionReason?: string }} [hookSpecificOutput] Only a denial has this.
 */

/**
 * Before its answer, the hook prints one of these as soon as it knows that some rule is armed, and another if it
 * pauses the call. After the first it may be silent for as long as a pause lasts.
 * @typedef {{ progress: 'armed' } | { progress: 'paused', hit: number }} HookProgress
 */

/**
 * Runs the hook and returns its answer. Throws if the hook fails, or prints nothing within `timeoutMs`.
 * @param {string[]} command
 * @param {object} input
 * @param {{ signal: AbortSignal, timeoutMs: number, onArmed: () => void, onPaused: () => void }} options
 * @returns {Promise<HookAnswer>}
 */
export async function runHook([program = '', ...args], input, { signal, timeoutMs, onArmed, onPaused }) {
  const deadline = new AbortController()
  const timeout = setTimeout(() => deadline.abort(new Error(`no answer came in ${timeoutMs / 1000} s`)), timeoutMs)
  try {
    const child = spawn(program, args, {
      signal: AbortSignal.any([signal, deadline.signal]),
      killSignal: 'SIGKILL',
      windowsHide: true,
      stdio: ['pipe', 'pipe', 'ignore'],
    })
    // An 'error' that nobody listens for would end DSH itself.
    child.on('error', () => {})
    child.stdin.on('error', () => {}).end(JSON.stringify({ ...input, report_progress: true }))
    const readAnswer = async () => {
      for await (const line of createInterface(child.stdout)) {
        /** @type {HookProgress | HookAnswer} */
        const message = JSON.parse(line)
        if (!('progress' in message)) return message
        clearTimeout(timeout)
        if (message.progress === 'armed') onArmed()
        if (message.progress === 'paused') onPaused()
      }
    }
    const [answer, [status, killedBy]] = await Promise.all([readAnswer(), once(child, 'close')])
    if (status !== 0) throw new Error(`it ended with ${killedBy ?? `status ${status}`}`)
    if (!answer) throw new Error('it ended without an answer')
    return answer
  } catch (error) {
    throw deadline.signal.reason ?? error
  } finally {
    clearTimeout(timeout)
  }
}
