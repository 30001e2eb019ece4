// A throwaway Windows home, and the real program run in it: under Wine, or on Windows itself.
import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import * as fs from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, relative } from 'node:path'
import { createInterface } from 'node:readline'
import { text } from 'node:stream/consumers'
import { DshLog } from '../../sample/dsh-log.ts'
import { call } from '../support/http.mjs'

const isWine = process.platform !== 'win32'
const drive = isWine ? join(process.env.WINEPREFIX, 'drive_c') : tmpdir()

export class Machine {
  #top = fs.realpathSync.native(fs.mkdtempSync(join(drive, 'wi-用户 ')))
  #children = []

  constructor(t) {
    fs.mkdirSync(this.file('work'))
    t.after(async () => {
      for (const { child, closed } of this.#children) {
        child.kill('SIGKILL')
        await closed
      }
      fs.rmSync(this.#top, { recursive: true, maxRetries: 10 })
    })
  }

  /** Where the test finds `name`. */
  file(name) {
    return join(this.#top, name)
  }

  /** What a user of Windows would call it. */
  typed(name) {
    return isWine ? `C:\\${relative(drive, this.file(name)).replaceAll('/', '\\')}` : this.file(name)
  }

  /** What the program calls it. */
  shown(name) {
    return this.typed(name).replaceAll('\\', '/')
  }

  write(name, content) {
    fs.mkdirSync(dirname(this.file(name)), { recursive: true })
    fs.appendFileSync(this.file(name), content)
  }

  read(name) {
    return fs.readFileSync(this.file(name), 'utf8')
  }

  log(id, createdAt = Date.now() - 3_600_000) {
    return new DshLog({ id, createdAt, cwd: this.typed('work') })
  }

  /** Appends what `log` has gained, an hour ago, and returns the file's name. */
  save(log) {
    const name = `dsh/sessions/--work--/${log.path.split('/').slice(-2).join('/')}.jsonl.zstd`
    this.write(name, log.take())
    const then = new Date(Date.now() - 3_600_000)
    fs.utimesSync(this.file(name), then, then)
    return name
  }

  start(args, command = process.env.PROGRAM) {
    // Wine sets the profile's own variables itself, so each folder is named by ours.
    const homes = ['DSH_HOME', 'CLAUDE_CONFIG_DIR', 'CODEX_HOME', 'WORKBUDDY_CONFIG_DIR', 'XDG_STATE_HOME']
    const own = homes.map((name) => [name, this.typed(name.replace('XDG_', '').split('_')[0].toLowerCase())])
    const env = { ...process.env, ...Object.fromEntries(own), XDG_CONFIG_HOME: this.typed('config') }
    const [program, ...words] = [...(isWine ? ['wine'] : []), command, ...args]
    const child = spawn(program, words, { cwd: this.file('work'), env })
    const started = { child, closed: once(child, 'exit'), stderr: text(child.stderr) }
    this.#children.push(started)
    return started
  }

  startOnClosedPipe(args) {
    const program = process.env.PROGRAM
    const command = [`"Z:${program.replaceAll('/', '\\')}"`, ...args].join(' ')
    const started = isWine ? this.start([command], join(dirname(program), 'pipe-into.exe')) : this.start(args)
    started.child.stdin.end()
    return started
  }

  async run(args, input = '') {
    const { child, closed, stderr } = this.start(args)
    child.stdin.end(input)
    const stdout = await text(child.stdout)
    const [status] = await closed
    return { status, stdout, stderr: await stderr }
  }

  /** What a command that must succeed prints with `--json`. */
  async json(...args) {
    const { status, stdout, stderr } = await this.run([...args, '--json'])
    assert.equal(status, 0, stdout + stderr)
    return JSON.parse(stdout)
  }

  async serve(...args) {
    const started = this.start(['serve', '--port=0', ...args])
    const lines = createInterface(started.child.stdout)
    const [line] = await Promise.race([once(lines, 'line'), started.closed.then(() => [])])
    if (!line) assert.fail(await started.stderr)
    const { origin, port, hash } = new URL(line)
    const authorization = `Bearer ${hash.replace('#token=', '')}`
    const headers = { authorization, 'content-type': 'application/json' }
    return {
      ...started,
      origin,
      port,
      get: (path) => call(origin, `/api/v1/${path}`, { headers }),
      post: (path, body) => call(origin, `/api/v1/${path}`, { method: 'POST', headers, body: JSON.stringify(body) }),
    }
  }
}
