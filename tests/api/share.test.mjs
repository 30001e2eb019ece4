// Tests exports of chosen entries, and that a redacted export holds no secret in any of its texts.
import assert from 'node:assert/strict'
import { generateKeyPairSync } from 'node:crypto'
import { test } from 'node:test'
import { ClaudeEditor, EDITORS } from '../support/editors.mjs'
import { Sandbox } from '../support/sandbox.mjs'

const FORMATS = ['html', 'markdown', 'json']
const PASSWORD = 'Plum7-orchard-Gate'

function exported(sandbox, id, ...flags) {
  const { status, stdout, stderr } = sandbox.run('export', id, ...flags)
  assert.equal(status, 0, stderr)
  return stdout
}

const dataIn = (html) => JSON.parse(/<script type="application\/json" id="transcript">(.*?)<\/script>/s.exec(html)[1])

/** Checks every format, and returns the JSON. */
function assertHidden(sandbox, id, secrets, ...flags) {
  for (const format of FORMATS) {
    const text = exported(sandbox, id, '--format', format, '--redact', ...flags)
    for (const secret of secrets) assert.ok(!text.includes(secret), `${format} holds ${secret}`)
  }
  return sandbox.json('export', id, '--redact', ...flags)
}

/** Replaces each text with a word, and leaves out the sizes of texts. */
const shapeOf = (json) =>
  JSON.stringify(json, (key, value) => (key === 'bytes' ? 0 : typeof value === 'string' ? 'text' : value))

test('HTML is redacted unless told otherwise, the older formats only when told, and the route agrees', async (t) => {
  const sandbox = Sandbox.for(t)
  sandbox.save(sandbox.claudeLog('s').turn(`Run mysql -p${PASSWORD} shop`, `I used ${PASSWORD}.`).turn('Thanks'))
  const server = await sandbox.serve()
  for (const format of FORMATS) {
    for (const [flags, query, isRedacted] of [
      [[], '', format === 'html'],
      [['--redact'], '&redact=true', true],
      [['--redact'], '&redact', true],
      [['--no-redact', '--entries', '0'], '&redact=false&entries=0', false],
    ]) {
      const text = exported(sandbox, 's', '--format', format, ...flags)
      assert.equal(text.includes(PASSWORD), !isRedacted, `${format} ${flags}`)
      assert.ok(text.includes(`I used ${isRedacted ? '[REDACTED]' : PASSWORD}.`))
      assert.equal(await (await fetch(`${server.url}/api/v1/sessions/s/export?format=${format}${query}`)).text(), text)
    }
  }
  const { headers } = await fetch(`${server.url}/api/v1/sessions/s/export?format=html`)
  assert.equal(headers.get('content-disposition'), 'attachment; filename="claude-s.html"')
  assert.equal(shapeOf(sandbox.json('export', 's', '--redact')), shapeOf(sandbox.json('export', 's')))
})

test('chosen entries come in order, and nothing tells of the others', (t) => {
  const sandbox = Sandbox.for(t)
  const log = sandbox.claudeLog('s').prompt('Instructions about walruses', { isMeta: true })
  for (let n = 0; n < 9; n++) log.turn(`Ask-${n}-`, `Answer-${n}-`)
  sandbox.save(log.aiTitle('Mostly walruses'))
  for (const format of FORMATS) {
    const text = exported(sandbox, 's', '--format', format, '--entries', '5-7, 3,6')
    const numbers = [...text.matchAll(/(?:Ask|Answer)-(\d)-/g)].map(([, n]) => Number(n))
    assert.deepEqual([...new Set(numbers)], [3, 5, 6, 7], format)
    assert.ok(!text.includes('walruses'), format)
  }
  assert.deepEqual(sandbox.json('export', 's', '--entries', '8').entries, sandbox.json('export', 's').entries.slice(8))
})

test('a wrong list of entries, or flags that contradict each other, export nothing', async (t) => {
  const sandbox = Sandbox.for(t)
  sandbox.save(sandbox.claudeLog('s').turn('One').turn('Two'))
  const server = await sandbox.serve()
  const outcome = (...flags) => {
    const { status, stdout } = sandbox.run('export', 's', ...flags)
    return [status, stdout]
  }
  for (const list of ['', ',', 'x', '1-0', '0-', '1.5', '0-1-2', '9'.repeat(30)]) {
    assert.deepEqual(outcome('--entries', list), [2, ''], list)
    assert.equal((await server.call(`sessions/s/export?entries=${list}`)).status, 400, list)
  }
  assert.deepEqual(outcome('--entries', '1-2'), [1, ''])
  assert.equal((await server.call('sessions/s/export-preview?entries=2')).body.error.code, 'entry-not-found')
  assert.deepEqual(outcome('--redact', '--no-redact'), [2, ''])
  assert.equal(sandbox.run('export', 's', '--format', 'html', '--json').status, 2)
})

test('a value that any entry shows to be a secret is hidden in the chosen ones', (t) => {
  const sandbox = Sandbox.for(t)
  sandbox.configure({ secretPatterns: ['ACME-\\d+'] })
  const log = sandbox.claudeLog('s').turn(`Try ${PASSWORD} on ACME-4471`).turn(`DB_PASSWORD=${PASSWORD}`)
  sandbox.save(log)
  const { entries } = assertHidden(sandbox, 's', [PASSWORD, 'ACME-4471'], '--entries', '0')
  assert.equal(entries[0].parts[0].content.text, 'Try [REDACTED] on [REDACTED]')
})

test('a secret that a summary, a title or a subject cuts short leaves no start behind', (t) => {
  const sandbox = Sandbox.for(t)
  const log = sandbox.claudeLog('s')
  const filler = (length) => 'a '.repeat(length).slice(0, length - 1)
  // The secret crosses each limit in one of these turns, and only the last turn shows what it is.
  for (let length = 110; length < 310; length += 5) {
    const text = `${filler(length)} ${PASSWORD}`
    log.prompt(text).reply({ text, tools: [['Bash', { command: text }]] })
  }
  const task = `${filler(108)} ${PASSWORD}`
  log.turn('Log in with password "blue heron4 standing"').title(`${filler(20)} ${PASSWORD.slice(0, 9)}…`)
  log.turn(`${filler(105)} blue heron4 standing`).turn(`password: ${PASSWORD}`)
  sandbox.save(log)
  sandbox.save(log.subagent('a1').turn(task))
  assert.match(sandbox.json('export', 's').session.firstPrompt, /Plum7-orch$/)
  assertHidden(sandbox, 's', ['Plum', 'heron4'])
})

test('arguments stay JSON, and neither escapes nor colour codes shelter a secret', (t) => {
  const sandbox = Sandbox.for(t)
  const login = { user: 'shop', password: 'admin', pin: { passcode: 48151623 }, retries: 3 }
  const edit = { old_string: 'except:\n  pass', new_string: 'except:\n  raise' }
  const tools = [
    ['Login', login],
    ['Bash', { command: String.raw`PGPASSWORD='wren\7"tail' psql` }, String.raw`tried wren\7"tail`],
    ['Bash', { command: 'grep -r SECRET .' }, '\x1b[31mAPP_SECRET\x1b[m\x1b[K=otter\x1b[1m99paw\x1b[m'],
    ['Bash', { command: 'make' }, '\x1b[32mok\x1b[m DB_PASSWORD=finch42wing done'],
    ['Edit', edit],
    ['Deploy', { env: [{ name: 'DB_PASSWORD', value: 'lynx55den' }] }],
  ]
  sandbox.save(sandbox.claudeLog('s').prompt('Go').reply({ tools }))
  const { entries } = assertHidden(sandbox, 's', ['48151623', 'wren', '99paw', 'finch42', 'lynx55'])
  const calls = entries[0].parts.filter(({ tool }) => tool)
  assert.deepEqual(
    calls.slice(0, 2).map(({ tool }) => JSON.parse(tool.arguments.text)),
    [
      { ...login, password: '[REDACTED]', pin: { passcode: '[REDACTED]' } },
      { command: "PGPASSWORD='[REDACTED]' psql" },
    ],
  )
  assert.equal(calls[3].content.text, '\x1b[32mok\x1b[m DB_PASSWORD=[REDACTED] done')
  assert.deepEqual(JSON.parse(calls[4].tool.arguments.text), edit)
})

for (const [agent, Editor] of Object.entries(EDITORS)) {
  test(`${agent}: a diff keeps its lines, but no line of a private key, even without the key's first line`, (t) => {
    const sandbox = Sandbox.for(t)
    const editor = new Editor(sandbox)
    const pem = generateKeyPairSync('rsa', { modulusLength: 1024 }).privateKey.export({ type: 'pkcs8', format: 'pem' })
    // No rule would take this last line for a secret by its own looks.
    const key = pem.replace('-----END', 'plainlookingtail\n-----END')
    editor.put('app.conf', `DB_PASSWORD=${PASSWORD}\nport=1\n`)
    editor.turn('Add a key', () => editor.write('notes.txt', `${key}after\n`))
    editor.turn('Edit', () => {
      editor.edit('notes.txt', 'after\n', 'later\n')
      editor.edit('app.conf', 'port=1\n', 'port=2\n')
    })
    const secrets = [PASSWORD, ...key.split('\n').filter((line) => line.length >= 8 && !line.startsWith('-----'))]
    assertHidden(sandbox, editor.id, secrets)
    assertHidden(sandbox, editor.id, secrets, '--entries', '1')
    const { edits } = dataIn(exported(sandbox, editor.id, '--format', 'html', '--entries', '1')).entries[1]
    assert.deepEqual(edits.find(({ name }) => name === 'app.conf').hunks, [
      { oldStart: 1, newStart: 1, lines: [' DB_PASSWORD=[REDACTED]', '-port=1', '+port=2'] },
    ])
  })
}

test('the names of home folders are hidden, in paths and alone, unless they are ordinary words', (t) => {
  const sandbox = Sandbox.for(t)
  sandbox.env.CLAUDE_CONFIG_DIR = sandbox.claudeHome
  sandbox.env.HOME = sandbox.folder('people/thisperson')
  const redacted = (id, cwd, text) => {
    const file = sandbox.save(sandbox.claudeLog(id, { cwd }).turn('Look', text))
    return assertHidden(sandbox, file, ['thisperson', 'some.one', 'some-one', 'Third']).entries[0].parts[1].content.text
  }
  for (const [index, cwd] of ['/Users/some.one/shop', '/home/some.one', String.raw`C:\Users\some.one\shop`].entries()) {
    assert.equal(
      redacted(`s${index}`, cwd, `${cwd} some.one staff thisperson projects/-Users-some-one-shop`),
      `${cwd.replace('some.one', '[REDACTED]')} [REDACTED] staff [REDACTED] projects/-Users-[REDACTED]-shop`,
    )
  }
  assert.equal(
    redacted('other', '/srv/shop', String.raw`C:\Users\Third Person\a and /mnt/c/Users/Third/b`),
    String.raw`C:\Users\[REDACTED]\a and /mnt/c/Users/[REDACTED]/b`,
  )
  assert.equal(
    redacted('plain', '/home/user/shop', 'The user edits /home/user/shop/src/home/page.ts and ./Users/List.tsx'),
    'The user edits /home/[REDACTED]/shop/src/home/page.ts and ./Users/List.tsx',
  )
})

test('the preview lists each value once, with its count and place, and shows no secret', async (t) => {
  const sandbox = Sandbox.for(t)
  const editor = new ClaudeEditor(sandbox, 's')
  editor.turn('Look in /Users/someone/shop', () => {})
  editor.turn(`Log in\nUse DB_PASSWORD=${PASSWORD} there\nNow`, () =>
    editor.call('Bash', { command: `login ${PASSWORD}` }),
  )
  const server = await sandbox.serve()
  const preview = await server.get('sessions/s/export-preview?format=html')
  assert.partialDeepStrictEqual(preview, {
    hidden: [
      { kind: 'password', count: 2, before: 'Use DB_PASSWORD=', hint: 'Plum…', after: ' there', place: { entry: 1 } },
      { kind: 'home-folder', count: 1, before: 'Look in /Users/', hint: 'someone', place: { entry: 0 } },
    ],
    total: 2,
    occurrences: 3,
  })
  assert.deepEqual(sandbox.json('export', 's', '--format', 'html', '--preview'), preview)
  assert.match(exported(sandbox, 's', '--preview'), /^password +2× +Use DB_PASSWORD=\[Plum…\] there$/m)
  assert.equal((await server.get('sessions/s/export-preview?entries=0')).total, 1)
})
