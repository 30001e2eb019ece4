// The scenarios that vary the input: every flag, query parameter and setting, and input that is wrong.
import { join } from 'node:path'

/** Arguments with which each command gets past its parser, and changes nothing outside the sandbox. */
const ARGUMENTS = {
  show: 'latest',
  export: 'latest',
  search: 'the',
  clean: 'cache',
  backup: 'missing -o ../missing.tar.zst',
  restore: '../missing.tar.zst',
  migrate: '../missing ../elsewhere',
  gate: 'build',
  deliver: '1',
  'sessions delete': 'missing',
  'trash restore': 'missing',
  'automations info': 'missing',
  'checkpoint save': '--preview --workspace .',
  'checkpoint decide': 'Title',
  'checkpoint landmark': 'README.md Purpose',
  'hook install': 'claude',
  'hook uninstall': 'claude',
  'break add': '--tool never',
  'break remove': '99',
  'break enable': '99',
  'break disable': '99',
  'task add': 'Title',
  'task start': 'missing',
  'task note': 'missing Text',
  'task end': 'missing',
  'task show': 'missing',
}

const SETTINGS = {
  $schema: './config.schema.json',
  port: 0,
  maxEntriesPerDir: 5,
  roots: ['~'],
  openCommand: ['true'],
  stateDir: '~/state',
  sessionDirs: {
    dsh: '~/.dsh/sessions',
    claude: '~/.claude/projects',
    codex: '~/.codex/sessions',
    workbuddy: '~/.workbuddy/projects',
  },
  prices: {
    'local-*': { input: 1, output: 2, cacheRead: 0.1, cacheWrite: 1.2, cacheWrite1h: 2 },
    tiered: [
      { input: 1, output: 2 },
      { input: 2, output: 4, from: '2026-01-01', hours: '01:00-04:00', above: 200_000 },
    ],
  },
  secretFiles: ['*.sqlite'],
  idleMinutes: 7,
  contextWindows: { 'local-*': 50_000 },
  autoCheckpoint: true,
  checkpointTodos: 2,
  checkpointToolCalls: 3,
  archiveToolCalls: 4,
  archiveContextPercent: 50,
  handOffTokens: 500,
  breakpoints: [
    { gate: 'review', action: 'stop', once: false },
    {
      tool: 'bash',
      match: 'push',
      path: 'src',
      contextOver: 80,
      costOver: 5,
      repeats: 3,
      session: 'work',
      project: '~',
    },
  ],
  holdSeconds: 60,
  webhook: null,
  webhookTemplate: ['{{text}}'],
  taskPendingSeconds: 60,
  taskRetries: 1,
}

/** A body that each route takes. A route that is not here takes an empty one. */
const bodiesFor = ({ workspace }) => ({
  '/sessions/{id}/checkpoint': { preview: true },
  '/delete': { ids: ['live'] },
  '/clean': { kind: 'crashes' },
  '/trash/restore': { ids: ['missing'] },
  '/breakpoints': { tool: 'never' },
  '/hits/{id}': { answer: 'deny' },
  '/tasks': { title: 'Title' },
  '/tasks/{id}/note': { text: 'Text' },
  '/open': { path: join(workspace, 'run.sh') },
})

const VALUES_OF_EVERY_TYPE = [true, false, 'true', 'nonsense', '', '3', 3, 2.5, -1, null, [], ['live'], [3], {}]

/** The commands that do something themselves and then exit, without the program's name. */
const runnable = (client) =>
  [...client.commands]
    .filter(([name, { subcommands }]) => subcommands.length === 0 || name.endsWith(' hook'))
    .map(([name, { flags }]) => ({ name: name.replace('workspace-inspector ', ''), flags }))
    .filter(({ name }) => name !== 'serve')

/** Each route of that method, with its path as `Client` takes it. */
const routesWith = (method, routes) =>
  [...routes]
    .filter(([name]) => name.startsWith(`${method} `))
    .map(([name, schemas]) => ({ path: name.split(' ')[1].replace('/api/v1', ''), ...schemas }))

/** Gives every command the flags that all of them share, both before and after its name. */
export async function useCommonFlags(client) {
  const common = client.commonFlags
  for (const { name, flags } of runnable(client)) {
    const words = name.split(' ').map((word) => `${word} ${common}`)
    await client.run(
      `${common} ${words.join(' ')} ${ARGUMENTS[name] ?? ''}${flags.includes('--demo') ? ' --demo' : ''}`,
    )
  }
}

/** The program warns of an unknown setting, so it accepts one that gives no warning. */
export async function useEverySetting(client) {
  for (const [key, value] of Object.entries(SETTINGS)) {
    const config = client.sandbox.write('one-setting.json', JSON.stringify({ [key]: value }))
    const result = await client.execute(['break', 'list', '--config', config])
    client.note(`the setting ${key}`, result, {
      sent: result.exit === 0 && !result.stderr ? { config: { [key]: value } } : {},
    })
  }
  const config = client.sandbox.write('all-settings.json', JSON.stringify({ ...SETTINGS, misspelt: 1 }))
  await client.serving(`--no-demo --config "${config}"`, async () => {
    for (const path of ['/sessions', '/health', '/doctor', '/breakpoints', '/usage']) await client.get(path)
    await client.post('/breakpoints/{id}/remove', {}, { id: 'c1' })
  })
}

export async function useEveryQueryParameter(client, routes) {
  const { workspace } = client.sandbox
  const needed = {
    '/search': { q: 'one' },
    '/active': { explain: true },
    '/preview': { path: join(workspace, 'README.md') },
    '/files': { path: workspace },
  }
  await client.run('break add --gate probe')
  await client.run('gate probe')
  await client.serving('--no-demo', async () => {
    for (const { path, query } of routesWith('GET', routes)) {
      const inPath = Object.entries({ id: 'work', index: 0 }).filter(([name]) => path.includes(`{${name}}`))
      const names = Object.keys(query.properties)
      if (path === '/events') for (const name of names) await client.events({ [name]: 'nonsense' })
      else if (names.length > 0)
        await client.probeQuery(path, { ...Object.fromEntries(inPath), ...needed[path] }, names)
    }
  })
}

export async function sendWrongRequests(client, routes) {
  const missing = { id: 'missing', index: 0 }
  await client.serving('--no-demo', async () => {
    await client.get('/sessions')
    for (const { path } of routesWith('GET', routes).filter(({ path }) => !/events|openapi/.test(path))) {
      for (const method of ['GET', 'HEAD', 'DELETE']) await client.request(`${method} ${path}`, missing)
      await client.get(path, { id: 'future', index: 99, limit: -1, path: 'relative' })
    }
    for (const { path } of routesWith('POST', routes)) {
      for (const body of ['', '{', '[]', '{}', '{"unknown":1}']) await client.post(path, body, missing)
      await client.request(`POST ${path}`, missing, { body: '{}' })
      await client.request(`PUT ${path}`, missing)
    }
    await client.get('/nothing')
    await client.get('/sessions/{id}/entries/{index}', { id: 'work', index: 99 })
    await client.get('/search', { q: 'a'.repeat(20_000) })
    for (const headers of [
      { host: 'other.example' },
      { origin: 'http://other.example' },
      { 'sec-fetch-site': 'cross-site' },
    ])
      await client.request('GET /indexing', {}, { headers })
  })
}

export async function runWrongCommands(client) {
  for (const { name, flags } of runnable(client)) {
    await client.runBothWays(`${name} --no-such-flag`, `${name} ${ARGUMENTS[name] ?? 'missing'}`)
    await client.run(name)
    for (const flag of flags.filter((flag) => /^--(?!help|json|config|state-dir|session-dir|demo)/.test(flag)))
      await client.run(`${name} ${ARGUMENTS[name] ?? ''} ${flag}=nonsense --json`)
  }
  const broken = client.sandbox.write('broken.json', '{"port": "many"}')
  await client.runBothWays(
    'nonsense',
    'sessions',
    'show missing',
    'show 1',
    'show future',
    'clean nonsense',
    'restore README.md',
    'serve --port 70000',
    'serve --demo --no-demo',
    'usage --session-dir nonsense',
    'usage --config missing.json',
    ...['usage', 'doctor', 'gate build', 'hook'].map((line) => `${line} --config "${broken}"`),
  )
}

/** Sends each field of each body with a value of every type. No request depends on whether an earlier one worked. */
export async function sendFieldsOfEveryType(client, routes) {
  const bodies = bodiesFor(client.sandbox)
  let count = 0
  await client.serving('--no-demo', async () => {
    for (const { path, body } of routesWith('POST', routes)) {
      for (const name of Object.keys(body?.properties ?? {})) {
        for (const value of VALUES_OF_EVERY_TYPE) {
          const task = `task-${count++}`
          if (path.startsWith('/tasks/')) await client.server.post('tasks', { title: 'Title', id: task })
          const id = path.startsWith('/tasks/') ? task : 'work'
          const fields = { ...bodies[path], ...(path === '/tasks' && { id: task }), [name]: value }
          const answer = await client.post(path, fields, path.includes('{id}') ? { id } : {})
          if (path === '/breakpoints' && answer.id) {
            await client.server.post(`breakpoints/${answer.id}/remove`, {})
            client.transcript.at(-1).result.body = JSON.stringify({ ...answer, id: 'NUMBER' })
          }
        }
      }
    }
  })
}
