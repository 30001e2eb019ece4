// Tests the usage report's hours, time zones, projects and spreadsheet download.
import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { Sandbox } from '../support/sandbox.mjs'

const rowsOf = ({ rows }) => rows.map(({ key, calls }) => [key, calls])

test('hours follow the zone, which may be given as an offset', async (t) => {
  const sandbox = Sandbox.for(t)
  const log = sandbox.claudeLog('s')
  for (const time of ['15:10', '15:40', '16:05']) log.at(`2026-03-01T${time}Z`).turn('Go')
  sandbox.save(log)
  const hours = (zone) => sandbox.json('usage', '--by', 'hour', `--timezone=${zone}`)
  for (const zone of ['Asia/Shanghai', '+08:00', '+0800', 'GMT+8', 'utc+08:00'])
    assert.deepEqual(
      rowsOf(hours(zone)),
      [
        ['2026-03-01 23:00', 2],
        ['2026-03-02 00:00', 1],
      ],
      zone,
    )
  assert.deepEqual(rowsOf(hours('-03:30')), [
    ['2026-03-01 11:00', 1],
    ['2026-03-01 12:00', 2],
  ])
  // The plus is not escaped, so it arrives as a space.
  assert.equal((await (await sandbox.serve()).get('usage?timezone=+08:00')).timezone, '+08:00')
  for (const zone of ['+25', '+08:60', 'UTC+', '8h'])
    assert.equal(sandbox.run('usage', `--timezone=${zone}`).status, 2, zone)
})

test('the exact filter takes one project, and projects of one name are told apart', async (t) => {
  const sandbox = Sandbox.for(t)
  const folders = ['work/api', 'work/api-gateway', 'play/api'].map((name) => join(sandbox.home, name))
  for (const [index, cwd] of [...folders, '/api', 'C:\\code\\shop'].entries())
    sandbox.save(sandbox.claudeLog(`s${index}`, { cwd }).turn('Go'))
  const found = (...words) =>
    sandbox
      .json('usage', '--by', 'session', ...words)
      .rows.map(({ key }) => key)
      .sort()
      .join()

  assert.equal(found('--project', folders[0]), 's0,s1')
  assert.equal(found('--project', '~/work '), 's0,s1')
  for (const typed of [folders[0], `${folders[0]}/`, ' ~/work/api ', 'Work/API'])
    assert.equal(found('--exact-project', typed), 's0', typed)
  assert.deepEqual(
    ['api', '/api', 'pi', '~/work', 'c:/code/shop'].map((typed) => found('--exact-project', typed)),
    ['s0,s2,s3', 's3', '', '', 's4'],
  )
  assert.deepEqual(
    sandbox.json('sessions', 'list', '--exact-project', 'work/api').sessions.map(({ id }) => id),
    ['s0'],
  )

  const names = ['/api', 'api-gateway', 'play/api', 'shop', 'work/api']
  assert.deepEqual(
    (await (await sandbox.serve()).get('projects')).projects.map(({ name }) => name),
    names,
  )
  assert.deepEqual(
    sandbox
      .json('usage', '--by', 'project')
      .rows.map(({ name }) => name)
      .sort(),
    names,
  )
})

test('the spreadsheet is the CSV with a byte order mark, and has its dates in its name', async (t) => {
  const sandbox = Sandbox.for(t)
  sandbox.save(sandbox.claudeLog('s', { time: '2026-03-02T12:00Z' }).turn('周报').at('2026-03-05T12:00Z').turn('Again'))
  const server = await sandbox.serve()
  async function download(query) {
    const response = await fetch(`${server.url}/api/v1/usage?by=session&timezone=UTC&${query}`, {
      headers: server.headers,
    })
    return [
      /filename="(.*)"/.exec(response.headers.get('content-disposition'))[1],
      Buffer.from(await response.arrayBuffer()).toString(),
    ]
  }
  const csv = sandbox.run('usage', '--by', 'session', '--csv').stdout
  assert.match(csv, /^session,title.*\ns,周报,/)
  assert.deepEqual(await download('format=csv'), ['usage-by-session.csv', csv])
  assert.deepEqual(await download('format=spreadsheet'), [
    'usage-by-session-2026-03-02-to-2026-03-05.csv',
    `\uFEFF${csv}`,
  ])
  assert.equal(
    (await download('format=spreadsheet&since=2026-03-01&until=2026-03-31'))[0],
    'usage-by-session-2026-03-01-to-2026-03-31.csv',
  )
})
