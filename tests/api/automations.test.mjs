// Tests reading WorkBuddy's automations from its files and its database.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { codesOf, failure } from '../support/homes.mjs'
import { Sandbox } from '../support/sandbox.mjs'
import { WorkBuddy } from '../support/workbuddy.mjs'

const WEEKLY = `name = "周报"
prompt = """
Sum up the week.
status = "not a key"
"""
status = "ACTIVE"
rrule = "FREQ=WEEKLY;BYDAY=FR"
cwds = '["e:/a", "/srv/b c"]'
validFrom = "2026-01-01"
validUntil = 2026-12-31
maxDurationMinutes = 30
`

test('every field is read, with a prompt of many lines, and with a BOM and CRLF too', (t) => {
  const sandbox = Sandbox.for(t)
  const app = new WorkBuddy(sandbox)
  const files = { unix: WEEKLY, windows: `\uFEFF${WEEKLY.replaceAll('\n', '\r\n')}` }
  for (const [id, toml] of Object.entries(files)) {
    const source = app.automation(id, toml)
    assert.partialDeepStrictEqual(sandbox.json('automations', 'info', id), {
      name: '周报',
      prompt: 'Sum up the week.\nstatus = "not a key"\n',
      status: 'active',
      scheduleType: 'recurring',
      rrule: 'FREQ=WEEKLY;BYDAY=FR',
      scheduledAt: null,
      cwds: ['e:/a', '/srv/b c'],
      validFrom: '2026-01-01',
      validUntil: '2026-12-31',
      maxDurationMinutes: 30,
      source,
    })
  }
  assert.match(sandbox.run('automations', 'info', 'unix').stdout, /Sum up the week\.\n\s*status = "not a key"/)
})

test('files and rows are listed together, and a broken file is a warning', async (t) => {
  const sandbox = Sandbox.for(t)
  const app = new WorkBuddy(sandbox)
  app.automation('a', 'status = "PAUSED"\nscheduleType = "once"\nscheduledAt = "2026-05-01T09:00"\ncwds = ["/x", "/y"]')
  app.automation('broken', 'name = "never closed')
  app.automation('deleted', WEEKLY)
  app.insert('automations', { id: 'deleted', status: 'ACTIVE', deleted_at: 1 })
  app.insert('automations', { id: 'row', name: 'Daily', status: 'ACTIVE', cwds: '["/z"]', next_run_at: 1.8e12 })

  const list = sandbox.json('automations', 'list')
  assert.partialDeepStrictEqual(list, {
    total: 2,
    counts: { active: 1, paused: 1 },
    automations: [
      { id: 'a', scheduleType: 'once', scheduledAt: '2026-05-01T09:00', cwds: ['/x', '/y'] },
      { id: 'row', name: 'Daily', cwds: ['/z'], nextRunAt: 1.8e12 },
    ],
  })
  assert.deepEqual(codesOf(list.warnings), ['bad-automation'])
  assert.match(sandbox.run('automations', 'list').stdout, /Daily/)
  assert.deepEqual(await (await sandbox.serve()).get('automations'), list)
  assert.match(failure(sandbox, 'automations', 'info', 'broken').error.message, /automation\.toml, line 1/)
  assert.equal(failure(sandbox, 'automations', 'info', '../automations/a').error.code, 'automation-not-found')
})
