// Tests WorkBuddy's two stores in the lists, the search and the reports.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import { codesOf, filesIn, listed } from '../support/homes.mjs'
import { eventually } from '../support/process.mjs'
import { Sandbox } from '../support/sandbox.mjs'
import { WorkBuddy } from '../support/workbuddy.mjs'

function setUp(t) {
  const sandbox = Sandbox.for(t)
  return { sandbox, app: new WorkBuddy(sandbox) }
}

const byId = (sandbox) => Object.fromEntries(sandbox.json('sessions', 'list').sessions.map((each) => [each.id, each]))

test('both stores are listed together, and rows that are no sessions are skipped', (t) => {
  const { sandbox, app } = setUp(t)
  const row = { title: 'Two\nlines', cwd: 'e:/projects/demo', status: 'Failed', createdAt: 1e12, updatedAt: 1.1e12 }
  app.oldSession('blob', { ...row, artifacts: { 'a.md': '12345' } })
  app.oldSession('text', { asText: true, title: undefined })
  app.insert('ItemTable', { key: 'session:cut', value: '{"conversationId":"cut","title":' })
  app.insert('ItemTable', { key: 'session:nameless', value: '{"title":"No id"}' })
  app.insert('ItemTable', { key: 'setting', value: '{"conversationId":"setting"}' })
  app.session('new', { title: 'New' })
  app.save(app.log('new').turn('One'))

  assert.deepEqual(listed(sandbox), ['blob', 'new', 'text'])
  assert.partialDeepStrictEqual(byId(sandbox), {
    blob: { title: 'Two lines', cwd: row.cwd, agentStatus: 'Failed', createdAt: 1e12, updatedAt: 1.1e12, sizeBytes: 5 },
    text: { agent: 'workbuddy', title: null },
    new: { agent: 'workbuddy', title: 'New', firstPrompt: 'One', hasTranscript: true, allTokens: 110 },
  })
})

test('a row without a transcript has no figures, rather than zeros', (t) => {
  const { sandbox, app } = setUp(t)
  app.oldSession('old')
  app.session('new', { model: 'glm-5' })
  const unknown = { hasTranscript: false, promptCount: null, allTokens: null, cost: null, contextPercent: null }
  assert.partialDeepStrictEqual(byId(sandbox), { old: unknown, new: { ...unknown, model: 'glm-5' } })
  assert.partialDeepStrictEqual(sandbox.show('old'), { usage: { tokens: null }, outline: { total: 0 } })
  assert.deepEqual(sandbox.json('usage').rows, [])
  const row = sandbox.json('storage').largest.find(({ id }) => id === 'new')
  assert.partialDeepStrictEqual(row, { cwd: sandbox.workspace, bytes: 0, leftover: false })
})

test('each spelling and place of the usage gives the same tokens', (t) => {
  const { sandbox, app } = setUp(t)
  const snake = { input_tokens: 1000, output_tokens: 50, cache_read_input_tokens: 800 }
  const chat = { prompt_tokens: 1000, completion_tokens: 50 }
  const camel = { inputTokens: 1000, outputTokens: 50 }
  const wrong = { inputTokens: 7, outputTokens: 7 }
  const replies = {
    details: [{ usage: { ...camel, inputTokensDetails: [{ cached_tokens: 500 }, { cached_tokens: 300 }] } }],
    camel: [{ usage: { ...camel, cacheReadInputTokens: 800 } }],
    hits: [{ rawUsage: { ...chat, prompt_cache_hit_tokens: 800 } }],
    chat: [{ rawUsage: { ...chat, prompt_tokens_details: { cached_tokens: 800 } } }],
    'total-with-cache-inside': [{ usage: { ...snake, total_tokens: 1050 } }],
    'total-with-cache-apart': [{ usage: { ...snake, input_tokens: 200, total_tokens: 1050 } }],
    'message-first': [{ usage: wrong }, { message: { usage: snake } }],
    'raw-last': [{ rawUsage: wrong, usage: snake }],
  }
  for (const [id, reply] of Object.entries(replies))
    app.save(
      app
        .log(id)
        .prompt('One')
        .reply('Done', ...reply),
    )
  app.save(
    app
      .log('below-zero')
      .prompt('One')
      .reply('Done', { usage: { ...snake, input_tokens: 5 } }),
  )

  const tokens = { uncachedInputTokens: 200, cacheReadTokens: 800, cacheWriteTokens: 0, outputTokens: 50 }
  const sessions = byId(sandbox)
  for (const id of Object.keys(replies)) assert.deepEqual(sessions[id].cost.tokens, tokens, id)
  assert.deepEqual(sessions['below-zero'].cost.tokens, { ...tokens, uncachedInputTokens: 0 })
})

test('a reply that spans lines counts once, under the model that answered or else was asked', (t) => {
  const { sandbox, app } = setUp(t)
  const usage = { inputTokens: 100, outputTokens: 10 }
  const first = { messageId: 'm1', usage, model: 'answered', requestModelId: 'auto' }
  const log = app.log('s').prompt('One').reply('Looking', first)
  log.tool('Read', { file_path: 'a' }, 'A', first).tool('Read', { file_path: 'b' }, 'B', first)
  app.save(log.tool('Bash', { command: 'ls' }, '', { usage, model: undefined, requestModelId: 'asked' }))

  const { rows } = sandbox.json('usage', '--by', 'model')
  const figures = Object.fromEntries(rows.map(({ key, calls, allTokens }) => [key, [calls, allTokens]]))
  assert.deepEqual(figures, { answered: [1, 110], asked: [1, 110] })
  assert.equal(sandbox.show('s').usage.allTokens, 220)
})

test('subagents count with their own session', (t) => {
  const { sandbox, app } = setUp(t)
  for (const id of ['one', 'two']) {
    const log = app.log(id).turn('Delegate')
    app.save(log)
    const usage = { inputTokens: id === 'one' ? 1000 : 2000, outputTokens: 0 }
    app.save(log.subagent(`agent-${id}`).prompt('Task').reply('Done', { usage }))
  }
  assert.deepEqual(listed(sandbox), ['one', 'two'])
  assert.partialDeepStrictEqual(byId(sandbox), { one: { subagentCount: 1 }, two: { subagentCount: 1 } })
  const { rows } = sandbox.json('usage', '--by', 'session')
  assert.deepEqual(Object.fromEntries(rows.map(({ key, allTokens }) => [key, allTokens])), { one: 1110, two: 2110 })
})

test('a custom title beats a generated one, unless it is blank', (t) => {
  const { sandbox, app } = setUp(t)
  app.session('custom', { title: 'Generated', custom_title: 'Mine' })
  app.session('blank', { title: 'Generated', custom_title: ' ' })
  app.save(app.log('ai').turn('One').add('ai-title', { aiTitle: 'Generated' }))
  const renamed = app.log('renamed').turn('One').add('custom-title', { customTitle: 'Mine' })
  app.save(renamed.add('ai-title', { aiTitle: 'Later' }))
  const [mine, generated] = [{ title: 'Mine' }, { title: 'Generated' }]
  assert.partialDeepStrictEqual(byId(sandbox), { custom: mine, blank: generated, ai: generated, renamed: mine })
})

test('only the typed words are a prompt, and search finds them, replies and titles', (t) => {
  const { sandbox, app } = setUp(t)
  const log = app.log('s').prompt('<rules>Be brief</rules>', '<env>x</env>\n<user_query>Find the walrus</user_query>')
  log.reply('A narwhal instead').prompt('<system-reminder>Only context</system-reminder>')
  app.save(log.add('message', { role: 'user', content: 'As a plain string' }))
  app.oldSession('old', { title: 'Quarterly otters' })

  assert.partialDeepStrictEqual(sandbox.show('s').session, { firstPrompt: 'Find the walrus', promptCount: 2 })
  const found = (word) => sandbox.json('search', word).hits.map(({ sessionId, field }) => `${sessionId} ${field}`)
  assert.deepEqual(['WALRUS', 'narwhal', 'otters'].map(found), [['s prompt'], ['s reply'], ['old title']])
})

const said = (text, providerData) => ({ role: 'user', content: [{ type: 'input_text', text }], providerData })

test('the app’s own messages are not prompts, whatever they quote', (t) => {
  const { sandbox, app } = setUp(t)
  const quote = '<user_query>Find the walrus</user_query>'
  const log = app.log('s').add('message', said('/model', { skipRun: true }))
  log.turn('Real')
  for (const flag of ['skipRun', 'isMeta', 'isCompactInternal']) log.add('message', said(quote, { [flag]: true }))
  log.add('message', said('Sent again', { isCompacted: true, isPtlRecovery: true }))
  log.prompt(`<teammate-message teammate_id="a">${quote}</teammate-message>`)
  app.save(log.add('message', said('Also real', { skipRun: false, isMeta: null })))

  const { session, outline } = sandbox.show('s')
  assert.equal(session.firstPrompt, 'Real')
  assert.deepEqual(
    outline.entries.map(({ summary, compactions }) => [summary, compactions]),
    [
      ['Real', 0],
      ['Also real', 0],
    ],
  )
})

test('each form of summary is one compaction, and neither a prompt nor a reply', async (t) => {
  const { sandbox, app } = setUp(t)
  const summary = 'Asked <user_query>One</user_query>'
  const wrapped = (tag) => `<${tag}>\n${summary}\n</${tag}>`
  const forms = {
    flagged: (log) => log.add('message', said(wrapped('cb_summary'), { isCompacted: true, isSummary: false })),
    plain: (log) => log.add('message', said(summary, { isSummary: true })),
    unflagged: (log) => log.prompt(wrapped('conversation_history_summary')),
    written: (log) =>
      log
        .add('message', said('Summarise the above', { agent: 'compact' }))
        .reply(summary, { agent: 'compact', usage: { inputTokens: 1000, outputTokens: 0 } })
        .add('message', said(wrapped('conversation_history_summary'), { isCompacted: true, isSummary: true })),
  }
  for (const [id, compact] of Object.entries(forms)) app.save(compact(app.log(id).turn('One')).turn('Two'))

  const server = await sandbox.serve()
  for (const id of Object.keys(forms)) {
    const { outline, usage } = await server.show(id)
    const entries = [{ summary: 'One', reply: 'Done', compactions: 1 }, { summary: 'Two' }]
    assert.partialDeepStrictEqual(outline, { total: 2, entries }, id)
    assert.equal(usage.allTokens, id === 'written' ? 1220 : 220, id)
    const { parts } = await server.get(`sessions/${id}/entries/0`)
    assert.equal(parts.find(({ kind }) => kind === 'compaction').content.text, summary, id)
  }
})

test('a session that the app has deleted is hidden with its transcript and subagents', (t) => {
  const { sandbox, app } = setUp(t)
  app.session('null')
  app.session('zero', { deleted_at: 0 })
  app.session('gone', { deleted_at: Date.now() })
  const log = app.log('gone').turn('walrus')
  app.save(log)
  app.save(log.subagent('agent-1').turn('walrus'))
  assert.deepEqual(listed(sandbox), ['null', 'zero'])
  assert.equal(sandbox.json('search', 'walrus').total, 0)
})

test('rows that are only in the write-ahead log are seen, by a server too', async (t) => {
  const { sandbox, app } = setUp(t)
  app.session('settled')
  const server = await sandbox.serve()
  assert.equal((await server.get('sessions')).total, 1)

  const database = app.open()
  database.exec("INSERT INTO sessions (id, title, updated_at) VALUES ('unsettled', 'Fresh', 1700000000000)")
  assert.ok(!readFileSync(app.newStore).includes('unsettled'))
  assert.deepEqual(listed(sandbox), ['settled', 'unsettled'])
  await eventually(async () => assert.equal((await server.get('sessions')).total, 2))
  database.close()
})

test('a transaction that was cut off does not hide the old store', (t) => {
  const { sandbox, app } = setUp(t)
  app.oldSession('old')
  const database = app.open(app.oldStore)
  // So small a cache makes SQLite write to the file before the commit.
  database.exec(
    "PRAGMA cache_size = 1; BEGIN; DELETE FROM ItemTable; INSERT INTO ItemTable VALUES ('a', zeroblob(1e6))",
  )
  const files = [app.oldStore, `${app.oldStore}-journal`]
  const cutOff = files.map((file) => readFileSync(file))
  database.close()
  for (const [index, file] of files.entries()) sandbox.write(file, cutOff[index])
  assert.deepEqual(listed(sandbox), ['old'])
})

test('a corrupt database is a warning, and hides neither transcripts nor the other store', (t) => {
  const { sandbox, app } = setUp(t)
  app.oldSession('old')
  app.save(app.log('new').turn('One'))
  sandbox.write(app.newStore, 'not a database'.repeat(100))
  assert.deepEqual(listed(sandbox), ['new', 'old'])
  assert.deepEqual(codesOf(sandbox.json('doctor').warnings), ['app-database'])
})

test('reading changes no file and leaves none behind', (t) => {
  const { sandbox, app } = setUp(t)
  app.oldSession('old')
  app.session('new')
  const before = [filesIn(app.home), filesIn(app.app)]
  for (const command of ['sessions list', 'storage', 'automations list', 'workspaces list'])
    sandbox.json(...command.split(' '))
  assert.deepEqual([filesIn(app.home), filesIn(app.app)], before)
})
