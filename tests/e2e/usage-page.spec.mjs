import { readFileSync, rmSync } from 'node:fs'
import { expect, test } from './fixtures.mjs'

test('usage is grouped, filtered and saved, and says what it includes and leaves out', async ({
  page,
  panel,
  sandbox,
}) => {
  const usage = { input: 100_000, output: 20_000 } // $0.60 with Sonnet
  const late = sandbox.claudeLog('late', { cwd: '/srv/shop', time: '2026-03-01T23:00:00Z' })
  sandbox.save(late.turn('Late', 'Done.', usage).costState({ input: 100_500, output: 20_000 }))
  const gone = sandbox.claudeLog('gone', { cwd: '/srv/shop', time: '2026-03-03T10:00:00Z' })
  const goneFile = sandbox.save(gone.turn('Gone', 'Done.', usage))
  const unpriced = sandbox.codexLog({ cwd: '/srv/ledger', time: '2026-03-03T11:00:00Z', model: 'mystery' })
  sandbox.save(unpriced.turn('Sum', 'Done.', { input: 200_000, output: 0 }))
  await page.goto(`${(await sandbox.serve()).url}/#page=usage`)

  const rows = page.locator('.wi-report-table tbody tr')
  await expect(rows).toHaveText([/^Mar 3, 2026.*320K≈\$0\.6000\+$/, /^Mar 1, 2026.*120K≈\$0\.6000$/])
  await expect(panel.figure('report-cost')).toHaveText('≈$1.20+')
  await expect(page.getByText('Costs leave out 1 call to mystery')).toBeVisible()
  await expect(page.getByText('Not included: 500 tokens')).toBeVisible()

  await page.getByRole('button', { name: 'Tokens' }).click()
  const heights = () => page.locator('.wi-report-bars rect').evaluateAll((bars) => bars.map((b) => b.getBBox().height))
  await expect.poll(heights).toEqual([30, 30, 50])
  await page.getByRole('slider').press('Home')
  await expect(page.locator('.wi-report-legend > div')).toHaveText([/Mar 1, 2026120K/, /sonnet.*120K/, /mystery–/])

  await page.getByRole('combobox', { name: 'Time zone' }).selectOption('Asia/Tokyo')
  await expect(rows.last()).toContainText('Mar 2, 2026')

  rmSync(goneFile)
  await expect(page.getByText('Included: 1 call (≈$0.6000) from logs that have since been deleted')).toBeVisible()
  await expect(rows.first()).toContainText('Part deleted')
  await page.getByRole('button', { name: 'Session', exact: true }).click()
  await page.getByLabel('From').fill('2026-03-03')
  await expect(rows).toHaveText([/^Sum.*Unpriced$/, /^GoneLog deleted/])
  await expect(rows.getByRole('link')).toHaveText(['Sum'])
  await expect(page.locator('.wi-report-leaders > li')).toHaveText(['Sum200K', 'Gone120K'])

  await page.reload()
  const saving = page.waitForEvent('download')
  await page.getByRole('button', { name: 'Download CSV' }).click()
  const saved = await saving
  const printed = sandbox.run('usage', '--by=session', '--since=2026-03-03', '--timezone=Asia/Tokyo', '--csv').stdout
  expect([saved.suggestedFilename(), readFileSync(await saved.path(), 'utf8')]).toEqual([
    'usage-by-session.csv',
    printed,
  ])

  await page.getByLabel('To', { exact: true }).fill('2026-03-01')
  await expect(page.getByText('The range ends before it starts')).toBeVisible()
  await expect(rows).toHaveCount(0)
})

test('each page explains an empty history and a stopped server', async ({ page, sandbox }) => {
  const server = await sandbox.serve()
  const shown = page.locator('.wi-kept-page:not([inert])')
  const empty = { sessions: 'No logs were found', active: 'No session is live', usage: 'No model calls yet' }
  for (const [name, text] of Object.entries(empty)) {
    await page.goto(`${server.url}/#page=${name}`)
    await expect(shown).toContainText(text)
  }

  await server.stop()
  await expect(page.getByRole('alert')).toContainText('The server does not answer')
  await page.keyboard.press('/')
  await page.keyboard.type('hello')
  await expect(shown.getByRole('alert')).toContainText('The server does not answer')
  sandbox.save(sandbox.log('s').turn('Hello'))
  await sandbox.serve('--port', String(server.port))
  await expect(page.locator('.wi-hit')).toHaveCount(1)
  await expect(page.getByRole('alert')).toHaveCount(0)
})
