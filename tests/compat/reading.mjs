// The scenarios that only read: every session, the reports over all sessions, the workspace, and the help.
import { join } from 'node:path'
import { fieldsOfSchema, routesOf } from './described.mjs'

const SESSION_ROUTES = [
  '',
  '/usage',
  '/context',
  '/resume',
  '/window',
  '/calls',
  '/cost',
  '/tools',
  '/files',
  '/checkpoint',
  '/hand-off',
  '/export-preview',
]
const REPORT_ROUTES = [
  'health',
  'doctor',
  'storage',
  'trash',
  'automations',
  'workspaces',
  'breakpoints',
  'hits',
  'tasks',
]
const GROUPINGS = ['day', 'week', 'month', 'model', 'project', 'agent', 'session']
/** A longer outline is read at this many evenly spaced entries. Its export has them all. */
const MOST_ENTRIES = 40

async function readSession(client, id, flags) {
  for (const route of SESSION_ROUTES) await client.get(`/sessions/{id}${route}`, { id })
  for (const format of ['markdown', 'json']) await client.get('/sessions/{id}/export', { id, format })
  const { total = 0 } = await client.get('/sessions/{id}/outline', { id })
  await client.get('/sessions/{id}/entries/{index}', { id, index: 'start' })
  for (let index = 0; index < total; index += Math.ceil(total / MOST_ENTRIES))
    await client.get('/sessions/{id}/entries/{index}', { id, index })
  await client.get('/sessions/{id}/entries/{index}', { id, index: 0, whole: 'all' })
  await client.get('/__dsh-workspace-inspector/outline', { session: id })
  await client.events({ session: id }, total > 0 ? ['session'] : [])
  await client.post('/delete', { ids: [id] })
  // The workspace is named, since a log's own working folder may exist on this machine.
  const checkpoint = `checkpoint save ${id} --preview --tier archive --workspace "${client.sandbox.workspace}"`
  for (const line of [`show ${id}`, `show ${id} --json`, `export ${id}`, `export ${id} --json`, checkpoint])
    await client.run(line + flags)
}

/** Reads every session, and every report over all of them. Returns their ids. A server must be running. */
export async function readHistory(client, flags = '') {
  const ids = (await client.get('/sessions')).sessions.map(({ id }) => id)
  await client.get('/sessions', { nested: true })
  await client.get('/active', { explain: true })
  for (const by of GROUPINGS) await client.get('/usage', { by, timezone: 'Asia/Shanghai' })
  await client.get('/usage', { format: 'csv' })
  for (const tools of [false, true]) await client.get('/search', { q: 'the', tools })
  for (const route of REPORT_ROUTES) await client.get(`/${route}`)
  for (const id of ids) await readSession(client, id, flags)
  const reports = [
    'sessions list',
    'sessions active --explain',
    'usage',
    'search the --tools',
    'doctor',
    'storage',
    'workspaces list',
  ]
  await client.runBothWays(...reports.map((line) => line + flags))
  return ids
}

async function readWithFilters(client) {
  const days = { since: '2020-01-01', until: '21000101', timezone: 'UTC' }
  const page = { offset: 1, limit: 2 }
  for (const status of ['running', 'active', 'idle', 'archived', 'empty', 'unreadable'])
    await client.get('/sessions', { status })
  for (const agent of ['dsh', 'claude', 'codex', 'workbuddy'])
    for (const path of ['/sessions', '/active', '/usage', '/storage', '/workspaces']) await client.get(path, { agent })
  await client.get('/sessions', { project: 'WORKSPACE', wait: false, ...page })
  await client.get('/active', { explain: true, ...page })
  await client.get('/search', { q: 'one', ...days, ...page })
  await client.get('/usage', { project: 'workspace', ...days })
  await client.get('/storage', page)
  for (const route of ['outline', 'window', 'calls', 'cost'])
    await client.get(`/sessions/{id}/${route}`, { id: 'work', ...page })
  await client.get('/sessions/{id}', { id: 'latest' })

  const filters = '--agent dsh --project . --since 2020-01-01 --until 21000101 --timezone Asia/Shanghai'
  await client.runBothWays(
    'sessions list --recent 2 --agent claude --project workspace --status idle',
    'sessions active . --agent claude',
    `search rate limits ${filters} --limit 1 --offset 0`,
    'search 周报',
    'search nowhere',
    ...GROUPINGS.map((by) => `usage --by ${by} ${filters}`),
    'usage --csv',
    'storage --agent claude --top 1',
    'export work --format markdown',
    'export work --format json',
    `show "${join(client.sandbox.claudeHome, client.sandbox.claudeLog('claude-1').path)}"`,
    'automations list',
    'automations info weekly',
    'workspaces list --agent workbuddy',
    'workspaces info',
    'workspaces memory .',
    'token',
  )
}

async function readWorkspace(client) {
  const { workspace } = client.sandbox
  await client.get('/files')
  await client.get('/files', { path: workspace, offset: 1, hidden: false })
  for (const name of ['', 'src', 'README.md', 'link', '.env', 'image.bin', 'run.sh', 'missing', '../home']) {
    const path = join(workspace, name)
    for (const route of ['/files', '/preview', '/__dsh-workspace-inspector/list', '/__dsh-workspace-inspector/open'])
      await client.get(route, { path })
    await client.post('/open', { path })
  }
  await client.post('/open', { path: join(workspace, 'run.sh'), confirm: true })
  await client.events({ folder: workspace }, ['files'])
  await client.events({ sessions: true, holds: true }, ['sessions', 'holds'])
  await client.events({ session: 'not-yet', wait: true }, ['problem'])
  await client.events({ session: 'future' }, ['problem'])
}

async function readStatusLine(client) {
  const usage = { input_tokens: 10, cache_read_input_tokens: 80_000 }
  const context_window = { context_window_size: 200_000, current_usage: usage, used_percentage: 42 }
  const status = { model: { display_name: 'Opus' }, cost: { total_cost_usd: 1.234 }, context_window }
  for (const input of [status, {}, 'not JSON'])
    for (const line of ['statusline', 'statusline --json']) await client.run(line, input)
}

/** Reads all that `generatedHome` holds. */
export async function readGeneratedHome(client) {
  const flags = `--no-demo --root "${client.sandbox.path('old-artifacts')}" --max-entries-per-dir 20 --auto-checkpoint false`
  await client.serving(`${flags} --exit-with-stdin ${client.commonFlags}`, async () => {
    await readHistory(client)
    await readWithFilters(client)
    await readWorkspace(client)
    await client.get('/indexing')
    // readHelp compares this document, so here it only has to be served.
    client.note(
      'GET /api/v1/openapi.json',
      {},
      { succeeded: (await client.server.call('openapi.json')).status === 200 },
    )
  })
  await readStatusLine(client)
}

export async function readSample(client) {
  await client.serving('--demo', () => readHistory(client, ' --demo'))
}

export async function readHelp(client) {
  for (const command of client.commands.keys())
    await client.run(`${command} --help`.replace('workspace-inspector ', ''))
  for (const line of ['', '-h', '--version']) await client.run(line)
  await client.serving('', async () => {
    // Only the resolved fields are compared, since descriptions and the names of components may change freely.
    const document = await client.server.get('openapi.json')
    const fields = [...routesOf(document)].flatMap(([route, schemas]) =>
      Object.entries(schemas).flatMap(([place, schema]) => [...fieldsOfSchema(document, schema, `${route} ${place}`)]),
    )
    client.note('GET /api/v1/openapi.json', Object.fromEntries(fields.map((field) => [field.join(' '), 'described'])))
    for (const path of ['/', '/__dsh-workspace-inspector/', '/__dsh-workspace-inspector/api/v1/indexing']) {
      const { status, headers } = await client.server.call(path)
      client.note(`GET ${path}`, { status, headers })
    }
  })
}
