// A wait for approval, as the real Claude Code and Codex report it.
import assert from 'node:assert/strict'
import { createInterface } from 'node:readline'
import { test } from 'node:test'
import { eventually } from '../support/process.mjs'
import { Sandbox } from '../support/sandbox.mjs'
import { startAgent, startCodexServer } from './agents.mjs'
import { scriptedModel } from './scripted-model.mjs'

const waitOf = (sandbox) => sandbox.json('sessions', 'active').sessions[0]?.waiting
const assertWaits = (sandbox) =>
  eventually(
    () => assert.partialDeepStrictEqual(waitOf(sandbox), { kind: 'approval', text: 'Bash: touch guarded' }),
    60_000,
  )

test('claude: a call that needs approval waits until it is answered', async (t) => {
  const sandbox = Sandbox.for(t)
  sandbox.json('hook', 'install', 'claude', '--force')
  const { url } = await scriptedModel(t, ['touch guarded'])
  const streams = ['--input-format', 'stream-json', '--output-format', 'stream-json', '--verbose']
  const words = [
    '-p',
    '--model',
    'claude-sonnet-4-5',
    ...streams,
    '--permission-mode',
    'default',
    '--permission-prompt-tool',
    'stdio',
  ]
  const { child, finished } = startAgent(t, sandbox, 'claude', url, words, 'pipe')
  const send = (message) => child.stdin.write(`${JSON.stringify(message)}\n`)
  send({ type: 'user', message: { role: 'user', content: 'Make the file' } })
  for await (const line of createInterface(child.stdout)) {
    const { type, request_id, request } = JSON.parse(line)
    if (type === 'result') child.stdin.end()
    if (type !== 'control_request') continue
    await assertWaits(sandbox)
    send({
      type: 'control_response',
      response: { subtype: 'success', request_id, response: { behavior: 'allow', updatedInput: request.input } },
    })
  }
  await finished()
  assert.equal(sandbox.json('sessions', 'list').sessions[0].waiting, null)
  assert.equal(sandbox.json('break', 'try', '--command', 'touch').total, 1)
})

test('codex: a call that needs approval waits until its agent has gone', async (t) => {
  const sandbox = Sandbox.for(t)
  sandbox.json('hook', 'install', 'codex', '--force')
  const { url } = await scriptedModel(t, ['touch guarded'])
  const server = await startCodexServer(t, sandbox, url)
  const settings = {
    cwd: sandbox.workspace,
    approvalPolicy: 'untrusted',
    sandbox: 'read-only',
    config: { bypass_hook_trust: true },
  }
  const { thread } = await server.call('thread/start', settings)
  await server.call('turn/start', { threadId: thread.id, input: [{ type: 'text', text: 'Make the file' }] })
  await assertWaits(sandbox)
  await server.stop()
  assert.equal(sandbox.json('sessions', 'list').sessions[0].waiting, null)
})
