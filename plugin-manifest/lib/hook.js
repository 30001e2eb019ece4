// Runs `hook --agent dsh` for one tool call. It is a process of its own, so that a rule holds with the server down.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { text } from 'node:stream/consumers'

/**
 * @typedef {object} HookAnswer
 * @property {boolean} [continue]
 * @property {string} [systemMessage]
 * @property {{ permissionDecisionReason?: string }} [hookSpecificOutput] only a denial has it
 */

/** What the hook says on stderr as soon as it knows. After that, it may be silent for as long as a hold lasts. */
const ARMED = 'Breakpoints are armed.'
const PAUSED = 'Paused at a breakpoint.'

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
    })
    // An 'error' that nobody listens for would end DSH itself.
    child.on('error', () => {})
    child.stdin.on('error', () => {}).end(JSON.stringify(input))
    createInterface(child.stderr).on('line', (line) => {
      if (line.includes(PAUSED)) onPaused()
      if (!line.endsWith(ARMED)) return
      clearTimeout(timeout)
      onArmed()
    })
    const [output, [status, killedBy]] = await Promise.all([text(child.stdout), once(child, 'close')])
    if (status !== 0) throw new Error(`it ended with ${killedBy ?? `status ${status}`}`)
    return JSON.parse(output)
  } catch (error) {
    throw silence.signal.reason ?? error
  } finally {
    clearTimeout(timeout)
  }
}
