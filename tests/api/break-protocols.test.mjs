// Tests each agent's own words for go on, deny and stop, and how the hook reports its progress.
import assert from 'node:assert/strict'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { runHook } from '../../plugin-manifest/lib/hook.js'
import { bash, Debuggee, reasonOf, verdictOf } from '../support/breakpoints.mjs'
import { binary, eventually } from '../support/process.mjs'

/** With the fields that each agent sends, in its order. */
const INPUTS = {
  claude: {
    session_id: 'one',
    transcript_path: '/home/demo/.claude/projects/-srv-shop/one.jsonl',
    cwd: '/srv/shop',
    prompt_id: 'prompt-1',
    permission_mode: 'default',
    effort: { level: 'medium' },
    model: 'claude-sonnet-4-5',
    context_window: { context_window_size: 200_000 },
    hook_event_name: 'PreToolUse',
    tool_name: 'Bash',
    tool_input: { command: 'git push', description: 'Publish' },
    tool_use_id: 'call-1',
  },
  codex: {
    session_id: 'one',
    turn_id: 'turn-1',
    transcript_path: '/home/demo/.codex/sessions/2026/03/01/rollout-one.jsonl',
    cwd: '/srv/shop',
    hook_event_name: 'PreToolUse',
    model: 'gpt-5.5',
    permission_mode: 'bypassPermissions',
    tool_name: 'Bash',
    tool_input: { command: 'git push' },
    tool_use_id: 'call-1',
  },
  dsh: {
    hook_event_name: 'PreToolUse',
    session_id: 'one',
    agent_id: 'helper',
    cwd: '/srv/shop',
    tool_name: 'bash',
    tool_input: { command: 'git push' },
    tool_use_id: 'call-1',
  },
}

const STOPPED = 'Stopped at a breakpoint (--tool bash --match push).'
const denial = (permissionDecisionReason) => ({
  hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason },
})
const STOPS = {
  claude: { ...denial(STOPPED), continue: false, stopReason: STOPPED },
  codex: denial(`${STOPPED} Every further call of this turn is denied. End the turn now.`),
  dsh: { ...denial(STOPPED), continue: false, stopReason: STOPPED },
}

for (const [agent, input] of Object.entries(INPUTS)) {
  test(`${agent}: a call that goes on gets no word, a stop denies it too, and other events meet no rule`, (t) => {
    const debuggee = Debuggee.for(t)
    const answer = (more) => debuggee.hook(JSON.stringify({ ...input, ...more }), agent)
    assert.deepEqual(answer(), {})
    debuggee.arm('--tool', 'bash', '--match', 'push', '--action', 'stop')
    assert.deepEqual(answer({ tool_input: { command: 'ls' } }), {})
    assert.deepEqual(answer({ hook_event_name: 'PostToolUse', tool_response: 'pushed' }), {})
    assert.deepEqual(answer(), STOPS[agent])
    const call = { agent, sessionId: 'one', subagentId: input.agent_id ?? null, cwd: '/srv/shop', callId: 'call-1' }
    assert.partialDeepStrictEqual(debuggee.hits(), { total: 1, past: [call] })
  })
}

test('after a stop, Codex is denied every later call of that turn, even with the rule used up', (t) => {
  const debuggee = Debuggee.for(t)
  debuggee.arm('--match', 'push', '--action', 'stop', '--once')
  const inTurn = (command, turn_id, session_id = 'one') => bash(command, { turn_id, session_id })
  const calls = [inTurn('git push', 'a'), inTurn('ls', 'a'), inTurn('ls', 'a', 'two'), inTurn('git push', 'b')]
  assert.deepEqual(debuggee.verdicts(calls, 'codex'), ['deny', 'deny', 'go', 'go'])
  assert.match(reasonOf(debuggee.hook(calls[1], 'codex')), /End the turn now/)
  assert.equal(debuggee.hits().total, 1)
})

test('a denial by hand leaves Codex its turn, and a stop by hand does not', async (t) => {
  const debuggee = Debuggee.for(t)
  debuggee.arm('--match', 'push')
  const nextAfter = async (answer) => {
    const call = debuggee.launchHook(bash('git push', { turn_id: 'a' }), 'codex')
    await debuggee.held()
    debuggee.json('break', answer)
    assert.equal(verdictOf(await call.answer), 'deny')
    return verdictOf(debuggee.hook(bash('ls', { turn_id: 'a' }), 'codex'))
  }
  assert.deepEqual([await nextAfter('deny'), await nextAfter('stop')], ['go', 'deny'])
})

test('the command that `hook install` sets up enforces the rules of the config file that it was given', async (t) => {
  const debuggee = Debuggee.for(t)
  const config = debuggee.write('my config.json', JSON.stringify({ breakpoints: [{ tool: 'bash', action: 'stop' }] }))
  debuggee.json('hook', 'install', 'claude', '--config', config, '--force')
  const { hooks } = JSON.parse(fs.readFileSync(join(debuggee.claudeHome, 'settings.json'), 'utf8'))
  const options = { program: 'sh', input: JSON.stringify(INPUTS.claude) }
  const { stdout } = await debuggee.launch(['-c', hooks.PreToolUse[0].hooks[0].command], options).ended
  assert.equal(verdictOf(JSON.parse(stdout)), 'stop')
})

/** Returns what the hook prints with no rule, with a rule that does not match, and for a call that is paused. */
async function outputsOfHook(t, more) {
  const debuggee = Debuggee.for(t)
  const run = (command) =>
    debuggee.launch(['hook', '--agent', 'dsh'], { input: debuggee.inputFor(bash(command, more)) }).ended
  const unarmed = await run('git push')
  debuggee.arm('--match', 'push')
  const armed = await run('ls')
  const paused = run('git push')
  await debuggee.held()
  debuggee.json('break', 'continue')
  return { unarmed, armed, paused: await paused }
}

test('with report_progress, the hook prints its progress as lines of JSON before its answer', async (t) => {
  assert.deepEqual(await outputsOfHook(t, { report_progress: true }), {
    unarmed: { status: 0, stdout: '{}\n', stderr: '' },
    armed: { status: 0, stdout: '{"progress":"armed"}\n{}\n', stderr: '' },
    paused: { status: 0, stdout: '{"progress":"armed"}\n{"progress":"paused","hit":1}\n{}\n', stderr: '' },
  })
})

test('without report_progress, stdout has only the answer, and stderr the sentences that plugin 0.1.0 reads', async (t) => {
  const armed = 'Breakpoints are armed.\n'
  const paused = 'Paused at a breakpoint. `workspace-inspector break continue 1` goes on.\n'
  assert.deepEqual(await outputsOfHook(t, {}), {
    unarmed: { status: 0, stdout: '{}\n', stderr: '' },
    armed: { status: 0, stdout: '{}\n', stderr: armed },
    paused: { status: 0, stdout: '{}\n', stderr: armed + paused },
  })
})

test('the plugin hears of a pause while the call is still paused, and then gets the answer', async (t) => {
  const debuggee = Debuggee.for(t)
  debuggee.arm('--match', 'push')
  // The plugin passes on its own environment, so `env` replaces that with the sandbox's.
  const variables = Object.entries(debuggee.env).map(([name, value]) => `${name}=${value}`)
  const heard = []
  const answer = runHook(['env', '-i', ...variables, binary, 'hook', '--agent', 'dsh'], INPUTS.dsh, {
    signal: t.signal,
    timeoutMs: 60_000,
    onArmed: () => heard.push('armed'),
    onPaused: () => heard.push('paused'),
  })
  await eventually(() => assert.deepEqual(heard, ['armed', 'paused']))
  debuggee.json('break', 'deny', '--message', 'Use staging')
  assert.deepEqual(await answer, denial('Use staging — Denied at a breakpoint (--match push).'))
  assert.deepEqual(heard, ['armed', 'paused'])
})
