import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { once } from 'node:events'
import * as fs from 'node:fs'
import { connect } from 'node:net'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { test } from 'node:test'
import { Sandbox } from '../support/sandbox.mjs'
import { NOBODY } from '../support/unprivileged.mjs'

const needsTwoAccounts = { skip: process.getuid() !== 0 && 'only root can act as another account' }

function curlAsNobody(url, ...args) {
  const options = { uid: NOBODY, gid: NOBODY, cwd: '/', env: { PATH: '/usr/bin:/bin' }, encoding: 'utf8' }
  return Number(spawnSync('curl', ['-s', '-o', '/dev/null', '-w', '%{http_code}', ...args, url], options).stdout)
}

async function sendRaw(port, bytes) {
  const socket = connect(port, '127.0.0.1')
  socket.write(bytes)
  const [answer] = await once(socket, 'data')
  socket.destroy()
  return String(answer)
}

test('a foreign Host, Origin or site gets 403 on every data route, and nothing is opened', async (t) => {
  const sandbox = Sandbox.for(t)
  const { flags, opened } = sandbox.recorder()
  const server = await sandbox.serve(...flags)
  const { paths } = await server.get('openapi.json')
  const foreign = [
    { host: 'evil.example' },
    { host: `127.0.0.1.evil.example:${server.port}` },
    { host: `localhost:${server.port}@evil.example` },
    { origin: 'https://evil.example' },
    { origin: `http://127.0.0.1:${server.port + 1}` },
    { origin: 'null' },
    { 'sec-fetch-site': 'cross-site' },
    { 'sec-fetch-site': 'same-site' },
  ]
  for (const [path, operations] of Object.entries(paths)) {
    for (const headers of foreign) {
      const answer = operations.post
        ? await server.post(path, { path: sandbox.cwd }, headers)
        : await server.call(`${path}?path=${sandbox.cwd}`, { headers })
      assert.partialDeepStrictEqual(answer, { status: 403, code: 'forbidden' }, `${path} ${JSON.stringify(headers)}`)
    }
  }
  assert.deepEqual(opened(), [])
  assert.equal((await server.call('/', { headers: foreign[0] })).status, 403)
})

test('our own page gets in, under a strict policy and with no CORS headers', async (t) => {
  const server = await Sandbox.for(t).serve()
  const host = `LocalHost:${server.port}`
  const own = await server.call('health', {
    headers: { host, origin: `http://${host}`, 'sec-fetch-site': 'same-origin' },
  })
  assert.equal(own.status, 200)
  assert.equal((await server.call('health', { method: 'HEAD' })).status, 200)

  const page = await server.call('/', { headers: { 'sec-fetch-site': 'cross-site' } })
  assert.match(page.body, /<title>Workspace Inspector/)
  assert.match(page.headers['content-security-policy'], /default-src 'none'.*frame-ancestors 'none'/)
  const preflight = await server.call('open', { method: 'OPTIONS' })
  assert.partialDeepStrictEqual(preflight, { status: 405, headers: { allow: 'POST' } })
  for (const { headers } of [own, page, preflight]) assert.doesNotMatch(Object.keys(headers).join(), /access-control/)
  assert.equal((await server.call('/..%2Fopenapi.json')).code, 'not-found')
})

test('writes take JSON only', async (t) => {
  const sandbox = Sandbox.for(t)
  const server = await sandbox.serve('--open-command', 'true')
  const post = (type) => server.post('open', { path: sandbox.cwd }, { 'content-type': type })
  for (const type of ['text/plain', 'application/x-www-form-urlencoded', 'text/plain; application/json']) {
    assert.equal((await post(type)).status, 415)
  }
  assert.equal((await post('Application/JSON; charset=utf-8')).status, 200)
  assert.equal((await server.call(`open?path=${sandbox.cwd}`)).status, 405)
})

test('a request hidden in the body of a refused one is not answered', async (t) => {
  const { port } = await Sandbox.for(t).serve()
  const get = (path, more = '') => `GET /api/v1/${path} HTTP/1.1\r\nHost: localhost\r\n${more}\r\n`
  const hidden = get('health')
  const outer = `POST /api/v1/open HTTP/1.1\r\nHost: localhost\r\nOrigin: https://evil.example\r\nContent-Length: ${hidden.length}\r\n\r\n`
  const socket = connect(port, '127.0.0.1')
  socket.write(outer)
  const [refusal] = await once(socket, 'data')
  socket.write(hidden + get('nothing', 'Connection: close\r\n'))
  assert.match(String(refusal), /^HTTP\/1.1 403/)
  assert.doesNotMatch(await text(socket), /HTTP\/1.1 200/)
})

test('a request that follows refused headers is not answered', async (t) => {
  const { port } = await Sandbox.for(t).serve()
  const socket = connect(port, '127.0.0.1')
  socket.write(`POST /api/v1/open HTTP/1.1\r\nHost: localhost\r\nAccept: ${'x'.repeat(9000)}\r\n`)
  let answers = ''
  socket.on('error', () => {})
  socket.on('data', (answer) => {
    if (!answers) socket.write('GET /api/v1/health HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n')
    answers += answer
  })
  await new Promise((resolve) => socket.on('close', resolve))
  assert.deepEqual(answers.match(/HTTP\/1.1 \d+/g), ['HTTP/1.1 400'])
})

test('another account needs the token', needsTwoAccounts, async (t) => {
  const sandbox = Sandbox.for(t)
  const { url } = await sandbox.serve()
  const withToken = (token) => curlAsNobody(`${url}/api/v1/health`, '-H', `Authorization: Bearer ${token}`)
  const token = sandbox.run('token').stdout.trim()

  assert.equal(curlAsNobody(`${url}/api/v1/health`), 401)
  assert.equal(curlAsNobody(`${url}/__dsh-workspace-inspector/list?path=${sandbox.cwd}`), 401)
  assert.equal(withToken(`${token.slice(0, -1)}x`), 401)
  assert.equal(withToken(token), 200)
  assert.equal(curlAsNobody(url), 200)

  fs.rmSync(join(sandbox.stateDir, 'token'))
  assert.equal(withToken(sandbox.run('token').stdout.trim()), 200)
  assert.equal(withToken(token), 401)
})

test('the token is kept in a file for its owner alone', (t) => {
  const sandbox = Sandbox.for(t)
  const { token } = JSON.parse(sandbox.run('token', '--json').stdout)
  const file = join(sandbox.stateDir, 'token')
  assert.match(token, /^[0-9a-f]{64}$/)
  assert.equal(sandbox.run('token').stdout, `${token}\n`)
  assert.equal(fs.statSync(file).mode & 0o777, 0o600)

  fs.chmodSync(file, 0o644)
  assert.match(sandbox.run('token').stderr, /readable by you alone/)
})

test('oversized requests are refused by name', async (t) => {
  const server = await Sandbox.for(t).serve()
  const body = JSON.stringify({ path: '/', padding: 'x'.repeat((await server.get('health')).limits.requestBodyBytes) })
  for (const headers of [{}, { 'transfer-encoding': 'chunked' }]) {
    assert.partialDeepStrictEqual(await server.post('open', body, headers), { status: 413, code: 'body-too-large' })
  }
  assert.partialDeepStrictEqual(await server.list(`/${'x'.repeat(9000)}`), { status: 414, code: 'url-too-long' })
  assert.equal((await server.call('health', { headers: { padding: 'x'.repeat(9000) } })).code, 'bad-request')

  const promise = 'POST /api/v1/open HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n'
  assert.match(await sendRaw(server.port, `${promise}Content-Length: 9000000000\r\n\r\n`), /^HTTP\/1.1 413/)
})
