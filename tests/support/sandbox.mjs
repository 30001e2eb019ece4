// Runs the real program in a throwaway home with a clean environment.
import assert from 'node:assert/strict'
import { execFileSync, spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import * as fs from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, dirname, join, resolve } from 'node:path'
import { createInterface } from 'node:readline'
import { DshLog } from '../../sample/dsh-log.ts'
import { ClaudeLog } from './claude-log.mjs'
import { CodexLog } from './codex-log.mjs'
import { call, openEvents, query } from './http.mjs'
import { binary, end } from './process.mjs'

const SANITIZER_REPORT = /Sanitizer|runtime error/

/** Each of the index's files has a name that starts with this. */
export const INDEX = 'index-9'

export class Sandbox {
  static #parent
  root = fs.realpathSync(fs.mkdtempSync(join(Sandbox.#parent ?? tmpdir(), 'wi-test-')))
  home = this.folder('home')
  cwd = this.folder('started-here')
  workspace = this.folder('workspace')
  dshHome = join(this.home, '.dsh')
  claudeHome = join(this.home, '.claude')
  codexHome = join(this.home, '.codex')
  stateDir = join(this.home, '.local/state/workspace-inspector')
  env = { PATH: '/usr/bin:/bin', HOME: this.home, TMPDIR: this.folder('tmp'), LANG: 'C.UTF-8' }
  program = binary
  /** The program is run through this command, if there is one. */
  launcher = []
  #servers = []

  constructor() {
    // Reports of races go to files, so that they are seen whoever started the process and however it ended.
    if (process.env.BUILD_PRESET === 'threads') {
      this.env.TSAN_OPTIONS = `log_path=${this.folder('races')}/report suppressions=${import.meta.dirname}/races.supp`
    }
  }

  /** Gives a sandbox in `parent`, in place of the folder for temporary files. */
  static in(parent) {
    Sandbox.#parent = parent
    try {
      return new Sandbox()
    } finally {
      Sandbox.#parent = undefined
    }
  }

  /** Gives a sandbox that is removed when the node:test test `t` ends. */
  static for(t) {
    const sandbox = new Sandbox()
    t.after(() => sandbox.remove())
    return sandbox
  }

  /** Fails if a server that is still running does not exit cleanly, as after a sanitizer's report. */
  async remove() {
    const running = this.#servers.filter(({ process }) => process.exitCode === null && !process.signalCode)
    for (const server of running) await server.stop()
    const races = fs.globSync(this.path('races/*')).map((file) => fs.readFileSync(file, 'utf8'))
    fs.rmSync(this.root, { recursive: true, force: true })
    assert.ok(races.length === 0, races.join('\n'))
    for (const server of running) assert.equal(server.process.exitCode, 0, server.stderr)
    for (const server of this.#servers) assert.doesNotMatch(server.stderr, SANITIZER_REPORT)
  }

  path(name) {
    return resolve(this.root, name)
  }

  folder(name) {
    fs.mkdirSync(this.path(name), { recursive: true })
    return this.path(name)
  }

  write(name, content = '', mode = 0o644) {
    this.folder(dirname(name))
    fs.writeFileSync(this.path(name), content, { mode })
    return this.path(name)
  }

  link(name, target) {
    fs.symlinkSync(target, this.path(name))
    return this.path(name)
  }

  fifo(name) {
    execFileSync('mkfifo', [this.path(name)])
    return this.path(name)
  }

  /** Gives an unsaved DSH log whose working folder is `workspace`. */
  log(id, header = {}, preamble = {}) {
    return new DshLog({ id, createdAt: Date.now() - 3_600_000, cwd: this.workspace, ...header }, preamble)
  }

  /** Gives an unsaved Claude Code log whose working folder is `workspace`. */
  claudeLog(id, options = {}) {
    return new ClaudeLog(id, { cwd: this.workspace, time: Date.now() - 3_600_000, ...options })
  }

  /** Gives an unsaved Codex log whose working folder is `workspace`. The log makes its own `id`. */
  codexLog(options = {}) {
    return new CodexLog({ cwd: this.workspace, time: Date.now() - 3_600_000, ...options })
  }

  /** Gives the path at which `log` is saved. `encoding` is for DSH's logs alone. */
  fileOf(log, encoding = 'zstd') {
    if (log.agent === 'claude') return join(this.claudeHome, log.path)
    if (log.agent === 'codex') return join(this.codexHome, log.path)
    return join(this.dshHome, `${log.path}.jsonl${encoding === 'zstd' ? '.zstd' : ''}`)
  }

  /** Appends what `log` has gained since it was last saved, and returns the file. */
  save(log, encoding = 'zstd') {
    const file = this.fileOf(log, encoding)
    this.folder(dirname(file))
    fs.appendFileSync(file, log.take(encoding))
    return file
  }

  /** Saves `log` as if it had last been written some minutes ago. */
  saveAged(log, minutes) {
    const file = this.save(log)
    const then = new Date(Date.now() - minutes * 60_000)
    fs.utimesSync(file, then, then)
    return file
  }

  /** Moves a saved Codex log to the archive, and returns its new file. */
  archive(log) {
    const before = this.fileOf(log)
    log.path = `archived_sessions/${basename(before)}`
    this.folder(dirname(this.fileOf(log)))
    fs.renameSync(before, this.fileOf(log))
    return this.fileOf(log)
  }

  /** Writes the file by which a Claude Code process says that it has `log` open. */
  markRunning(log, pid = process.pid, fields = {}) {
    const state = { pid, sessionId: log.id, cwd: log.cwd, status: 'idle', ...fields }
    return this.write(join(this.claudeHome, `sessions/${pid}.json`), JSON.stringify(state))
  }

  /** Writes the default config file. */
  configure(settings) {
    return this.write(join(this.home, '.config/workspace-inspector/config.json'), JSON.stringify(settings))
  }

  /** Gives a program that records its arguments for `opened()`, and the `flags` that make it the file opener. */
  recorder() {
    const record = this.write('opened.jsonl')
    const script = `require('fs').appendFileSync(${JSON.stringify(record)}, JSON.stringify(process.argv.slice(2)) + '\\n')`
    const opened = () => fs.readFileSync(record, 'utf8').split('\n').filter(Boolean).map(JSON.parse)
    const command = [process.execPath, this.write('recorder.cjs', script)]
    return { command, flags: command.map((word) => `--open-command=${word}`), opened }
  }

  run(...args) {
    const options = { cwd: this.cwd, env: this.env, encoding: 'utf8', timeout: 60_000, maxBuffer: 1e9 }
    const result = spawnSync(...this.#command(args), options)
    assert.doesNotMatch(result.stderr ?? '', SANITIZER_REPORT)
    return result
  }

  /** Runs a command that must succeed, and returns what it prints with `--json`. */
  json(...args) {
    const { status, stdout, stderr } = this.run(...args, '--json')
    assert.equal(status, 0, stderr)
    return JSON.parse(stdout)
  }

  show(session) {
    return this.json('show', session)
  }

  /** Starts `serve` on a free port, without the sample. */
  serve(...args) {
    return this.serveWith({}, ...args)
  }

  /** `options` are for `spawn`, and their `env` adds to the sandbox's. */
  serveWith(options, ...args) {
    return this.startWith(options, 'serve', '--port', '0', '--no-demo', ...args)
  }

  start(...args) {
    return this.startWith({}, ...args)
  }

  #command(args) {
    const [program, ...words] = [...this.launcher, this.program, ...args]
    return [program, words]
  }

  async startWith({ env, ...options }, ...args) {
    const server = new Server(
      spawn(...this.#command(args), { cwd: this.cwd, env: { ...this.env, ...env }, ...options }),
    )
    this.#servers.push(server)
    await server.ready()
    return server
  }
}

class Server {
  stderr = ''
  /** These headers are sent with every request that has none of its own. */
  headers = {}

  constructor(process) {
    this.process = process
    process.stderr.on('data', (text) => {
      this.stderr += text
    })
  }

  async ready() {
    const exited = once(this.process, 'close').then(() => [])
    ;[this.firstLine] = await Promise.race([once(createInterface(this.process.stdout), 'line'), exited])
    assert.ok(this.firstLine, `the server did not start: ${this.stderr}`)
    this.url = /http:\/\/[\d.:]+/.exec(this.firstLine)[0]
    this.port = Number(new URL(this.url).port)
  }

  stop(signal) {
    return end(this.process, signal)
  }

  call(path, options) {
    return call(this.url, path.startsWith('/') ? path : `/api/v1/${path}`, { headers: this.headers, ...options })
  }

  /** Sends a request that must succeed, and returns the answer's body. */
  async get(path) {
    const { status, body } = await this.call(path)
    assert.equal(status, 200, JSON.stringify(body))
    return body
  }

  post(path, body, headers = {}) {
    const options = { method: 'POST', headers: { 'content-type': 'application/json', ...headers } }
    return this.call(path, { ...options, body: typeof body === 'string' ? body : JSON.stringify(body) })
  }

  list(path, more = {}) {
    return this.call(`files${query({ path, ...more })}`)
  }

  /** Fetches the four bodies that `show --json` prints. */
  async show(id) {
    const base = `sessions/${encodeURIComponent(id)}`
    const bodies = await Promise.all(['', '/usage', '/context', '/outline'].map((part) => this.get(base + part)))
    const [session, usage, context, outline] = bodies
    return { session, usage, context, outline }
  }

  events(parameters) {
    return openEvents(this.url, `/api/v1/events${query(parameters)}`, { headers: this.headers })
  }
}
