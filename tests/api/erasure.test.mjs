// Tests that emptying the trash leaves no text of its sessions in the state folder, and keeps their figures.
import assert from 'node:assert/strict'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { test } from 'node:test'
import { bash, Debuggee } from '../support/breakpoints.mjs'
import { age, ageAll, codesOf, failure, filesIn } from '../support/homes.mjs'
import { WorkBuddy } from '../support/workbuddy.mjs'

/** The search index keeps only runs of three characters, so the secret is one such run that nothing else has. */
const SECRET = '鼹鼠洞'
const LONG = `${SECRET} ${'and so on '.repeat(2000)}${SECRET}`

/** Gives the names of the files in the state folder that hold the secret, or its end, as a term in an index may. */
function filesWithSecret(sandbox) {
  const bytes = Buffer.from(SECRET.slice(1)).toString('latin1')
  return Object.entries(filesIn(sandbox.stateDir)).flatMap(([name, content]) => (content.includes(bytes) ? [name] : []))
}

/** Saves a session of each agent that says the secret everywhere, and returns their ids. */
function addSecretSessions(sandbox) {
  const tools = [['bash', { command: `echo ${SECRET}` }, SECRET]]
  sandbox.save(
    sandbox
      .log('of-dsh')
      .turn(LONG, [{ tools }, { text: LONG }])
      .title(SECRET),
  )
  sandbox.save(sandbox.log('child', { parentSession: 'of-dsh', origin: 'subagent' }).turn(SECRET))

  const claude = sandbox.claudeLog('of-claude').turn(SECRET, LONG)
  const file = sandbox.save(claude)
  sandbox.save(claude.subagent('helper').turn(SECRET, SECRET))
  sandbox.write(
    file.replace('.jsonl', '.orphaned-1794301300000-3fa9c2d1.jsonl'),
    sandbox
      .claudeLog('of-claude', { time: Date.now() - 7_200_000 })
      .turn(SECRET)
      .take(),
  )

  const codex = sandbox.codexLog().turn(SECRET, SECRET)
  sandbox.save(codex)
  sandbox.write(join(sandbox.codexHome, 'session_index.jsonl'), codex.nameLine(SECRET))

  const app = new WorkBuddy(sandbox)
  app.session('of-workbuddy', { title: SECRET })
  app.save(app.log('of-workbuddy').turn(SECRET))
  app.oldSession('only-a-row', { title: SECRET })
  return ['of-dsh', 'of-claude', codex.id, 'of-workbuddy', 'only-a-row']
}

function figuresOf(sandbox) {
  const { calls, allTokens, rows } = sandbox.json('usage', '--by', 'project')
  return { calls, allTokens, rows: rows.map(({ key, calls }) => [key, calls]) }
}

for (const isServing of [false, true]) {
  test(`no text of an emptied session stays, ${isServing ? 'beside a running server' : 'after commands alone'}`, async (t) => {
    const sandbox = Debuggee.for(t)
    const ids = addSecretSessions(sandbox)
    sandbox.save(sandbox.claudeLog('kept').turn('About herons', 'They wade.'))
    ageAll(sandbox)
    sandbox.arm('--tool', 'bash', '--action', 'log')
    sandbox.hook(bash(`echo ${SECRET}`, { session_id: 'of-claude' }))
    sandbox.hook(bash('echo herons', { session_id: 'kept' }))
    const { id: task } = sandbox.task('add', `Find ${SECRET}`, '--session', 'of-dsh')
    sandbox.task('end', task, '--status', 'stopped', '--reason', SECRET)

    const server = isServing && (await sandbox.serve())
    for (const id of [...ids, 'child', 'kept']) await (server ? server.get(`sessions/${id}`) : sandbox.run('show', id))
    await (server ? server.get(`search?q=${encodeURIComponent(SECRET)}`) : sandbox.json('search', SECRET))
    const figures = figuresOf(sandbox)
    // An earlier release's index has the same text.
    for (const name of filesWithSecret(sandbox).filter((each) => each.startsWith('index-')))
      fs.copyFileSync(join(sandbox.stateDir, name), join(sandbox.stateDir, name.replace(/\d+/, '4')))
    const kinds = new Set(filesWithSecret(sandbox).map((name) => name.replace(/[-\d]+|wal/g, '')))
    assert.deepEqual([...kinds].sort(), ['DEBUG.md', 'index.db', 'indexsurvey.db', 'indextext.db', 'state.db'])

    sandbox.json('sessions', 'delete', ...ids, '--force')
    assert.ok(
      sandbox.run('usage', '--by', 'session').stdout.includes(SECRET),
      'the title stays while it can be restored',
    )
    assert.deepEqual(sandbox.json('trash', 'empty', '--force').warnings, [])
    assert.deepEqual(filesWithSecret(sandbox), [])
    const indexFiles = Object.entries(filesIn(sandbox.stateDir)).filter(([name]) =>
      /^index-(?!.*catalog).*db$/.test(name),
    )
    assert.deepEqual(
      indexFiles.map(([, content]) => content.includes('About herons')),
      [true, true, true],
    )

    assert.deepEqual(figuresOf(sandbox), figures)
    assert.ok(!sandbox.run('usage', '--by', 'session').stdout.includes(SECRET))
    assert.equal((await (server ? server.get('search?q=herons') : sandbox.json('search', 'herons'))).total, 1)
    assert.deepEqual(
      sandbox.hits().past.map(({ summary }) => summary),
      ['Bash: echo herons'],
    )
    assert.equal(sandbox.reports().length, 1)
    assert.deepEqual(filesWithSecret(sandbox), [])
    if (server) assert.doesNotMatch(server.stderr, /Rebuilding|cannot be used/)
  })
}

test('the server’s own route erases one session, and leaves what can still be restored', async (t) => {
  const sandbox = Debuggee.for(t)
  sandbox.saveAged(sandbox.claudeLog('secret').turn(SECRET), 60)
  sandbox.saveAged(sandbox.claudeLog('waiting').turn('About herons'), 60)
  const server = await sandbox.serve()
  await server.get('search?q=herons')
  await server.get('sessions/secret')
  await server.post('delete', { ids: ['secret', 'waiting'], force: true })
  assert.equal((await server.post('trash/empty', { ids: ['secret'], force: true })).status, 200)
  assert.deepEqual(filesWithSecret(sandbox), [])
  const { rows } = await server.get('usage?by=session')
  assert.deepEqual(Object.fromEntries(rows.map(({ key, title }) => [key, title])), {
    secret: null,
    waiting: 'About herons',
  })
})

test('emptying only artifacts erases nothing of their session, and a task in use says that it keeps its text', (t) => {
  const sandbox = Debuggee.for(t)
  sandbox.saveAged(sandbox.claudeLog('one').turn('About herons'), 60)
  age(sandbox.write(join(sandbox.claudeHome, 'file-history/one/a@v1'), 'old'), 1)
  sandbox.arm('--tool', 'bash', '--action', 'log')
  sandbox.hook(bash('ls'))
  const { id } = sandbox.task('add', 'Count herons', '--session', 'one')

  sandbox.json('sessions', 'delete', 'one', '--artifacts-only', '--force')
  assert.deepEqual(sandbox.json('trash', 'empty', '--force').warnings, [])
  assert.equal(sandbox.hits().past.length, 1)

  sandbox.json('sessions', 'delete', 'one', '--force')
  assert.deepEqual(codesOf(sandbox.json('trash', 'empty', '--force').warnings), ['task-keeps-text'])
  assert.equal(sandbox.task('show', id).title, 'Count herons')
})

test('a reader that holds old pages is reported, and emptying again finishes, even in a damaged index', (t) => {
  const sandbox = Debuggee.for(t)
  sandbox.saveAged(sandbox.claudeLog('secret').turn(SECRET), 60)
  sandbox.json('search', SECRET)
  sandbox.json('sessions', 'delete', 'secret', '--force')
  const [textIndex] = fs.globSync(join(sandbox.stateDir, 'index-*-text.db'))
  fs.writeFileSync(textIndex, 'not a database', { flag: 'r+' })

  const reader = new DatabaseSync(join(sandbox.stateDir, 'state.db'))
  reader.exec('BEGIN; SELECT * FROM kept_sessions')
  assert.equal(failure(sandbox, 'trash', 'empty', '--force').error.code, 'text-not-erased')
  reader.exec('COMMIT')
  sandbox.json('trash', 'empty', '--force')
  assert.deepEqual(filesWithSecret(sandbox), [])
  reader.close()
})
