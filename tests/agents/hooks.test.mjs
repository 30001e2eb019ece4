// The installed hook and the logs, with the real Claude Code and Codex.
import assert from 'node:assert/strict'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, test } from 'node:test'
import { end, eventually } from '../support/process.mjs'
import { Sandbox } from '../support/sandbox.mjs'
import { AGENTS, startAgent } from './agents.mjs'
import { scriptedModel } from './scripted-model.mjs'

for (const [name, agent] of Object.entries(AGENTS)) {
  describe(name, () => {
    function setUp(t, ...rule) {
      const sandbox = Sandbox.for(t)
      sandbox.json('hook', 'install', name, '--force')
      if (rule.length > 0) sandbox.json('break', 'add', ...rule)
      return sandbox
    }

    /** Runs one turn, in which the model asks to `touch` each of `files`. */
    async function turn(t, sandbox, files) {
      const { url, heard } = await scriptedModel(
        t,
        files.map((file) => `touch ${file}`),
      )
      const { child, finished } = startAgent(t, sandbox, name, url, agent.words(url))
      return {
        child,
        heard,
        made: () => files.filter((file) => existsSync(join(sandbox.workspace, file))),
        paused: (file) =>
          eventually(() => assert.match(sandbox.json('break', 'hits').held[0].summary, RegExp(file)), 60_000),
        finished,
      }
    }

    test('a paused call waits for Continue, Step holds the next, and Deny reaches the model', async (t) => {
      const sandbox = setUp(t, '--tool', 'bash', '--match', 'guarded')
      const { heard, made, paused, finished } = await turn(t, sandbox, [
        'free',
        'guarded-1',
        'guarded-2',
        'next',
        'last',
      ])
      await paused('guarded-1')
      assert.deepEqual(made(), ['free'])
      sandbox.json('break', 'continue')
      await paused('guarded-2')
      sandbox.json('break', 'step')
      await paused('next')
      sandbox.json('break', 'deny', '-m', 'Use the staging server')
      await paused('last')
      sandbox.json('break', 'continue')
      await finished()
      assert.deepEqual(made(), ['free', 'guarded-1', 'guarded-2', 'last'])
      assert.match(heard.at(-1), /Use the staging server/)
    })

    test('after Stop, no call of the turn runs', async (t) => {
      const sandbox = setUp(t, '--path', 'guarded')
      const { heard, made, paused, finished } = await turn(t, sandbox, ['free', 'guarded', 'later'])
      await paused('guarded')
      sandbox.json('break', 'stop')
      await finished()
      assert.deepEqual(made(), ['free'])
      assert.equal(heard.length, name === 'claude' ? 2 : 4)
    })

    test('a rule on cost reads the log that the agent is writing', async (t) => {
      const sandbox = setUp(t, '--cost-over', '0.014', '--action', 'stop')
      const files = ['a', 'b', 'c', 'd', 'e', 'f']
      const { made, finished } = await turn(t, sandbox, files)
      await finished()
      assert.deepEqual(
        sandbox.json('break', 'hits').past.map((hit) => hit.state),
        ['stopped'],
      )
      assert.ok(made().length > 1 && made().length < files.length, `it made ${made()}`)
    })

    test("a call that nobody answers is denied before the hook's timeout", async (t) => {
      const sandbox = setUp(t, '--match', 'guarded')
      const file = join(sandbox.home, agent.settings)
      writeFileSync(file, readFileSync(file, 'utf8').replace('3600', '3'))
      const { heard, made, finished } = await turn(t, sandbox, ['guarded'])
      await finished()
      assert.deepEqual(made(), [])
      assert.match(heard.at(-1), /nobody answered in time/)
    })

    test('interrupting the agent clears the hold', async (t) => {
      const sandbox = setUp(t, '--match', 'guarded')
      const { child, made, paused } = await turn(t, sandbox, ['guarded'])
      await paused('guarded')
      await end(child, 'SIGINT')
      await eventually(() => assert.equal(sandbox.json('break', 'hits').past[0].state, 'cancelled'))
      assert.deepEqual(made(), [])
    })

    test('the log gives the tokens that the model reported', async (t) => {
      const sandbox = setUp(t)
      await (await turn(t, sandbox, ['a', 'b'])).finished()
      const { session, usage, outline } = sandbox.show('latest')
      assert.deepEqual(session.warnings, [])
      assert.deepEqual([usage.tokens.uncachedInputTokens, usage.tokens.outputTokens], [3000, 150])
      assert.deepEqual(
        outline.entries.map(({ summary, reply, toolCount }) => [summary, reply, toolCount]),
        [['Make the files', 'Done.', 2]],
      )
    })

    test('the end of a turn saves a checkpoint, which the next session is given', async (t) => {
      const sandbox = setUp(t)
      const first = await turn(t, sandbox, ['free'])
      await first.finished()
      assert.deepEqual(first.made(), ['free'])
      const state = readFileSync(join(sandbox.workspace, '_project_specs/session/current-state.md'), 'utf8')
      assert.match(state, /Make the files/)
      const second = await turn(t, sandbox, [])
      await second.finished()
      assert.doesNotMatch(first.heard[0], /Continue the work of an earlier session/)
      assert.match(second.heard[0], /Continue the work of an earlier session/)
    })

    const savedState = (sandbox) =>
      readFileSync(join(sandbox.workspace, '_project_specs/session/current-state.md'), 'utf8')

    test('an interrupt saves a checkpoint', async (t) => {
      const sandbox = setUp(t)
      const { url } = await scriptedModel(t, ['touch begun && sleep 30'])
      const { child } = startAgent(t, sandbox, name, url, agent.words(url))
      await eventually(() => assert.ok(existsSync(join(sandbox.workspace, 'begun'))), 60_000)
      await end(child, 'SIGINT')
      await eventually(() => assert.match(savedState(sandbox), /Make the files/))
    })

    test('a usage limit saves a checkpoint', { skip: name === 'codex' && 'Codex has no hook for it' }, async (t) => {
      const sandbox = setUp(t)
      const { url } = await scriptedModel(t, ['touch a', { status: 429 }])
      // With its input left open it stays running, as in a terminal, so the save cannot come from its exit.
      const [print, content, ...options] = agent.words(url)
      const streams = ['--input-format', 'stream-json', '--output-format', 'stream-json', '--verbose']
      const { child } = startAgent(t, sandbox, name, url, [print, ...streams, ...options], ['pipe', 'ignore', 'pipe'])
      child.stdin.write(`${JSON.stringify({ type: 'user', message: { role: 'user', content } })}\n`)
      await eventually(() => assert.match(savedState(sandbox), /Make the files/), 60_000)
      assert.equal(child.exitCode, null)
    })

    test('a session that carries on from the hook’s hand-off passes its requests on', async (t) => {
      const sandbox = setUp(t)
      await (await turn(t, sandbox, ['free'])).finished()
      const { url } = await scriptedModel(t, [])
      const words = agent.words(url).map((word) => (word === 'Make the files' ? 'continue' : word))
      await startAgent(t, sandbox, name, url, words).finished()
      assert.match(sandbox.json('checkpoint', 'resume', 'latest').text, /\[1\] Make the files\n.*Earlier sessions/s)
    })
  })
}
