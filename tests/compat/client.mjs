// Calls one program's routes and commands in a sandbox, and keeps a transcript of all that it answers.
import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { createHash } from 'node:crypto'
import { once } from 'node:events'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { filesIn } from '../support/homes.mjs'
import { openEvents } from '../support/http.mjs'
import { eventually } from '../support/process.mjs'

export function parseJson(output) {
  try {
    return JSON.parse(output)
  } catch {
    return undefined
  }
}

/** Splits a command line at spaces, except between double quotes. */
const wordsOf = (line) => [...line.matchAll(/"([^"]*)"|\S+/g)].map(([word, quoted]) => quoted ?? word)

/** Fills in a route such as "GET /sessions/{id}". The parameters that its path has no use for become the query. */
function locate(route, parameters) {
  const [method, path] = route.split(' ')
  const pattern = path.startsWith('/__') ? path : `/api/v1${path}`
  const query = Object.fromEntries(Object.entries(parameters).filter(([name]) => !pattern.includes(`{${name}}`)))
  const filled = pattern.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(parameters[name]))
  const search = String(new URLSearchParams(query))
  return { method, query, subject: `${method} ${pattern}`, url: search ? `${filled}?${search}` : filled }
}

export class Client {
  /**
   * Each step has the route or command as `subject`, the whole request as `label`, the answer as `result`, and whether
   * it `succeeded`. `json` is the parsed answer, and `sent` is what the request has shown the program to accept.
   */
  transcript = []

  /** `commands` are the names of all commands, such as "break add". `now` is set if the program's clock is fixed. */
  constructor(sandbox, commands, now) {
    Object.assign(this, { sandbox, commands, now })
  }

  /** A fixed clock moves by a second for each process, so that what the processes store has an order. */
  #environment() {
    if (!this.now) return this.sandbox.env
    this.now += 1000
    return { ...this.sandbox.env, FIXED_TIME: String(Math.floor(this.now / 1000)) }
  }

  #add(step) {
    this.transcript.push(step)
    return step
  }

  /** Adds something other than an answer to the transcript, such as the files on disk. */
  note(subject, result, more = {}) {
    this.#add({ subject, label: subject, result, ...more })
  }

  /** Notes every file in a folder of the sandbox whose path does not match `except`. */
  noteFiles(folder, except = /^$/) {
    const digest = (bytes) => createHash('sha256').update(bytes, 'latin1').digest('hex')
    const files = Object.entries(filesIn(this.sandbox.path(folder))).filter(([path]) => !except.test(path))
    const shown = files.map(([path, bytes]) => [path, /\.(md|json)$/.test(path) ? bytes : digest(bytes)])
    this.note(`the files in ${folder}`, Object.fromEntries(shown.sort()))
  }

  /** Runs a command, and leaves it out of the transcript. */
  async execute(args, input = '') {
    const options = { cwd: this.sandbox.cwd, env: this.#environment(), timeout: 60_000 }
    const child = spawn(this.sandbox.program, args, options)
    child.stdin.on('error', () => {}).end(typeof input === 'string' ? input : JSON.stringify(input))
    const [[exit], stdout, stderr] = await Promise.all([once(child, 'close'), text(child.stdout), text(child.stderr)])
    assert.doesNotMatch(stderr, /Sanitizer|runtime error/)
    return { exit, stdout, stderr }
  }

  /** The command that `args` name, and each flag among them with the command that it follows. */
  #interpret(args) {
    let subject = 'workspace-inspector'
    const flags = []
    for (const word of args) {
      if (this.commands.has(`${subject} ${word}`)) subject += ` ${word}`
      else if (/^--?[a-z]/.test(word)) flags.push([subject, word.split('=')[0]])
    }
    return { subject, flags }
  }

  /** Runs a command line, and returns what it printed as JSON, if anything. */
  async run(line, input) {
    const args = wordsOf(line)
    const result = await this.execute(args, input)
    const { subject, flags } = this.#interpret(args)
    const label = `workspace-inspector ${line}${input ? ` < ${JSON.stringify(input)}` : ''}`
    const json = parseJson(result.stdout)
    const sent = result.exit === 0 || result.exit === 1 ? { flags } : {}
    return this.#add({ subject, label, result, json, sent, succeeded: result.exit === 0 }).json
  }

  /** Runs each command line twice: for its text, and with --json. */
  async runBothWays(...lines) {
    for (const line of lines) for (const format of ['', ' --json']) await this.run(line + format)
  }

  /** Starts `serve`, and stops it once `work` is done. */
  async serving(line, work) {
    const args = ['serve', '--port', '0', '--open-command=true', ...wordsOf(line)]
    this.server = await this.sandbox.startWith({ env: this.#environment() }, ...args)
    try {
      await work()
    } finally {
      await this.server.stop()
    }
    const { firstLine: stdout, stderr, process } = this.server
    const { subject, flags } = this.#interpret(args)
    const result = { exit: process.exitCode, stdout, stderr }
    this.#add({ subject, label: `serve ${line}`, result, json: parseJson(stdout), sent: { flags }, succeeded: true })
  }

  /** Sends a request with `options` as node:http takes them, and returns its step. */
  async request(route, parameters = {}, options = {}) {
    const { method, subject, url } = locate(route, parameters)
    const { status, headers, raw, body } = await this.server.call(url, { method, ...options })
    const label = `${method} ${url} ${Object.keys(options).length > 0 ? JSON.stringify(options) : ''}`.trim()
    const json = typeof body === 'string' ? undefined : body
    return this.#add({ subject, label, result: { status, headers, body: raw }, json, succeeded: status === 200 })
  }

  async get(path, parameters) {
    return (await this.request(`GET ${path}`, parameters)).json
  }

  async post(path, body = {}, parameters = {}) {
    const options = { headers: { 'content-type': 'application/json' } }
    options.body = typeof body === 'string' ? body : JSON.stringify(body)
    const step = await this.request(`POST ${path}`, parameters, options)
    step.label = `POST ${locate(`POST ${path}`, parameters).url} ${options.body}`
    if (step.succeeded) step.sent = { body }
    return step.json
  }

  /**
   * The server ignores a query parameter that it does not know. So a parameter counts as accepted only if nonsense in
   * it changes the answer, apart from the answer's numbers, which may follow the clock.
   */
  async probeQuery(path, parameters, names) {
    const shapeOf = ({ result }) => `${result.status} ${result.body.replace(/\d+/g, '0')}`
    const usual = shapeOf(await this.request(`GET ${path}`, parameters))
    for (const name of names) {
      const step = await this.request(`GET ${path}`, { ...parameters, [name]: 'nonsense' })
      if (shapeOf(step) !== usual) step.sent = { query: [name] }
    }
  }

  /** Opens the event stream, and closes it once each of the events `names` has come, or it was refused. */
  async events(parameters, names = []) {
    const { subject, url, query } = locate('GET /events', parameters)
    const { status, headers, events, close } = await openEvents(this.server.url, url)
    const first = (name) => events.find((event) => event.name === name)
    const succeeded =
      status === 200 &&
      (await eventually(() => assert.ok(names.every(first))).then(
        () => true,
        () => false,
      ))
    close()
    const json = Object.fromEntries(names.map((name) => [name, first(name)?.data]))
    const result = { status, headers, body: JSON.stringify(json) }
    // The stream's first events, or its refusal, show that it has read the parameters.
    const sent = (succeeded && names.length > 0) || status === 400 ? { query: Object.keys(query) } : {}
    this.#add({ subject, label: `GET ${url}`, result, json, sent, succeeded })
  }

  /** Waits until the JSON that a command prints satisfies `isReady`. The tries stay out of the transcript. */
  async waitFor(line, isReady) {
    const now = this.now
    await eventually(async () => {
      this.now = now
      assert.ok(isReady(parseJson((await this.execute([...wordsOf(line), '--json'])).stdout)), `${line} is not ready`)
    })
  }

  /** The flags that every command takes, with the values that they have anyway. */
  get commonFlags() {
    const { sandbox } = this
    const config = sandbox.write('empty-config.json', '{}')
    const sessions = join(sandbox.dshHome, 'sessions')
    return `--json --config "${config}" --state-dir "${sandbox.stateDir}" --session-dir "dsh=${sessions}"`
  }
}
