// What we publish about the API holds for the real program.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { globSync, readFileSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { query } from '../support/http.mjs'
import { conformer } from '../support/openapi.mjs'
import { repository } from '../support/process.mjs'
import { Sandbox } from '../support/sandbox.mjs'

const read = (name) => readFileSync(join(repository, name), 'utf8')

test('openapi.json describes every route, and every field of their real answers', async (t) => {
  const sandbox = Sandbox.for(t)
  const server = await sandbox.start('serve', '--port', '0', '--demo', '--open-command', 'true')
  const document = await server.get('openapi.json')
  const routes = [...read('server/http/routes.cpp').matchAll(/Route\{"\w+", "(.+?)"/g)].map(([, path]) => path)
  assert.deepEqual(Object.keys(document.paths), [...new Set(routes)])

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
    saveCheckpoint: { tier: 'archive' },
    turnEnd: {},
    presence: { ids: [id] },
    addRule: { tool: 'bash', match: 'push', path: 'src', contextOver: 80, costOver: 5, repeats: 3, session: 'later' },
    addTask: { title: 'Review', sessions: ['later'] },
    noteTask: { text: 'Planned', actor: 'planner' },
  }
  const ids = { breakpoints: '1', tasks: 'T-001' }
  for (const [pattern, { post, get }] of Object.entries(document.paths)) {
    if (post?.operationId === 'answerHit') continue // the sample holds no call, so break-holds.test has this one
    const path = pattern.replace('{id}', ids[pattern.split('/')[3]] ?? id).replace('{index}', 0)
    const schemaOf = (operation) => operation?.responses[200].content['application/json']?.schema
    if (post) conforms(schemaOf(post), (await server.post(path, bodies[post.operationId] ?? {})).body, pattern)
    const file = path.endsWith('/preview') ? join(cwd, 'README.md') : cwd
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
