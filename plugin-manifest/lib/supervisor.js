import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'

/** @typedef {{ url: URL } | { problem: string }} ServerState */

const FIRST_DELAY_MS = 200
const LONGEST_DELAY_MS = 10_000
/** A server that ran this long was healthy, so the restart delay starts over. */
const HEALTHY_MS = 10_000
const START_TIMEOUT_MS = 15_000
const COMPLAINT_LENGTH = 500

// client.js shows the text between backticks as a command to type.
const INSTALL_ADVICE =
  'In a checkout of Workspace Inspector, run this and restart DSH: ' +
  '`dsh plugin --profile web add "$(scripts/package)"` ' +
  'Or run scripts/build, and set "binary" in cordis.patch.yml to the full path of build/release/workspace-inspector.'

/**
 * `serve --json` prints its URL when it listens, and an error if it cannot start.
 * @param {string} line
 * @returns {{ url?: string, error?: { message: string } }}
 */
function parseMessage(line) {
  try {
    return JSON.parse(line) ?? {}
  } catch {
    // The "binary" setting may name any program, and an exception here would end DSH itself.
    return {}
  }
}

/**
 * Keeps one server running, and restarts it with back-off. The server exits when the pipe on its stdin closes, so
 * it ends with DSH even if DSH is killed outright.
 */
export class Supervisor {
  #command
  #warn
  #onStarted
  /** @type {Promise<ServerState> | undefined} */
  #state
  /** @type {import('node:child_process').ChildProcess | undefined} */
  #child
  /** @type {NodeJS.Timeout | undefined} */
  #restart
  #delay = FIRST_DELAY_MS
  #lastProblem = ''
  #isStopped = false

  /**
   * @param {() => string[]} command It is called at each start.
   * @param {(message: string) => void} warn
   * @param {() => void} onStarted
   */
  constructor(command, warn, onStarted) {
    this.#command = command
    this.#warn = warn
    this.#onStarted = onStarted
  }

  /** Returns the server's URL or its problem. It waits for a start that is under way, but not for a pending restart. */
  state() {
    this.#state ??= this.#launch()
    return this.#state
  }

  start() {
    this.state()
  }

  stop() {
    this.#isStopped = true
    this.#state = Promise.resolve({ problem: 'The plugin has been stopped.' })
    clearTimeout(this.#restart)
    this.#child?.kill()
  }

  /** @returns {Promise<ServerState>} */
  #launch() {
    return new Promise((settle) => {
      const startedAt = Date.now()
      this.#run((url) => settle({ url })).then((problem) => {
        settle({ problem })
        if (!this.#isStopped) this.#restartLater(problem, Date.now() - startedAt)
      })
    })
  }

  /**
   * @param {(url: URL) => void} onListening
   * @returns {Promise<string>} It resolves when the server has ended, with the reason.
   */
  async #run(onListening) {
    let program = ''
    /** @type {NodeJS.Timeout | undefined} */
    let timeout
    try {
      const command = this.#command()
      program = command[0] ?? ''
      const child = spawn(program, command.slice(1), { windowsHide: true })
      this.#child = child
      // An 'error' that nobody listens for, or a rejection that nobody awaits, would end DSH itself.
      child.on('error', () => {})
      await once(child, 'spawn')
      timeout = setTimeout(() => child.kill('SIGKILL'), START_TIMEOUT_MS)

      let failure = ''
      let firstComplaint = ''
      let hasListened = false
      createInterface(child.stdout).on('line', (line) => {
        const { url, error } = parseMessage(line)
        if (error) failure = error.message
        if (typeof url !== 'string' || !url.startsWith('http://127.0.0.1:') || !URL.canParse(url)) return
        clearTimeout(timeout)
        hasListened = true
        onListening(new URL(url))
        this.#onStarted()
      })
      // The server's log is only passed on. Its fatal error is left out, since `#restartLater` reports that once.
      createInterface(child.stderr).on('line', (line) => {
        if (line.startsWith('error: ')) return
        this.#warn(line)
        if (!hasListened) firstComplaint ||= line.slice(0, COMPLAINT_LENGTH)
      })

      const [status, signal] = await once(child, 'close')
      if (failure) return `The server did not start: ${failure}`
      // The system's loader says why a program cannot start, such as that a library is too old, on stderr alone.
      const reason = firstComplaint && !hasListened ? `: ${firstComplaint.replaceAll('`', "'")}` : ''
      const advice = /GLIBC_/.test(firstComplaint)
        ? "This system's C library is too old for it."
        : 'If it keeps doing so, get another.'
      return `"${program}" ended with ${signal ?? `status ${status}`}${reason}. ${advice} ${INSTALL_ADVICE}`
    } catch (error) {
      return `Cannot run "${program}" (${/** @type {NodeJS.ErrnoException} */ (error).code ?? error}). ${INSTALL_ADVICE}`
    } finally {
      clearTimeout(timeout)
    }
  }

  /**
   * @param {string} problem
   * @param {number} ranMs
   */
  #restartLater(problem, ranMs) {
    if (ranMs >= HEALTHY_MS) this.#delay = FIRST_DELAY_MS
    if (problem !== this.#lastProblem) this.#warn(problem)
    this.#lastProblem = problem
    this.#state = Promise.resolve({ problem })
    this.#restart = setTimeout(() => {
      this.#state = this.#launch()
    }, this.#delay).unref()
    this.#delay = Math.min(2 * this.#delay, LONGEST_DELAY_MS)
  }
}
