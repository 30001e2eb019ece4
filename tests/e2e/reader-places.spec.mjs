// Tests that the standalone page lands where the user expects: after a reload or Back, on a search hit, and in a find.
import { readFileSync, writeFileSync } from 'node:fs'
import { expect, faultsIn, test } from './fixtures.mjs'

const entry = (page, index) => page.locator(`.wi-conversation [data-entry="${index}"]`)
const currentMark = (page) => page.locator('.wi-conversation mark[aria-current]')
const findStatus = (page) => page.locator('.wi-find [role="status"]')
const topOf = async (locator) => (await locator.boundingBox({ timeout: 1000 }).catch(() => null))?.y

/** Gives a log of 90 turns of uneven height. `stepsOf` can give a turn other steps. */
function longLog(sandbox, stepsOf = () => undefined) {
  const log = sandbox.log('long')
  for (let n = 0; n < 90; n++) {
    const usual = [
      { tools: [['bash', { command: `run ${n}` }, 'line\n'.repeat(15)]] },
      { text: 'Text.\n\n'.repeat(n % 9) },
    ]
    log.turn(`Prompt ${n}.`, stepsOf(n) ?? usual)
  }
  return log
}

test('a reload and Back return to the turn that was being read, and a link still leads to its own', async ({
  page,
  panel,
  sandbox,
}) => {
  const log = longLog(sandbox)
  sandbox.save(log, 'plain')
  const { url } = await sandbox.serve()
  await page.goto(`${url}/#session=long`)
  await expect(entry(page, 89)).toBeInViewport()
  await page.locator('.wi-conversation').hover()
  await expect(async () => {
    if ((await entry(page, 54).count()) === 0) await page.mouse.wheel(0, -1200)
    await expect(entry(page, 54)).toBeAttached({ timeout: 100 })
  }).toPass({ intervals: [0] })
  await expect(page.locator('.wi-reader[aria-busy="true"]')).toHaveCount(0)
  await entry(page, 54).evaluate((element) => element.scrollIntoView())
  await entry(page, 54).getByRole('button', { name: 'run 54' }).click()
  await page.mouse.wheel(0, 100)
  await expect(entry(page, 54).locator('.wi-bubble')).not.toBeInViewport()
  await expect(page.locator('.wi-reader[aria-busy="true"]')).toHaveCount(0)
  const top = await topOf(entry(page, 55))
  const expectSamePlace = () => expect.poll(() => topOf(entry(page, 55))).toBeCloseTo(top, -1)

  await page.reload()
  await expectSamePlace()
  await page.getByRole('link', { name: 'Usage' }).click()
  await page.goBack()
  await expectSamePlace()
  await panel.entry('Prompt 88.').locator('[data-main]').click()
  await expect(entry(page, 88)).toBeInViewport()
  await page.goBack()
  await expectSamePlace()
  await page.goForward()
  await expect(entry(page, 88)).toBeInViewport()

  await test.step('whoever left at the end goes on following it', async () => {
    await page.goBack()
    await expectSamePlace()
    await page.getByRole('button', { name: 'Go to the latest' }).click()
    await page.reload()
    await expect(entry(page, 89)).toBeInViewport()
    sandbox.save(log.turn('More', [{ text: `${'Text.\n\n'.repeat(60)}The latest.` }]), 'plain')
    await expect(page.locator('.wi-conversation').getByText('The latest.')).toBeInViewport()
  })
})

test('the Sessions list keeps its place on a reload, also of the session that was opened from it', async ({
  page,
  sandbox,
}) => {
  for (let n = 0; n < 400; n++)
    sandbox.save(sandbox.log(`s${n}`, { createdAt: 1e12 - n * 1e6 }).turn(`Task ${n}.`), 'plain')
  await page.goto(`${(await sandbox.serve()).url}/#page=sessions`)
  const scroller = page.locator('.wi-listing .wi-scroller')
  await expect(page.locator('.wi-page-body').getByRole('button', { name: 'All 400' })).toBeVisible()
  await scroller.evaluate((box) => box.scrollTo(0, box.scrollHeight * 0.85))
  const row = scroller.getByRole('link', { name: 'Task 345.' })
  await expect(row).toBeInViewport()
  const top = await topOf(row)

  await page.reload()
  await expect.poll(() => topOf(row)).toBeCloseTo(top, -1)
  await row.click()
  await page.reload()
  await page.goBack()
  await expect.poll(() => topOf(row)).toBeCloseTo(top, -1)
})

test('a search hit opens with its words in view and marked, whatever hid them', async ({ page, sandbox }) => {
  const steps = Array.from({ length: 400 }, (_, i) => ({ text: `Step ${i}.` }))
  steps[150] = { text: `${`${'Words. '.repeat(100)}\n\n`.repeat(60)}The **stale** mutex.` }
  steps[250] = { tools: [['bash', { command: 'make' }, `${'ok\n'.repeat(900)}\x1b[31mSegfault\x1b[0m here`]] }
  steps[251] = { tools: [['bash', { command: 'ls', workdir: '/srv/quokka' }, '']] }
  steps[252] = {
    tools: [['write', { file_path: 'a.py', content: `${'x = 1\n'.repeat(900)}wombat(2)\n` }, 'Created file']],
  }
  sandbox.save(
    longLog(sandbox, (n) => (n === 30 ? steps : undefined)),
    'plain',
  )
  const { url } = await sandbox.serve()

  for (const [query, marked] of [
    ['mutex+stale', 'stale'],
    ['segfault&tools=true', 'Segfault'],
    ['quokka&tools=true', 'quokka'],
    ['wombat(2&tools=true', 'wombat(2'],
  ]) {
    await page.goto(`${url}/#page=search&q=${query}`)
    await page.locator('.wi-hit', { hasText: marked }).click()
    await expect(currentMark(page)).toHaveText(marked)
    await expect(currentMark(page)).toBeInViewport()
  }
})

test('find steps through every match of a session by keyboard, loaded or not', async ({ page, sandbox }) => {
  const special = {
    3: [{ reasoning: 'A needle in a thought.', text: 'None.' }],
    40: [{ text: `One Needle. [A link](https://example.com/needle)\n\n${'Hay.\n\n'.repeat(80)}Two \`NEEDLE\`.` }],
    70: [{ tools: [['bash', { command: 'ls' }, `${'hay\n'.repeat(500)}neEdle.txt`]] }],
  }
  sandbox.save(
    longLog(sandbox, (n) => special[n]),
    'plain',
  )
  await page.goto(`${(await sandbox.serve()).url}/#session=long`)
  await expect(entry(page, 89)).toBeInViewport()
  const expectAt = async (index, text, status) => {
    await expect(entry(page, index).locator('mark[aria-current]')).toHaveText(text)
    await expect(currentMark(page)).toBeInViewport()
    await expect(findStatus(page)).toHaveText(status)
  }

  await page.keyboard.press('Control+f')
  await page.keyboard.type('needle')
  await expectAt(3, 'needle', /^1 of/)
  for (const [key, ...expected] of [
    ['Enter', 40, 'Needle', '2 of 4'],
    ['Enter', 40, 'NEEDLE', '3 of 4'],
    ['F3', 70, 'neEdle', '4 of 4'],
    ['Enter', 3, 'needle', '1 of 4'],
    ['Shift+Enter', 70, 'neEdle', '4 of 4'],
    ['Shift+Enter', 40, 'NEEDLE', '3 of 4'],
  ]) {
    await page.keyboard.press(key)
    await expectAt(...expected)
  }
  expect(await faultsIn(page)).toEqual([])

  await test.step('neither a text with no match nor closing moves the view', async () => {
    const word = entry(page, 40).locator('code')
    const top = await topOf(word)
    await page.keyboard.type('s(')
    await expect(findStatus(page)).toHaveText('No match')
    expect(await topOf(word)).toBe(top)
    await page.keyboard.press('Escape')
    await expect(page.locator('.wi-conversation .wi-scroller')).toBeFocused()
    await expect(word).toBeInViewport()
  })

  await page.getByRole('button', { name: 'Find in this session' }).click()
  await page.keyboard.type('Prompt 7')
  await expectAt(70, 'Prompt 7', '2 of 11')
})

test('at 1000 px, a click on a session opens its conversation', async ({ page, panel, sandbox }) => {
  sandbox.save(sandbox.log('s').turn('Hello'))
  await page.setViewportSize({ width: 1000, height: 800 })
  await page.goto(`${(await sandbox.serve()).url}/#page=sessions`)
  await page.locator('.wi-listing').getByRole('link', { name: 'Hello' }).click()
  await expect(page.locator('.wi-bubble')).toBeVisible()
  await expect(panel.root).toBeHidden()
  await page.getByRole('link', { name: 'Details' }).click()
  await page.reload()
  await expect(panel.entry('Hello')).toBeVisible()
})

test('an unreadable log says why in the column and what to do, until it can be read', async ({ page, sandbox }) => {
  const file = sandbox.save(sandbox.log('s').turn('Hello'), 'plain')
  const backup = readFileSync(file)
  writeFileSync(file, 'not a log\n')
  await page.goto(`${(await sandbox.serve()).url}/#session=s`)
  const column = page.locator('.wi-conversation')
  await expect(column).toContainText(/log cannot be read.*damaged.*restore it from a backup/)
  writeFileSync(file, backup)
  await expect(column.locator('.wi-bubble')).toHaveText('Hello')
})
