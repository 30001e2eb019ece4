// Tests the conversation in the standalone page's middle column.
import { expect, test } from './fixtures.mjs'

const entry = (page, index) => page.locator(`.wi-conversation [data-entry="${index}"]`)

test('a reply is Markdown, but no markup in a log runs or loads anything', async ({ page, panel, sandbox }) => {
  const markup = '<img src=x onerror=alert(1)><b>bold</b>'
  const reply = [
    `# Title\n\n**Strong** &amp; \`<i>&amp;\` ${markup}`,
    '<script>alert(1)</script>',
    '[good](https://example.com/) [bad](javascript:alert(1)) ![picture](https://example.com/p.png)',
    '| a | b |\n|---|--:|\n| 1 | 2 |',
    '- [x] done\n  1. inner',
    `\`\`\`html\n${markup}\n\`\`\``,
  ].join('\n\n')
  const tools = [[markup, { [markup]: markup }, markup, { isError: true }]]
  const log = sandbox.log('s').turn(`**typed** ${markup}`, [{ reasoning: markup, text: reply, tools }])
  sandbox.save(
    log.turn('Deep', [
      { text: `${'>'.repeat(20_000)} deep` },
      { text: `${'|a'.repeat(2000)}|\n${'|-'.repeat(2000)}|\n${'x\n'.repeat(4000)}` },
    ]),
  )
  const { url } = await sandbox.serve()
  const foreign = []
  page.on('request', (request) => request.url().startsWith(url) || foreign.push(request.url()))
  await page.goto(`${url}/#session=s&entry=0`)

  const first = entry(page, 0)
  await expect(first.locator('.wi-bubble')).toHaveText(`**typed** ${markup}`)
  await expect(first.locator('strong')).toHaveText('Strong')
  await expect(first.locator('.wi-markdown')).toContainText(`Strong & <i>&amp; ${markup}<script>alert(1)</script>`)
  await expect(first.locator('.wi-markdown a')).toHaveText(['good', '[Image: picture]'])
  await expect(first.locator('td')).toHaveText(['1', '2'])
  await expect(first.locator('ul > li')).toHaveText('☑ doneinner')
  for (const fold of await first.locator('.wi-fold > button').all()) await fold.click()
  await expect(first.locator('pre.wi-error')).toHaveText(markup)
  await expect(entry(page, 1)).toContainText('deep')
  for (const name of ['Context', 'Cost', 'Activity']) await panel.tab(name)
  await expect(page.locator('.wi-table')).toContainText(markup)

  await expect(page.locator('main :is(img, script, b, i:not(.wi-gauge i))')).toHaveCount(0)
  expect(foreign).toEqual([])
})

test('a long session: few entries are in the page, each has an address, and it follows the end', async ({
  page,
  panel,
  sandbox,
}) => {
  const log = sandbox.log('s')
  const output = `${'line\n'.repeat(30)}LAST LINE`
  for (let n = 0; n < 3000; n++) {
    log.turn(`Prompt ${n}.`, [
      { tools: [['bash', { command: `run ${n}` }, output]] },
      { text: 'Text.\n\n'.repeat(n % 9) },
    ])
  }
  sandbox.save(log, 'plain')
  const { url } = await sandbox.serve()
  await page.goto(url)
  await expect(entry(page, 2999)).toBeInViewport({ ratio: 0.9 })
  expect(await page.locator('.wi-reader').count()).toBeLessThan(30)

  await test.step('at the end, it follows', async () => {
    log.now = Date.now()
    sandbox.save(log.startTurn('Live'), 'plain')
    await expect(entry(page, 3000)).toContainText('In progress')
    sandbox.save(log.step({ text: `${'Paragraph.\n\n'.repeat(60)}The latest.` }), 'plain')
    await expect(page.locator('.wi-conversation').getByText('The latest.')).toBeInViewport()
  })

  await test.step('an address opens its entry, and what is open there survives updates and scrolling', async () => {
    await page.goto(`${url}/#session=s&entry=1234`)
    await page.reload()
    await expect(entry(page, 1234).locator('.wi-bubble')).toBeInViewport()
    await entry(page, 1234).getByRole('button', { name: 'run 1234' }).click()
    await expect(entry(page, 1234)).not.toContainText('LAST LINE')
    await entry(page, 1234).getByRole('button', { name: 'Show all' }).click()
    await expect(entry(page, 1234)).toContainText('LAST LINE')

    const before = await entry(page, 1234).boundingBox()
    sandbox.save(log.endTurn().turn('Another'), 'plain')
    await expect(panel.entry('Another')).toBeVisible()
    expect(await entry(page, 1234).boundingBox()).toEqual(before)

    await page.getByRole('button', { name: 'Go to the latest' }).click()
    await expect(entry(page, 3001)).toBeInViewport()
    await expect(entry(page, 1234)).toHaveCount(0)
    await panel.filter.fill('Prompt 1234.')
    await panel.entry('Prompt 1234.').locator('[data-main]').click()
    await expect(entry(page, 1234).getByText('LAST LINE')).toBeInViewport()
  })

  await test.step('scrolling up through entries that are still loading moves only by what was scrolled', async () => {
    const top = async () => (await entry(page, 1234).boundingBox()).y
    const start = await top()
    await page.locator('.wi-conversation').hover()
    for (let n = 1; n <= 3; n++) {
      await page.mouse.wheel(0, -250)
      await expect.poll(top).toBe(start + n * 250)
      await expect(page.locator('.wi-reader[aria-busy="true"]')).toHaveCount(0)
      expect(await top()).toBe(start + n * 250)
    }
  })

  await page.goto(`${url}/#session=s&entry=99999`)
  await expect(page.getByText('The session has no such entry')).toBeVisible()
})

test('an entry of 2,000 steps shows its ends and the step asked for, and the rest on request', async ({
  page,
  sandbox,
}) => {
  sandbox.save(
    sandbox.log('s').turn(
      'Go',
      Array.from({ length: 2000 }, (_, i) => ({ text: `Step ${i + 1}.` })),
    ),
    'plain',
  )
  await page.goto(`${(await sandbox.serve()).url}/#session=s&entry=0&step=1.950`)
  await expect(page.locator('[data-target="true"]')).toHaveText('Step 950.')
  await expect(page.locator('[data-target="true"]')).toBeInViewport()
  await expect(page.locator('.wi-gap')).toHaveText(['Show more (800 left)', 'Show more (900 left)'])
  await page.locator('.wi-gap button').first().click()
  await expect(entry(page, 0).getByText('Step 100.')).toBeInViewport()
})
