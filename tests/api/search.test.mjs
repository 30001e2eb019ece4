import assert from 'node:assert/strict'
import * as fs from 'node:fs'
import { test } from 'node:test'
import { query } from '../support/http.mjs'
import { Sandbox } from '../support/sandbox.mjs'

const placesOf = ({ hits }) => hits.map(({ sessionId, field }) => `${sessionId} ${field}`)
const marked = ({ snippet, highlights }) => highlights.map(([start, end]) => snippet.slice(start, end))

/** Saves one session with these prompts, and returns a function that gives the prompts that a search finds. */
async function finderOf(t, prompts) {
  const sandbox = Sandbox.for(t)
  const log = sandbox.claudeLog('s', { cwd: '/srv' })
  for (const prompt of prompts) log.turn(prompt)
  sandbox.save(log)
  const server = await sandbox.serve()
  return async (q) => {
    const { hits } = await server.get(`search${query({ q })}`)
    return prompts.filter((_, index) => hits.some(({ place }) => place?.entry === index))
  }
}

test('titles, ids, prompts, folders and replies are found, in that order of weight', async (t) => {
  const sandbox = Sandbox.for(t)
  sandbox.save(sandbox.claudeLog('a').turn('Go', 'my needle'))
  sandbox.save(sandbox.claudeLog('b', { cwd: '/a/needle' }).turn('Go'))
  sandbox.save(sandbox.claudeLog('c').turn('my needle'))
  sandbox.save(sandbox.claudeLog('d').turn('Go').title('my needle'))
  sandbox.save(sandbox.claudeLog('0a1b2c3d-feed').turn('Go'))

  const found = sandbox.json('search', 'needle')
  assert.deepEqual([placesOf(found), found.total], [['d title', 'c prompt', 'b path', 'a reply'], 4])
  assert.deepEqual(placesOf(sandbox.json('search', '2c3d-fe')), ['0a1b2c3d-feed id'])
  assert.deepEqual(await (await sandbox.serve()).get('search?q=needle'), found)
  assert.match(
    sandbox.run('search', 'needle').stdout,
    /^a · claude · workspace · .* reply .*\n {2}my needle\n\n.* resume ID.*\n4 hits\n$/m,
  )
})

test('every agent’s text is found once, however often its log or a fork repeats it', (t) => {
  const sandbox = Sandbox.for(t)
  const claude = sandbox.claudeLog('claude').turn('needle')
  claude.line({ type: 'api-request', message: { role: 'user', content: 'needle' } })
  const dsh = sandbox.log('dsh').turn('needle')
  const codex = sandbox.codexLog().turn('needle').compact('Summary')
  const subagent = claude.subagent('a1').turn('A needle to find')
  const forks = [claude.fork('fork'), claude.branch('branch'), codex.subagent({ inherits: true })]
  for (const fork of forks) fork.turn('Go on')
  for (const log of [claude, dsh, codex, subagent, ...forks]) sandbox.save(log)

  const expected = ['claude', 'dsh', codex.id, 'agent-a1'].map((id) => `${id} prompt`)
  assert.deepEqual(placesOf(sandbox.json('search', 'needle')).sort(), expected.sort())
})

test('what an old Codex fork copied is found once, in its parent', (t) => {
  const sandbox = Sandbox.for(t)
  const parent = sandbox.codexLog({ old: true }).turn('needle')
  sandbox.save(parent)
  sandbox.save(parent.fork().turn('Go on'))
  assert.deepEqual(placesOf(sandbox.json('search', 'needle')), [`${parent.id} prompt`])
})

test('Chinese words of one, two and three characters are found', async (t) => {
  const [cart, data, database] = ['修复购物车的合计', '导出数据', '数据库连接失败 error']
  const find = await finderOf(t, [cart, data, database])

  assert.deepEqual(await find('车'), [cart])
  assert.deepEqual(await find('数据'), [data, database])
  assert.deepEqual(await find('数据库'), [database])
  assert.deepEqual(await find('error 数'), [database])
  assert.deepEqual(await find('失败\u3000数据'), [database])
  assert.deepEqual(await find('据数'), [])
})

test('quotes, operators and wildcards are plain text', async (t) => {
  const prompts = ['say "hello"', 'cats OR dogs', 'cats', 'glob*', 'global', '100%', 'a_b', 'axb', "it's", 'C:\\dir']
  const find = await finderOf(t, [...prompts, 'NEAR(x y)', 'key:value', '^start', '-flag'])

  for (const text of ['"hello"', '"', 'glob*', '*', '%', 'a_b', "'", '\\', 'NEAR(', 'key:value', '^start', '-flag']) {
    const found = await find(text)
    assert.ok(found.length === 1 && found[0].includes(text), `${text} found ${found}`)
  }
  assert.deepEqual(await find('cats OR dogs'), ['cats OR dogs'])
  assert.deepEqual(await find('cats NOT dogs'), [])
  assert.deepEqual(await find('"cats"'), [])
})

test('all words must occur, in any order and letter case', async (t) => {
  const [english, french, russian] = ['The Rate LIMITER', 'ÉCOLE fermée', 'Привет']
  const find = await finderOf(t, [english, 'The rate alone', french, russian])

  assert.deepEqual(await find('limit RATE'), [english])
  assert.deepEqual(await find('Li'), [english])
  assert.deepEqual(await find('école FERMÉE'), [french])
  assert.deepEqual(await find('пРИВ'), [russian])
})

test('a Greek word that ends in sigma is found in either case', async (t) => {
  const find = await finderOf(t, ['ΟΔΟΣ'])
  assert.deepEqual(await find('οδος'), ['ΟΔΟΣ'])
})

test('a hit marks its words in a snippet, and leads to its entry', async (t) => {
  const sandbox = Sandbox.for(t)
  const reply = `${'🧾 İ filler '.repeat(500)}the Needle and 数据 ${'filler '.repeat(500)}`
  sandbox.save(sandbox.claudeLog('s').turn('One').turn('Two', reply).turn('Three'))

  const [hit] = sandbox.json('search', 'needle', '数据').hits
  assert.deepEqual(marked(hit), ['Needle', '数据'])
  assert.ok(hit.snippet.length < 500, hit.snippet)
  const { entry, parts } = await (await sandbox.serve()).get(`sessions/${hit.sessionId}/entries/${hit.place.entry}`)
  assert.deepEqual([entry.summary, parts.at(-1).time], ['Two', hit.time])
})

test('--tools adds tool arguments and output, but never reasoning or injected text', (t) => {
  const sandbox = Sandbox.for(t)
  const claude = sandbox.claudeLog('s').turn('One').prompt('needle', { isMeta: true }).prompt('Two')
  claude.reply({ thinking: 'needle', tools: [['Bash', { command: 'make' }, `${'x '.repeat(50_000)}needle`]] })
  const codex = sandbox.codexLog().prompt('One')
  codex.reply({ reasoning: 'needle', commands: [['grep needle']] })
  for (const log of [claude, codex]) sandbox.save(log)

  assert.match(sandbox.run('search', 'needle').stdout, /^No hits\. --tools/)
  const found = sandbox.json('search', 'needle', '--tools')
  assert.deepEqual(placesOf(found).sort(), [`${codex.id} tool`, 's tool'])
  const callId = claude.lines.at(-1).message.content[0].tool_use_id
  assert.partialDeepStrictEqual(found.hits, [{ sessionId: 's', place: { entry: 1, callId } }])
})

test('--tools finds an argument as it was meant, not as JSON spells it', (t) => {
  const sandbox = Sandbox.for(t)
  const tools = [['Bash', { command: 'type C:\\logs\\app.txt && echo "done" \ud83d' }]]
  sandbox.save(sandbox.claudeLog('s').prompt('Go').reply({ tools }))
  for (const text of ['C:\\logs', '"done"']) assert.equal(sandbox.json('search', text, '--tools').total, 1, text)
})

test('filters and pages narrow the hits, and of equal hits the newer is first', async (t) => {
  const sandbox = Sandbox.for(t)
  const claude = sandbox.claudeLog('s', { cwd: '/srv/shop', time: '2026-03-01T20:00:00Z' }).turn('needle')
  sandbox.save(claude.at('2026-03-03T10:00:00Z').turn('needle'))
  sandbox.save(sandbox.codexLog({ cwd: '/srv/docs', time: '2026-03-02T10:00:00Z' }).turn('needle'))
  const daysFor = (...flags) =>
    sandbox.json('search', 'needle', ...flags).hits.map(({ time }) => new Date(time).getUTCDate())

  assert.deepEqual(daysFor(), [3, 2, 1])
  assert.deepEqual(daysFor('--agent', 'codex'), [2])
  assert.deepEqual(daysFor('--project', 'SHOP'), [3, 1])
  assert.deepEqual(daysFor('--since', '2026-03-02', '--timezone', 'UTC'), [3, 2])
  assert.deepEqual(daysFor('--since', '2026-03-02', '--until', '2026-03-02', '--timezone', 'Asia/Shanghai'), [2, 1])
  assert.deepEqual(daysFor('--offset', '1', '--limit', '1'), [2])
  assert.match(sandbox.run('search', 'needle', '--limit', '1').stdout, /^1 of 3 hits/m)
})

test('the hits follow appends, a rewrite and a deletion', async (t) => {
  const sandbox = Sandbox.for(t)
  const log = sandbox.claudeLog('s').turn('apple').prompt('banana')
  const file = sandbox.save(log)
  const server = await sandbox.serve()
  const totals = (...words) => Promise.all(words.map(async (word) => (await server.get(`search?q=${word}`)).total))
  assert.deepEqual(await totals('apple', 'banana', 'cherry'), [1, 1, 0])

  sandbox.save(log.reply({ text: 'cherry' }).turn('apple again'))
  assert.deepEqual(await totals('apple', 'banana', 'cherry'), [2, 1, 1])
  fs.writeFileSync(file, sandbox.claudeLog('s').turn('cherry').take())
  assert.deepEqual(await totals('apple', 'banana', 'cherry'), [0, 0, 1])
  fs.rmSync(file)
  assert.deepEqual(await totals('cherry', 'ch'), [0, 0])
})

test('a search needs a word', async (t) => {
  const sandbox = Sandbox.for(t)
  for (const words of [[], [''], ['  ']]) assert.equal(sandbox.run('search', ...words).status, 2)
  assert.deepEqual(sandbox.json('search', 'nothing'), { hits: [], total: 0 })
  const server = await sandbox.serve()
  for (const path of ['search', 'search?q=', 'search?q=%20']) assert.equal((await server.call(path)).status, 400, path)
  for (const path of ['search?q=a%00bc', 'search?q=%ff%fe%fd']) assert.ok((await server.call(path)).status < 500, path)
})

test('a phrase needs its words in a row, and a pattern its match, by flag or in the box’s syntax', async (t) => {
  const sandbox = Sandbox.for(t)
  const prompts = ['a Stale\n mutex here', 'the mutex is stale', 'code E1042 in /usr/bin/', 'code E10']
  sandbox.save(prompts.reduce((log, prompt) => log.turn(prompt), sandbox.claudeLog('s', { cwd: '/srv' })))
  const server = await sandbox.serve()
  const found = ({ hits }) => hits.map((hit) => [hit.place.entry, ...marked(hit)])
  const inBox = async (q) => found(await server.get(`search${query({ q, syntax: true })}`))

  assert.deepEqual(found(sandbox.json('search', '--phrase', 'stale', 'mutex')), [[0, 'Stale mutex']])
  assert.deepEqual(found(sandbox.json('search', '--regex', 'e\\d{4}')), [[2, 'E1042']])
  assert.deepEqual(found(sandbox.json('search', '--regex', '(?-i)e\\d')), [])
  for (const q of ['"stale mutex"', '“stale mutex”']) assert.deepEqual(await inBox(q), [[0, 'Stale mutex']])
  assert.deepEqual(await inBox('code /e\\d+$/'), [[3, 'code', 'E10']])
  assert.deepEqual(await inBox('/usr/bin/'), [[2, '/usr/bin/']])
  assert.match(sandbox.run('search', '"stale mutex"').stdout, /No hits.*--phrase/)

  for (const [pattern, reason] of [
    ['(a', /missing \)/],
    ['(a{999}){999}', /repetition/],
    ['.{1000}', /repeats too much/],
    ['a(?=b)', /Look-arounds/],
  ]) {
    const { status, stderr } = sandbox.run('search', '--regex', pattern)
    assert.equal(status, 2)
    assert.match(stderr, reason)
  }
})

test('calls are found by their file and their failure, and say whether they read or wrote the text', async (t) => {
  const sandbox = Sandbox.for(t)
  const tools = [
    ['Read', { file_path: '/srv/src/db/lock.c' }, 'int kiwi;'],
    ['Edit', { file_path: '/srv/src/db/lock.c', old_string: 'kiwi', new_string: 'mango' }, 'Updated'],
    ['Bash', { command: 'make' }, 'Exit code 2\nerror: no mango', { isError: true }],
  ]
  sandbox.save(sandbox.claudeLog('touched', { cwd: '/srv' }).turn('About fruit').prompt('Go').reply({ tools }))
  sandbox.save(sandbox.claudeLog('talked', { cwd: '/srv' }).turn('More about fruit and lock.c'))
  const search = (...words) => sandbox.json('search', ...words).hits
  const accesses = (...words) =>
    search(...words)
      .map(({ access, failed }) => `${access} ${failed}`)
      .sort()

  for (const glob of ['lock.c', '*.C', 'src/**/*.c', './src/db/', '/srv/src'])
    assert.deepEqual(placesOf({ hits: search('fruit', '--file', glob) }), ['touched prompt'], glob)
  assert.deepEqual(search('--file', 'ock.c'), [])
  assert.deepEqual(accesses('--file', 'lock.c'), ['read false', 'wrote false'])
  assert.deepEqual(accesses('kiwi', '--tools'), ['null false', 'read false'])
  assert.deepEqual(accesses('mango', '--tools'), ['read true', 'wrote false'])
  assert.deepEqual(accesses('mango', '--failed'), ['read true'])
  assert.deepEqual(
    search('--failed').map(({ snippet }) => snippet),
    ['Bash: make → error: no mango'],
  )
  const server = await sandbox.serve()
  assert.deepEqual(
    (await server.get(`search${query({ q: 'failed:mango file:*.c', syntax: true })}`)).hits,
    search('mango', '--failed'),
  )
})

test('a hit is dated by its own text, shown in the chosen zone, and filtered by its age', (t) => {
  const sandbox = Sandbox.for(t)
  const DAY = 86_400_000
  const log = sandbox
    .claudeLog('slow', { time: Date.now() - 10 * DAY })
    .prompt('Find the kiwi')
    .reply({ text: 'Looking' })
  log.time = Date.now() - 2 * DAY
  sandbox.save(log.reply({ text: 'It is a mango' }))
  const [{ time }] = sandbox.json('search', 'mango').hits
  assert.ok(Math.abs(time - log.time) < 60_000)
  const inShanghai = new Date(time + 8 * 3_600_000).toISOString().slice(0, 16).replace('T', ' ')
  assert.ok(sandbox.run('search', 'mango', '--timezone', 'Asia/Shanghai').stdout.includes(inShanghai))

  const total = (word, since) => sandbox.json('search', word, '--since', since).total
  assert.deepEqual(
    ['7d', '49h', '47h', 'Yesterday'].map((since) => total('mango', since)),
    [1, 1, 0, 0],
  )
  assert.deepEqual(
    ['7d', '2 weeks ago', '1mo'].map((since) => total('kiwi', since)),
    [0, 1, 1],
  )
  assert.match(sandbox.run('search', 'kiwi', '--since', '3m').stderr, /an age such as/)
})
