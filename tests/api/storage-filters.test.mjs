// Storage counts what the list of sessions counts, and names sessions as people know them.
import assert from 'node:assert/strict'
import { statSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { Sandbox } from '../support/sandbox.mjs'

const DAY_MS = 86_400_000

test('storage agrees with the list under every filter, and so does the trash with its total', async (t) => {
  const sandbox = Sandbox.for(t)
  const [shop, blog] = ['shop', 'blog'].map((name) => sandbox.folder(name))
  const ago = (days) => Date.now() - days * DAY_MS
  const files = [
    sandbox.log('parent', { cwd: shop, createdAt: ago(40) }).turn('Fix the CART'),
    sandbox.log('child', { cwd: shop, createdAt: ago(40), origin: 'subagent', parentSession: 'parent' }).turn('Look'),
    sandbox.claudeLog('aside', { cwd: join(shop, '.worktrees/x'), time: ago(2) }).turn('Cart tests'),
    sandbox.codexLog({ cwd: blog, time: ago(100) }).turn('Write a post'),
    sandbox.log('empty', { cwd: blog, createdAt: ago(3) }),
  ].map((log) => sandbox.saveAged(log, 120))
  sandbox.write(join(sandbox.claudeHome, 'file-history/gone/a'), 'left')
  const server = await sandbox.serve()

  for (const filter of ['', 'agent=dsh', 'exactProject=shop', 'project=BLO', 'agent=codex&project=shop'])
    assert.equal(
      (await server.get(`storage?${filter}`)).sessionCount,
      (await server.get(`sessions?nested=true&${filter}`)).total,
      filter,
    )
  const all = sandbox.json('storage')
  assert.deepEqual([all.sessionCount, all.otherCount, all.largest.length], [3, 2, 5])
  assert.equal(all.matching.bytes, all.bytes)
  const parent = all.largest.find(({ id }) => id === 'parent')
  assert.deepEqual([parent.bytes, parent.subagentCount], [statSync(files[0]).size + statSync(files[1]).size, 1])
  const titles = (...flags) =>
    sandbox
      .json('storage', ...flags)
      .largest.map(({ title }) => title)
      .sort()
  assert.deepEqual(titles('--text', 'cart'), ['Cart tests', 'Fix the CART'])
  assert.deepEqual(titles('--older-than', '30d'), ['Fix the CART', 'Write a post'])
  assert.deepEqual(titles('--older-than', '30 days', '--project', 'shop'), ['Fix the CART'])

  sandbox.json('sessions', 'delete', ...all.largest.filter(({ title }) => title).map(({ id }) => id), '--force')
  assert.deepEqual(
    sandbox
      .json('trash', 'list')
      .items.map(({ project }) => project)
      .sort(),
    ['blog', 'shop', 'shop'],
  )
  for (const [filter, total] of [
    ['agent=dsh', 1],
    ['exactProject=shop', 2],
    ['q=post', 1],
  ]) {
    const trash = await server.get(`trash?${filter}`)
    assert.deepEqual([trash.total, trash.bytes], [total, (await server.get(`storage?${filter}`)).trash.bytes])
  }
})

test('a refusal and a warning name the session by its title', (t) => {
  const sandbox = Sandbox.for(t)
  sandbox.saveAged(sandbox.log('session-7').startTurn('Run the long build'), 60)
  assert.match(sandbox.run('sessions', 'delete', 'session-7').stdout, /Refused "Run the long build" \(session-7\): /)
  assert.equal(sandbox.json('sessions', 'delete', 'session-7').failed[0].title, 'Run the long build')
  const { warnings } = sandbox.json('sessions', 'delete', 'session-7', '--even-if-open')
  assert.match(warnings[0].message, /^The last turn of "Run the long build" \(session-7\) has not ended/)
})
