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
    'usage-by-session-2026-03-03-to-2026-03-03.csv',
    `\uFEFF${printed}`,
  ])

  await page.getByLabel('To', { exact: true }).fill('2026-03-01')
  await expect(page.getByText('The range ends before it starts')).toBeVisible()
  await expect(rows).toHaveCount(0)
})

test('the list of projects filters exactly, on every page, and tells namesakes apart', async ({
  page,
  panel,
  sandbox,
}) => {
  const folders = { work: '/home/u/work/api', play: '/home/u/play/api', gateway: '/home/u/work/api-gateway' }
  for (const [id, cwd] of Object.entries(folders)) {
    sandbox.save(sandbox.claudeLog(id, { cwd }).turn(`Hello ${id}`, 'Done.', { input: 100_000 }))
  }
  const { url } = await sandbox.serve()
  await page.goto(`${url}/#page=usage&by=project`)
  const shown = page.locator('.wi-kept-page:not([inert])')
  const list = shown.getByRole('combobox', { name: 'Project' })
  await expect(list.getByRole('option')).toHaveText(['All projects', 'api-gateway', 'play/api', 'work/api'])

  await shown.getByRole('textbox', { name: 'Project' }).fill('work/api ')
  await expect(panel.figure('report-cost')).toHaveText('≈$0.6000')
  await shown.getByRole('link', { name: 'work/api', exact: true }).click()
  await expect(list).toHaveValue(folders.work)
  await expect(panel.figure('report-cost')).toHaveText('≈$0.3000')
  await expect(shown.locator('tbody tr')).toHaveText([/^Hello work/])

  const rowsOf = { sessions: '.wi-listed', active: '.wi-verdict', 'search&q=hello': '.wi-hit' }
  for (const [name, rows] of Object.entries(rowsOf)) {
    await page.goto(`${url}/#page=${name}`)
    if (name === 'active') await page.getByRole('button', { name: 'Why each is shown' }).click()
    await expect(shown.locator(rows)).toHaveCount(3)
    await list.selectOption({ label: 'play/api' })
    await expect(shown.locator(rows)).toHaveText([/Hello play/])
  }
})

test('last month is a whole month, and hours start with a single day', async ({ page, panel, sandbox }) => {
  const times = ['2025-11-30T23:30', '2025-12-01T00:30', '2025-12-31T23:30', '2026-01-07T09:10', '2026-01-07T14:10']
  for (const [index, time] of times.entries())
    sandbox.save(sandbox.claudeLog(`s${index}`, { time: `${time}Z` }).turn('Hi'))
  await page.clock.setFixedTime('2026-01-07T15:00Z')
  await page.goto(`${(await sandbox.serve()).url}/#page=usage`)
  const button = (name) => page.getByRole('button', { name, exact: true })
  const rows = page.locator('.wi-report-table tbody th')

  await button('Hour').click()
  await expect(button('Today')).toHaveAttribute('aria-pressed', 'true')
  await expect(rows).toHaveText(['Jan 7, 14:00', 'Jan 7, 09:00'])
  await expect(page.locator('.wi-report-date')).toHaveText(['02:00', '06:00', '10:00', '14:00', '18:00', '22:00'])

  await page.getByLabel('From').fill('2026-01-05')
  await expect(page.locator('.wi-report-date')).toHaveText(['Jan 5', 'Jan 6', 'Jan 7'])

  await button('Day').click()
  await button('This month').click()
  await expect(button('This month')).toHaveAttribute('aria-pressed', 'true')
  await button('Last month').click()
  await expect(rows).toHaveText(['Dec 31, 2025', 'Dec 1, 2025'])
  await expect(panel.figure('report-calls')).toHaveText('2')
})

// Playwright can only emulate named zones, so these browsers take theirs from the environment.
for (const zone of ['CST-8', 'GMT+8', 'GMT-3']) {
  test(`the pages work in the zone ${zone}, which has no IANA name`, async ({ playwright, launchOptions, sandbox }) => {
    const time = Date.parse('2026-03-01T20:10:00Z')
    sandbox.save(sandbox.claudeLog('s', { time }).turn('Hello'))
    const { url } = await sandbox.serve()
    const browser = await playwright.chromium.launch({ ...launchOptions, env: { ...process.env, TZ: zone } })
    try {
      const page = await browser.newPage({ timezoneId: undefined })
      await page.goto(`${url}/#page=usage&by=hour`)
      const hour = await page.evaluate((time) => String(new Date(time).getHours()).padStart(2, '0'), time)
      await expect(page.locator('.wi-report-table tbody th')).toContainText(`${hour}:00`)
      await expect(page.getByText(/Days are those of UTC[+-]\d\d:00/)).toBeVisible()
      await expect(page.getByText('No budget is set')).toBeVisible()
      await page.goto(`${url}/#page=search&q=hello&since=2026-03-01`)
      await expect(page.locator('.wi-hit')).toHaveCount(1)
      await expect(page.getByRole('alert')).toHaveCount(0)
    } finally {
      await browser.close()
    }
  })
}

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
