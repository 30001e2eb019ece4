// Tests logs that relays, early releases and other programs write differently, and tool calls that fail quietly.
import assert from 'node:assert/strict'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { promptsOf } from '../support/figures.mjs'
import { Sandbox } from '../support/sandbox.mjs'

const toolsOf = (sandbox, id) =>
  sandbox.json('export', id).entries.flatMap(({ parts }) => parts.filter(({ tool }) => tool).map(({ tool }) => tool))

test('a relay that repeats one message id loses no call, and a fork’s copies still count once', (t) => {
  const sandbox = Sandbox.for(t)
  const relayed = (id, time) => {
    const log = sandbox.claudeLog(id, { time }).prompt('One')
    const reads = ['a', 'b'].map((name) => ['Read', { file_path: name }])
    log
      .reply({ id: 'relay', tools: reads, usage: { input: 100 } })
      .reply({ id: 'relay', text: 'Done', usage: { input: 200 } })
    return log.prompt('Two').reply({ id: 'relay', text: 'Done', usage: { input: 200 } })
  }
  const first = relayed('first', '2026-03-01T10:00:00Z')
  const subagent = first
    .subagent('a')
    .prompt('Task')
    .reply({ id: 'relay', text: 'Done', usage: { input: 7 } })
  for (const log of [first, subagent, first.branch('fork'), relayed('second', '2026-03-02T10:00:00Z')])
    sandbox.save(log)

  assert.partialDeepStrictEqual(sandbox.show('first').usage, {
    allTokens: 500,
    withSubagents: { uncachedInputTokens: 507 },
  })
  assert.equal(sandbox.json('sessions', 'list').sessions.find(({ id }) => id === 'first').cost.calls, 4)
  assert.partialDeepStrictEqual(sandbox.json('usage'), { calls: 7, allTokens: 1007 })
  fs.rmSync(sandbox.fileOf(first))
  assert.partialDeepStrictEqual(sandbox.json('usage'), { calls: 7, allTokens: 1007 })
})

test('a relay that repeats one response id loses no call of Codex’s', (t) => {
  const sandbox = Sandbox.for(t)
  const log = sandbox.codexLog().turn('One').turn('Two')
  for (const { payload } of log.lines.filter(({ type }) => type === 'token_usage_record')) payload.response_id = 'relay'
  sandbox.save(log)
  assert.deepEqual([sandbox.show(log.id).usage.allTokens, sandbox.json('usage').calls], [220, 2])
})

test('usage that comes after zeros is counted, even after another reply', (t) => {
  const sandbox = Sandbox.for(t)
  const log = sandbox.claudeLog('s').prompt('Go')
  log.reply({ id: 'a', thinking: 'Hm', usage: {} }).reply({ id: 'b', thinking: 'Hm', usage: { output: 5 } })
  log.reply({ id: 'a', text: 'A', usage: { input: 100, output: 10 } })
  log.reply({ id: 'b', text: 'B', usage: { input: 200, output: 5 } })
  sandbox.save(log.reply({ text: 'C', usage: { input: 400 } }).reply({ text: 'D', usage: {} }))

  assert.partialDeepStrictEqual(sandbox.show('s'), { usage: { allTokens: 715 }, context: { pressureTokens: 400 } })
  assert.partialDeepStrictEqual(sandbox.json('usage'), { calls: 3, allTokens: 715 })
})

test('a session that once held more than the default window is measured against the long one', (t) => {
  const sandbox = Sandbox.for(t)
  const log = sandbox.claudeLog('s', { model: 'claude-sonnet-4-6' }).turn('Read it all', 'Done', { input: 400_000 })
  sandbox.save(log.compact('Summary').turn('Go on', 'Done', { input: 50_000 }))
  assert.partialDeepStrictEqual(sandbox.show('s').context, { contextWindow: 1_000_000, percent: 5 })
  sandbox.save(log.prompt('Switch').reply({ text: 'Done', model: 'claude-haiku-4-5' }))
  assert.equal(sandbox.show('s').context.contextWindow, 200_000)
})

test('a whole last line needs no line end, and is not counted again when that arrives', async (t) => {
  const sandbox = Sandbox.for(t)
  const server = await sandbox.serve()
  for (const log of [
    sandbox.claudeLog('s').turn('One'),
    sandbox.codexLog({ old: true }).prompt('One').reply({ text: 'Done.' }),
  ]) {
    const text = log.take()
    const cut = text.lastIndexOf('}', text.length - 3) + 1
    const file = sandbox.write(sandbox.fileOf(log), text.slice(0, cut))
    const figures = async () => {
      const { usage, session } = await server.show(log.id)
      return [usage.allTokens, session.warnings.map(({ code }) => code)]
    }
    assert.deepEqual(await figures(), [0, ['torn-tail']])
    fs.appendFileSync(file, text.slice(cut, -1))
    assert.deepEqual(await figures(), [110, []])
    fs.appendFileSync(file, `\n${log.turn('Two').take()}`)
    assert.deepEqual(await figures(), [220, []])
  }
})

test('an early Codex log has prompts, replies, tools and its folder', async (t) => {
  const sandbox = Sandbox.for(t)
  const id = '0198c6eb-d100-7000-8000-000000000000'
  const message = (role, text) => ({ type: 'message', id: null, role, content: [{ type: 'input_text', text }] })
  const output = JSON.stringify({ output: 'No such file', metadata: { exit_code: 2, duration_seconds: 0 } })
  const lines = [
    { id, timestamp: '2025-08-20T10:00:00.000Z', instructions: null },
    { record_type: 'state' },
    message('user', '<environment_context>\nCurrent working directory: /srv/shop\n</environment_context>'),
    message('user', 'Fix the cart'),
    { type: 'local_shell_call', call_id: 'a', status: 'completed', action: { type: 'exec', command: ['ls', 'cart'] } },
    { type: 'function_call_output', call_id: 'a', output },
    message('assistant', 'Fixed'),
    message('user', 'Thanks'),
  ]
  const name = `sessions/2025/08/20/rollout-2025-08-20T10-00-00-${id}.jsonl`
  sandbox.write(join(sandbox.codexHome, name), lines.map((line) => `${JSON.stringify(line)}\n`).join(''))

  const shown = sandbox.show(id)
  assert.deepEqual(promptsOf(shown), ['Fix the cart', 'Thanks'])
  assert.partialDeepStrictEqual(shown, {
    session: { cwd: '/srv/shop', warnings: [] },
    outline: {
      entries: [
        { reply: 'Fixed', status: 'completed', turn: 1 },
        { steered: false, turn: 2 },
      ],
    },
  })
  assert.partialDeepStrictEqual(toolsOf(sandbox, id), [
    { name: 'local_shell', subject: 'ls cart', status: 'failed', exitCode: 2 },
  ])
  assert.equal((await (await sandbox.serve()).get(`sessions/${id}/entries/1`)).parts[0].content.text, 'Thanks')
  assert.deepEqual(sandbox.json('doctor').unknownLines, [])
})

test('Codex’s failed MCP calls and refused patches are failures, and only those', (t) => {
  const sandbox = Sandbox.for(t)
  const log = sandbox.codexLog().prompt('Go')
  const item = (fields) => log.event('item_completed', { item: fields })
  const cases = [
    ['failed', (id) => item({ type: 'McpToolCall', id, status: 'failed' })],
    ['succeeded', (id) => item({ type: 'McpToolCall', id, status: 'completed' })],
    ['failed', (id) => log.event('mcp_tool_call_end', { call_id: id, result: { Err: 'Gone' } })],
    ['failed', (id) => log.event('mcp_tool_call_end', { call_id: id, result: { Ok: { isError: true } } })],
    ['succeeded', (id) => log.event('mcp_tool_call_end', { call_id: id, result: { Ok: { isError: false } } })],
    ['failed', (id) => item({ type: 'FileChange', id, status: 'declined' })],
    ['failed', (id) => log.event('patch_apply_end', { call_id: id, success: false })],
    ['failed', () => {}, 'apply_patch verification failed: no such lines'],
    ['failed', () => {}, 'patch rejected by user'],
    ['succeeded', () => {}, 'Wall time: 0 seconds\nOutput:\npatch rejected'],
  ]
  // The calls are parallel, so that each event must find its own.
  for (const id of cases.keys())
    log.record('response_item', { type: 'function_call', name: 'tool', arguments: '{}', call_id: `c${id}` })
  for (const [id, [, report]] of cases.entries()) report(`c${id}`)
  for (const [id, [, , output = '']] of cases.entries())
    log.record('response_item', { type: 'function_call_output', call_id: `c${id}`, output })
  sandbox.save(log)
  assert.deepEqual(
    toolsOf(sandbox, log.id).map(({ status }) => status),
    cases.map(([status]) => status),
  )
})

test('each of Codex’s web and tool searches is one finished call', (t) => {
  const sandbox = Sandbox.for(t)
  const log = sandbox.codexLog().prompt('Go')
  const call = (action) => log.record('response_item', { type: 'web_search_call', status: 'completed', action })
  log.event('item_completed', { item: { type: 'WebSearch', id: 'a', query: 'frit' } })
  call({ type: 'search', query: 'frit' })
  call({ type: 'open_page', url: 'https://example.com' }).event('web_search_end', { call_id: 'b', query: '' })
  log.event('item_completed', { item: { type: 'Extension', kind: 'web.search', id: 'c', query: 'cones' } })
  log.record('response_item', { type: 'tool_search_call', call_id: null, arguments: { query: 'kiln' } })
  sandbox.save(log.record('response_item', { type: 'tool_search_output', call_id: null, tools: [{ name: 'probe' }] }))

  assert.deepEqual(
    toolsOf(sandbox, log.id).map(({ name, subject, status }) => [name, subject, status]),
    [
      ['web_search', 'frit', 'succeeded'],
      ['web_search', 'https://example.com', 'succeeded'],
      ['web_search', 'cones', 'succeeded'],
      ['tool_search', 'kiln', 'succeeded'],
    ],
  )
})

test('each part of a reply is weighed by itself, and leads to its own call', async (t) => {
  const sandbox = Sandbox.for(t)
  const [reasoning, content] = ['r'.repeat(8000), 'w'.repeat(20_000)]
  const tools = [
    ['read', { file_path: 'small.txt' }, 'small'],
    ['write', { file_path: 'big.txt', content }, 'Created file'],
  ]
  sandbox.save(sandbox.log('dsh').turn('Go', [{ reasoning, text: 'Writing', tools }]))
  sandbox.save(sandbox.claudeLog('claude').prompt('Go').reply({ thinking: reasoning, text: 'Writing', tools }))
  const server = await sandbox.serve()

  for (const id of ['dsh', 'claude']) {
    const replies = (await server.get(`sessions/${id}/window`)).items.filter(({ kind }) => kind === 'reply')
    assert.deepEqual(
      replies.map(({ part, tool, label, tokens }) => [part, tool, label, Math.round(tokens / 1000)]),
      [
        ['tool-call', 'write', 'big.txt', 5],
        ['reasoning', null, null, 2],
        ['tool-call', 'read', 'small.txt', 0],
        ['text', null, 'Writing', 0],
      ],
    )
    const sum = replies.reduce((total, { tokens }) => total + tokens, 0)
    assert.equal(sum, (await server.get(`sessions/${id}/context`)).parts.replyTokens)
  }
})
