// The scenarios that change things: checkpoints, hooks, breakpoints, tasks, deleting, cleaning and backups.
import { once } from 'node:events'
import { globSync, rmSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { json } from 'node:stream/consumers'
import { WorkBuddy } from '../support/workbuddy.mjs'
import { readHistory } from './reading.mjs'

/** The index is a cache, and the databases' bytes and the token differ from run to run. */
const UNSTABLE_FILES = /\.(db|vscdb)(-\w+)?$|\/token$|\/(open|holds)\//

const toolCall = (client, command) => ({
  hook_event_name: 'PreToolUse',
  session_id: 'work',
  cwd: client.sandbox.workspace,
  tool_name: 'Bash',
  tool_input: { command },
})

async function keepCheckpoints(client) {
  const id = { id: 'work' }
  const here = `--workspace "${client.sandbox.workspace}"`
  await client.runBothWays(
    'checkpoint status',
    'checkpoint resume',
    `checkpoint init --language en ${here}`,
    'checkpoint decide "Use SQLite" --decision SQLite --context Storage --option SQLite --option Postgres --choice SQLite ' +
      `--reasoning "No server" --trade-offs "One writer" --reference src/app.ts --language en ${here}`,
    `checkpoint landmark src/app.ts:1 "Starts the server" --section entry --notes Small --language en ${here}`,
    'checkpoint landmark src/missing.ts "Is not there"',
    'checkpoint save work --tier quick',
    `checkpoint save work --topic "rate limits" --language en ${here}`,
    `checkpoint status work ${here}`,
    `checkpoint resume --budget 200 ${here}`,
  )
  await client.post('/sessions/{id}/checkpoint', { tier: 'archive', topic: 'again', language: 'zh', preview: true }, id)
  await client.post('/sessions/{id}/checkpoint', { tier: 'full' }, id)
  await client.post('/sessions/{id}/turn-end', {}, { id: 'dsh-1' })
  await client.get('/sessions/{id}/checkpoint', id)
  await client.get('/sessions/{id}/hand-off', { ...id, budget: 100 })
  for (const hook_event_name of ['SessionStart', 'Stop', 'PreCompact', 'Unknown'])
    await client.run('hook --agent claude', { hook_event_name, session_id: 'work', cwd: client.sandbox.workspace })
  await client.run('hook', 'not JSON')
  client.noteFiles('workspace')
}

async function installHooks(client) {
  for (const agent of ['claude', 'codex']) {
    await client.runBothWays(`hook install ${agent}`, `hook install ${agent} --only breakpoints --project`)
    await client.run(`hook install ${agent} --force`)
    await client.runBothWays(`hook uninstall ${agent} --only checkpoints --project`, `hook uninstall ${agent}`)
    await client.run(`hook uninstall ${agent} --force --json`)
  }
}

/** Has a hook wait at a breakpoint until `answer` has run. */
async function pause(client, agent, answer) {
  const hook = client.execute(['hook', '--agent', agent], toolCall(client, 'git push'))
  await client.waitFor('break hits', ({ held }) => held[0]?.report)
  await answer((await client.get('/hits')).held[0].id)
  client.note('workspace-inspector hook', await hook)
}

async function stopAtBreakpoints(client) {
  const conditions = {
    tool: 'bash',
    match: 'rm',
    path: 'src',
    contextOver: 80,
    costOver: 5,
    repeats: 3,
    session: 'work',
  }
  const { id } = await client.post('/breakpoints', {
    ...conditions,
    project: client.sandbox.workspace,
    action: 'log',
    once: true,
  })
  for (const change of ['disable', 'enable', 'remove']) await client.post(`/breakpoints/{id}/${change}`, {}, { id })
  await client.post('/breakpoints', { gate: 'review' })
  await client.runBothWays(
    'break add --tool edit --path src --context-over 80 --cost-over 5 --repeats 3 --session work --project . --action log --once',
    'break add --gate release',
  )
  // Releases differ in whether a rule that is given twice is added twice, so these make sure that the ids exist.
  for (const gate of ['spare', 'other']) await client.run(`break add --gate ${gate}`)
  await client.runBothWays('break disable 3 4', 'break enable 3')
  await client.run('break remove 5')
  await client.run('break remove 6 --json')
  await client.run('break add --match "git push"')
  await client.run('break add --match "rm -rf" --action stop')
  for (const agent of ['claude', 'codex', 'dsh'])
    for (const command of ['ls', 'rm -rf build']) await client.run(`hook --agent ${agent}`, toolCall(client, command))

  await pause(client, 'claude', async (hit) => {
    await client.runBothWays('break hits')
    await client.events({ holds: true }, ['holds'])
    await client.post('/hits/{id}', { answer: 'deny', message: 'Not now' }, { id: hit })
  })
  for (const answer of ['step', 'continue', 'deny -m Later', 'stop -m Enough']) {
    await pause(client, 'codex', (hit) => client.run(`break ${answer} ${hit}`))
    await pause(client, 'dsh', () => client.run(`break ${answer.replace('-m', '--message')} --json`))
  }
  await client.runBothWays('break list', 'break hits --session work --recent 3')
  await client.get('/breakpoints')
  await client.get('/hits', { session: 'work', offset: 1, limit: 2 })
}

async function trackTasks(client) {
  const id = { id: 'over-http' }
  await client.post('/tasks', { title: 'Review', ...id, sessions: ['work'] })
  await client.post('/tasks/{id}/start', { sessions: ['dsh-1'] }, id)
  await client.post('/tasks/{id}/note', { text: 'Planned', actor: 'planner', alert: true, sessions: ['live'] }, id)
  await client.post('/tasks/{id}/end', { status: 'stopped', reason: 'Enough' }, id)
  await client.get('/tasks/{id}', id)
  await client.run('task add "Will not clean up" --id failing --on-end false --session work')
  await client.runBothWays(
    'task add Ship --retry true --on-end true',
    'task start T-003 --session work',
    'task note T-003 "Tests pass" --actor tester --alert --session dsh-1',
    'gate build --task T-003',
    'gate build --task missing',
    'gate review --task T-003',
    'task end failing --status done --reason Finished',
    'task sweep --older-than 0',
    'task sweep --older-than 0',
    'task end T-004',
    'task show T-003',
    'task list',
    'task list --status stalled',
  )
  await client.get('/tasks')
  await client.get('/tasks', { status: 'stopped' })
}

async function postToWebhook(client) {
  const receiver = createServer(async (request, response) => {
    const body = await json(request)
    client.note('the webhook', { body: JSON.stringify(body) }, { json: body, succeeded: true })
    response.end()
  })
  await once(receiver.listen(0, '127.0.0.1').unref(), 'listening')
  const config = client.sandbox.configure({ webhook: `http://127.0.0.1:${receiver.address().port}/` })
  await client.run('task add Announce --id announced')
  await client.run('task end announced')
  await client.waitFor('task show announced', (task) => task.notice?.state === 'sent')
  await client.run('gate review')
  await client.waitFor('break hits', ({ past }) => past[0].notice?.state === 'sent')
  await client.runBothWays('task show announced', 'break hits --recent 1', 'deliver 1')
  rmSync(config)
  receiver.close()
}

async function deleteAndClean(client) {
  const { plan } = await client.post('/delete', { ids: ['claude-1'], recordOnly: true })
  await client.post('/delete', { ids: ['claude-1'], force: true, plan })
  await client.post('/delete', { ids: ['claude-1'], recordOnly: true, force: true, plan })
  await client.get('/trash')
  await client.post('/trash/restore', { ids: ['claude-1'] })
  await client.post('/delete', { ids: ['claude-1'], artifactsOnly: true, force: true })
  const emptying = await client.post('/trash/empty', { ids: ['claude-1'] })
  await client.post('/trash/empty', { force: true, plan: emptying.plan })
  await client.post('/presence', { ids: ['dsh-1'] })
  await client.post('/delete', { ids: ['dsh-1', 'live'], force: true })
  await client.post('/presence', { ids: [] })

  await client.runBothWays('sessions delete workbuddy-1 --record-only', 'sessions delete workbuddy-1 --artifacts-only')
  for (const format of ['', ' --json']) {
    await client.run(`sessions delete old-workbuddy-1 --force${format}`)
    await client.runBothWays('trash list', 'trash empty', 'trash empty old-workbuddy-1')
    await client.run(`trash restore old-workbuddy-1${format}`)
  }
  await client.runBothWays('sessions delete live --force', 'trash empty --force')
  for (const kind of ['cache', 'logs', 'crashes', 'artifacts', 'stale']) await client.runBothWays(`clean ${kind}`)
  const cleaning = { kind: 'logs', keepDays: 1, agent: 'codex' }
  await client.post('/clean', { ...cleaning, force: true, plan: (await client.post('/clean', cleaning)).plan })
  await client.runBothWays('clean logs --keep-days 1 --agent claude --force', 'clean cache --force')
}

async function backUp(client) {
  const app = new WorkBuddy(client.sandbox)
  const foreign = app.backupOfOne(app.oldRow('foreign', { createdAt: 1e12, updatedAt: 1e12 }), { 'plan.md': 'A plan' })
  await client.run('backup all --agent dsh -o ../dsh.tar.zst')
  await client.run('backup illustrated workbuddy-1 --output ../two.tar.zst --json')
  await client.run('sessions delete workbuddy-1 --force')
  await client.run('trash empty --force')
  await client.run('restore ../two.tar.zst --json')
  await client.runBothWays('restore ../dsh.tar.zst', `restore "${foreign}"`, 'backup all -o ../dsh.tar.zst')
  await client.run('migrate ../old-artifacts ../new-artifacts --json')
  await client.runBothWays('migrate ../old-artifacts ../new-artifacts')
}

/** Changes a `generatedHome` in every way, and leaves in it one of each thing that the program stores. */
export async function changeGeneratedHome(client) {
  await client.serving('--no-demo --auto-checkpoint true', async () => {
    await client.get('/sessions')
    for (const part of [keepCheckpoints, installHooks, stopAtBreakpoints, deleteAndClean, backUp]) await part(client)
    await trackTasks(client)
  })
  await postToWebhook(client)
  await client.run('backup unpriced --output ../stored.tar.zst')
  await client.run('sessions delete dsh-1 --force')
  // The calls of a log that its agent has removed are only in state.db.
  for (const log of globSync(join(client.sandbox.claudeHome, 'projects/*/unpriced.jsonl'))) rmSync(log)
  await client.runBothWays('usage --by session')
  client.noteFiles('home', UNSTABLE_FILES)
}

/** Uses all that `changeGeneratedHome` has left. Throws if something is missing, which two programs could agree on. */
export async function reopenStoredData(client) {
  const expect = (what, isThere) => {
    if (!isThere) throw new Error(`${client.sandbox.program} did not find ${what}`)
  }
  await client.serving('--no-demo', async () => {
    await readHistory(client)
    expect('the rules', (await client.get('/breakpoints')).total > 0)
    expect('the hits', (await client.get('/hits')).total > 0)
    expect('the task', (await client.get('/tasks/{id}', { id: 'T-003' })).timeline.length > 0)
    expect('the calls of a deleted log', (await client.get('/usage')).deleted.allTokens > 0)
    expect('the checkpoint', (await client.run('checkpoint resume --json')).text.includes('Use SQLite'))
    expect('the trash', (await client.run('trash restore dsh-1 --json')).fileCount > 0)
    expect('the backup', (await client.run('restore ../stored.tar.zst --json')).fileCount > 0)
    await client.runBothWays('checkpoint save work', 'gate review', 'task add Next', 'break add --tool read', 'usage')
  })
  client.noteFiles('home', UNSTABLE_FILES)
  client.noteFiles('workspace')
}

/** Reads any home, and then takes all its sessions through a backup, the trash and back. */
export async function readAndRestore(client) {
  await client.serving('--no-demo', async () => {
    const ids = await readHistory(client)
    for (const kind of ['cache', 'logs', 'crashes', 'artifacts', 'stale']) await client.post('/clean', { kind })
    await client.run('backup all --output ../all.tar.zst --json')
    await client.post('/delete', { ids, force: true })
    await client.get('/usage', { by: 'session' })
    // With a fixed clock, the order of sessions that were deleted together is random.
    const trashed = (await client.server.get('trash')).items.sort((a, b) => a.id.localeCompare(b.id))
    client.note('GET /api/v1/trash', { body: JSON.stringify(trashed) })
    for (const { id } of trashed) await client.post('/trash/restore', { ids: [id] })
    await client.post('/delete', { ids, force: true })
    await client.run('restore ../all.tar.zst')
  })
  client.noteFiles('home', /^\.local\//)
}
