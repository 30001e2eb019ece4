// Starts the real Claude Code and Codex in a sandbox, on a scripted model.
import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { dirname, join } from 'node:path'
import { createInterface } from 'node:readline'
import { text } from 'node:stream/consumers'
import { end } from '../support/process.mjs'

const codexSettings = (url) => [
  ...['--disable', 'plugins', '--disable', 'apps', '-c', 'analytics.enabled=false'],
  ...['-c', 'model_provider="scripted"', '-c', `model_providers.scripted={name="scripted",base_url="${url}/v1"}`],
]

export const AGENTS = {
  claude: {
    settings: '.claude/settings.json',
    words: () => ['-p', 'Make the files', '--model', 'claude-sonnet-4-5', '--allowedTools', 'Bash'],
    env: (url) => ({
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: 'scripted',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    }),
  },
  codex: {
    settings: '.codex/hooks.json',
    words: (url) => [
      ...['exec', 'Make the files', '--model', 'gpt-5.5', '--skip-git-repo-check', '--sandbox', 'workspace-write'],
      // Nobody is here to approve the hook.
      '--dangerously-bypass-hook-trust',
      ...codexSettings(url),
    ],
    env: () => ({}),
  },
}

/** `finished` waits for the agent to exit, and fails unless it has succeeded. */
export function startAgent(t, sandbox, name, url, words, stdio = ['ignore', 'ignore', 'pipe']) {
  const child = spawn(join(process.env.AGENT_PROGRAMS, name), words, {
    cwd: sandbox.workspace,
    env: { ...sandbox.env, ...AGENTS[name].env(url), PATH: `${sandbox.env.PATH}:${dirname(process.execPath)}` },
    stdio,
  })
  t.after(() => end(child))
  const ended = Promise.all([text(child.stderr), once(child, 'exit')])
  return { child, finished: () => ended.then(([complaints, [status]]) => assert.equal(status, 0, complaints)) }
}

/** Starts the server behind Codex's desktop app, which can revert, fork and list threads. */
export async function startCodexServer(t, sandbox, url) {
  const words = ['app-server', '-c', 'model="gpt-5.5"', ...codexSettings(url)]
  const { child, finished } = startAgent(t, sandbox, 'codex', url, words, 'pipe')
  const waiting = new Map()
  const next = (key) => new Promise((resolve) => waiting.set(key, resolve))
  createInterface(child.stdout).on('line', (line) => {
    const message = JSON.parse(line)
    waiting.get(message.method ?? message.id)?.(message)
  })
  async function call(method, params) {
    const id = crypto.randomUUID()
    child.stdin.write(`${JSON.stringify({ id, method, params })}\n`)
    const { result, error } = await next(id)
    if (error) throw new Error(`${method}: ${error.message}`)
    return result
  }
  await call('initialize', { clientInfo: { name: 'tests', version: '1' }, capabilities: { experimentalApi: true } })
  return {
    call,
    /** Runs one turn, and returns its id. */
    async turn(threadId, prompt) {
      const completed = next('turn/completed')
      const { turn } = await call('turn/start', { threadId, input: [{ type: 'text', text: prompt }] })
      await completed
      return turn.id
    },
    stop() {
      child.stdin.end()
      return finished()
    },
  }
}
