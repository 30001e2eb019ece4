// With no rule armed, a failure in the program never blocks a call. With a rule armed, any failure denies it.
import assert from 'node:assert/strict'
import { execFileSync, spawnSync } from 'node:child_process'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { test } from 'node:test'
import { bash, Debuggee, reasonOf, verdictOf } from '../support/breakpoints.mjs'
import { binary } from '../support/process.mjs'
import { account, noAccount } from '../support/unprivileged.mjs'

const stateFile = (debuggee) => join(debuggee.stateDir, 'state.db')

function gateIn({ cwd, env, account }, ...options) {
  return spawnSync(binary, ['gate', 'review', ...options], { cwd, env, encoding: 'utf8', ...account })
}

function assertGoesOn(debuggee) {
  assert.equal(verdictOf(debuggee.hook(bash('ls'))), 'go')
  assert.equal(gateIn(debuggee, '--task', 'T-001').status, 0)
}

function assertDenies(debuggee, why) {
  assert.match(reasonOf(debuggee.hook(bash('ls'))), why)
  const { status, stderr } = gateIn(debuggee)
  assert.equal(status, 1)
  assert.match(stderr, why)
}

function changeState(debuggee, sql) {
  const state = new DatabaseSync(stateFile(debuggee))
  state.exec(sql)
  state.close()
}

const damageState = (debuggee) => fs.writeFileSync(stateFile(debuggee), 'not a database'.repeat(99))

const TROUBLES = {
  'state.db is damaged': { cause: damageState },
  'state.db is from a later release': { cause: (debuggee) => changeState(debuggee, 'PRAGMA user_version = 999') },
}

test('when the state folder is read-only, the rules are still judged', { skip: noAccount }, (t) => {
  const debuggee = Debuggee.for(t)
  debuggee.arm('--tool', 'edit')
  debuggee.account = account
  if (account.uid) execFileSync('chown', ['-R', `${account.uid}:${account.gid}`, debuggee.root])
  fs.chmodSync(debuggee.stateDir, 0o500)
  try {
    assertGoesOn(debuggee)
    assert.match(reasonOf(debuggee.hook({ tool_name: 'Edit' })), /could not be paused/)
  } finally {
    fs.chmodSync(debuggee.stateDir, 0o700)
  }
})

for (const [trouble, { cause }] of Object.entries(TROUBLES)) {
  test(`when ${trouble}, a call is denied only if some rule is armed`, (t) => {
    const [disarmed, armed] = [Debuggee.for(t), Debuggee.for(t)]
    for (const debuggee of [disarmed, armed]) debuggee.arm('--tool', 'edit')
    disarmed.json('break', 'disable', '1')
    for (const debuggee of [disarmed, armed]) cause(debuggee)
    assertGoesOn(disarmed)
    assertDenies(armed, /armed, and cannot be checked\. .*state\.db: \w/)
  })
}

test('with nothing armed, a call writes nothing, and goes on even if a file is where the state folder should be', (t) => {
  const debuggee = Debuggee.for(t)
  assert.deepEqual([debuggee.hook(bash('ls')), gateIn(debuggee).status], [{}, 0])
  assert.deepEqual(fs.readdirSync(debuggee.home), [])
  debuggee.write(debuggee.stateDir)
  assertGoesOn(debuggee)
  debuggee.stopAt({ tool: 'edit' })
  assert.deepEqual(debuggee.verdicts([bash('ls'), { tool_name: 'Edit' }]), ['go', 'stop'])
})

test('with nothing armed, a call goes on though another process has locked state.db', (t) => {
  const debuggee = Debuggee.for(t)
  debuggee.json('break', 'list')
  const state = new DatabaseSync(stateFile(debuggee))
  t.after(() => state.close())
  state.exec('PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE')
  assert.deepEqual([debuggee.hook(bash('ls')), gateIn(debuggee).status], [{}, 0])
})

test('a step that was never taken does not count as armed for ever', async (t) => {
  const debuggee = Debuggee.for(t)
  debuggee.arm('--tool', 'bash', '--once')
  const { answer } = debuggee.launchHook(bash('ls'))
  await debuggee.held()
  debuggee.json('break', 'step')
  await answer
  changeState(debuggee, 'UPDATE steps SET until = 1')
  assertGoesOn(debuggee)
  damageState(debuggee)
  assertGoesOn(debuggee)
})

test('a broken config file denies only if it seems to have rules, or its state folder has', (t) => {
  const debuggee = Debuggee.for(t)
  const file = debuggee.configure({})
  const verdictWith = (text) => {
    fs.writeFileSync(file, text)
    return verdictOf(debuggee.hook(bash('ls')))
  }
  const withoutRules = [
    '{"port": "high", "breakpoints": []}',
    '{"port": "high", "breakpoints": [ // none yet\n /* {"tool": "*"} */ ]}',
    '{"roots": ["~/breakpoints"], "port": "high"}',
    '// "breakpoints": [{"tool": "*"}]\n{',
    '{"port": "high" // "breakpoints": [{"tool": "*"}]\n /* "breakpoints": [{}] */ }',
  ]
  for (const text of withoutRules) assert.equal(verdictWith(text), 'go', text)
  const withRules = [
    '{"breakpoints": [{"tool": "edit"}',
    '{"breakpoints" [{"tool": "edit"}], "webhook": null}',
    '{"roots": ["breakpoints"], "webhook": null, breakpoints: [{"tool": "edit"}]}',
    '{"webhook": "http://localhost/\\"", "roots": ["/*"], "breakpoints": [{"path": "a/*/b"}]',
    '{"webhook": http://localhost, "breakpoints": [{"tool": "edit"}]}',
    '{ /* "breakpoints": [{"tool": "edit"}]}',
  ]
  for (const text of withRules) assert.equal(verdictWith(text), 'deny', text)

  debuggee.configure({ stateDir: '~/elsewhere' })
  debuggee.arm('--tool', 'bash', '--action', 'stop')
  assert.equal(verdictWith('{"stateDir": "~/elsewhere", "port": "high"}'), 'stop')
  assert.equal(verdictWith('{"stateDir": "~/elsewhere", // "stateDir": "old"\n"port" }'), 'stop')
})

test('input that cannot be read is denied only with a rule armed', (t) => {
  const debuggee = Debuggee.for(t)
  const cut = debuggee.inputFor(bash('ls')).slice(0, -5)
  assert.equal(verdictOf(debuggee.hook(cut)), 'go')
  debuggee.arm('--tool', 'edit')
  assert.match(reasonOf(debuggee.hook(cut)), /cannot be checked.*JSON/)
  assert.match(reasonOf(debuggee.hook(bash('ls'), 'cursor')), /cannot be checked.*cursor/)
})
