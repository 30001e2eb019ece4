// Tests where Codex's rollouts are found, and what they say of prompts, titles, tools and files.
import assert from 'node:assert/strict'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { zstdCompressSync } from 'node:zlib'
import { promptsOf } from '../support/figures.mjs'
import { Sandbox } from '../support/sandbox.mjs'

const partsOf = ({ parts }) => parts.map(({ kind, content, tool }) => `${kind}: ${tool?.subject ?? content.text}`)

for (const old of [false, true]) {
  const build = old ? 'an old build' : 'a new build'

  test(`${build}’s prompts and replies appear once, and injected text is no prompt`, (t) => {
    const sandbox = Sandbox.for(t)
    const log = sandbox.codexLog({ old }).message('developer', 'Be brief')
    log.message('user', '<environment_context>bash</environment_context>').message('user', '# AGENTS.md for /srv')
    log.turn('One', 'First answer').compact('The summary').record('a_kind_from_a_later_build', {})
    log.prompt('Two').end('Quota exceeded').prompt('Three').abort()
    const file = sandbox.save(log.prompt('Four'))

    const shown = sandbox.show(log.id)
    assert.deepEqual(promptsOf(shown), ['One', 'Two', 'Three', 'Four'])
    assert.partialDeepStrictEqual(shown.outline.entries, [
      { reply: 'First answer', status: 'completed' },
      { status: 'failed', error: 'Quota exceeded' },
      { status: 'interrupted' },
      { status: 'open' },
    ])
    assert.deepEqual(shown.session.warnings, [])
    assert.deepEqual(shown.session.blindSpots, ['tool-schemas', 'fork-history', 'no-threshold'])
    assert.deepEqual(sandbox.show(file), shown)
  })

  test(`${build}’s entry opens in full, with its failed commands and touched files`, async (t) => {
    const sandbox = Sandbox.for(t)
    const log = sandbox.codexLog({ old, cwd: '/srv/shop' }).turn('Before').prompt('Fix it')
    const commands = [
      ['cat a.txt', 'Process exited with code 9', { reads: 'a.txt' }],
      ['make', 'No rule', { exitCode: 2 }],
    ]
    log.reply({ reasoning: 'Hm', text: 'Looking', commands })
    log.reply({ patch: { 'b.txt': 'update', 'c.txt': 'add' } })
    sandbox.save(log.reply({ text: 'Fixed' }).end())
    const server = await sandbox.serve()

    const entry = await server.get(`sessions/${log.id}/entries/1`)
    const tools = ['tool: cat a.txt', 'tool: make', 'tool: b.txt']
    assert.deepEqual(partsOf(entry), ['prompt: Fix it', 'reasoning: Hm', 'reply: Looking', ...tools, 'reply: Fixed'])
    assert.equal(entry.parts[3].tool.status, 'succeeded')
    assert.partialDeepStrictEqual(entry.parts[4].tool, { status: 'failed', exitCode: 2 })

    const { files } = await server.get(`sessions/${log.id}/files`)
    assert.deepEqual(Object.fromEntries(files.map(({ path, mark }) => [path, mark])), {
      ...(!old && { '/srv/shop/a.txt': 'read' }),
      '/srv/shop/b.txt': 'changed',
      '/srv/shop/c.txt': 'created',
    })
  })
}

test('in code mode, a call has failed if its command’s item says so', async (t) => {
  const sandbox = Sandbox.for(t)
  const log = sandbox.codexLog().prompt('Build it')
  const input = 'text((await tools.exec_command({ cmd: "make" })).output)'
  log.record('response_item', { type: 'custom_tool_call', call_id: 'call_1', name: 'exec', input })
  log.event('item_completed', { item: { type: 'CommandExecution', id: 'exec-1', status: 'failed', exit_code: 2 } })
  const output = [{ type: 'input_text', text: 'Script completed\nOutput:\nNo rule' }]
  sandbox.save(log.record('response_item', { type: 'custom_tool_call_output', call_id: 'call_1', output }).end())

  const { parts } = await (await sandbox.serve()).get(`sessions/${log.id}/entries/0`)
  assert.partialDeepStrictEqual(parts[1].tool, { name: 'exec', status: 'failed', exitCode: 2 })
})

test('a prompt that looks like a tag is not also shown as injected text', (t) => {
  const sandbox = Sandbox.for(t)
  const log = sandbox.codexLog().turn('One', 'First').turn('<p>Why is this red?</p>', 'Second')
  sandbox.save(log)
  assert.deepEqual(sandbox.json('export', log.id).entries.map(partsOf), [
    ['prompt: One', 'reply: First'],
    ['prompt: <p>Why is this red?</p>', 'reply: Second'],
  ])
})

test('the title is the thread’s last name in session_index.jsonl, else its first prompt', async (t) => {
  const sandbox = Sandbox.for(t)
  const log = sandbox.codexLog().turn('First prompt').turn('Second prompt')
  sandbox.save(log)
  const server = await sandbox.serve()
  assert.match(sandbox.run('sessions', 'list').stdout, / First prompt /)
  assert.equal((await server.get(`sessions/${log.id}`)).title, null)
  sandbox.json('search', 'prompt')

  const names = [log.nameLine('Old name'), log.nameLine('New name'), sandbox.codexLog().nameLine('Another thread')]
  sandbox.write(join(sandbox.codexHome, 'session_index.jsonl'), names.join(''))
  assert.equal((await server.get(`sessions/${log.id}`)).title, 'New name')
  assert.match(sandbox.run('sessions', 'list').stdout, / New name /)
  assert.equal(sandbox.json('usage', '--by', 'session').rows[0].title, 'New name')
  assert.partialDeepStrictEqual(sandbox.json('search', 'name'), { total: 1, hits: [{ snippet: 'New name' }] })
})

test('a subagent is called after its task, not after the envelope around it', (t) => {
  const sandbox = Sandbox.for(t)
  const parent = sandbox.codexLog().turn('Delegate')
  sandbox.save(parent)
  sandbox.save(parent.subagent({ inherits: true }).task('audit').reply({ text: 'Done' }).end())

  const { stdout } = sandbox.run('sessions', 'list')
  assert.match(stdout, /└ .*audit/)
  assert.doesNotMatch(stdout, /Message Type|NEW_TASK|Sender:/)
})

test('a rollout that is archived stays the same session', async (t) => {
  const sandbox = Sandbox.for(t)
  const log = sandbox.codexLog().turn('One')
  sandbox.save(log)
  const server = await sandbox.serve()
  const before = await server.show(log.id)
  await server.get('usage')

  sandbox.archive(log)
  assert.deepEqual(await server.show(log.id), before)
  assert.partialDeepStrictEqual(await server.get('sessions'), { total: 1, sessions: [{ status: 'archived' }] })
  assert.partialDeepStrictEqual(await server.get('usage'), { calls: 1, deleted: { calls: 0 } })
})

test('a rollout that is compressed stays the same session, and the plain file wins while both exist', (t) => {
  const sandbox = Sandbox.for(t)
  const log = sandbox.codexLog().turn('One')
  const file = sandbox.save(log)
  const compress = () => fs.writeFileSync(`${file}.zst`, zstdCompressSync(fs.readFileSync(file)))
  compress()
  sandbox.save(log.turn('Two', 'A findable answer'))
  const before = sandbox.show(log.id)
  assert.deepEqual(promptsOf(before), ['One', 'Two'])
  assert.partialDeepStrictEqual(sandbox.json('sessions', 'list'), { total: 1, sessions: [{ allTokens: 220 }] })

  compress()
  fs.rmSync(file)
  assert.deepEqual(sandbox.show(log.id), before)
  assert.deepEqual(sandbox.show(`${file}.zst`), before)
  assert.partialDeepStrictEqual(sandbox.json('usage'), { calls: 2, deleted: { calls: 0 } })
  assert.equal(sandbox.json('search', 'findable').total, 1)
})

test('a stream follows a rollout that is resumed in an old day’s folder', async (t) => {
  const sandbox = Sandbox.for(t)
  const log = sandbox.codexLog({ time: '2026-03-01T10:00:00Z' }).turn('One')
  const file = sandbox.save(log)
  const server = await sandbox.serve()
  const stream = await server.events({ session: log.id })
  await stream.next('session')

  sandbox.save(log.at(Date.now()).turn('Two'))
  await stream.next('session', ({ usage }) => usage.allTokens === 220)
  assert.deepEqual(await server.show(log.id), sandbox.show(file))
})
