// Builds agents' homes with all the files that a session can own, and detects any change to them.
import assert from 'node:assert/strict'
import { createHash } from 'node:crypto'
import * as fs from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, dirname, join, relative } from 'node:path'
import { WorkBuddy } from './workbuddy.mjs'

export const SECRET = 'sk-must-not-travel'
const DAY = 86_400_000
const NOT_TEXT = Buffer.from([0, 255, 10, 128, 13])
const DATABASE = /\.(db|vscdb)(-wal|-shm|-journal)?$/

function* walk(folder) {
  for (const entry of fs.existsSync(folder) ? fs.readdirSync(folder, { withFileTypes: true }) : []) {
    const path = join(folder, entry.name)
    if (entry.isDirectory()) yield* walk(path)
    else yield { path, isLink: entry.isSymbolicLink() }
  }
}

/** Gives the bytes of each file and the target of each link, by its path from `folder`. */
export function filesIn(folder) {
  const content = ({ path, isLink }) => (isLink ? `-> ${fs.readlinkSync(path)}` : fs.readFileSync(path, 'latin1'))
  return Object.fromEntries([...walk(folder)].map((file) => [relative(folder, file.path), content(file)]))
}

/** Gives the agents' files, by their paths from the home, without the databases. */
export function agentFiles(sandbox) {
  const isAgents = ([path]) => !path.startsWith('.local/') && !DATABASE.test(path)
  return Object.fromEntries(Object.entries(filesIn(sandbox.home)).filter(isAgents))
}

/** Gives the agents' files, and every database row about WorkBuddy's sessions. */
export function agentData(sandbox) {
  const app = new WorkBuddy(sandbox)
  const rowsOf = (store, table) => (fs.existsSync(store) ? app.rows(table) : [])
  const rows = [...rowsOf(app.oldStore, 'ItemTable'), ...rowsOf(app.newStore, 'sessions')]
  return { files: agentFiles(sandbox), rows }
}

/** Returns what `agentFiles` should give once `paths` have been removed. */
export function without(sandbox, files, paths) {
  const gone = paths.map((path) => relative(sandbox.home, path))
  return Object.fromEntries(Object.entries(files).filter(([path]) => !gone.includes(path)))
}

/** A Codex thread's name goes to the trash as a row, so that file can be compared only after a restore. */
export const withoutThreadNames = (sandbox, files) =>
  without(sandbox, files, [join(sandbox.codexHome, 'session_index.jsonl')])

export function age(path, days) {
  const then = new Date(Date.now() - days * DAY)
  fs.lutimesSync(path, then, then)
  return path
}

export function ageAll(sandbox, days = 1) {
  for (const { path } of walk(sandbox.home)) age(path, days)
}

export const pathsOf = (report) => report.items.flatMap(({ files }) => files.map(({ path }) => path)).sort()
export const codesOf = (remarks) => remarks.map(({ code }) => code)
export const bytesOf = (paths) => paths.reduce((sum, path) => sum + fs.lstatSync(path).size, 0)
export const listed = (sandbox) =>
  sandbox
    .json('sessions', 'list')
    .sessions.map(({ id }) => id)
    .sort()

/** Runs a command that must fail, and returns what it prints with `--json`. */
export function failure(sandbox, ...args) {
  const { status, stdout, stderr } = sandbox.run(...args, '--json')
  assert.equal(status, 1, stdout + stderr)
  assert.doesNotMatch(stderr, /Sanitizer|runtime error/)
  return JSON.parse(stdout)
}

/** Stores one of DSH's attachments, and has `log` name it if there is one. */
export function attach(sandbox, content, log) {
  const hash = createHash('sha256').update(content).digest('hex')
  const image = { type: 'image', attachment: { attachmentId: `sha256:${hash}`, mediaType: 'image/png' } }
  log?.event('user/message', { content: [image], source: { kind: 'user' } }, { surfaceOp: 'append' })
  return sandbox.write(join(sandbox.dshHome, 'attachments/v1/objects', hash.slice(0, 2), hash), content)
}

/** Saves a DSH log in a later format, as an upgrade leaves it beside the older one. */
export function saveUpgraded(sandbox, id) {
  const log = sandbox.log(id, { version: 1 }).turn('Upgraded')
  return sandbox.write(join(sandbox.dshHome, `${log.path}.v1.jsonl.zstd`), log.take())
}

// Each function saves a session, and returns its `id`, its `records` with the main log first, and its `artifacts`.
const SESSIONS = {
  dsh(sandbox, id) {
    const older = sandbox.save(sandbox.log(id).turn('One'))
    const child = sandbox.log(`${id}-child`, { parentSession: id, origin: 'subagent' }).turn('Task')
    const lock = sandbox.write(join(dirname(older), 'session.lock'))
    return { id, records: [saveUpgraded(sandbox, id), older, lock, sandbox.save(child)], artifacts: [] }
  },

  claude(sandbox, id) {
    const log = sandbox.claudeLog(id).turn('One')
    const records = [sandbox.save(log), sandbox.save(log.subagent(id).turn('Task'))]
    const artifacts = [
      sandbox.write(join(dirname(records[0]), id, 'tool-results/toolu_1.txt'), `output of ${id}`),
      sandbox.write(join(sandbox.claudeHome, 'file-history', id, '0a1b@v1'), NOT_TEXT),
      sandbox.write(join(sandbox.claudeHome, `todos/${id}-agent-${id}.json`), '[]'),
    ]
    return { id, records, artifacts }
  },

  codex(sandbox) {
    const log = sandbox.codexLog().turn('One')
    const child = log.subagent().task('helper').reply({ text: 'Done' }).end()
    const records = [sandbox.save(log), sandbox.save(child)]
    fs.appendFileSync(join(sandbox.codexHome, 'session_index.jsonl'), log.nameLine('Named'))
    return { id: log.id, records, artifacts: [] }
  },

  workbuddy(sandbox, id) {
    const app = new WorkBuddy(sandbox)
    app.session(id, { title: '周报', user_id: 'u1', is_playground: 1 })
    const log = app.log(id).turn('One')
    const records = [app.save(log), app.save(log.subagent(`agent-${id}`).turn('Task'))]
    return { id, records, artifacts: [sandbox.write(join(app.home, 'file-history', id, 'a@v1'), NOT_TEXT)] }
  },

  'old workbuddy'(sandbox, id) {
    const app = new WorkBuddy(sandbox)
    const artifacts = { 'metadata.json': `{"of":"${id}"}`, 'pages/图 1.png': NOT_TEXT }
    app.oldSession(id, { artifacts })
    return { id, records: [], artifacts: Object.keys(artifacts).map((name) => join(app.brain, id, name)) }
  },
}

export const KINDS = Object.keys(SESSIONS)

/** Saves a session of one of `KINDS`, last written yesterday. `files` lists all that deleting it should remove. */
export function addSession(sandbox, kind, id = `${kind.replace(' ', '-')}-1`) {
  const session = SESSIONS[kind](sandbox, id)
  const files = [...session.records, ...session.artifacts].sort()
  for (const file of files) age(file, 1)
  return { ...session, files }
}

/** Adds old credentials, settings and folders of unknown use, which no command may touch. */
export function addUnrelatedFiles(sandbox) {
  const paths = [
    '.dsh/.credentials.yaml',
    '.dsh/.env',
    '.dsh/storages/workspace.json',
    '.dsh/profiles/web/node_modules/cache/logs/a.tmp',
    '.dsh/cache/of-a-later-release/a',
    '.claude/.credentials.json',
    '.claude/projects/-srv-a/memory/MEMORY.md',
    '.claude/unknown/debug/a.txt',
    '.codex/auth.json',
    '.workbuddy/.credentials.json',
    '.workbuddy/connectors/mail/token',
    '.workbuddy/mcp.json',
    '.workbuddy/models.json',
    '.config/WorkBuddy/Network/Cookies',
    '.config/WorkBuddy/blob_storage/a',
  ]
  const content = JSON.stringify({ key: SECRET })
  return paths.map((path) => age(sandbox.write(join(sandbox.home, path), content), 400))
}

/** Fails unless each of `files`, from `agentFiles`, is whole in its place or in the trash. */
export function assertNothingLost(sandbox, files) {
  const inPlace = agentFiles(sandbox)
  const inTrash = Object.entries(filesIn(join(sandbox.stateDir, 'trash')))
  for (const [path, content] of Object.entries(files)) {
    const isIt = ([name, theirs]) => theirs === content && basename(name) === basename(path)
    assert.ok(path in inPlace ? inPlace[path] === content : inTrash.some(isIt), `${path} is lost`)
  }
}

/** This is the reason why `moveTrashAway` cannot work here, or false. */
export const noOtherFileSystem =
  (fs.statSync('/dev/shm', { throwIfNoEntry: false }) ?? fs.statSync(tmpdir())).dev === fs.statSync(tmpdir()).dev &&
  '/dev/shm is not a file system apart from that of the temporary folder'

/** Puts the trash on another file system until `t` ends, and returns its folder there. */
export function moveTrashAway(t, sandbox) {
  const folder = fs.mkdtempSync('/dev/shm/wi-test-')
  t.after(() => fs.rmSync(folder, { recursive: true, force: true }))
  sandbox.link(join(sandbox.folder(sandbox.stateDir), 'trash'), folder)
  return folder
}
