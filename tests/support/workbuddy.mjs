// Writes both generations of WorkBuddy's storage. It follows public descriptions, not a real installation.
import { appendFileSync, utimesSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { pathToFileURL } from 'node:url'
import { LineLog } from './line-log.mjs'

const OLD_SCHEMA = 'CREATE TABLE IF NOT EXISTS ItemTable (key TEXT UNIQUE ON CONFLICT REPLACE, value BLOB)'
const NEW_SCHEMA = `
  PRAGMA journal_mode = WAL;
  BEGIN;
  CREATE TABLE IF NOT EXISTS sessions (id TEXT PRIMARY KEY, cwd TEXT, user_id TEXT, title TEXT, custom_title TEXT,
    status TEXT, created_at INTEGER, updated_at INTEGER, deleted_at INTEGER, model TEXT,
    is_playground INTEGER DEFAULT 0, is_background_automation INTEGER DEFAULT 0);
  CREATE TABLE IF NOT EXISTS workspaces (path TEXT PRIMARY KEY, last_opened_at INTEGER);
  CREATE TABLE IF NOT EXISTS automations (id TEXT PRIMARY KEY, name TEXT, prompt TEXT, status TEXT,
    schedule_type TEXT, rrule TEXT, scheduled_at TEXT, cwds TEXT, valid_from TEXT, valid_until TEXT,
    next_run_at INTEGER, last_run_at INTEGER, deleted_at INTEGER);
  COMMIT`

const anHourAgo = () => Date.now() - 3_600_000

/** Writes a transcript of WorkBuddy 5. `usage` is given as the provider spells it. */
export class WorkBuddyLog extends LineLog {
  constructor(id, { cwd, time = anHourAgo(), model = 'deepseek-v4-pro', path }) {
    super(time)
    Object.assign(this, { id, cwd, model })
    this.path = path ?? `projects/${cwd.replace(/[^a-zA-Z0-9]+/g, '-').replace(/^-/, '')}/${id}.jsonl`
  }

  add(type, fields) {
    const [id, parentId] = [`${this.id}-line-${this.lines.length}`, this.lines.at(-1)?.id]
    const timestamp = Date.parse(this.stamp())
    return this.line({ id, parentId, timestamp, type, sessionId: this.id, cwd: this.cwd, ...fields })
  }

  /** Adds a prompt with one block for each text. */
  prompt(...texts) {
    return this.add('message', { role: 'user', content: texts.map((text) => ({ type: 'input_text', text })) })
  }

  #provider(more) {
    return { messageId: `${this.id}-reply-${this.lines.length}`, model: this.model, ...more }
  }

  /** `provider` goes into providerData, and `fields` into the line. */
  reply(text, provider = { usage: { inputTokens: 100, outputTokens: 10 } }, fields = {}) {
    const content = [{ type: 'output_text', text }]
    return this.add('message', { role: 'assistant', content, providerData: this.#provider(provider), ...fields })
  }

  tool(name, input, output, provider = {}) {
    const callId = `call-${this.lines.length}`
    this.add('function_call', {
      name,
      callId,
      arguments: JSON.stringify(input),
      providerData: this.#provider(provider),
    })
    return this.add('function_call_result', { callId, output })
  }

  turn(prompt, reply = 'Done') {
    return this.prompt(prompt).reply(reply)
  }

  subagent(id) {
    const path = `${this.path.replace(/\.jsonl$/, '')}/subagents/${id}.jsonl`
    return new WorkBuddyLog(id, { cwd: this.cwd, time: this.time, model: this.model, path })
  }
}

/** Manages WorkBuddy's folders in a sandbox. Nothing is made until it is asked for. */
export class WorkBuddy {
  constructor(sandbox) {
    this.sandbox = sandbox
    this.home = join(sandbox.home, '.workbuddy')
    this.app = join(sandbox.home, '.config/WorkBuddy')
    this.oldStore = join(this.app, 'codebuddy-sessions.vscdb')
    this.newStore = join(this.home, 'workbuddy.db')
    this.brain = join(this.app, 'User/globalStorage/tencent-cloud.coding-copilot/brain')
  }

  /** Opens a store as the app would, making it if need be. The caller closes it. */
  open(store = this.newStore) {
    this.sandbox.folder(dirname(store))
    const database = new DatabaseSync(store)
    database.exec('PRAGMA synchronous = OFF')
    database.exec(store === this.oldStore ? OLD_SCHEMA : NEW_SCHEMA)
    return database
  }

  #using(store, work) {
    const database = this.open(store)
    try {
      return work(database)
    } finally {
      database.close()
    }
  }

  insert(table, row) {
    const columns = Object.keys(row)
    const sql = `INSERT OR REPLACE INTO ${table} (${columns}) VALUES (${columns.map(() => '?')})`
    const store = table === 'ItemTable' ? this.oldStore : this.newStore
    this.#using(store, (database) => database.prepare(sql).run(...Object.values(row)))
  }

  /** Gives every row of `ItemTable`, or of a table of the new store. */
  rows(table) {
    const store = table === 'ItemTable' ? this.oldStore : this.newStore
    return this.#using(store, (database) => database.prepare(`SELECT * FROM ${table} ORDER BY 1`).all())
  }

  /** Gives the object that the old store has for a session. */
  oldRow(id, fields = {}) {
    const times = { createdAt: anHourAgo() - 60_000, updatedAt: anHourAgo() }
    return { conversationId: id, title: 'Old', status: 'Completed', cwd: this.sandbox.workspace, ...times, ...fields }
  }

  /** Adds a session to the old store. `artifacts` has the content of each file in its brain folder. */
  oldSession(id, { artifacts = {}, asText = false, ...fields } = {}) {
    const text = JSON.stringify(this.oldRow(id, fields))
    this.insert('ItemTable', { key: `session:${id}`, value: asText ? text : Buffer.from(text) })
    this.#writeAll(join(this.brain, id), artifacts)
  }

  /** Adds a session's row to the new store. */
  session(id, columns = {}) {
    const times = { created_at: anHourAgo() - 60_000, updated_at: anHourAgo() }
    this.insert('sessions', { id, cwd: this.sandbox.workspace, status: 'Completed', ...times, ...columns })
  }

  log(id, options = {}) {
    return new WorkBuddyLog(id, { cwd: this.sandbox.workspace, ...options })
  }

  /** Appends what `log` has gained, as if some minutes ago, and returns the file. */
  save(log, minutes = 60) {
    const file = join(this.home, log.path)
    this.sandbox.folder(dirname(file))
    appendFileSync(file, log.take())
    const then = new Date(Date.now() - minutes * 60_000)
    utimesSync(file, then, then)
    return file
  }

  automation(id, toml) {
    return this.sandbox.write(join(this.home, 'automations', id, 'automation.toml'), toml)
  }

  /** Adds a workspace to the old store. `field` is `folder` or `folderPath`. */
  workspace(id, path, field = 'folder') {
    const file = join(this.app, 'User/workspaceStorage', id, 'workspace.json')
    return this.sandbox.write(file, JSON.stringify({ [field]: pathToFileURL(path).href }))
  }

  /** Writes the heartbeat of a running app, and returns the file. */
  markRunning(pid = process.pid) {
    return this.sandbox.write(join(this.home, `sessions/${pid}.json`), JSON.stringify({ pid }))
  }

  /** Writes workbuddy-manager's backup of one session, and returns its folder. */
  backupOfOne(row, artifacts = {}) {
    const folder = this.sandbox.folder('Backups/session-0123abcd-2026-03-01T10-00-00')
    this.sandbox.write(join(folder, '_session.json'), JSON.stringify(row, null, 2))
    this.#writeAll(join(folder, 'brain'), artifacts)
    return folder
  }

  /** Writes workbuddy-manager's backup of all sessions. The paths in `artifacts` start with a session's id. */
  backupOfAll(rows, artifacts = {}) {
    const folder = this.sandbox.folder('Backups/sessions-all-2026-03-01T10-00-00')
    this.sandbox.write(join(folder, '_sessions.json'), JSON.stringify(rows, null, 2))
    this.#writeAll(join(folder, 'brain'), artifacts)
    return folder
  }

  #writeAll(folder, files) {
    for (const [name, content] of Object.entries(files)) this.sandbox.write(join(folder, name), content)
  }
}
