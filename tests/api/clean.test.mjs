// Tests the report of disk use, and what `clean` removes.
import assert from 'node:assert/strict'
import * as fs from 'node:fs'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import {
  addSession,
  addUnrelatedFiles,
  age,
  ageAll,
  agentData,
  agentFiles,
  attach,
  bytesOf,
  codesOf,
  KINDS,
  pathsOf,
  without,
} from '../support/homes.mjs'
import { Sandbox } from '../support/sandbox.mjs'
import { WorkBuddy } from '../support/workbuddy.mjs'

const LITTER = {
  cache: [
    '.dsh/attachments/v1/request-images/a',
    '.dsh/attachments/v1/tmp/a',
    '.dsh/cache/attachments/a',
    '.dsh/sessions/--workspace--/dsh-1/session.1.tmp',
    '.dsh/storages/session_projcache.json',
    '.config/WorkBuddy/Cache/Cache_Data/a',
    '.config/WorkBuddy/Code Cache/a',
    '.config/WorkBuddy/GPUCache/a',
  ],
  logs: ['.claude/debug/a.txt', '.codex/log/codex-tui.log', '.workbuddy/logs/a', '.config/WorkBuddy/logs/day/a'],
  crashes: ['.config/WorkBuddy/CrashReport/a.dmp'],
}

const put = (sandbox, path, days, content = 'litter') => age(sandbox.write(join(sandbox.home, path), content), days)
const wouldClean = (sandbox, ...args) => pathsOf(sandbox.json('clean', ...args))

test('each kind of clean-up takes its own files and nothing else, and only with --force', (t) => {
  const sandbox = Sandbox.for(t)
  addUnrelatedFiles(sandbox)
  const [dsh, claude, , , old] = KINDS.map((kind) => addSession(sandbox, kind))
  const log = sandbox.log('pictures')
  attach(sandbox, 'named', log)
  sandbox.save(log.turn('Look'))
  const putAll = ([kind, paths]) => [kind, paths.map((path) => put(sandbox, path, 0))]
  const expected = {
    ...Object.fromEntries(Object.entries(LITTER).map(putAll)),
    // A tool's output stays for as long as the log that points to it.
    artifacts: [...claude.artifacts.slice(1), ...old.artifacts, attach(sandbox, 'unnamed')],
    stale: [dsh.records[1]],
  }
  ageAll(sandbox, 40)

  for (const [kind, paths] of Object.entries(expected)) {
    const before = agentData(sandbox)
    const preview = sandbox.json('clean', kind)
    assert.deepEqual(pathsOf(preview), paths.toSorted())
    assert.partialDeepStrictEqual(preview, { bytes: bytesOf(paths), toTrash: !(kind in LITTER) })
    assert.deepEqual(agentData(sandbox), before)
    assert.deepEqual(pathsOf(sandbox.json('clean', kind, '--force')), paths.toSorted())
    assert.deepEqual(agentData(sandbox), { ...before, files: without(sandbox, before.files, paths) })
  }
  assert.ok(!fs.existsSync(join(sandbox.home, '.config/WorkBuddy/logs/day')))
  const restored = sandbox.json('trash', 'restore', dsh.id, claude.id, old.id, 'attachments')
  assert.deepEqual(pathsOf(restored), [...expected.artifacts, ...expected.stale].sort())
})

test('logs are kept for seven days or as many as asked, even none, and an agent can be named', async (t) => {
  const sandbox = Sandbox.for(t)
  const [today, six, eight] = [0, 6, 8].map((days) => put(sandbox, `.claude/debug/${days}`, days))
  const codex = put(sandbox, '.codex/log/a', 8)
  assert.deepEqual(wouldClean(sandbox, 'logs'), [eight, codex])
  assert.deepEqual(wouldClean(sandbox, 'logs', '--keep-days', '5', '--agent', 'claude'), [six, eight])
  assert.deepEqual(wouldClean(sandbox, 'logs', '--keep-days', '0'), [today, six, eight, codex])
  assert.notEqual(sandbox.run('clean', 'logs', '--keep-days', '-1', '--force').status, 0)

  const server = await sandbox.serve()
  const body = { kind: 'logs', keepDays: 5, agent: 'claude' }
  const { plan } = (await server.post('clean', body)).body
  assert.equal((await server.post('clean', { ...body, keepDays: 0, plan, force: true })).code, 'plan-changed')
  assert.equal((await server.post('clean', { ...body, plan, force: true })).status, 200)
  assert.deepEqual(Object.keys(agentFiles(sandbox)).sort(), ['.claude/debug/0', '.codex/log/a'])
})

test('artifacts are as old as their newest file, and those of a session at work stay', (t) => {
  const sandbox = Sandbox.for(t)
  const app = new WorkBuddy(sandbox)
  const artifacts = { 'a.md': 'a', 'deep/b.md': 'b' }
  app.oldSession('edited', { artifacts })
  app.oldSession('working', { artifacts, status: 'Working' })
  const orphan = sandbox.write(join(app.brain, 'orphan/a.md'), 'a')
  ageAll(sandbox, 31)
  age(join(app.brain, 'edited/deep/b.md'), 29)
  age(join(app.brain, 'edited'), 31)
  assert.deepEqual(wouldClean(sandbox, 'artifacts'), [orphan])
})

test('a write in progress stays, and so does the cache of an app that is running', (t) => {
  const sandbox = Sandbox.for(t)
  put(sandbox, '.dsh/attachments/v1/tmp/a', 0)
  put(sandbox, '.config/WorkBuddy/Cache/a', 9)
  new WorkBuddy(sandbox).markRunning()
  const before = agentFiles(sandbox)
  assert.deepEqual(codesOf(sandbox.json('clean', 'cache', '--force').skipped), ['may-be-running', 'app-running'])
  assert.deepEqual(agentFiles(sandbox), before)
})

test('an attachment stays while a log in the trash names it, and when it has only just been stored', (t) => {
  const sandbox = Sandbox.for(t)
  const log = sandbox.log('s')
  const named = age(attach(sandbox, 'named', log), 40)
  sandbox.saveAged(log.turn('Look'), 60)
  attach(sandbox, 'not yet sent')
  sandbox.json('sessions', 'delete', 's', '--force')
  assert.deepEqual(wouldClean(sandbox, 'artifacts', '--keep-days', '0'), [])
  sandbox.json('trash', 'empty', '--force')
  assert.deepEqual(wouldClean(sandbox, 'artifacts', '--keep-days', '0'), [named])
})

test('no attachment goes while a log is damaged or ends within a record', (t) => {
  const sandbox = Sandbox.for(t)
  const log = sandbox.log('s').turn('One')
  const start = log.take()
  age(attach(sandbox, 'named at the end', log), 40)
  const rest = log.turn('Two').take()
  for (const damaged of [rest.subarray(0, 40), Buffer.from(rest).fill(0, 20, 60)]) {
    sandbox.write(sandbox.fileOf(log), Buffer.concat([start, damaged]))
    const { items, skipped } = sandbox.json('clean', 'artifacts')
    assert.deepEqual([items, codesOf(skipped)], [[], ['unreadable-log']])
  }
})

test('an older generation stays unless the newest reads cleanly', (t) => {
  const sandbox = Sandbox.for(t)
  const [newest, older] = addSession(sandbox, 'dsh').records
  const whole = fs.readFileSync(newest)
  for (const content of ['', 'garbage', whole.subarray(0, -30)]) {
    age(sandbox.write(newest, content), 1)
    assert.deepEqual(codesOf(sandbox.json('clean', 'stale', '--force').skipped), ['unreadable-log'])
    assert.ok(fs.existsSync(older))
  }
})

test('storage counts by agent and category, and names the largest sessions and what could be freed', async (t) => {
  const sandbox = Sandbox.for(t)
  const [dsh, claude] = ['dsh', 'claude'].map((kind) => addSession(sandbox, kind))
  const large = age(sandbox.write(claude.artifacts[0], 'x'.repeat(50_000)), 1)
  put(sandbox, '.claude/debug/old', 9, 'x'.repeat(9000))
  put(sandbox, '.claude/debug/new', 0, 'x')
  put(sandbox, '.claude/settings.json', 9, '{}')
  sandbox.link(join(dirname(large), 'link'), sandbox.root)
  const upload = put(sandbox, '.dsh/attachments/v1/file-objects/a', 0, 'x'.repeat(700))
  fs.linkSync(upload, join(sandbox.folder(join(sandbox.dshHome, 'attachments/v1/files')), 'a'))

  const storage = sandbox.json('storage')
  const stale = { bytes: bytesOf([dsh.records[1]]), fileCount: 1 }
  const artifactBytes = bytesOf(claude.artifacts) + sandbox.root.length
  assert.partialDeepStrictEqual(storage, {
    agents: [
      { name: 'dsh', categories: { stale, attachments: { bytes: 700, fileCount: 1 }, sessions: { fileCount: 3 } } },
      {
        name: 'claude',
        categories: {
          sessions: { bytes: bytesOf(claude.records), fileCount: 2 },
          artifacts: { bytes: artifactBytes, fileCount: 4 },
          logs: { bytes: 9001, fileCount: 2 },
          other: { bytes: 2, fileCount: 1 },
        },
      },
    ],
    bytes: bytesOf([...dsh.files, ...claude.files]) + sandbox.root.length + 9703,
    freeable: { bytes: 9000 + stale.bytes, fileCount: 2 },
    suggestions: [
      { command: 'clean logs --agent claude', bytes: 9000 },
      { command: 'clean stale --agent dsh', ...stale },
    ],
  })
  assert.partialDeepStrictEqual(storage.largest[0], { id: claude.id, bytes: bytesOf(claude.records) + artifactBytes })
  assert.deepEqual(sandbox.json('doctor').storage.suggestions, storage.suggestions)
  for (const command of ['storage', 'doctor']) assert.match(sandbox.run(command).stdout, /clean logs --agent claude/)
  assert.deepEqual(await (await sandbox.serve()).get('storage'), storage)
})
