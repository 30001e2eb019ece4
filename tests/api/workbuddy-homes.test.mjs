// Tests a machine that has both WorkBuddy and its international build.
import assert from 'node:assert/strict'
import { existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { filesIn, listed } from '../support/homes.mjs'
import { Sandbox } from '../support/sandbox.mjs'
import { WorkBuddy } from '../support/workbuddy.mjs'

function addSession(app, id) {
  app.session(id)
  return app.save(app.log(id).turn(`Prompt of ${id}`))
}

function setUp(t) {
  const sandbox = Sandbox.for(t)
  const home = join(sandbox.home, '.workbuddy-ai')
  const abroad = Object.assign(new WorkBuddy(sandbox), { home, newStore: join(home, 'workbuddy.db') })
  return { sandbox, mainland: new WorkBuddy(sandbox), abroad, log: addSession(abroad, 'abroad') }
}

const tokensBySession = (sandbox) =>
  Object.fromEntries(sandbox.json('usage', '--by', 'session').rows.map(({ key, allTokens }) => [key, allTokens]))

test('both homes are read as one agent’s, and the older store is read once', (t) => {
  const { sandbox, mainland } = setUp(t)
  assert.deepEqual(listed(sandbox), ['abroad'])
  addSession(mainland, 'mainland')
  mainland.oldSession('old')
  assert.deepEqual(listed(sandbox), ['abroad', 'mainland', 'old'])
  assert.equal(sandbox.json('sessions', 'list', '--agent', 'workbuddy').total, 3)
  assert.equal(sandbox.json('search', 'Prompt of').total, 2)
  assert.deepEqual(tokensBySession(sandbox), { abroad: 110, mainland: 110 })

  sandbox.env.WORKBUDDY_CONFIG_DIR = mainland.home
  assert.deepEqual(listed(sandbox), ['mainland', 'old'])
})

test('a home that is reached in two ways is read once', (t) => {
  const { sandbox, mainland, abroad } = setUp(t)
  const agentCount = (...flags) =>
    sandbox.json('doctor', ...flags).agents.filter(({ name }) => name === 'workbuddy').length
  assert.equal(agentCount(), 2)
  assert.equal(agentCount('--session-dir', `workbuddy=${abroad.home}/projects`), 1)
  sandbox.link(mainland.home, abroad.home)
  assert.equal(agentCount(), 1)
})

test('calls that were kept while the variable named the international home count once without it', (t) => {
  const { sandbox, abroad, log } = setUp(t)
  sandbox.env.WORKBUDDY_CONFIG_DIR = abroad.home
  assert.deepEqual(tokensBySession(sandbox), { abroad: 110 })
  delete sandbox.env.WORKBUDDY_CONFIG_DIR
  assert.deepEqual(tokensBySession(sandbox), { abroad: 110 })
  rmSync(log)
  assert.deepEqual(tokensBySession(sandbox), { abroad: 110 })
})

for (const way of ['trash', 'backup']) {
  test(`a session comes back from the ${way} into the home that it left`, (t) => {
    const { sandbox, mainland, abroad, log } = setUp(t)
    addSession(mainland, 'mainland')
    const state = () => [mainland, abroad].map((app) => [filesIn(join(app.home, 'projects')), app.rows('sessions')])
    const before = state()
    const archive = sandbox.path('backup.tar.zst')
    sandbox.json('backup', 'all', '--output', archive)
    sandbox.json('sessions', 'delete', 'abroad', 'mainland', '--force')
    assert.equal(existsSync(log), false)
    assert.deepEqual(listed(sandbox), [])
    assert.equal(sandbox.json('trash', 'list').items.length, 2)

    if (way === 'backup') sandbox.json('restore', archive)
    else for (const id of ['abroad', 'mainland']) sandbox.json('trash', 'restore', id)
    assert.deepEqual(state(), before)
  })
}
