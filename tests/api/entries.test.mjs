// Tests reading an entry in full, and exporting a session.
import assert from 'node:assert/strict'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { Lexer, walkTokens } from 'marked'
import { Sandbox } from '../support/sandbox.mjs'

const LONG = `${'数据'.repeat(5000)} THE END`

function conversation(sandbox) {
  const log = sandbox.log('s').title('A title')
  log.userMessage('Before any prompt', { kind: 'goal' })
  log.turn('First\nprompt', [
    { reasoning: 'Thinking', text: 'Looking', tools: [['read', { file_path: 'a.txt' }, LONG, { ms: 1500 }]] },
    { tools: [['bash', { command: 'make' }, 'Error: denied', { isError: true }]] },
    { text: 'Answer' },
  ])
  log.compact('The summary')
  return log.turn('Second', [], { kind: 'error', error: { message: 'Overloaded' } })
}

for (const encoding of ['zstd', 'plain']) {
  test(`an entry opens in full from a ${encoding} log, with long texts cut until they are asked for`, async (t) => {
    const sandbox = Sandbox.for(t)
    sandbox.save(conversation(sandbox), encoding)
    const server = await sandbox.serve()
    const outlineOf = ({ parts }) => parts.map(({ kind, content }) => `${kind}: ${content.text.slice(0, 20)}`)

    const first = await server.get('sessions/s/entries/0')
    assert.deepEqual(outlineOf(first), [
      'prompt: First\nprompt',
      'reasoning: Thinking',
      'reply: Looking',
      `tool: ${LONG.slice(0, 20)}`,
      'tool: Error: denied',
      'reply: Answer',
      'compaction: The summary',
    ])
    assert.partialDeepStrictEqual(first.parts[3], {
      place: { entry: 0, turn: 1, step: 1, callId: 'call_1_1_0' },
      content: { text: LONG.slice(0, 682), bytes: 30_008, truncated: true },
      tool: { name: 'read', subject: 'a.txt', arguments: { text: '{"file_path":"a.txt"}' }, durationMs: 1500 },
    })
    assert.equal(first.parts[4].tool.status, 'failed')
    for (const whole of ['1,3', 'all']) {
      assert.equal((await server.get(`sessions/s/entries/0?whole=${whole}`)).parts[3].content.text, LONG)
    }
    assert.deepEqual(outlineOf(await server.get('sessions/s/entries/1')), ['prompt: Second', 'failure: Overloaded'])
    assert.deepEqual(outlineOf(await server.get('sessions/s/entries/start')), ['injected: Before any prompt'])

    for (const [path, status] of [
      ['2', 404],
      ['18446744073709551615', 404],
      ['-1', 400],
      ['0?whole=x', 400],
    ]) {
      assert.equal((await server.call(`sessions/s/entries/${path}`)).status, status, path)
    }
    const index = readdirSync(sandbox.stateDir).map((name) => readFileSync(join(sandbox.stateDir, name), 'utf8'))
    assert.doesNotMatch(index.join(), /数据数据|Thinking/)
  })
}

test('the export is whole, and the same from the command and the route', async (t) => {
  const sandbox = Sandbox.for(t)
  const file = sandbox.save(conversation(sandbox))
  const server = await sandbox.serve()

  const markdown = sandbox.run('export', 's').stdout
  assert.match(
    markdown,
    /^# A title\n.*Before any prompt.*## Turn 1: First prompt.*Thinking.*THE END.*Failed.*Overloaded/s,
  )
  const response = await fetch(`${server.url}/api/v1/sessions/s/export`)
  assert.equal(await response.text(), markdown)
  assert.equal(response.headers.get('content-disposition'), 'attachment; filename="dsh-s.md"')
  assert.equal(sandbox.run('export', file).stdout, markdown)

  const json = JSON.parse(sandbox.run('export', 's', '--json').stdout)
  assert.deepEqual(JSON.parse(sandbox.run('export', 's', '--format', 'JSON').stdout), json)
  assert.deepEqual(await server.get('sessions/s/export?format=json'), json)
  assert.deepEqual(json.entries, [
    await server.get('sessions/s/entries/0?whole=all'),
    await server.get('sessions/s/entries/1?whole=all'),
  ])

  assert.equal(sandbox.run('export', 's', '--format', 'pdf').status, 2)
  assert.equal(sandbox.run('export', 's', '--format', 'md', '--json').status, 2)
  assert.deepEqual([sandbox.run('export', 'nobody').status, sandbox.run('export', 'nobody').stdout], [1, ''])
  assert.equal((await server.call('sessions/s/export?format=pdf')).status, 400)
  sandbox.save(sandbox.log('empty "\r\n/é'))
  assert.deepEqual(JSON.parse(sandbox.run('export', 'empty', '--json').stdout).entries, [])
  const odd = await fetch(`${server.url}/api/v1/sessions/${encodeURIComponent('empty "\r\n/é')}/export`)
  assert.match(odd.headers.get('content-disposition'), /^attachment; filename="dsh-empty-+\.md"$/)
})

test('in a Markdown export, no text of a log becomes HTML, an image or a heading, or a terminal’s escape code', (t) => {
  const sandbox = Sandbox.for(t)
  const hostile = '````\n# Injected\n<script>x</script> ![i](http://x/i.png) \x1b[2J &#27; [a](javascript:x)\n~~~'
  const plain = '**Bold** ~~gone~~ [a](docs/a.md)\n\n| `x[1]: <T>` |\n|---|\n| c\\|d |\n\n- [x] done'
  const replies = [
    plain,
    'x <b><i a="`<img src=x onerror=alert(1)>"> y',
    '![i](http://x/i.png)',
    '[a](javascript&amp;colon;alert(1))',
    '![elsewhere]',
    '[elsewhere]: http://x/i.png',
    '| a | b |\n|---|---|\n| `x | <img src=x>` |',
    '```js\nunclosed',
    `${'>'.repeat(100_000)} deep`,
  ]
  const log = sandbox.log('s').title(hostile)
  log.turn(hostile, [{ reasoning: hostile, tools: [[hostile, { path: hostile }, hostile]] }])
  sandbox.save(
    log.turn(
      'Last',
      replies.map((text) => ({ text })),
    ),
  )

  const { stdout } = sandbox.run('export', 's')
  assert.ok(!stdout.includes('\x1b'))
  assert.ok(stdout.includes(`### Reply\n\n${plain}\n`))
  const tokens = []
  walkTokens(Lexer.lex(stdout), (token) => tokens.push(token))
  const ofType = (type) => tokens.filter((token) => token.type === type)
  assert.deepEqual([ofType('html'), ofType('image')], [[], []])
  assert.ok(ofType('link').every(({ href }) => !href.startsWith('javascript')))
  assert.deepEqual(
    ofType('heading').map(({ depth }) => depth),
    [1, 2, 3, 3, 3, 2, 3, ...replies.map(() => 3)],
  )
  assert.deepEqual(
    ofType('strong').map(({ text }) => text),
    ['Bold'],
  )
})
