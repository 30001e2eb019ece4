// Tests which calls a breakpoint rule matches.
import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { bash, Debuggee, edit, reasonOf } from '../support/breakpoints.mjs'

function assertFits(debuggee, rule, fitting, others) {
  debuggee.stopAt(rule)
  const expected = [...fitting.map(() => 'stop'), ...others.map(() => 'go')]
  assert.deepEqual(debuggee.verdicts([...fitting, ...others]), expected, JSON.stringify(rule))
}

const tool = (tool_name, tool_input = {}) => ({ tool_name, tool_input })

test('--gate matches that gate alone, and no rule about tools matches a gate', (t) => {
  const debuggee = Debuggee.for(t)
  debuggee.stopAt({ gate: 'review' }, { gate: 'deploy-*' }, { gate: '交接[1]' })
  const statusAt = (name) => debuggee.run('gate', name).status
  assert.deepEqual(['Review', 'deploy-eu', '交接[1]', 'reviewer', 'deploy'].map(statusAt), [1, 1, 1, 0, 0])
  assert.deepEqual(debuggee.verdicts([tool('review')]), ['go'])
  debuggee.stopAt({ tool: '*' })
  assert.partialDeepStrictEqual(debuggee.run('gate', 'review'), { status: 0, stdout: '', stderr: '' })
})

test('--tool takes any letter case, patterns and alternatives', (t) => {
  const debuggee = Debuggee.for(t)
  assertFits(debuggee, { tool: ' bash ' }, [bash('ls')], [tool('BashOutput')])
  assertFits(debuggee, { tool: 'mcp__*' }, [tool('mcp__mail__send')], [bash('mcp__mail')])
  for (const names of ['Edit|Write', 'edit, write', '{Edit,Write}'])
    assertFits(debuggee, { tool: names }, [edit('a'), tool('Write')], [tool('Read')])
})

test('--match finds text however the arguments spell it, and all conditions must hold', (t) => {
  const debuggee = Debuggee.for(t)
  const inList = tool('shell', { command: ['git', 'push'] })
  assertFits(debuggee, { match: 'git push' }, [bash('make && GIT PUSH'), inList], [bash('git pull')])
  assertFits(debuggee, { match: 'git\u00a0push' }, [bash('git push')], [])
  const escaped = debuggee.inputFor(bash('echo "删"')).replace('删', '\\u5220')
  assertFits(debuggee, { match: 'echo "删"' }, [escaped], [bash('echo 删')])
  assertFits(debuggee, { tool: 'bash', match: 'rm' }, [bash('rm a')], [bash('ls'), edit('rm')])
})

test('--path matches a file tool’s path, a command’s words and a patch’s files, also through a link', (t) => {
  const debuggee = Debuggee.for(t)
  const patch = tool('apply_patch', { command: '*** Begin Patch\n*** Update File: src/a.ts\n*** End Patch' })
  debuggee.link('workspace/alias', debuggee.folder('workspace/src'))
  const inSource = [edit(join(debuggee.workspace, 'src/deep/a.ts')), bash('cat <"./src/a.ts"'), edit('alias/a.ts')]
  assertFits(debuggee, { path: 'src/**/*.ts' }, [...inSource, patch], [edit('src/a.js'), edit('src/../a.ts')])
  assertFits(debuggee, { path: '.env' }, [edit('/srv/app/.env'), bash('cat api/.env')], [edit('.env.example')])
  assertFits(debuggee, { path: '~/.ssh/' }, [bash('cat ~/.ssh/config')], [edit('.ssh/config')])
  assertFits(debuggee, { path: '*.{ts,js}{,x}' }, [edit('a.tsx'), edit('lib/b.js')], [edit('c.json')])
  assertFits(debuggee, { path: 'app/[id]/*' }, [edit('app/[id]/page.tsx')], [edit('app/list/page.tsx')])
})

test('--path starts at the project’s root wherever the agent has gone, and looks at no folder above it', (t) => {
  const debuggee = Debuggee.for(t)
  const root = debuggee.folder('src/shop')
  const inside = { cwd: debuggee.folder('src/shop/src') }
  const assertRooted = () => {
    assertFits(debuggee, { path: 'src/*.ts' }, [edit(join(root, 'src/a.ts'), inside)], [edit('../a.ts', inside)])
    assertFits(debuggee, { path: 'src' }, [edit('a.ts', inside)], [edit('README.md', { cwd: root })])
  }
  debuggee.env.CLAUDE_PROJECT_DIR = root
  assertRooted()
  delete debuggee.env.CLAUDE_PROJECT_DIR
  debuggee.folder('src/shop/.git')
  assertRooted()
})

test('half an emoji elsewhere in the arguments hides neither a path nor a text', (t) => {
  const debuggee = Debuggee.for(t)
  const write = (file_path) => tool('Write', { file_path, content: 'say "hi" \ud83d 😀 \\ud83d \ude00' })
  assertFits(debuggee, { path: '.env' }, [write('.env')], [write('notes')])
  assertFits(debuggee, { match: '"hi"' }, [write('notes')], [])
})

test('arguments that cannot be read are denied by a rule about paths', (t) => {
  const debuggee = Debuggee.for(t)
  debuggee.stopAt({ path: '.env' })
  const input = debuggee.inputFor(tool('Write', { file_path: '.env', size: 0 })).replace('"size":0', '"size":1e999')
  assert.match(reasonOf(debuggee.hook(input)), /arguments cannot be read/)
  assert.deepEqual(debuggee.verdicts([tool('ListTools'), { tool_name: 'ListTools' }]), ['go', 'go'])
})

test('--repeats counts the same call in a row, for each session and subagent apart', (t) => {
  const debuggee = Debuggee.for(t)
  debuggee.arm('--repeats', '3', '--action', 'stop')
  const make = bash('make')
  const others = [bash('make', { session_id: 'two' }), bash('make', { agent_id: 'helper' })]
  const verdicts = debuggee.verdicts([make, make, bash('ls'), make, make, ...others, make, make])
  assert.deepEqual(verdicts, [...Array(7).fill('go'), 'stop', 'stop'])
})

test('--context-over goes by the log as it is now, and by the window that the agent tells', (t) => {
  const debuggee = Debuggee.for(t)
  const log = debuggee.claudeLog('one').turn('Go', 'Done', { input: 90_000 })
  debuggee.save(log)
  debuggee.arm('--context-over', '50%', '--action', 'stop')
  const within = (size) => bash('ls', { context_window: { context_window_size: size } })
  assert.deepEqual(debuggee.verdicts([bash('ls'), within(150_000)]), ['go', 'stop'])
  debuggee.save(log.turn('More', 'Done', { input: 110_000 }))
  assert.deepEqual(debuggee.verdicts([bash('ls'), within(1_000_000)]), ['stop', 'go'])
})

test('--cost-over counts subagents too', (t) => {
  const debuggee = Debuggee.for(t)
  debuggee.configure({ prices: { mine: { input: 10, output: 0 } } })
  const log = debuggee.claudeLog('one', { model: 'mine' }).turn('Go', 'Done', { input: 150_000 })
  debuggee.save(log)
  debuggee.arm('--cost-over', '$2', '--action', 'stop')
  assert.deepEqual(debuggee.verdicts([bash('ls')]), ['go'])
  debuggee.save(log.subagent('helper').turn('Task', 'Done', { input: 60_000 }))
  assert.deepEqual(debuggee.verdicts([bash('ls')]), ['stop'])
})

test('a figure that is unknown denies the call and says why, unless the rule only logs', (t) => {
  const debuggee = Debuggee.for(t)
  debuggee.stopAt({ costOver: 5 })
  assert.match(reasonOf(debuggee.hook(bash('ls'))), /cannot be checked: the session's log was not found/)
  debuggee.save(debuggee.claudeLog('one', { model: 'unheard-of' }).turn('Go'))
  assert.match(reasonOf(debuggee.hook(bash('ls'))), /no price for .*unheard-of/)
  debuggee.stopAt({ costOver: 5, action: 'log' })
  assert.deepEqual(debuggee.verdicts([bash('ls')]), ['go'])
})

test('a rule for a session covers its subagents, and one for a project the folders beneath it', (t) => {
  const debuggee = Debuggee.for(t)
  const from = (session_id, agent_id) => bash('ls', { session_id, agent_id })
  assertFits(debuggee, { tool: '*', session: 'one' }, [from('one'), from('one', 'helper')], [from('two')])
  assertFits(debuggee, { tool: '*', session: 'helper' }, [from('one', 'helper')], [from('one')])

  const at = (cwd) => bash('ls', { cwd })
  const inside = [debuggee.workspace, debuggee.folder('workspace/src'), debuggee.link('alias', debuggee.workspace)]
  const outside = at(debuggee.folder('workspace-2'))
  assertFits(debuggee, { tool: '*', project: `${debuggee.workspace}/` }, inside.map(at), [outside])
  debuggee.env.CLAUDE_PROJECT_DIR = debuggee.workspace
  assert.deepEqual(debuggee.verdicts([outside]), ['stop'])
  assert.deepEqual(debuggee.verdicts([outside], 'dsh'), ['go'], 'another agent may only have inherited it')
})

test('--path looks at the end of a long command, and denies one that has too many words to check', (t) => {
  const debuggee = Debuggee.for(t)
  debuggee.stopAt({ path: '.env' })
  const words = (count) => Array.from({ length: count }, (_, index) => `word${index}`).join(' ')
  const commands = [`echo ${words(2100)}`, `echo ${words(2100)}; cat .env`, `echo ${words(20_001)}`]
  assert.deepEqual(debuggee.verdicts(commands.map((command) => bash(command))), ['go', 'stop', 'deny'])
})

test('`break add` completes a session’s id and a project’s path', (t) => {
  const debuggee = Debuggee.for(t)
  debuggee.save(debuggee.claudeLog('one').turn('Go'))
  assert.partialDeepStrictEqual(debuggee.arm('--tool', '*', '--session', 'latest'), { session: 'one', warnings: [] })
  const early = debuggee.arm('--tool', '*', '--session', 'to-come')
  assert.partialDeepStrictEqual(early, { session: 'to-come', warnings: [{ code: 'session-not-found' }] })

  assert.equal(debuggee.arm('--gate', 'review', '--project', '.').project, debuggee.workspace)
  assert.equal(debuggee.run('gate', 'review').status, 1)
  debuggee.cwd = debuggee.home
  assert.equal(debuggee.run('gate', 'review').status, 0)
})
