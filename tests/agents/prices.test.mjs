// Runs each real agent on the models that it offers, and checks that each has a price.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { Dsh } from '../dsh/dsh.mjs'
import { eventually } from '../support/process.mjs'
import { Sandbox } from '../support/sandbox.mjs'
import { AGENTS, startAgent, startCodexServer } from './agents.mjs'
import { scriptedModel } from './scripted-model.mjs'

function assertAllPriced(t, sandbox) {
  const { calls, unpricedModels, notes, rows } = sandbox.json('usage', '--by', 'model')
  assert.ok(calls > 0)
  assert.deepEqual([unpricedModels, notes.filter(({ code }) => code === 'priced-from-log')], [[], []])
  t.diagnostic(rows.map(({ key }) => key).join(', '))
}

for (const [name, agent] of Object.entries(AGENTS)) {
  test(`the model that ${name} picks by itself has a price`, async (t) => {
    const sandbox = Sandbox.for(t)
    const { url } = await scriptedModel(t, [])
    const words = agent.words(url)
    await startAgent(t, sandbox, name, url, words.toSpliced(words.indexOf('--model'), 2)).finished()
    assertAllPriced(t, sandbox)
  })
}

test('the models behind Claude Code’s short names have prices', async (t) => {
  const sandbox = Sandbox.for(t)
  const { url } = await scriptedModel(t, [])
  for (const model of ['opus', 'sonnet', 'haiku', 'fable', 'sonnet[1m]'])
    await startAgent(t, sandbox, 'claude', url, ['-p', 'Hello', '--model', model]).finished()
  assertAllPriced(t, sandbox)
})

test('every model that Codex lists has a price', async (t) => {
  const sandbox = Sandbox.for(t)
  const codex = await startCodexServer(t, sandbox, (await scriptedModel(t, [])).url)
  const { data } = await codex.call('model/list', { includeHidden: true })
  await codex.stop()
  assert.ok(data.length > 3)
  assert.deepEqual(
    data.map(({ model }) => model).filter((model) => sandbox.run('prices', model).status !== 0),
    [],
  )
})

test('the model that DSH picks by itself has a price', async (t) => {
  const sandbox = new Sandbox()
  const dsh = new Dsh(sandbox)
  t.after(async () => {
    await dsh.stop()
    await sandbox.remove()
  })
  await dsh.start()
  await dsh.turn(await dsh.newSession(sandbox.workspace), 'Hello', [{ text: 'Hello.' }])
  await eventually(() => assertAllPriced(t, sandbox))
})
