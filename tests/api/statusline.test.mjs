import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { readdirSync } from 'node:fs'
import { test } from 'node:test'
import { stripVTControlCharacters } from 'node:util'
import { binary } from '../support/process.mjs'
import { Sandbox } from '../support/sandbox.mjs'

const USAGE = {
  input_tokens: 10,
  output_tokens: 900,
  cache_creation_input_tokens: 3990,
  cache_read_input_tokens: 80_000,
}

/** Claude Code's percentage is of the window that it compacts in, so it is not 84,000 of the million. */
const STATUS = {
  session_id: 's',
  transcript_path: '/nowhere/s.jsonl',
  model: { id: 'claude-opus-5', display_name: 'Opus' },
  cost: { total_cost_usd: 1.234, total_duration_ms: 4000 },
  context_window: { context_window_size: 1_000_000, current_usage: USAGE, used_percentage: 42 },
}
const LINE = 'Opus · ████░░░░░░ 42% (84K) · $1.23\n'

function statusline(sandbox, status, { flags = [], env = { NO_COLOR: '1' } } = {}) {
  const input = typeof status === 'string' ? status : JSON.stringify(status)
  return spawnSync(binary, ['statusline', ...flags], { input, env: { ...sandbox.env, ...env }, encoding: 'utf8' })
}

test('statusline prints Claude Code’s own model, gauge and cost, and leaves no state', (t) => {
  const sandbox = Sandbox.for(t)
  assert.partialDeepStrictEqual(statusline(sandbox, STATUS), { status: 0, stdout: LINE, stderr: '' })
  assert.deepEqual(JSON.parse(statusline(sandbox, STATUS, { flags: ['--json'] }).stdout), {
    model: 'Opus',
    contextTokens: 84_000,
    contextPercent: 42,
    usd: 1.234,
    limits: [],
    budgets: [],
  })
  assert.deepEqual(readdirSync(sandbox.home), [])
})

test('the status line is coloured even through a pipe, unless NO_COLOR is set', (t) => {
  const { stdout } = statusline(Sandbox.for(t), STATUS, { env: {} })
  assert.notEqual(stdout, LINE)
  assert.equal(stripVTControlCharacters(stdout), LINE)
})

test('a figure that is not there yet is a dash, or null', (t) => {
  const sandbox = Sandbox.for(t)
  const window = { context_window_size: 1_000_000, current_usage: null, used_percentage: null }
  const first = { ...STATUS, cost: { total_cost_usd: 0 }, context_window: window }

  assert.equal(statusline(sandbox, first).stdout, 'Opus · ░░░░░░░░░░ – · $0.00\n')
  assert.equal(statusline(sandbox, {}).stdout, '– · ░░░░░░░░░░ – · –\n')
  assert.partialDeepStrictEqual(JSON.parse(statusline(sandbox, first, { flags: ['--json'] }).stdout), {
    contextTokens: null,
    contextPercent: null,
  })
})

test('without a display name or a percentage, it uses the id and the window', (t) => {
  const window = { context_window_size: 168_000, current_usage: USAGE }
  const { stdout } = statusline(Sandbox.for(t), { ...STATUS, model: { id: 'opus' }, context_window: window })
  assert.equal(stdout, 'opus · █████░░░░░ 50% (84K) · $1.23\n')
})

test('odd figures and names still give one harmless line', (t) => {
  const odd = { model: { display_name: 'A\nB\x1b[2J' }, context_window: { used_percentage: 250 } }
  assert.match(statusline(Sandbox.for(t), odd).stdout, /^A\P{Control}+ · █{10} 250% · –\n$/u)
})

test('input with a byte order mark, CRLF and indentation is read the same', (t) => {
  const input = `\ufeff${JSON.stringify(STATUS, null, 2)}\n`.replaceAll('\n', '\r\n')
  assert.equal(statusline(Sandbox.for(t), input).stdout, LINE)
})

test('garbage fails, and the message says what it takes', (t) => {
  const sandbox = Sandbox.for(t)
  for (const input of ['', 'garbage', '[]', 'null', '{"model":', '['.repeat(10_000)]) {
    const { status, stdout, stderr } = statusline(sandbox, input)
    assert.deepEqual([status, stdout], [1, ''], input.slice(0, 20))
    assert.match(stderr, /JSON that Claude Code/)
  }
})
