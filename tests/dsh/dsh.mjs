// Runs the real DSH in a sandbox with the scripted model of mock-model.mjs, and drives it through its own API.
import { execFileSync, spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { renameSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { end, eventually, freePort, repository } from '../support/process.mjs'

const program = join(repository, '.deps/dsh/node_modules/.bin/dsh')

const MODELS = `
- id: llm-deepseek
  config:
    models:
      - { id: deepseek-v4-flash, name: Mock Flash, contextWindow: 128000 }
      - { id: deepseek-v4-pro, name: Mock Pro, contextWindow: 128000 }
`

export class Dsh {
  #children = []
  output = ''
  /** This YAML is applied to the profile at the start. */
  morePatches = ''

  /** DSH uses `sandbox.dshHome` as its home. */
  constructor(sandbox) {
    this.sandbox = sandbox
    this.path = `${dirname(process.execPath)}:/usr/bin:/bin`
    // Marks the welcome notice as read. The dummy key takes care of the other dialog.
    sandbox.write(join(sandbox.dshHome, 'settings.yaml'), 'ui-onboarding:\n  welcomeNoticeVersion: "2026-08-13.1"\n')
  }

  get url() {
    return `http://127.0.0.1:${this.port}`
  }

  get #options() {
    const model = `http://127.0.0.1:${this.modelPort}`
    const env = {
      ...this.sandbox.env,
      PATH: this.path,
      DSH_TELEMETRY_DISABLED: '1',
      DSH_PERMISSION_MODE: 'workspace-write',
      DEEPSEEK_API_KEY: 'dummy',
      DEEPSEEK_BASE_URL: model,
      DEEPSEEK_SEARCH_BASE_URL: model,
    }
    return { cwd: this.sandbox.cwd, env }
  }

  plugin(...args) {
    execFileSync(program, ['plugin', '--profile', 'web', ...args], { ...this.#options, stdio: 'pipe' })
  }

  /** Writes the profile's cordis.patch.yml, which a running DSH follows. */
  configure(config) {
    const patch = `- id: workspace-inspector\n  config: ${JSON.stringify(config)}\n`
    // The file is replaced by a rename. Otherwise DSH could read it while it is empty, and miss the write that follows.
    const draft = this.sandbox.write('cordis.patch.yml', patch)
    renameSync(draft, join(this.sandbox.folder(join(this.sandbox.dshHome, 'profiles/web')), 'cordis.patch.yml'))
  }

  async start(...args) {
    this.port ??= await freePort()
    this.modelPort = await freePort()
    const patch = this.sandbox.write('models.yml', MODELS + this.morePatches)
    const web = ['--profile', 'web', '--patch', patch, '--no-open', '--port', this.port, ...args]
    this.process = spawn(program, web, this.#options)
    const model = spawn(process.execPath, [join(import.meta.dirname, 'mock-model.mjs'), this.modelPort], this.#options)
    this.#children = [this.process, model]
    for (const stream of [this.process.stdout, this.process.stderr]) {
      stream.on('data', (text) => {
        this.output += text
      })
    }
    await eventually(() => this.rpc('workspace.list'), 90_000).catch((error) => {
      throw new Error(`DSH did not start: ${this.output}`, { cause: error })
    })
  }

  async stop() {
    await Promise.all(this.#children.splice(0).map((child) => end(child)))
  }

  async rpc(method, payload = {}) {
    const call = { type: 'client-request', rpcId: randomUUID(), method, payload }
    const { result } = await (await post(`${this.url}/api/${method}`, call)).json()
    if (!result.ok) throw new Error(`${method}: ${JSON.stringify(result.error)}`)
    return result.value
  }

  async newSession(path) {
    const { workspace } = await this.rpc('workspace.create', { path })
    return (await this.rpc('session.create', { workspaceId: workspace.workspaceId })).sessionId
  }

  /** Has the model answer `prompt` with `steps`, as mock-model.mjs describes them. */
  async script(prompt, steps) {
    await post(`http://127.0.0.1:${this.modelPort}/script`, { prompt, steps })
  }

  async lastModelInput() {
    return (await fetch(`http://127.0.0.1:${this.modelPort}/last-input`)).text()
  }

  async send(sessionId, text, steps, mode = 'queue') {
    if (steps) await this.script(text, steps)
    await this.rpc('session.prompt', { sessionId, mode, content: [{ type: 'text', text }] })
  }

  async idle(sessionId) {
    await eventually(async () => {
      const { items } = await this.rpc('session.list')
      if (items.some((session) => session.sessionId === sessionId && session.running)) throw new Error('still running')
    }, 60_000)
  }

  async turn(sessionId, text, steps) {
    await this.send(sessionId, text, steps)
    await this.idle(sessionId)
  }

  /** Gives DSH's own `tokenUsage`, `contextPressure` and `contextBreakdown`, among others. */
  async figures(sessionId) {
    return (await this.rpc('session.history', { sessionId })).projections.values
  }
}

function post(url, body) {
  return fetch(url, { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) })
}
