// Tests that prompts, titles and hits are the person's own words, whatever the agent wraps them in.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { promptsOf } from '../support/figures.mjs'
import { Sandbox } from '../support/sandbox.mjs'

const text = (words) => ({ type: 'text', text: words })
const partsOf = ({ parts }) => parts.map(({ kind, source, content }) => [source ?? kind, content.text])
const entriesOf = (sandbox, id) => sandbox.json('export', id).entries.map(partsOf)

const OPENED = '<ide_opened_file>The user opened a.py</ide_opened_file>'

test('Claude Code’s IDE context is no part of a prompt, but the reader has it', (t) => {
  const sandbox = Sandbox.for(t)
  const selection = '<ide_selection>It says </ide_selection> here</ide_selection>'
  const log = sandbox.claudeLog('s').turn([text(OPENED), text('In a block')])
  log.turn(`${OPENED}\n<ide_selection>x</ide_selection> In the same block`).turn([text('Before it'), text(selection)])
  log
    .prompt(OPENED)
    .turn('<div> is what I typed')
    .queued([text(OPENED), text('While it ran')])
  sandbox.save(log)

  const shown = sandbox.show('s')
  assert.deepEqual(promptsOf(shown), [
    'In a block',
    'In the same block',
    'Before it',
    '<div> is what I typed',
    'While it ran',
  ])
  assert.equal(shown.session.firstPrompt, 'In a block')
  assert.deepEqual(entriesOf(sandbox, 's')[0].slice(0, 2), [
    ['prompt', 'In a block'],
    ['ide', OPENED],
  ])
  assert.equal(sandbox.json('search', 'opened').total, 0)
})

test('Codex’s prompt is what follows the last request marker', (t) => {
  const sandbox = Sandbox.for(t)
  const context = '# Context from my IDE setup:\n\n## Selection:\n## My request for Codex:\nquoted'
  const log = sandbox.codexLog().turn(`${context}\n\n## My request for Codex:\nRename it\n`)
  log.turn('# Files mentioned by the user:\n\n## a.py\n\n## My request:\nRead it').turn('Notes\n## My request:\nMine')
  sandbox.save(log)

  assert.deepEqual(promptsOf(sandbox.show(log.id)), ['Rename it', 'Read it', 'Notes ## My request: Mine'])
  assert.deepEqual(entriesOf(sandbox, log.id)[0][1], ['ide', context])
})

test('a command is a prompt if it starts work, even when its lines arrive one by one', async (t) => {
  const sandbox = Sandbox.for(t)
  const server = await sandbox.serve()
  const command = (name, args) => `<command-name>${name}</command-name>\n<command-args>${args}</command-args>`
  const output = '<local-command-stdout>Set</local-command-stdout>'
  const log = sandbox.claudeLog('s').command('/model').skill('ship', 'a coupon field').reply({ text: 'Shipped' })
  log.prompt(command('/review', '')).reply({ text: 'Reviewed' })
  log.prompt(command('/plan', 'a refund')).prompt(output).reply({ text: 'Planned' })
  log.prompt('Build it').reply({ tools: [['Bash', { command: 'make' }]] })
  log.prompt(command('/effort', 'high')).prompt(output).reply({ text: 'Built' }).command('/exit')
  for (const line of log.take().split(/(?<=\n)/)) {
    sandbox.save({ agent: 'claude', path: log.path, take: () => line })
    await server.get('search?q=coupon')
    await server.show('s')
  }

  const shown = await server.show('s')
  assert.deepEqual(promptsOf(shown), ['/ship a coupon field', '/review', '/plan a refund', 'Build it'])
  assert.deepEqual(
    shown.outline.entries.slice(0, 3).map(({ reply }) => reply),
    ['Shipped', 'Reviewed', 'Planned'],
  )
  assert.deepEqual(partsOf(await server.get('sessions/s/entries/0')), [
    ['prompt', '/ship a coupon field'],
    ['command', 'The instructions of ship.'],
    ['reply', 'Shipped'],
  ])
  assert.deepEqual(partsOf(await server.get('sessions/s/entries/2')), [
    ['prompt', '/plan a refund'],
    ['reply', 'Planned'],
  ])
  assert.partialDeepStrictEqual((await server.get('search?q=refund')).hits, [{ field: 'prompt', place: { entry: 2 } }])
})

test('a Codex goal is one prompt, however often it is logged', async (t) => {
  const sandbox = Sandbox.for(t)
  const log = sandbox.codexLog()
  const goal = (objective, more = {}, turnId = undefined) =>
    log.event('thread_goal_updated', { turnId, goal: { objective, status: 'active', ...more } })
  const work = (reply) => log.event('task_started', { turn_id: reply }).reply({ text: reply })
  goal('port the cart')
  work('First').end()
  goal('port the cart')
  work('Second')
  goal('port the cart', { tokensUsed: 9 }, 'turn').end().turn('Typed')
  goal('port the cart', { tokensUsed: 9, status: 'paused' })
  goal('port the cart', { tokensUsed: 9 })
  goal('port the till', { tokensUsed: 9 })
  sandbox.save(work('Third').end())

  assert.partialDeepStrictEqual(sandbox.show(log.id).outline, {
    total: 3,
    entries: [
      { summary: '/goal port the cart', reply: 'First', status: 'completed' },
      { summary: 'Typed' },
      { summary: '/goal port the till', reply: 'Third' },
    ],
  })
  const server = await sandbox.serve()
  for (const [index, entry] of sandbox.json('export', log.id).entries.entries()) {
    assert.deepEqual(partsOf(await server.get(`sessions/${log.id}/entries/${index}`)), partsOf(entry))
  }
})

test('words typed to refuse a tool or to answer a question are the person’s', (t) => {
  const sandbox = Sandbox.for(t)
  const refusal = "The user doesn't want to proceed with this tool use. The tool was rejected. "
  const refused = (words) => ['Bash', { command: 'npm i' }, refusal + words, { isError: true }]
  const asked = (result, toolUseResult) => ['AskUserQuestion', {}, result, { toolUseResult }]
  const answered = 'User has answered your questions: "Which?"="Tabs". You can now continue.'
  const tools = [
    refused("To tell you how to proceed, the user said:\nuse yarn\n\nNote: The user's next message may correct you."),
    refused('The user provided the following reason for the rejection:  use pnpm'),
    refused('STOP what you are doing and wait for the user to tell you how to proceed.'),
    asked(answered, { answers: { 'Which?': 'Tabs' }, annotations: { 'Which?': { notes: 'as in Go' } } }),
    asked([text(answered.replace('Tabs', 'Spaces'))], {}),
    ['Read', { file_path: 'a' }, 'In this file, the user said: nothing'],
  ]
  sandbox.save(sandbox.claudeLog('s').turn('One').prompt('Install').reply({ tools }))
  const codex = sandbox.codexLog().prompt('Ask me')
  sandbox.save(
    codex.call('request_user_input', {}, JSON.stringify({ answers: { q: { answers: ['user_note: teal'] } } })),
  )

  const { parts } = sandbox.json('export', 's').entries[1]
  const answers = parts.filter(({ kind }) => kind === 'answer')
  assert.deepEqual(
    answers.map(({ content }) => content.text),
    ['use yarn', 'use pnpm', 'Tabs\nas in Go', '"Which?"="Spaces"'],
  )
  assert.equal(answers[0].place.callId, parts[1].place.callId)
  for (const word of ['yarn', 'pnpm', 'tabs', 'spaces', 'teal']) {
    assert.deepEqual(
      sandbox.json('search', word).hits.map(({ field }) => field),
      ['prompt'],
      word,
    )
  }
  assert.equal(sandbox.show('s').outline.total, 2)
})

test('a teammate’s message is no prompt, except as the task of a subagent', (t) => {
  const sandbox = Sandbox.for(t)
  const message = '<teammate-message teammate_id="lead">\nTest the till\n</teammate-message>'
  const log = sandbox.claudeLog('s').turn('Start a team').turn(message).queued(message)
  sandbox.save(log.turn(`Another Claude session sent a message:\n${message}`))
  sandbox.save(log.subagent('a').turn(message).turn(message))

  assert.deepEqual(promptsOf(sandbox.show('s')), ['Start a team'])
  assert.deepEqual(promptsOf(sandbox.show('agent-a')), ['Test the till'])
})

test('a summary names a session only if the line that it is about is in that log', (t) => {
  const sandbox = Sandbox.for(t)
  const titleOf = (id, leafOf) => {
    const log = sandbox
      .claudeLog(id)
      .prompt('Typed')
      .reply({ tools: [['Bash', { command: 'ls' }]] })
    const own = { type: 'summary', summary: 'Own', leafUuid: leafOf(log) }
    log.turn('More').lines.unshift(own, { type: 'summary', summary: 'Foreign', leafUuid: 'elsewhere' })
    sandbox.save(log.line({ type: 'summary', summary: 'Foreign too', leafUuid: 'elsewhere' }))
    const listed = sandbox.json('sessions', 'list').sessions.find((session) => session.id === id)
    assert.equal(listed.title, sandbox.show(id).session.title)
    return listed.title
  }
  assert.equal(
    titleOf('here', (log) => log.leaf),
    'Own',
  )
  assert.equal(
    titleOf('absent', () => 'nowhere'),
    null,
  )
})

test('an old inline subagent can be read and found, and stays out of the context', (t) => {
  const sandbox = Sandbox.for(t)
  const log = sandbox.claudeLog('s').prompt('Survey').reply({ text: 'Delegating' })
  const before = log.lines.length
  log.prompt('List the modules').reply({ text: 'A zebrafish module', tools: [['Read', { file_path: 'z.py' }, 'fins']] })
  for (const line of log.lines.slice(before)) line.isSidechain = true
  sandbox.save(log)

  const { entries, context } = sandbox.json('export', 's')
  assert.deepEqual(partsOf(entries[0]).slice(2), [
    ['task', 'List the modules'],
    ['reply', 'A zebrafish module'],
    ['tool', 'fins'],
  ])
  assert.partialDeepStrictEqual(entries[0], { entry: { reply: 'Delegating', toolCount: 0 } })
  assert.equal(context.parts.toolResultTokens, 0)
  assert.deepEqual([sandbox.json('search', 'zebrafish').total, sandbox.json('search', '--tools', 'fins').total], [1, 1])
})

test('the Markdown export has no terminal codes', (t) => {
  const sandbox = Sandbox.for(t)
  const output = '\x1b[?25l\x1b[1;38;2;1;2;3mred\x1b[0m \x1b]8;;https://example.com\x1b\\link\x1b]8;;\x07\x1b(B.'
  sandbox.save(
    sandbox
      .claudeLog('s')
      .prompt('Run')
      .reply({ tools: [['Bash', { command: 'ls' }, output]] }),
  )
  assert.match(sandbox.run('export', 's').stdout, /^red link\.$/m)
})
