// Tests the standalone page, its figures and its outline.
import { appendFileSync, writeFileSync } from 'node:fs'
import { expect, test } from './fixtures.mjs'

test('the list is live, a session has an address, and the sample says that it is one', async ({
  page,
  panel,
  sandbox,
}) => {
  await page.goto((await sandbox.start('serve', '--port', '0')).url)
  await expect(page.getByText('Sample data')).toBeVisible()
  await expect(panel.file('README.md')).toBeVisible()

  sandbox.save(sandbox.log('a b').title('Mine').turn('My prompt'))
  await expect(panel.entry('My prompt')).toBeVisible()
  await expect(page.getByText('Sample data')).toHaveCount(0)

  sandbox.save(sandbox.log('newer', { createdAt: Date.now() }).turn('Newer prompt'))
  await expect(page.locator('.wi-session')).toHaveText([/Newer prompt/, /Mine/])
  await expect(panel.entry('My prompt')).toBeVisible()
  await page.getByRole('link', { name: 'Mine' }).click()
  await page.reload()
  await expect(panel.entry('My prompt')).toBeVisible()
})

test('shares are of the total, and the bar warns at 50% and 75%', async ({ page, panel, sandbox }) => {
  const log = sandbox.log('s', {}, { contextWindow: 10_000 }).startTurn('Go')
  const sample = (inputTokens) => {
    const usage = { inputTokens, cacheReadTokens: 3000, cacheWriteTokens: 1000, outputTokens: 1001 }
    log.event('assistant/chunk', { turn: 1, step: 1, chunk: { type: 'usage', usage } })
    sandbox.save(log)
  }
  sandbox.save(log)
  await page.goto((await sandbox.serve()).url)
  await expect(panel.figure('projected')).toHaveText('–')

  sample(999)
  await expect(page.locator('.wi-usage dd')).toHaveText([
    '5,000',
    '1,000',
    '999',
    '20.0%',
    '3,000',
    '60.0%',
    '1,001',
    '20.0%',
    '6,000',
  ])
  for (const [input, tone, percent] of [
    [999, 'calm', 50],
    [1000, 'caution', 50],
    [3499, 'caution', 75],
    [3500, 'alarm', 75],
    [8000, 'alarm', 120],
  ]) {
    sample(input)
    await expect(panel.figure('projected')).toHaveText(`≈${(input + 4000).toLocaleString('en')}`)
    await expect(page.locator('.wi-gauge')).toHaveAttribute('data-tone', tone)
    await expect(page.locator('.wi-gauge')).toHaveText(`${percent}.0%`)
  }
})

test('markup in a log or a file name stays text, and times show a date that is not today’s', async ({
  page,
  panel,
  sandbox,
}) => {
  const markup = '<img src=x onerror=alert(1)>'
  const log = sandbox
    .log('s', { createdAt: Date.UTC(2020, 2, 4, 5, 6) })
    .title(markup)
    .turn(markup, [{ text: markup }])
  for (const [month, day] of [
    [0, 2],
    [5, 15],
  ]) {
    log.now = Date.UTC(2030, month, day, 9, 30)
    log.turn('Later')
  }
  sandbox.save(log)
  sandbox.write(`workspace/${markup}`)
  await page.clock.setFixedTime(Date.UTC(2030, 5, 15, 12))
  await page.goto((await sandbox.serve()).url)

  await expect(await panel.expand(markup)).toContainText(markup)
  await expect(panel.file(markup)).toBeVisible()
  await expect(page.locator('img[src=x]')).toHaveCount(0)
  await expect(panel.entries.locator('time')).toHaveText(['Mar 4, 2020, 05:06', 'Jan 2, 09:30', '09:30'])
})

test('10,000 entries: few are in the page, all can be reached, and an update disturbs nothing', async ({
  page,
  panel,
  sandbox,
}) => {
  const log = sandbox.log('s')
  for (let n = 1; n <= 10_000; n++) log.turn(`Prompt ${n}.`, [{ text: n === 1234 ? 'A (rare) 答案.' : 'Done.' }])
  const file = sandbox.save(log, 'plain')
  await page.goto((await sandbox.serve()).url)
  await expect(panel.entry('Prompt 10000.')).toBeInViewport()
  expect(await panel.entries.count()).toBeLessThan(100)

  await panel.filter.pressSequentially('(RARE 答')
  await expect(panel.entries).toHaveText([/Prompt 1234\..*A \(rare\) 答案\./])
  await expect(page.locator('.wi-outline .wi-count')).toHaveText('1 of 10,000')
  await panel.filter.fill('no such words')
  await expect(page.getByText('Nothing matches')).toBeVisible()
  await panel.filter.clear()
  await expect(panel.entry('Prompt 10000.')).toBeInViewport()

  await panel.outlineScroller.evaluate((scroller) => scroller.scrollTo(0, 28 * 4995))
  const details = await panel.expand('Prompt 5000.')
  const before = await details.boundingBox()
  const fetched = page.waitForResponse(/outline/)
  sandbox.save(log.turn('One more.'), 'plain')
  expect((await (await fetched).json()).entries.length).toBeLessThanOrEqual(2)
  await expect(page.locator('.wi-outline .wi-count')).toHaveText('10,001')
  expect(await details.boundingBox()).toEqual(before)

  writeFileSync(file, sandbox.log('s').turn('Rewritten.').take('plain'))
  await expect(panel.entries).toHaveText([/Rewritten\./])
  await expect(panel.entries).toBeInViewport()
})

test('the outline and the tree work by keyboard alone', async ({ page, panel, sandbox }) => {
  const log = sandbox.log('s')
  for (let n = 1; n <= 500; n++) log.turn(`Prompt ${n}.`, [{ text: `Reply ${n}.` }])
  sandbox.save(log)
  const file = sandbox.write('workspace/src/main.c')
  const { flags, opened } = sandbox.recorder()
  await page.goto((await sandbox.serve(...flags)).url)
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key)
  }

  await expect(panel.entry('Prompt 500.')).toBeVisible()
  await panel.filter.focus()
  await press('Tab', 'Home', 'ArrowDown', 'ArrowRight')
  await expect(panel.root.getByText('Reply 2.')).toBeInViewport()
  await press('End', 'PageUp', 'Enter')
  await expect(page.locator('.wi-conversation').getByText('Reply 490.')).toBeInViewport()

  await press('Tab', 'Tab', 'Tab', 'ArrowDown', 'ArrowRight')
  await expect(panel.file('main.c')).toBeVisible()
  await press('ArrowDown', 'Enter')
  await expect.poll(opened).toEqual([[file]])
})

test('damage, an unknown format, no history and a stopped server are each explained', async ({
  page,
  panel,
  sandbox,
}) => {
  const server = await sandbox.serve()
  await page.goto(server.url)
  await expect(page.getByText('No sessions yet')).toBeVisible()

  const file = sandbox.save(sandbox.log('s').turn('Readable'), 'plain')
  appendFileSync(file, 'garbage\n')
  await page.getByText('1 warning about this log').click()
  await expect(page.getByText(/Skipped a line at byte \d+/)).toBeVisible()
  await expect(panel.entry('Readable')).toBeVisible()

  writeFileSync(file, `${JSON.stringify({ type: 'session', version: 9, id: 's', cwd: sandbox.workspace })}\n`)
  await expect(panel.root.getByRole('alert')).toContainText('format v9')
  await expect(panel.figure('total')).toHaveCount(0)
  await expect(panel.file('workspace')).toBeVisible()

  writeFileSync(file, sandbox.log('s').turn('Mended').take('plain'))
  await expect(panel.entry('Mended')).toBeVisible()
  await server.stop()
  await expect(panel.root.getByText('The server does not answer')).toBeVisible()
  await panel.tab('Activity')
  await sandbox.serve('--port', String(server.port))
  await expect(page.getByText('The server does not answer')).toHaveCount(0)
  await expect(page.getByText('No tool calls yet')).toBeVisible()
})

test('the panel works without its state folder, and says so', async ({ page, panel, sandbox }) => {
  sandbox.save(sandbox.log('s').turn('Readable'))
  const server = await sandbox.serve('--state-dir', `${sandbox.write('a-file')}/state`)
  await page.goto(server.url)
  await expect(panel.entry('Readable')).toBeVisible()
  await panel.root.getByText(/warnings? from the server/).click()
  await expect(panel.root.getByText(/index-\d+\.db cannot be used/)).toBeVisible()
})

test('a token in the address is sent with every call, and taken out of the address', async ({
  page,
  panel,
  sandbox,
}) => {
  sandbox.save(sandbox.log('s').turn('Hello'))
  const sent = new Set()
  page.on('request', (request) => request.url().includes('/api/') && sent.add(request.headers().authorization))
  await page.goto(`${(await sandbox.serve()).url}/#token=abc&session=s`)
  await expect(panel.entry('Hello')).toBeVisible()
  expect([[...sent], new URL(page.url()).hash]).toEqual([['Bearer abc'], '#session=s'])
})
