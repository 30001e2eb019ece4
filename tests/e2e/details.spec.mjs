// Tests the tabs that explain a session, and the file tree's marks and preview.
import { readFileSync } from 'node:fs'
import { expect, test } from './fixtures.mjs'

test('the chart of 20,000 calls: hover, click, zoom and keyboard, with only new calls fetched', async ({
  page,
  panel,
  sandbox,
}) => {
  const log = sandbox.log('s')
  const step = (inputTokens) => ({ text: 'Done.', usage: { inputTokens, outputTokens: 1 } })
  for (let n = 0; n < 2000; n++) {
    if (n === 1000) log.compact('Summary').change({ model: 'other' })
    log.turn(
      `Prompt ${n}.`,
      Array.from({ length: 10 }, (_, i) => step(10 * n + i + 1)),
    )
  }
  sandbox.save(log, 'plain')
  await page.goto((await sandbox.serve()).url)
  await panel.tab('Context')
  const readout = page.locator('.wi-readout')
  await expect(readout).toContainText(/^Call 20,000 · Turn 2000.*20,000.*Unpriced$/)
  await expect(page.locator('.wi-legend [data-key]')).toHaveText([/^Compaction/, 'Model switch'])

  const { x, y, width } = await page.locator('.u-over').boundingBox()
  await page.mouse.move(x + width / 4, y + 20)
  await expect(readout).toContainText(/^Call (4,9|5,0)\d\d/)
  const turn = Number(/Turn (\d+)/.exec(await readout.textContent())[1])
  await page.mouse.down()
  await page.mouse.up()
  await expect(page.locator(`[data-entry="${turn - 1}"] [data-target="true"]`)).toBeInViewport()

  const address = page.url()
  await page.mouse.down()
  await page.mouse.move(x + width / 2, y + 20, { steps: 4 })
  await page.mouse.up()
  await page.mouse.move(x + 1, y + 20)
  await expect(readout).toContainText(/^Call (4,9|5,0)\d\d/)
  expect(page.url()).toBe(address)

  const fetched = page.waitForResponse(/\/calls/)
  sandbox.save(log.turn('One more', [step(7)]), 'plain')
  expect((await (await fetched).json()).calls.length).toBeLessThanOrEqual(2)
  await expect(page.locator('.wi-chart .wi-count')).toHaveText('20,001 calls')
  await expect(page.getByRole('button', { name: 'Show all calls' })).toBeVisible()

  await page.getByRole('slider').focus()
  for (const key of ['Home', 'ArrowRight', 'Enter']) await page.keyboard.press(key)
  await expect(readout).toContainText('Call 2 ·')
  await expect(page).toHaveURL(/entry=0&step=1\.2$/)
})

test('an unpriced model is named, a price in the config shows at once, and a subagent is a click away', async ({
  page,
  panel,
  sandbox,
}) => {
  const steps = [{ text: 'Done.', usage: { inputTokens: 2e6, outputTokens: 0 } }]
  const child = { parentSession: 's', origin: 'subagent' }
  sandbox.save(sandbox.log('s', {}, { model: 'known' }).turn('Main', steps))
  sandbox.save(sandbox.log('sub', child, { model: 'mystery' }).turn('Side task', steps))
  const setPrices = (prices) => sandbox.write('config.json', JSON.stringify({ prices }))
  const { url } = await sandbox.serve('--config', setPrices({ known: { input: 1.5, output: 0 } }))
  await page.goto(`${url}/#session=s`)

  await page.getByRole('button', { name: 'Cost ≈$3.00+' }).click()
  await expect(page.getByText('The total leaves out 1 call to mystery')).toBeVisible()
  await expect(panel.ranked('subagents')).toHaveText([/This session≈\$3\.00\+/, /Side taskUnpriced/])
  setPrices({ mystery: { input: 1, output: 1, cache_read: 1 } })
  await expect(page.locator('.wi-cost')).toContainText('Did you mean "cacheRead"?')
  setPrices({ '*': { input: 1000, output: 0 } })
  await expect(panel.figure('cost')).toHaveText('≈$4,000.00')
  await expect(page.locator('.wi-reader header')).toContainText('≈$2,000.00')

  await panel.ranked('subagents').last().click()
  await expect(panel.ranked('costliest')).toHaveText([/Side task/])
})

test('the tree marks touched files, shows only those, and leads to their text and their entries', async ({
  page,
  panel,
  sandbox,
}) => {
  const created = '<content>\nCreated file\n</content>'
  const use = (tool, file_path, result = 'ok') => ({ tools: [[tool, { file_path }, result]] })
  for (const name of ['src/<b>.c', 'notes.txt', 'untouched.txt', '.env'])
    sandbox.write(`workspace/${name}`, `<i>${name}`)
  const log = sandbox.log('s').turn('Look', [use('read', 'src/<b>.c'), use('read', 'notes.txt'), use('read', '.env')])
  sandbox.save(log)
  const { flags, opened } = sandbox.recorder()
  await page.goto((await sandbox.serve(...flags)).url)
  await expect(panel.file('notes.txt')).toContainText('Read')
  await expect(panel.file('src').getByRole('img', { name: 'Holds touched files' })).toBeVisible()

  sandbox.save(
    log.turn('Change', [use('edit', 'src/<b>.c'), use('write', 'gone.txt', created), use('read', '/etc/hosts')]),
  )
  await page.getByRole('switch', { name: 'Only these' }).click()
  await expect(panel.files).toHaveText([
    'workspace',
    'src',
    '<b>.cChanged',
    '.envRead',
    'gone.txtCreated',
    'notes.txtRead',
    '/etc',
    'hostsRead',
  ])

  const sheet = page.getByRole('dialog')
  await panel.file('<b>.c').press('ArrowRight')
  await expect(sheet.locator('pre').last()).toHaveText('<i>src/<b>.c')
  await expect(panel.ranked('touches')).toHaveText([/^ChangeChanged/, /^LookRead/])
  await panel.ranked('touches').last().click()
  await expect(page.locator('[data-entry="0"] [data-target="true"]')).toContainText('src/<b>.c')
  await page.keyboard.press('Escape')
  await expect(panel.file('<b>.c')).toBeFocused()

  for (const [name, refusal] of [
    ['.env', 'may hold a secret'],
    ['gone.txt', 'is missing'],
    ['hosts', 'outside the folders'],
  ]) {
    await panel.file(name).locator('.wi-peek').click()
    await expect(sheet).toContainText(refusal)
    await sheet.getByRole('button', { name: 'Back' }).click()
  }
  expect(opened()).toEqual([])
})

test('both exports download, and a tab is found as it was left', async ({ page, panel, sandbox }) => {
  const log = sandbox.log('s')
  for (let n = 0; n < 40; n++) log.turn(`Prompt ${n}.`)
  sandbox.save(log)
  await page.goto((await sandbox.serve()).url)
  await panel.tab('Context')
  await page.getByRole('button', { name: /Show more/ }).click()
  await expect(panel.ranked('heaviest')).toHaveCount(20)
  await panel.ranked('heaviest').last().scrollIntoViewIfNeeded()

  await panel.root.getByRole('tab', { name: 'Context' }).press('End')
  for (let n = 0; n < 3; n++) await page.keyboard.press('ArrowLeft')
  for (const [name, flags] of [
    ['Markdown', []],
    ['JSON', ['--json']],
  ]) {
    const download = page.waitForEvent('download')
    await page.getByRole('button', { name }).click()
    expect(readFileSync(await (await download).path(), 'utf8')).toBe(sandbox.run('export', 's', ...flags).stdout)
  }

  await panel.tab('Context')
  await expect(panel.ranked('heaviest').last()).toBeInViewport()
})
