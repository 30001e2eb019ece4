// Builds a home of Codex's with reverted threads and their database rows.
import { randomUUID } from 'node:crypto'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { zstdCompressSync } from 'node:zlib'
import { age, agentFiles } from './homes.mjs'

/** These tables have the keys and references of Codex 0.177's, and few of their other columns. */
const SCHEMAS = {
  state_5: `
    CREATE TABLE threads (id TEXT PRIMARY KEY, rollout_path TEXT, title TEXT,
      project_id TEXT REFERENCES projects (id) ON DELETE SET NULL);
    CREATE TABLE projects (id TEXT PRIMARY KEY);
    CREATE TABLE thread_dynamic_tools (thread_id TEXT REFERENCES threads (id) ON DELETE CASCADE, position INTEGER,
      PRIMARY KEY (thread_id, position));
    CREATE TABLE thread_spawn_edges (parent_thread_id TEXT, child_thread_id TEXT PRIMARY KEY);
    INSERT INTO projects VALUES ('shop')`,
  thread_history_1:
    'CREATE TABLE thread_items (thread_id TEXT, item_id TEXT, item_json TEXT, PRIMARY KEY (thread_id, item_id))',
  turn_metadata_1: `
    CREATE TABLE turns (id INTEGER PRIMARY KEY, rollout TEXT, turn_id TEXT, UNIQUE (rollout, turn_id));
    CREATE TABLE facts (turn INTEGER REFERENCES turns (id) ON DELETE CASCADE, ordinal INTEGER, payload BLOB,
      PRIMARY KEY (turn, ordinal))`,
}

export class CodexHome {
  constructor(sandbox, folder = sandbox.codexHome) {
    Object.assign(this, { sandbox, folder: sandbox.folder(folder) })
    for (const [name, schema] of Object.entries(SCHEMAS))
      this.use(name, (database) => database.exec(`PRAGMA journal_mode = WAL; ${schema}`))
  }

  open(name) {
    return new DatabaseSync(join(this.folder, `${name}.sqlite`))
  }

  use(name, work) {
    const database = this.open(name)
    try {
      return work(database)
    } finally {
      database.close()
    }
  }

  run(name, sql, ...values) {
    return this.use(name, (database) => database.prepare(sql).run(...values))
  }

  select(name, sql) {
    return this.use(name, (database) => database.prepare(sql).all()).map((row) => ({ ...row }))
  }

  /** Gives the rows of every table, in an order that does not depend on when they were inserted. */
  rows() {
    return Object.keys(SCHEMAS).flatMap((name) =>
      this.select(name, "SELECT name FROM sqlite_schema WHERE type = 'table'").flatMap((table) =>
        this.select(name, `SELECT * FROM ${table.name} ORDER BY 1`),
      ),
    )
  }

  /** Saves a thread that was reverted once, on a later day. Its first file has a compressed twin. */
  addThread(title, text = title) {
    const { sandbox } = this
    const log = sandbox.codexLog().turn(title).turn('Undone')
    const first = sandbox.save(log)
    const rollout = randomUUID()
    const meta = {
      id: log.id,
      history_base: {
        thread_id: log.id,
        end_ordinal_exclusive: 1,
        end_byte_offset: fs.readFileSync(first).indexOf('\n') + 1,
      },
    }
    const later = sandbox.codexLog({ meta }).turn('Again')
    later.path = `sessions/2099/01/01/rollout-2099-01-01T00-00-00-${log.id}_${rollout}.jsonl`
    const live = sandbox.save(later)
    const files = [first, sandbox.write(`${first}.zst`, zstdCompressSync(fs.readFileSync(first))), live]
    for (const file of files) age(file, 1)

    fs.appendFileSync(join(sandbox.codexHome, 'session_index.jsonl'), log.nameLine('Draft') + log.nameLine(title))
    this.run('state_5', "INSERT INTO threads VALUES (?, ?, ?, 'shop')", log.id, live, title)
    this.run('state_5', 'INSERT INTO thread_dynamic_tools VALUES (?, 0)', log.id)
    this.run('state_5', 'INSERT INTO thread_spawn_edges VALUES (?, ?)', log.id, randomUUID())
    for (const id of [log.id, rollout]) {
      this.run('thread_history_1', "INSERT INTO thread_items VALUES (?, 'item', ?)", id, text)
      const { lastInsertRowid } = this.run('turn_metadata_1', "INSERT INTO turns VALUES (NULL, ?, 'turn')", id)
      this.run(
        'turn_metadata_1',
        'INSERT INTO facts VALUES (?, 0, ?)',
        lastInsertRowid,
        Buffer.from(`\xff${id}`, 'latin1'),
      )
    }
    return { id: log.id, rollout, files, live }
  }
}

/** Gives the rows, and the files without the databases, whose bytes differ after a change that is undone. */
export const snapshot = (codex) => ({
  rows: codex.rows(),
  files: Object.entries(agentFiles(codex.sandbox)).filter(([path]) => !path.includes('.sqlite')),
})
