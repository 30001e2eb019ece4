import assert from 'node:assert/strict'
import { binary } from '../support/process.mjs'
import { medianTimes, runnerIn } from './timing.mjs'

const RULES = 100

/** The rules have every kind of condition, and the measured calls meet none of them. */
const CONDITIONS = [
  (n) => ['--gate', `gate-${n}`],
  (n) => ['--tool', `tool-${n}`],
  (n) => ['--tool', 'bash', '--match', `needle ${n}`],
  (n) => ['--path', `secrets-${n}/**`],
]

export async function measureBreakpoints(sandbox) {
  const run = runnerIn(sandbox)
  for (let n = 0; n < RULES; n++) run(binary, ['break', 'add', ...CONDITIONS[n % CONDITIONS.length](n)])
  const input = JSON.stringify({
    hook_event_name: 'PreToolUse',
    session_id: 'measured',
    cwd: sandbox.workspace,
    tool_name: 'Bash',
    tool_input: { command: 'npm test -- src/parser.test.ts' },
  })

  const [version, gate, hook] = await medianTimes(101, [
    () => run(binary, ['--version']),
    () => run(binary, ['gate', 'review']),
    () => assert.equal(run(binary, ['hook'], { input }).stdout, '{}\n'),
  ])
  const allowed = [`3 × ${version.toFixed(1)} + 5`, 3 * version + 5, 'ms', 1]
  return [
    [`gate, past ${RULES} rules`, gate, ...allowed],
    [`hook, past ${RULES} rules`, hook, ...allowed],
  ]
}
