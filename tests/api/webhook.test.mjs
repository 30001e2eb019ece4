// Tests posting hits and tasks' endings to a receiver, which is always one that the test has started.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import * as fs from 'node:fs'
import * as http from 'node:http'
import * as https from 'node:https'
import { text } from 'node:stream/consumers'
import { test } from 'node:test'
import { Debuggee } from '../support/breakpoints.mjs'
import { filesIn } from '../support/homes.mjs'
import { eventually, freePort } from '../support/process.mjs'

/** Starts a receiver that collects `posts` and answers each with `status`, or never if that is null. */
async function receiver(t, { status = 200, tls } = {}) {
  // Each of `answers` is `[status, headers, body]`, and is used once before `status` is.
  const receiving = { status, posts: [], answers: [] }
  const server = (tls ? https : http).createServer(tls ?? {}, async (request, response) => {
    receiving.posts.push({ request, response, body: JSON.parse(await text(request)) })
    const [answerStatus, headers, body] = receiving.answers.shift() ?? [receiving.status]
    if (answerStatus) response.writeHead(answerStatus, headers).end(body)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  t.after(() => server.close().closeAllConnections())
  receiving.url = `${tls ? 'https' : 'http'}://127.0.0.1:${server.address().port}/bot-secret/send`
  return receiving
}

/** Waits until the notice that `look` gives is no longer being sent, and returns it. */
const outcomeOf = (look) =>
  eventually(() => {
    const { notice } = look()
    assert.notEqual(notice.state, 'sending')
    return notice
  })

function hitOutcome(debuggee, gate = 'review') {
  assert.equal(debuggee.run('gate', gate).status, 1)
  return outcomeOf(() => debuggee.hits().past[0])
}

const EVERY_GATE = [{ gate: '*' }]

test('no post and no report holds a secret, and the state folder never holds the URL', async (t) => {
  const debuggee = Debuggee.for(t)
  const { url, posts, answers } = await receiver(t)
  debuggee.configure({ breakpoints: EVERY_GATE, webhook: url, secretPatterns: ['ACME-\\d+'] })
  debuggee.task('add', 'Rotate swordfish')
  debuggee.task('end', 'T-001', '--status', 'stopped', '--reason', 'mysql -pswordfish refused ACME-42')
  await outcomeOf(() => debuggee.task('show', 'T-001'))
  assert.match(posts[0].body.text, /\(Rotate \[REDACTED\]\).*mysql -p\[REDACTED\] refused \[REDACTED\]$/)

  answers.push([404, {}, 'Cannot POST /bot-secret/send'])
  assert.match((await hitOutcome(debuggee, 'ACME-43')).error, /Cannot POST \[REDACTED\]/)
  assert.doesNotMatch(JSON.stringify(posts[1].body), /ACME/)
  for (const [name, bytes] of Object.entries(filesIn(debuggee.stateDir)))
    assert.doesNotMatch(bytes, name.endsWith('.md') ? /bot-secret|ACME/ : /bot-secret/, name)
})

test('a stop at a gate posts the hit and the task’s ending, once each', async (t) => {
  const debuggee = Debuggee.for(t)
  const { url, posts } = await receiver(t)
  debuggee.configure({ breakpoints: EVERY_GATE, webhook: url })
  debuggee.task('add', 'Review')
  debuggee.run('gate', 'review', '--task', 'T-001')
  debuggee.task('end', 'T-001')
  assert.equal((await outcomeOf(() => debuggee.hits().past[0])).state, 'sent')
  assert.equal((await outcomeOf(() => debuggee.task('show', 'T-001'))).state, 'sent')

  const told = { status: 'stopped', task: 'T-001' }
  assert.deepEqual(
    posts.map(({ body }) => body).sort((a, b) => a.event.localeCompare(b.event)),
    [
      {
        ...told,
        event: 'hit',
        hit: '1',
        text: "Breakpoint hit 1 (stopped): the gate review of T-001. Rule: --gate '*'",
      },
      { ...told, event: 'task-end', hit: '', text: 'Task T-001 (Review) has ended as stopped: breakpoint' },
    ],
  )
  const [{ request }] = posts
  assert.deepEqual(
    [request.method, request.url, request.headers['content-type']],
    ['POST', '/bot-secret/send', 'application/json'],
  )
})

test('a template stays the JSON that it was, whatever text fills it', async (t) => {
  const debuggee = Debuggee.for(t)
  const { url, posts } = await receiver(t)
  const template = { chat_id: 7, blocks: [{ text: 'At "{{ gate }}"\n{{reason}}' }] }
  const gate = '", "chat_id": 8, "x": "\\\n\t\x1b {{status}} $HOME 中文😀\\'
  for (const webhookTemplate of [template, JSON.stringify(template, null, '\t')]) {
    debuggee.configure({ breakpoints: EVERY_GATE, webhook: url, webhookTemplate })
    await hitOutcome(debuggee, gate)
    assert.deepEqual(posts.pop().body, { chat_id: 7, blocks: [{ text: `At "${gate}"\n` }] })
  }
})

test('a bad template or URL is refused, and the URL is never shown', (t) => {
  const debuggee = Debuggee.for(t)
  const messageFor = (settings) => {
    debuggee.configure(settings)
    return debuggee.run('break', 'list').stderr
  }
  for (const webhookTemplate of ['{"text": {{text}}}', { text: '{{txet}}' }])
    assert.match(messageFor({ webhookTemplate }), /webhookTemplate.*\{\{text\}\}, \{\{event\}\}/)
  const message = messageFor({ webhook: '127.0.0.1/bot-secret' })
  assert.match(message, /starts with https:/)
  assert.doesNotMatch(message, /bot-secret/)
})

test('https works with a certificate that is trusted, and only then', async (t) => {
  const debuggee = Debuggee.for(t)
  const [key, cert] = [debuggee.path('key.pem'), debuggee.path('cert.pem')]
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=receiver'
  const files = ['-addext', 'subjectAltName=IP:127.0.0.1', '-keyout', key, '-out', cert]
  execFileSync('openssl', [...request.split(' '), ...files], { stdio: 'pipe' })
  const { url, posts } = await receiver(t, { tls: { key: fs.readFileSync(key), cert: fs.readFileSync(cert) } })
  debuggee.configure({ breakpoints: EVERY_GATE, webhook: url })

  assert.match((await hitOutcome(debuggee)).error, /certificate/)
  debuggee.env.CURL_CA_BUNDLE = cert
  assert.equal((await hitOutcome(debuggee)).state, 'sent')
  assert.deepEqual(
    posts.map(({ body }) => body.hit),
    ['2'],
  )
})

test('a gate is done while a slow receiver has yet to answer, and a dead one is only noted', async (t) => {
  const debuggee = Debuggee.for(t)
  const { url, posts } = await receiver(t, { status: null })
  debuggee.configure({ breakpoints: EVERY_GATE, webhook: url })
  assert.equal((await debuggee.launch(['gate', 'review']).ended).status, 1)
  await eventually(() => assert.equal(posts.length, 1))
  assert.equal(debuggee.hits().past[0].notice.state, 'sending')
  posts[0].response.end()
  assert.equal((await outcomeOf(() => debuggee.hits().past[0])).state, 'sent')

  debuggee.configure({ breakpoints: EVERY_GATE, webhook: `http://127.0.0.1:${await freePort()}/bot-secret` })
  assert.equal((await hitOutcome(debuggee)).state, 'failed')
  const { stdout } = debuggee.run('break', 'hits')
  assert.match(stdout, /The webhook failed: .*connect/)
  assert.doesNotMatch(stdout, /bot-secret/)
})

test('ending a task again posts again only if that had failed', async (t) => {
  const debuggee = Debuggee.for(t)
  const receiving = await receiver(t, { status: 500 })
  debuggee.configure({ webhook: receiving.url })
  debuggee.task('add', 'Review')
  const outcome = () => {
    debuggee.task('end', 'T-001')
    return outcomeOf(() => debuggee.task('show', 'T-001'))
  }
  assert.match((await outcome()).error, /500/)
  assert.match(debuggee.run('task', 'list').stdout, /a step of its ending failed/)
  receiving.status = 200
  assert.deepEqual([(await outcome()).state, (await outcome()).state], ['sent', 'sent'])
  assert.equal(receiving.posts.length, 2)
})

test('the holds event tells when a hit’s post has gone out', async (t) => {
  const debuggee = Debuggee.for(t)
  const { url, posts } = await receiver(t, { status: null })
  debuggee.configure({ breakpoints: EVERY_GATE, webhook: url })
  debuggee.run('gate', 'review')
  await eventually(() => assert.equal(posts.length, 1))
  const stream = await (await debuggee.serve()).events({ holds: true })
  const { data: before } = await stream.next('holds')
  posts[0].response.end()
  await stream.next('holds', ({ revision }) => revision !== before.revision)
})

test('a refusal in the body of a 200, and a redirect, are failures', async (t) => {
  const debuggee = Debuggee.for(t)
  const { url, answers, posts } = await receiver(t)
  debuggee.configure({ breakpoints: EVERY_GATE, webhook: url })
  for (const [answer, expected] of [
    [[200, {}, '{"code":19024,"data":{},"msg":"Key Words Not Found"}'], /Key Words Not Found/],
    [[200, {}, '{"errcode":310000,"errmsg":"sign not match"}'], /sign not match/],
    [[200, {}, '{"ok":false,"error":"channel_not_found"}'], /channel_not_found/],
    [[308, { location: `${url}/moved` }], /308, so the address has moved/],
    [[200, {}, '{"StatusCode":0,"code":0,"data":{},"msg":"success"}'], null],
  ]) {
    answers.push(answer)
    const { state, error } = await hitOutcome(debuggee)
    assert.equal(state, expected ? 'failed' : 'sent')
    if (expected) assert.match(error, expected)
  }
  assert.equal(posts.length, 5)
})

test('a 429 is tried again, three times at most', async (t) => {
  const debuggee = Debuggee.for(t)
  const { url, answers, posts } = await receiver(t)
  debuggee.configure({ breakpoints: EVERY_GATE, webhook: url })
  const busy = [429, { 'retry-after': '0' }, 'rate_limited']
  answers.push(busy)
  assert.deepEqual([(await hitOutcome(debuggee)).state, posts.length], ['sent', 2])
  answers.push(busy, busy, busy)
  assert.deepEqual([(await hitOutcome(debuggee)).error, posts.length], ['the answer was 429: rate_limited', 5])
})

test('a call’s text cannot call a channel', async (t) => {
  const debuggee = Debuggee.for(t)
  const { url, posts } = await receiver(t)
  debuggee.configure({ breakpoints: EVERY_GATE, webhook: url })
  await hitOutcome(debuggee, '<!channel> & co')
  assert.match(posts[0].body.text, /&lt;!channel&gt; &amp; co/)
  debuggee.configure({ breakpoints: EVERY_GATE, webhook: url, webhookTemplate: { content: '{{gate}}' } })
  await hitOutcome(debuggee, '<!channel> @everyone a<b')
  assert.equal(posts[1].body.content, '<\u200B!channel> @\u200Beveryone a<b')
})
