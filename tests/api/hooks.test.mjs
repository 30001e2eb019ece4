// `hook`, and putting it into an agent's settings.
import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { Project, STATE } from '../support/checkpoints.mjs'
import { failure } from '../support/homes.mjs'
import { binary } from '../support/process.mjs'

/** An agent takes any other status for a failure, or for an order to go on. */
function answer(project, input, [program, ...args] = [binary, 'hook']) {
  const text = typeof input === 'string' ? input : JSON.stringify(input)
  const { status, stdout, stderr } = spawnSync(program, args, {
    cwd: project.root,
    env: project.env,
    input: text,
    encoding: 'utf8',
  })
  assert.equal(status, 0, stderr)
  return JSON.parse(stdout)
}

const inputOf = (project, log, event, more = {}) => ({
  session_id: log.id,
  transcript_path: project.fileOf(log),
  cwd: log.cwd,
  hook_event_name: event,
  ...more,
})

const AGENTS = {
  claude: {
    newLog: (project) => project.claudeLog('one'),
    user: '.claude/settings.json',
    local: '.claude/settings.local.json',
  },
  codex: { newLog: (project) => project.codexLog(), user: '.codex/hooks.json', local: '.codex/hooks.json' },
}
const ABRUPT_ENDINGS = { claude: ['StopFailure', 'SessionEnd'], codex: ['Interrupt'] }
const eventsOf = (agent) => [...EVENTS, ...ABRUPT_ENDINGS[agent]].sort()
const EVENTS = ['PermissionRequest', 'PreCompact', 'PreToolUse', 'SessionStart', 'Stop']
const read = (file) => fs.readFileSync(file, 'utf8')
const commandsIn = (file, event) =>
  JSON.parse(read(file)).hooks[event].flatMap(({ hooks }) => hooks.map(({ command }) => command))

for (const [agent, { newLog, user, local }] of Object.entries(AGENTS)) {
  test(`${agent}: Stop and PreCompact save, and SessionStart hands off unless it resumes`, (t) => {
    const project = Project.for(t)
    const log = newLog(project).turn('Add rate limits')
    project.save(log)
    const hook = (event, more) =>
      answer(project, inputOf(project, log, event, more), [binary, 'hook', '--agent', agent])
    assert.deepEqual([hook('SessionStart', { source: 'startup' }), hook('PostToolUse')], [{}, {}])
    project.assertUntouched()

    const cwd = project.folder('workspace/src')
    assert.deepEqual(hook('Stop', { cwd, stop_hook_active: false, last_assistant_message: 'Not logged yet' }), {})
    assert.match(project.read(), /Add rate limits.*Not logged yet/s)
    project.save(log.turn('Now document it'))
    assert.deepEqual(hook('PreCompact', { trigger: 'auto', transcript_path: null }), {})
    assert.deepEqual(project.sections()['Active Task'], ['Now document it'])

    assert.deepEqual(
      hook('SessionStart', { session_id: 'new', transcript_path: project.path('not-yet'), source: 'clear' }),
      {
        hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext: project.checkpoint('resume').text },
      },
    )
    assert.deepEqual(hook('SessionStart', { source: 'resume' }), {})
  })

  test(`${agent}: install keeps all else, twice changes nothing, and uninstall undoes it`, (t) => {
    const project = Project.for(t)
    const theirs = ['notify', 'workspace-inspector hook; notify']
    const settings = {
      z: '中文',
      hooks: { Stop: [{ hooks: theirs.map((command) => ({ type: 'command', command })) }], Other: [] },
      a: [1.5, null],
    }
    const before = `${JSON.stringify(settings, null, 4)}\n`
    const file = project.write(join(project.home, user), before, 0o600)
    assert.match(project.run('hook', 'install', agent).stdout, /^\+ .*"PreCompact".*--force/ms)
    assert.equal(read(file), before)

    project.json('hook', 'install', agent, '--force')
    const ours = commandsIn(file, 'PreCompact')
    assert.match(ours.join(), new RegExp(`workspace-inspector'? hook --agent ${agent}$`))
    assert.deepEqual(
      EVENTS.map((event) => commandsIn(file, event)),
      [ours, ours, ours, ours, [...theirs, ...ours]],
    )
    assert.equal(fs.statSync(file).mode & 0o777, 0o600)
    assert.deepEqual(project.json('hook', 'install', agent, '--force').files, [])
    assert.equal(project.json('hook', 'uninstall', agent).files.length, 1)
    assert.notEqual(read(file), before)
    project.json('hook', 'uninstall', agent, '--force')
    assert.equal(read(file), before)

    project.json('hook', 'uninstall', agent, '--project', '--force')
    project.assertUntouched()
    project.json('hook', 'install', agent, '--project', '--force')
    assert.deepEqual(Object.keys(JSON.parse(read(join(project.workspace, local))).hooks).sort(), eventsOf(agent))
    assert.equal(read(file), before)
  })
}

test('--only installs or removes the hooks of one feature, and a tool’s hook has time for a pause', (t) => {
  const project = Project.for(t)
  const file = join(project.claudeHome, 'settings.json')
  const hooksAfter = (command, feature) => {
    project.json('hook', command, 'claude', '--only', feature, '--force')
    return JSON.parse(read(file)).hooks
  }
  const forCheckpoints = ['PreCompact', 'SessionEnd', 'SessionStart', 'Stop', 'StopFailure']
  const { PreToolUse, ...others } = hooksAfter('install', 'breakpoints')
  assert.deepEqual(others, {})
  assert.partialDeepStrictEqual(PreToolUse, [{ hooks: [{ timeout: 3600 }] }])
  assert.deepEqual(Object.keys(hooksAfter('install', 'checkpoints')).sort(), [...forCheckpoints, 'PreToolUse'].sort())
  assert.deepEqual(Object.keys(hooksAfter('install', 'approvals')).sort(), eventsOf('claude'))
  hooksAfter('uninstall', 'approvals')
  assert.deepEqual(Object.keys(hooksAfter('uninstall', 'breakpoints')).sort(), forCheckpoints)
  assert.equal(hooksAfter('uninstall', 'checkpoints'), undefined)
  assert.equal(project.run('hook', 'install', 'claude', '--only', 'both').status, 2)
})

test('whatever goes wrong, it exits with 0 and tells the user', (t) => {
  const project = Project.for(t)
  const log = project.claudeLog('one').turn('Go')
  const stop = inputOf(project, log, 'Stop')
  const assertTells = (input, pattern, command) => {
    const { systemMessage, ...rest } = answer(project, input, command)
    assert.match(systemMessage, pattern)
    assert.deepEqual(rest, {})
  }
  for (const garbage of ['', '{"hook_event_name": "St', '[]', '\0\xff']) assertTells(garbage, /JSON/)
  assertTells(stop, /No session/)
  project.save(log)
  assertTells(stop, /--bogus/, [binary, 'hook', '--bogus'])
  const config = project.configure({ handOffTokens: 'many' })
  assertTells(stop, /handOffTokens/)
  project.assertUntouched()

  fs.rmSync(config)
  project.put(STATE, Buffer.of(0xff))
  assertTells(stop, /UTF-8/)
})

test('a session in the home folder saves nothing', (t) => {
  const project = Project.for(t)
  const log = project.claudeLog('one', { cwd: project.home }).turn('Go')
  project.save(log)
  assert.deepEqual(answer(project, inputOf(project, log, 'Stop')), {})
  assert.ok(!fs.existsSync(join(project.home, '_project_specs')))
})

test('a linked settings file stays linked, with its BOM, CRLF and tabs, and a moved program’s hook is replaced', (t) => {
  const project = Project.for(t)
  const spelled = (settings) => `\uFEFF${JSON.stringify(settings, null, '\t')}\n`.replaceAll('\n', '\r\n')
  const programs = ['/old/workspace-inspector', "'C:/old/workspace-inspector.exe'"]
  const old = { hooks: programs.map((program) => ({ type: 'command', command: `${program} hook --agent claude` })) }
  const real = project.write('dotfiles/claude.json', spelled({ model: 'opus', hooks: { Stop: [old] } }))
  const link = project.link(join(project.folder(project.claudeHome), 'settings.json'), real)
  project.json('hook', 'install', 'claude', '--force')
  assert.ok(fs.lstatSync(link).isSymbolicLink())
  assert.equal(read(real), spelled(JSON.parse(read(real).slice(1))))
  assert.equal(read(real).match(/hook --agent/g).length, eventsOf('claude').length)
  assert.doesNotMatch(read(real), /\/old\//)
  project.json('hook', 'uninstall', 'claude', '--force')
  assert.equal(read(real), spelled({ model: 'opus' }))
})

test('settings that could not be written back whole are refused', (t) => {
  const project = Project.for(t)
  for (const text of [
    '{"a": 1,}',
    '// note\n{}',
    '[]',
    '{"a": 1, "a": 2}',
    '{"hooks": []}',
    '{"hooks": {"Stop": "x"}}',
  ]) {
    const file = project.write(join(project.claudeHome, 'settings.json'), text)
    assert.equal(failure(project, 'hook', 'install', 'claude', '--force').error.code, 'bad-file', text)
    assert.equal(read(file), text)
  }
  project.write(join(project.claudeHome, 'settings.json'), '{"a": 1e999}')
  assert.match(failure(project, 'hook', 'install', 'claude').error.message, /number in it is too large/)
})

test('the installed command runs through sh from an awkward path, and is uninstalled from there', (t) => {
  const project = Project.for(t)
  const program = join(project.folder("Ann's R&D tools"), 'inspector')
  fs.copyFileSync(binary, program, fs.constants.COPYFILE_FICLONE)
  const log = project.claudeLog('one').turn('Add rate limits')
  project.save(log)
  const file = join(project.claudeHome, 'settings.json')
  answer(project, '', [program, 'hook', 'install', 'claude', '--force', '--json'])
  assert.deepEqual(answer(project, inputOf(project, log, 'Stop'), ['sh', '-c', ...commandsIn(file, 'Stop')]), {})
  assert.deepEqual(project.sections()['Active Task'], ['Add rate limits'])
  answer(project, '', [program, 'hook', 'uninstall', 'claude', '--force', '--json'])
  assert.deepEqual(JSON.parse(read(file)), {})
})

test('the installed command heeds the rules in the state folder that it was installed with', (t) => {
  const project = Project.for(t)
  const elsewhere = ['--state-dir', project.path('other state')]
  project.json('break', 'add', '--tool', 'bash', '--action', 'stop', ...elsewhere)
  project.json('hook', 'install', 'claude', '--force', ...elsewhere)
  const [command] = commandsIn(join(project.claudeHome, 'settings.json'), 'PreToolUse')
  const call = { hook_event_name: 'PreToolUse', session_id: 'one', cwd: project.workspace, tool_name: 'Bash' }
  assert.equal(answer(project, call, ['sh', '-c', command]).continue, false)
})
