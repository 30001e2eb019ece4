import { expect, holdRequests, test } from './fixtures.mjs'

const boxOf = (page) => page.getByRole('searchbox', { name: 'Search all sessions' })

test('a key leads to the search, whose hits are marked, filtered and open their place', async ({
  page,
  panel,
  sandbox,
}) => {
  const claude = sandbox.claudeLog('c').title('Needle work').turn('First').turn('😀 <i>a needle</i> here')
  sandbox.save(claude.prompt('Look').reply({ tools: [['Bash', { command: 'ls' }, 'needle.txt']] }))
  sandbox.save(sandbox.codexLog({ time: '2024-05-06T07:00:00Z' }).turn('Where?', 'The needle is in the hay.'))
  await page.goto((await sandbox.serve()).url)
  await expect(panel.entry('First')).toBeVisible()
  await panel.filter.press('/')
  await expect(panel.filter).toHaveValue('/')
  await page.keyboard.press('Control+k')
  await page.keyboard.type('NEEDLE')

  const hits = page.locator('.wi-hit')
  await expect(hits).toHaveText([/^Needle work.*Title/, /😀 <i>a needle<\/i> here.*Prompt/, /in the hay.*Codex.*Reply/])
  await expect(hits.locator('mark')).toHaveText(['Needle', 'needle', 'needle'])
  await expect(hits.first()).toHaveAttribute('href', '#session=c')
  await expect(hits.nth(1)).toHaveAttribute('href', '#session=c&entry=1&find=NEEDLE')

  await page.getByRole('switch', { name: 'Tool calls too' }).click()
  await hits.filter({ hasText: 'needle.txt' }).click()
  await expect(page.locator('[data-target="true"]').getByText('needle.txt')).toBeInViewport()

  await page.keyboard.press('/')
  await expect(boxOf(page)).toBeFocused()
  await expect(hits).toHaveCount(4)
  await page.getByLabel('To', { exact: true }).fill('2024-05-06')
  await expect(hits).toHaveText([/in the hay/])
  await page.reload()
  await expect(boxOf(page)).toHaveValue('NEEDLE')
  await page.getByRole('combobox', { name: 'Agent' }).selectOption('Claude Code')
  await expect(page.getByText('Nothing has all these words')).toBeVisible()
})

test('half-composed text is not searched for, and a late answer is not shown', async ({ page, sandbox }) => {
  sandbox.save(sandbox.log('s').turn('修复合计').turn('apple').turn('banana'))
  const asked = []
  page.on('request', (request) => asked.push(...new URL(request.url()).searchParams.getAll('q')))
  await page.clock.install()
  await page.goto(`${(await sandbox.serve()).url}/#page=search`)
  await expect(boxOf(page)).toBeFocused()
  const snippets = page.locator('.wi-snippet')

  const ime = await page.context().newCDPSession(page)
  await ime.send('Input.imeSetComposition', { text: 'heji', selectionStart: 4, selectionEnd: 4 })
  await expect(boxOf(page)).toHaveValue('heji')
  await page.clock.runFor(1000)
  await ime.send('Input.insertText', { text: '合计' })
  await expect(snippets).toHaveText(['修复合计'])
  expect(asked).toEqual(['合计'])

  const releaseApple = await holdRequests(page, (url) => url.searchParams.get('q') === 'apple')
  const releaseBanana = await holdRequests(page, (url) => url.searchParams.get('q') === 'banana')
  await boxOf(page).fill('apple')
  await expect.poll(() => asked).toContain('apple')
  await boxOf(page).fill('banana')
  await expect(page).toHaveURL(/q=banana/)
  releaseApple()
  await expect.poll(() => asked).toContain('banana')
  await expect(snippets).toHaveText(['修复合计'])
  releaseBanana()
  await expect(snippets).toHaveText(['banana'])

  await page.goBack()
  await expect(boxOf(page)).toHaveValue('')
})

test('the box takes a phrase, a pattern and filters, and dates hits in the chosen zone', async ({ page, sandbox }) => {
  const log = sandbox
    .claudeLog('c', { time: Date.UTC(2024, 4, 6, 20) })
    .turn('a stale mutex')
    .turn('mutex, not stale')
  const tools = [
    ['Write', { file_path: '/srv/lock.c', content: 'E1042' }],
    ['Bash', { command: 'make' }, 'no rule', { isError: true }],
  ]
  sandbox.save(log.prompt('Go').reply({ tools }))
  await page.goto(`${(await sandbox.serve()).url}#page=search&timezone=Asia/Shanghai`)
  const hits = page.locator('.wi-hit')
  for (const [typed, found] of [
    ['"stale mutex"', /May 7, 2024.*04:00.*a stale mutex/],
    ['/mutex, \\w+/', /mutex, not/],
    ['file:*.c', /lock\.c.*Written by a call/],
    ['failed:', /make → no rule.*Failed/],
  ]) {
    await boxOf(page).fill(typed)
    await expect(hits).toHaveText([found])
  }
  await boxOf(page).fill('/(a/')
  await expect(page.getByText('The pattern cannot be used: missing )')).toBeVisible()
})
