import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import { binary, repository } from '../support/process.mjs'
import { Sandbox } from '../support/sandbox.mjs'

/** Each command that --help leads to, as `[words, its help]`. */
function* commandsUnder(sandbox, words = []) {
  const help = sandbox.run(...words, '--help').stdout
  yield [words, help]
  for (const name of Object.values(commandsByHeading(help)).flat()) yield* commandsUnder(sandbox, [...words, name])
}

function commandsByHeading(help) {
  const sections = [...help.matchAll(/^([A-Z][A-Z, ]+):\n((?: .*\n)+)/gm)]
    .filter(([, heading]) => !['OPTIONS', 'POSITIONALS'].includes(heading))
    .map(([, heading, lines]) => [heading, [...lines.matchAll(/^ {2}([a-z]+) /gm)].map(([, name]) => name)])
  return Object.fromEntries(sections)
}

test('--help groups the commands by purpose, the everyday ones first', (t) => {
  assert.deepEqual(Object.entries(commandsByHeading(Sandbox.for(t).run('--help').stdout)), [
    [
      'EVERYDAY',
      ['serve', 'sessions', 'show', 'export', 'search', 'resume', 'usage', 'limits', 'findings', 'diff', 'blame'],
    ],
    ['STOP AN AGENT, OR CARRY ITS WORK ON', ['undo', 'break', 'checkpoint', 'gate', 'task']],
    ['FREE DISK SPACE, AND BACK UP', ['storage', 'trash', 'clean', 'backup', 'restore', 'migrate']],
    ['LOOK UP WHAT AGENTS KEEP', ['workspaces', 'automations']],
    ['SET UP AND CHECK', ['doctor', 'prices', 'hook', 'statusline', 'mcp', 'token']],
  ])
})

test('every command is in the manual, and its help has an example that the program accepts', (t) => {
  const sandbox = Sandbox.for(t)
  const manual = readFileSync(join(repository, 'docs/cli.md'), 'utf8')
  const env = { ...sandbox.env, PATH: `${dirname(binary)}:${sandbox.env.PATH}` }
  const commands = [...commandsUnder(sandbox)]
  assert.ok(commands.length > 50)

  for (const [words, help] of commands) {
    const example = help.split('Example: ')[1]?.trim().replaceAll('\n', ' ') ?? ''
    assert.ok(example.startsWith(['workspace-inspector', ...words].join(' ')), help)
    assert.match(manual, RegExp(`[\` ]${words.at(-1) ?? 'serve'}\\b`))
    if (example.includes(' serve')) continue
    const typed = example.replace(/ (<|>|\|\|) .*/, '')
    const { status, stderr } = spawnSync('sh', ['-c', typed], { cwd: sandbox.cwd, env, encoding: 'utf8' })
    assert.ok(status === 0 || status === 1, `${typed}: ${stderr}`)
  }
})
