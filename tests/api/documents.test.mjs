// What we publish about the API holds for the real program, and the manual's links lead somewhere.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { existsSync, globSync, readFileSync, statSync, utimesSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import { marked } from 'marked'
import { query } from '../support/http.mjs'
import { conformer } from '../support/openapi.mjs'
import { repository } from '../support/process.mjs'
import { Sandbox } from '../support/sandbox.mjs'

const read = (name) => readFileSync(join(repository, name), 'utf8')

test('openapi.json describes every route, and every field of their real answers', async (t) => {
  const sandbox = Sandbox.for(t)
  const table = { openai: { models: { 'gpt-new': { cost: { input: 1, output: 2 } } } } }
  sandbox.configure({ pricesUrl: sandbox.write('api.json', JSON.stringify(table)), budgets: [{ usd: 1, per: 'day' }] })
  const server = await sandbox.start('serve', '--port', '0', '--demo', '--open-command', 'true')
  const document = await server.get('openapi.json')
  const sources = globSync(['server/features/*/routes.cpp', 'server/http/router.cpp'], { cwd: repository })
  const served = sources.flatMap((file) => [...read(file).matchAll(/\{"(GET|POST)",\s+"(.+?)"/g)])
  const described = Object.entries(document.paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
  )
  assert.deepEqual(described.sort(), served.map(([, method, path]) => `${method} ${path}`).sort())

  const conforms = conformer(document)
  const { id, cwd } = await server.get('sessions/latest')
  const options = { format: 'json', q: 'the', explain: true, nested: true }
  const { home } = (await server.get('health')).agents[0]
  for (const log of globSync(join(home, '**/*.jsonl'))) utimesSync(log, 0, 0)
  const bodies = {
    open: { path: cwd },
    deleteSessions: { ids: [id], force: true },
    clean: { kind: 'cache' },
    restoreFromTrash: { ids: [id] },
    emptyTrash: {},
    undo: { entry: 0 },
    setPrice: { model: 'mine', input: 1, output: 2 },
    unsetPrice: { model: 'mine' },
    saveCheckpoint: { tier: 'archive' },
    turnEnd: {},
    presence: { ids: [id] },
    addRule: { tool: 'bash', match: 'push', path: 'src', contextOver: 80, costOver: 5, repeats: 3, session: 'later' },
    tryRule: { tool: 'bash' },
    carryRulesOver: { from: 'later', to: 'next' },
    addTask: { title: 'Review', sessions: ['later'] },
    noteTask: { text: 'Planned', actor: 'planner' },
  }
  const ids = { breakpoints: '1', tasks: 'T-001' }
  for (const [pattern, { post, get }] of Object.entries(document.paths)) {
    if (post?.operationId === 'answerHit') continue // the sample holds no call, so break-holds.test has this one
    const path = pattern.replace('{id}', ids[pattern.split('/')[3]] ?? id).replace('{index}', 0)
    const schemaOf = (operation) => operation?.responses[200].content['application/json']?.schema
    if (post) conforms(schemaOf(post), (await server.post(path, bodies[post.operationId] ?? {})).body, pattern)
    const file =
      { preview: join(cwd, 'README.md'), blame: join(cwd, 'README.md'), changes: '' }[path.split('/').at(-1)] ?? cwd
    if (schemaOf(get))
      conforms(schemaOf(get), await server.get(path + query({ path: file, session: id, ...options })), pattern)
  }
  const { data } = await (await server.events({ session: id })).next('session')
  conforms('SessionEvent', data)
  conforms('Error', (await server.call('nothing')).body)
})

test('the curl examples in the README and the docs work as typed', async (t) => {
  const sandbox = Sandbox.for(t)
  const server = await sandbox.start('serve', '--port', '0', '--open-command', 'true')
  sandbox.write(join(sandbox.cwd, 'README.md'))
  const examples = `${read('README.md')}\n${read('docs/api.md')}`.match(/^curl (?!-N).*:3090(.*\\\n)*.*/gm)
  assert.ok(examples.length >= 5)
  for (const example of examples) {
    const command = example.replace(':3090', `:${server.port}`)
    const output = execFileSync('sh', ['-c', command], { cwd: sandbox.cwd, env: sandbox.env, stdio: 'pipe' })
    assert.equal(JSON.parse(output).error, undefined, example)
  }
})

const filesMatching = (...patterns) => globSync(patterns, { cwd: repository })

function tokensOf(page, ...types) {
  const found = []
  marked.walkTokens(marked.lexer(read(page)), (token) => {
    if (types.includes(token.type)) found.push(token)
  })
  return found
}

/** The anchor that GitHub gives a heading. */
const anchorOf = ({ text }) =>
  text
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, '')
    .replaceAll(' ', '-')

/** Whether `link`, written in `page`, names a file of the repository and, if it has an anchor, a heading there. */
function resolves(link, page) {
  const [path, anchor] = decodeURI(link).split('#')
  const target = path ? join(dirname(page), path) : page
  if (!existsSync(join(repository, target))) return false
  return anchor === undefined || tokensOf(target, 'heading').map(anchorOf).includes(anchor)
}

test('every link, image and anchor in the manual resolves', () => {
  const links = filesMatching('README*.md', 'docs/*.md', 'skills/**/*.md').flatMap((page) =>
    tokensOf(page, 'link', 'image')
      .filter(({ href }) => !/^https?:/.test(href))
      .map(({ href }) => ({ page, href })),
  )
  assert.ok(links.length > 100)
  const broken = links.filter(({ page, href }) => !resolves(href, page))
  assert.deepEqual(broken, [])
})

test('every page of the manual that a comment names exists', () => {
  const sources = filesMatching(
    '{server,web,plugin-manifest,tests,scripts}/**/*.{h,cpp,ts,tsx,js,mjs,sh}',
    'scripts/*',
    '.github/workflows/*.yml',
  ).filter((source) => !source.includes('node_modules') && statSync(join(repository, source)).isFile())
  const mentions = sources.flatMap((source) =>
    [...read(source).matchAll(/^\s*(?:\/\/|\/?\*|#).*?\b(docs\/[\w-]+\.md(?:#[\w-]+)?)/gm)].map(([, href]) => ({
      source,
      href,
    })),
  )
  assert.ok(mentions.length > 0)
  const broken = mentions.filter(({ href }) => !resolves(href, 'README.md'))
  assert.deepEqual(broken, [])
})

test('the README links to every page of the manual', () => {
  const linked = tokensOf('README.md', 'link').map(({ href }) => href)
  const missing = filesMatching('docs/*.md').filter((page) => !linked.includes(page))
  assert.deepEqual(missing, [])
})
