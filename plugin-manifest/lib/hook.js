// Runs `hook --agent dsh` for one tool call. It is a process of its own, so that a rule holds with the server down.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'

/**
 * @typedef {object} HookAnswer
 * @property {boolean} [continue]
 * @property {string} [systemMessage]
 * @property {{ permissionDecisionReason?: string }} [hookSpecificOutput] only a denial has it
 */

/**
 * Before its answer, the hook prints one of these as soon as it knows that some rule is armed, and another if it
 * pauses the call. After the first it may be silent for as long as a pause lasts.
 * @typedef {{ progress: 'armed' } | { progress: 'paused', hit: number }} HookProgress
 */

/**
 * Throws if it gives no answer.
 * @param {string[]} command
 * @param {object} input
 * @param {{ signal: AbortSignal, patienceMs: number, onArmed: () => void, onPaused: () => void }} options
 * @returns {Promise<HookAnswer>}
 */
export async function runHook([program = '', ...words], input, { signal, patienceMs, onArmed, onPaused }) {
  const silence = new AbortController()
  const timeout = setTimeout(() => silence.abort(new Error(`no answer came in ${patienceMs / 1000} s`)), patienceMs)
  try {
    const child = spawn(program, words, {
      signal: AbortSignal.any([signal, silence.signal]),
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
    throw silence.signal.reason ?? error
  } finally {
    clearTimeout(timeout)
  }
}
