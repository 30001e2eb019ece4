// Tests `workspaces`, which lists the folders that agents have worked in and what they keep there.
import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { failure } from '../support/homes.mjs'
import { Sandbox } from '../support/sandbox.mjs'
import { WorkBuddy } from '../support/workbuddy.mjs'

const byPath = ({ workspaces }) => Object.fromEntries(workspaces.map((each) => [each.path, each]))

test('the list covers every agent, and both of WorkBuddy’s stores', async (t) => {
  const sandbox = Sandbox.for(t)
  const app = new WorkBuddy(sandbox)
  const spaced = sandbox.folder('项目 100%')
  sandbox.folder(join(spaced, '.workbuddy'))
  app.workspace('w1', spaced)
  app.workspace('w2', '/srv/gone', 'folderPath')
  app.insert('workspaces', { path: '/srv/opened', last_opened_at: 1.7e12 })
  app.session('row')
  sandbox.save(sandbox.log('d').turn('One'))
  sandbox.save(sandbox.claudeLog('c').turn('One'))
  sandbox.save(sandbox.codexLog().turn('One'))

  const list = sandbox.json('workspaces', 'list')
  assert.equal(list.total, 4)
  assert.partialDeepStrictEqual(byPath(list), {
    [spaced]: { ids: ['w1'], exists: true, agentFolders: ['.workbuddy'], sessionCount: 0 },
    '/srv/gone': { ids: ['w2'], exists: false },
    '/srv/opened': { usedAt: 1.7e12 },
    [sandbox.workspace]: { agents: ['claude', 'codex', 'dsh', 'workbuddy'], sessionCount: 4 },
  })
  assert.deepEqual(Object.keys(byPath(sandbox.json('workspaces', 'list', '--agent', 'dsh'))), [sandbox.workspace])
  assert.deepEqual(await (await sandbox.serve()).get('workspaces'), list)
})

test('spellings of one Windows path are merged, and two real folders are not', (t) => {
  const sandbox = Sandbox.for(t)
  const app = new WorkBuddy(sandbox)
  sandbox.write(join(app.app, 'User/workspaceStorage/w/workspace.json'), '{"folder":"file:///e%3A/Demo"}')
  app.session('s', { cwd: 'E:\\demo' })
  const twins = [sandbox.folder('twin'), sandbox.folder('TWIN')]
  for (const [index, twin] of twins.entries()) app.workspace(`t${index}`, twin)

  const workspaces = byPath(sandbox.json('workspaces', 'list'))
  assert.deepEqual(Object.keys(workspaces).sort(), ['e:/Demo', ...twins].sort())
  assert.equal(workspaces['e:/Demo'].sessionCount, 1)
})

test('info gives the size, memory and skills, and memory each file', (t) => {
  const sandbox = Sandbox.for(t)
  const files = { 'memory/MEMORY.md': '1234', 'memory/2026-03-01.md': '12', 'skills/whole/SKILL.md': '1' }
  for (const [name, text] of Object.entries(files)) sandbox.write(`workspace/.workbuddy/${name}`, text)
  sandbox.folder('workspace/.workbuddy/skills/bare')
  sandbox.write('workspace/code.js', '1234567890')

  const memory = [
    { name: '2026-03-01.md', bytes: 2 },
    { name: 'MEMORY.md', bytes: 4 },
  ]
  assert.partialDeepStrictEqual(sandbox.json('workspaces', 'info', '../workspace'), {
    bytes: 17,
    fileCount: 4,
    agentFolders: [{ name: '.workbuddy', bytes: 7, fileCount: 3 }],
    memory,
    skills: [
      { name: 'bare', hasSkillFile: false },
      { name: 'whole', hasSkillFile: true },
    ],
  })
  assert.partialDeepStrictEqual(sandbox.json('workspaces', 'memory', sandbox.workspace), { memory, total: 2 })
  assert.match(sandbox.run('workspaces', 'info', sandbox.workspace).stdout, /bare.*SKILL\.md/)
  assert.equal(failure(sandbox, 'workspaces', 'info', 'missing').error.code, 'workspace-not-found')
})
