// What an agent can learn through `mcp`, and what it cannot.
import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { test } from 'node:test'
import { ClaudeEditor, DshEditor, numberedLines, treeOf } from '../support/editors.mjs'
import { connectMcp } from '../support/mcp.mjs'
import { Sandbox } from '../support/sandbox.mjs'

const KEY = `sk-ant-api03-${'Zx9Qw7Lm2Kp4'.repeat(6)}`

test('each tool answers its question, and none changes a log or a file', async (t) => {
  const sandbox = Sandbox.for(t)
  sandbox.configure({ budgets: [{ usd: 50, per: 'month' }] })
  const editor = new ClaudeEditor(sandbox, 'earlier')
  editor.turn('Create the pool', () => editor.write('pool.js', numberedLines(5)))
  editor.turn('Fix the stale mutex', () => editor.edit('pool.js', 'line 3\n', 'unlock()\n'))
  const looping = sandbox.log('looping', { createdAt: Date.now() - 60_000 }).startTurn('Make it pass')
  for (let i = 0; i < 14; i++) looping.step({ tools: [['bash', { command: 'make' }, 'No rule', { isError: true }]] })
  sandbox.save(looping.endTurn())
  const before = [sandbox.workspace, sandbox.claudeHome].map(treeOf)
  const { client, ask } = await connectMcp(t, sandbox)

  const { tools } = await client.listTools()
  assert.deepEqual(
    tools.map(({ name }) => name),
    ['search', 'sessions', 'outline', 'entry', 'changes', 'blame', 'findings', 'status'],
  )
  assert.ok(tools.every(({ annotations }) => annotations.readOnlyHint))
  assert.match(
    await ask('search', { query: '"stale mutex"' }),
    /^1 hit in .*session earlier, entry 1 .*Fix the stale mutex/s,
  )
  assert.match(await ask('search', { query: 'unlock', tools: true }), /written by a tool/)
  assert.match(await ask('sessions'), /^2 sessions.*looping · dsh.*earlier · claude/s)
  assert.match(
    await ask('outline', { session: 'earl' }),
    /entry 0 .*> Create the pool.*entry 1 .*1 tool call\n {2}> Fix the stale mutex\n {2}Done\./s,
  )
  assert.match(
    await ask('entry', { session: 'earlier', entry: '1' }),
    /\[0\] prompt\nFix the stale mutex.*tool Edit.*unlock\(\)/s,
  )
  assert.match(await ask('changes', { session: 'earlier', entry: 1 }), /-line 3\n\+unlock\(\)/)
  assert.match(
    await ask('blame', { file: 'pool.js' }),
    /lines 1-2: session earlier, entry 0 .*\nline 3: .*entry 1 .*stale mutex\nlines 4-5/,
  )
  assert.match(await ask('findings'), /^Session looping.*make.*No rule/s)
  const { context } = sandbox.show('looping')
  const status = await ask('status')
  assert.ok(status.includes(`≈${context.projectedTokens.toLocaleString('en')} tokens`), status)
  assert.match(status, /probably yours.*of 128,000.*Budget for the month: .* of \$50\.00/s)
  assert.deepEqual([sandbox.workspace, sandbox.claudeHome].map(treeOf), before)

  sandbox.save(looping.turn('A later zeppelin'))
  assert.match(await ask('search', { query: 'zeppelin' }), /^1 hit/)
})

test('the caller sees its own project, from a subfolder or a link too, and others only if the user says so', async (t) => {
  const sandbox = Sandbox.for(t)
  sandbox.folder('workspace/.git')
  const other = sandbox.folder('workspace-two')
  sandbox.write('workspace-two/notes.txt', 'a\n')
  sandbox.save(sandbox.claudeLog('mine').turn('Otter here'))
  sandbox.save(sandbox.claudeLog('linked', { cwd: sandbox.link('shortcut', sandbox.workspace) }).turn('Otter linked'))
  sandbox.save(sandbox.claudeLog('worktree', { cwd: join(sandbox.workspace, '.worktrees/fix') }).turn('Otter aside'))
  sandbox.save(sandbox.claudeLog('in-home', { cwd: join(sandbox.home, 'shop') }).turn('Otter at home'))
  const theirs = new ClaudeEditor(sandbox, 'theirs', { cwd: other })
  theirs.turn('Otter elsewhere', () => theirs.write('shared.txt', 'theirs\n'))
  const found = async (options) => {
    const { ask } = await connectMcp(t, sandbox, options)
    return [...(await ask('search', { query: 'otter' })).matchAll(/^session ([\w-]+)/gm)].map(([, id]) => id).sort()
  }
  assert.deepEqual(await found({ cwd: sandbox.folder('workspace/src') }), ['linked', 'mine', 'worktree'])
  assert.deepEqual(await found({ cwd: sandbox.home }), [])
  assert.deepEqual(await found({ cwd: '/' }), [])
  assert.deepEqual(await found({ flags: ['--project', '../workspace-two'] }), ['linked', 'mine', 'theirs', 'worktree'])
  assert.equal((await found({ flags: ['--all-projects'] })).length, 5)

  const { ask, refusal } = await connectMcp(t, sandbox)
  for (const tool of ['outline', 'changes', 'findings', 'status'])
    assert.match(await refusal(tool, { session: 'theirs' }), /no such session.*--all-projects/)
  assert.match(await refusal('entry', { session: sandbox.fileOf(theirs.log), entry: 0 }), /no such session/)
  assert.match(await refusal('search', { query: 'otter', project: other }), /no argument "project"/)
  sandbox.link('workspace/out', other)
  for (const file of ['../workspace-two/notes.txt', 'out/notes.txt'])
    assert.match(await refusal('blame', { file }), /not in /)
  assert.match(await ask('blame', { file: 'shared.txt' }), /line 1: a session of another project\n$/)
})

test('the caller is the session that the request names, or whose log shows the call', async (t) => {
  const sandbox = Sandbox.for(t)
  const now = Date.now() - 5000
  const pending = ['mcp__inspector__status', {}, '', { isPending: true }]
  const named = sandbox.codexLog().turn('Named')
  sandbox.save(named)
  sandbox.save(
    sandbox
      .claudeLog('calling', { time: now })
      .prompt('Calling')
      .reply({ tools: [pending] }),
  )
  sandbox.save(sandbox.claudeLog('newest', { time: now + 4000 }).turn('Newest'))
  const { ask } = await connectMcp(t, sandbox)
  assert.match(await ask('status'), /^Session calling \(claude\): /)
  assert.match(await ask('status', {}, { threadId: named.id }), /\(codex\): Named/)

  // All of DSH's sessions share one server, which is started in none of their folders.
  const inDsh = await connectMcp(t, sandbox, { cwd: sandbox.cwd, name: 'dsh-mcp-client' })
  const callFrom = (id) =>
    sandbox.save(
      sandbox
        .log(id, { cwd: sandbox.folder(id), createdAt: now })
        .startTurn(id)
        .step({ tools: [pending] }),
    )
  assert.match(await inDsh.refusal('sessions'), /No session's log shows this call/)
  callFrom('shop')
  assert.match(await inDsh.ask('status'), /^Session shop \(dsh\): /)
  assert.match(await inDsh.refusal('status', { session: 'newest' }), /no such session/)
  callFrom('blog')
  assert.match(await inDsh.refusal('status'), /another project is calling/)
})

test('no tool gives away a secret, whole, cut or by a pattern', async (t) => {
  const sandbox = Sandbox.for(t)
  const editor = new DshEditor(sandbox, 'leaky')
  for (const padding of [0, 45, 70, 105, 145, 185]) {
    editor.turn(`${'so '.repeat(padding / 3)}use ${KEY} for walrus`, () => {
      editor.write(`config-${padding}.js`, `const key = '${KEY}'\n`)
      editor.write('.env', `SHOP=plainvalue${padding}\n`)
      const edit = { file_path: editor.path('.env'), old_string: 'a', new_string: 'b' }
      for (let i = 0; i < 6; i++) editor.call('edit', edit, 'Error: no match near SHOP=plainvalue', { isError: true })
      for (let i = 0; i < 6; i++)
        editor.call('bash', { command: `${'x '.repeat(padding / 2)}curl ${KEY}` }, `bad ${KEY}`, { isError: true })
    })
  }
  editor.turn('The walrus is ACME-1234', () => {})
  const { ask } = await connectMcp(t, sandbox)
  const answers = await Promise.all([
    ...['sessions', 'outline', 'changes', 'findings', 'status'].map((tool) => ask(tool, { maxTokens: 20_000 })),
    ...['walrus', 'failed:', 'curl', 'SHOP'].map((query) => ask('search', { query, tools: true, maxTokens: 20_000 })),
    ...[0, 3, 5].map((entry) => ask('entry', { entry })),
    ...[0, 45, 70, 105, 145, 185].map((padding) => ask('blame', { file: `config-${padding}.js` })),
  ])
  for (const answer of answers) assert.doesNotMatch(answer, /Zx9|plainvalue/)
  assert.match(answers[1], /use \[REDACTED\] for walrus/)
  assert.match(await ask('search', { query: '/api03-Zx9/', tools: true }), /^0 hits/)

  sandbox.configure({ secretPatterns: ['ACME-\\d+'] })
  assert.match(await ask('entry', { entry: 6 }), /The walrus is \[REDACTED\]/)
})

test('a long answer comes in pages that fit the budget, and that add up to the whole', async (t) => {
  const sandbox = Sandbox.for(t)
  const log = sandbox.log('long')
  for (let n = 0; n < 200; n++) log.turn(`第 ${n} 个问题`)
  const output = '字'.repeat(5000)
  sandbox.save(log.turn('Read it', [{ tools: [['bash', { command: 'cat' }, output]] }]))
  const { ask, refusal } = await connectMcp(t, sandbox)
  const allPages = async (tool, args) => {
    const pages = []
    for (let page = 1; page; page = Number(/and page: (\d+)\.\]$/.exec(pages.at(-1))?.[1]))
      pages.push(await ask(tool, { ...args, page, maxTokens: 1000 }))
    assert.ok(pages.length > 3 && pages.every((text) => Buffer.byteLength(text) <= 3000))
    return pages.join('')
  }
  assert.deepEqual(
    (await allPages('outline')).match(/^entry \d+/gm),
    Array.from({ length: 201 }, (_, n) => `entry ${n}`),
  )
  const [, part] = /in all; part: (\d+) gives it/.exec(await ask('entry', { entry: 200 }))
  assert.equal((await allPages('entry', { entry: 200, part })).match(/字/g).length, 5000)
  assert.match(await refusal('outline', { page: 99 }), /"page" must be from 1 to \d/)
  assert.match(await refusal('entry', { entry: 201 }), /no entry 201/)
  assert.match(await refusal('search', {}), /"query" is required/)
  assert.match(await refusal('search', { query: '/(/' }), /pattern cannot be used/)
})

test('a bad message gets an error, and the next is still answered', (t) => {
  const sandbox = Sandbox.for(t)
  const request = (id, method, params) => JSON.stringify({ jsonrpc: '2.0', id, method, params })
  const lines = [
    `\uFEFF${request('a', 'initialize', { protocolVersion: '2024-11-05' })}`,
    '',
    '{nope',
    '['.repeat(5000),
    'x'.repeat(2_000_000),
    request(undefined, 'notifications/initialized'),
    request(1, 'resources/list'),
    request(2, 'tools/call', { name: 'delete' }),
    request(3, 'ping'),
  ]
  const { stdout, status } = spawnSync(sandbox.program, ['mcp'], { env: sandbox.env, input: lines.join('\r\n') })
  const replies = String(stdout).trim().split('\n').map(JSON.parse)
  assert.deepEqual(
    replies.map(({ id, error, result }) => [id, error?.code ?? result.protocolVersion ?? result]),
    [
      ['a', '2024-11-05'],
      [null, -32700],
      [null, -32600],
      [null, -32600],
      [1, -32601],
      [2, -32602],
      [3, {}],
    ],
  )
  assert.equal(status, 0)
})
