// Tests what Claude Code's logs say of prompts, titles, tools and files.
import assert from 'node:assert/strict'
import * as fs from 'node:fs'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import { promptsOf } from '../support/figures.mjs'
import { Sandbox } from '../support/sandbox.mjs'

test('only what a person typed is a prompt', (t) => {
  const sandbox = Sandbox.for(t)
  const log = sandbox.claudeLog('s').command('/model').turn('Typed')
  log.prompt('A reminder', { isMeta: true })
  log.prompt('A summary', { isCompactSummary: true })
  log.prompt('From another session', { origin: { kind: 'peer' } })
  log.prompt('<command-message>review</command-message>')
  log.prompt('<bash-input>ls</bash-input>').prompt('<bash-stdout>a.txt</bash-stdout>')
  log.prompt('<task-notification>Finished</task-notification>')
  log.prompt([{ type: 'text', text: '[Request interrupted by user]' }])
  log.prompt('A side chain’s task', { isSidechain: true })
  log.prompt([
    { type: 'tool_result', tool_use_id: 'toolu_1', content: 'Output' },
    { type: 'text', text: 'Beside a result' },
  ])
  log.line({ type: 'queue-operation', operation: 'enqueue', content: 'Only queued' })
  log.line({ type: 'api-request', message: { role: 'user', content: 'Repeated' } })
  log.line({ type: 'a-kind-from-a-later-build', content: 'Unknown' })
  log.prompt('What is <command-name> for?', { origin: { kind: 'human' } })
  sandbox.save(log.prompt([{ type: 'text', text: 'With a picture' }, { type: 'image' }]))

  const shown = sandbox.show('s')
  assert.deepEqual(promptsOf(shown), ['Typed', 'What is <command-name> for?', 'With a picture'])
  assert.equal(shown.outline.entries[2].attachments, 1)
  assert.deepEqual(shown.session.warnings, [])
})

test('a prompt typed while a tool ran is an entry, and a queued notification is not', (t) => {
  const sandbox = Sandbox.for(t)
  const log = sandbox.claudeLog('s').prompt('Build it')
  log.reply({ text: 'Building', tools: [['Bash', { command: 'make' }]] })
  log.queued('<task-notification>Finished</task-notification>', 'task-notification')
  sandbox.save(log.queued('And test it').reply({ text: 'Both done' }))

  assert.partialDeepStrictEqual(sandbox.show('s').outline, {
    total: 2,
    entries: [
      { summary: 'Build it', reply: 'Building', toolCount: 1 },
      { summary: 'And test it', reply: 'Both done', toolCount: 0 },
    ],
  })
})

test('the title is the last one given, else the model’s last, else the summary, else the first prompt', (t) => {
  const sandbox = Sandbox.for(t)
  const log = sandbox.claudeLog('s')
  const assertTitle = (title) => {
    sandbox.save(log)
    assert.match(sandbox.run('sessions', 'list').stdout, new RegExp(`^s +\\w+ +${title} `, 'm'))
  }

  log.command('/model').turn('First prompt').turn('Second prompt')
  assertTitle('First prompt')
  log.summary('A summary')
  assertTitle('A summary')
  log.aiTitle('Early guess').aiTitle('Later guess').summary('Another summary')
  assertTitle('Later guess')
  log.title('Old name').title('New name')
  assertTitle('New name')
  log.aiTitle('Last guess')
  assertTitle('New name')
  assert.equal(sandbox.show('s').session.title, 'New name')
})

test('the id is the file’s name, and the working folder comes from the lines', (t) => {
  const sandbox = Sandbox.for(t)
  const log = sandbox.claudeLog('s', { cwd: '/srv/数据_app.v2', time: '2026-03-01T10:00:00Z' }).turn('One')
  log.at('2026-03-01T11:00:00Z').prompt('Two')
  const file = sandbox.save(log.at('2026-03-01T10:59:00Z').reply({ text: 'The clock went back' }))

  assert.partialDeepStrictEqual(sandbox.show('s').session, {
    id: 's',
    agent: 'claude',
    cwd: '/srv/数据_app.v2',
    createdAt: Date.parse('2026-03-01T10:00:00Z'),
    updatedAt: Date.parse('2026-03-01T11:00:00Z'),
  })
  assert.deepEqual(sandbox.show(file), sandbox.show('s'))
})

test('a project folder that is also linked lists its sessions once', (t) => {
  const sandbox = Sandbox.for(t)
  const file = sandbox.save(sandbox.claudeLog('s').turn('Go'))
  sandbox.link(join(sandbox.claudeHome, 'projects/-linked'), dirname(file))

  assert.equal(sandbox.json('sessions', 'list').total, 1)
  assert.equal(sandbox.json('usage').calls, 1)
  assert.equal(sandbox.show('s').outline.total, 1)
})

test('an unfinished last line is held back until it is finished', (t) => {
  const sandbox = Sandbox.for(t)
  const log = sandbox.claudeLog('s').turn('One').prompt('Two')
  const file = sandbox.save(log)
  const line = Buffer.from(log.reply({ text: '完成' }).take())
  const withinCharacter = line.indexOf('完') + 1

  fs.appendFileSync(file, line.subarray(0, withinCharacter))
  assert.partialDeepStrictEqual(sandbox.show('s').outline.entries, [{ reply: 'Done.' }, { reply: '' }])
  assert.equal(sandbox.json('usage').calls, 1)

  fs.appendFileSync(file, line.subarray(withinCharacter))
  const { session, outline } = sandbox.show('s')
  assert.deepEqual([outline.entries[1].reply, session.warnings], ['完成', []])
  assert.equal(sandbox.json('usage').calls, 2)
})

test('a stream follows appends, and hears of a new subagent', async (t) => {
  const sandbox = Sandbox.for(t)
  const log = sandbox.claudeLog('s').turn('One')
  const file = sandbox.save(log)
  const server = await sandbox.serve()
  const stream = await server.events({ session: 's' })
  const { data: first } = await stream.next('session')

  sandbox.save(log.turn('Two'))
  const { data: second } = await stream.next('session', ({ usage }) => usage.allTokens === 220)
  assert.partialDeepStrictEqual(second.outline, { total: 2, epoch: first.outline.epoch })

  sandbox.save(log.subagent('a1').turn('Task'))
  await stream.next('session', ({ usage }) => usage.withSubagents.outputTokens === 30)
  assert.deepEqual(await server.show('s'), sandbox.show(file))
})

test('an entry opens in full, with each result beside its call', async (t) => {
  const sandbox = Sandbox.for(t)
  const log = sandbox.claudeLog('s').turn('Before').prompt('Fix it')
  const tools = [
    ['Read', { file_path: '/srv/a.txt' }, [{ type: 'text', text: 'Contents' }]],
    ['Bash', { command: 'make' }, 'Exit code 2\nNo rule', { isError: true }],
  ]
  log.reply({ thinking: 'Hm', text: 'Looking', tools }).reply({ text: 'Fixed' })
  sandbox.save(log.turn('After'))

  const { parts } = await (await sandbox.serve()).get('sessions/s/entries/1')
  assert.deepEqual(
    parts.map(({ kind, content }) => `${kind}: ${content.text}`),
    [
      'prompt: Fix it',
      'reasoning: Hm',
      'reply: Looking',
      'tool: Contents',
      'tool: Exit code 2\nNo rule',
      'reply: Fixed',
    ],
  )
  assert.partialDeepStrictEqual(parts[3].tool, { name: 'Read', subject: '/srv/a.txt', status: 'succeeded' })
  assert.partialDeepStrictEqual(parts[4].tool, { name: 'Bash', subject: 'make', status: 'failed', exitCode: 2 })
})

test('touched files are those read, changed and created without an error', async (t) => {
  const sandbox = Sandbox.for(t)
  const tools = [
    ['Read', { file_path: '/srv/read.txt' }],
    ['Edit', { file_path: '/srv/edited.txt' }],
    ['NotebookEdit', { notebook_path: '/srv/notes.ipynb' }],
    ['Write', { file_path: '/srv/new.txt' }, 'File created successfully at: /srv/new.txt'],
    ['Edit', { file_path: '/srv/refused.txt' }, 'String not found', { isError: true }],
    ['Grep', { pattern: 'x', path: '/srv' }],
  ]
  sandbox.save(sandbox.claudeLog('s').prompt('Go').reply({ tools }))

  const { files } = await (await sandbox.serve()).get('sessions/s/files')
  assert.deepEqual(Object.fromEntries(files.map(({ path, mark }) => [path, mark])), {
    '/srv/read.txt': 'read',
    '/srv/edited.txt': 'changed',
    '/srv/notes.ipynb': 'changed',
    '/srv/new.txt': 'created',
  })
})
