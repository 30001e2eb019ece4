// Tests the panel's heading and Overview on the standalone page: the layout, the outline, waiting sessions and Chinese.
import { appendFileSync } from 'node:fs'
import { expect, expectPanelToFit, faultsIn, test } from './fixtures.mjs'

const failing = (command, ms) => ['bash', { command }, `${command} broke`, { isError: true, ms }]
const passing = ['bash', { command: 'ls' }, 'a.txt']

for (const locale of ['en', 'zh-CN']) {
  test.describe(locale, () => {
    test.use({ locale })

    test('the tabs have names, the Overview needs no scrolling, and a reload keeps the tab', async ({
      page,
      panel,
      sandbox,
    }) => {
      // A Claude Code session has the most to show: cache writes, a subagent, and what its log cannot tell.
      const log = sandbox.claudeLog('s')
      for (let n = 1; n <= 40; n++) {
        log.turn(`Prompt ${n}.`, 'Done.', { input: 10, cacheRead: 1000 * n, cacheWrite: 900, output: 50 })
        sandbox.write(`workspace/file-${n}.txt`)
      }
      for (let n = 1; n <= 5; n++) log.reply({ tools: [failing('make').with(0, 'Bash')] })
      sandbox.save(log)
      sandbox.save(log.subagent('helper').turn('Help'))
      await page.goto(`${(await sandbox.serve()).url}/#session=s`)
      await expect(page.locator('.wi-findings-line')).toBeVisible()
      await expect(panel.figure('with-subagents')).toBeVisible()
      await expect(panel.file('file-1.txt')).toBeVisible()
      await expectPanelToFit(panel)

      const third = panel.root.getByRole('tab').nth(2)
      await third.click()
      await page.reload()
      await expect(third).toHaveAttribute('aria-selected', 'true')
    })
  })
}

test('the filter finds words anywhere in a prompt or a reply, and shows them', async ({ page, panel, sandbox }) => {
  const filler = 'lorem ipsum '.repeat(40)
  const log = sandbox
    .log('s')
    .turn(`Long prompt ${filler} 😀 <b>Zebra</b> crossing`)
    .turn('Long reply', [{ text: `${filler} a zebra at last` }])
    .turn('A short zebra')
    .turn('Nothing here')
  sandbox.save(log)
  await page.goto((await sandbox.serve()).url)
  await panel.filter.pressSequentially('zebra')
  await expect(panel.entries).toHaveText([
    /^Long prompt.*In the prompt: .*<b>Zebra<\/b> crossing$/,
    /^Long reply.*In a reply: .*a zebra at last$/,
    /^A short zebra[^a-z]*ms(\w+ \d+, )*[\d:]+$/,
  ])
  await expect(panel.entries.locator('mark')).toHaveText(['Zebra', 'zebra', 'zebra'])
  expect(await faultsIn(page, '.wi-panel')).toEqual([])

  sandbox.save(log.turn(`Later ${filler} zebra`))
  await expect(page.locator('.wi-outline .wi-count')).toHaveText('4 of 5')
  await panel.filter.fill('zebra giraffe')
  await expect(page.getByText('Nothing matches')).toBeVisible()
  await panel.filter.clear()
  await expect(panel.entries).toHaveCount(5)
  await expect(page.locator('.wi-entry-match')).toHaveCount(0)
})

test('failures are marked and can be stepped through, and entries show their duration', async ({
  page,
  panel,
  sandbox,
}) => {
  const log = sandbox.log('s')
  const failures = {
    3: [failing('first', 641_000)],
    170: [failing('second'), failing('third')],
    390: [failing('last')],
  }
  for (let n = 1; n <= 400; n++)
    log.turn(`Prompt ${n}.`, [{ tools: [passing, ...(failures[n] ?? [])] }, { text: 'Ok.' }])
  sandbox.save(log)
  await page.goto((await sandbox.serve()).url)
  const expectAt = async (n, command) => {
    await expect(page.locator('[data-target="true"]').getByText(`${command} broke`)).toBeInViewport()
    await expect(panel.entry(`Prompt ${n}.`).locator('[aria-current="true"]')).toBeInViewport()
  }

  await expect(panel.root.getByText('3 with failures')).toBeVisible()
  await page.getByRole('button', { name: 'Next failure' }).click()
  await expectAt(3, 'first')
  await expect(panel.entry('Prompt 3.').locator('.wi-entry-duration')).toHaveText('10m 41s')
  await page.getByRole('button', { name: 'Previous failure' }).click()
  await expectAt(390, 'last')

  await panel.entry('Prompt 389.').locator('[data-main]').press('p')
  await expectAt(170, 'second')
  await expect(panel.entry('Prompt 170.').locator('[data-main]')).toBeFocused()
  await page.keyboard.press('n')
  await expectAt(390, 'last')
  await page.keyboard.press('p')
  await panel.entry('Prompt 171.').locator('[data-main]').click()
  await expect(page.locator('[data-target="true"]')).toHaveCount(0)
  await panel.entry('Prompt 170.').getByRole('button', { name: '2 failed calls' }).click()
  await expectAt(170, 'second')
  expect(await faultsIn(page, '.wi-panel')).toEqual([])
})

test('the heading counts the waiting sessions, and leads to them', async ({ page, panel, sandbox }) => {
  sandbox.save(sandbox.log('s').turn('Mine'))
  await page.goto(`${(await sandbox.serve()).url}/#session=s`)
  await expect(panel.entry('Mine')).toBeVisible()
  const count = panel.root.getByRole('button', { name: /waiting$/ })
  await expect(count).toHaveCount(0)

  const push = ['bash', { command: 'git push' }, '', { approvalMs: 0, isPending: true }]
  const approval = sandbox.log('approval', { createdAt: Date.now() - 600_000 }).startTurn('Publish')
  sandbox.save(approval.step({ tools: [push] }))
  const ask = ['AskUserQuestion', { questions: [{ question: 'Which <b>port</b>?' }] }, '', { isPending: true }]
  sandbox.save(
    sandbox
      .claudeLog('question', { time: Date.now() - 120_000 })
      .prompt('Serve it')
      .reply({ tools: [ask] }),
  )
  await expect(count).toHaveAccessibleName('2 waiting')
  await count.press('Enter')
  const rows = page.getByRole('dialog', { name: 'Sessions that need you' }).getByRole('listitem')
  await expect(rows).toHaveText([
    /^Publishfor \d+m \d+s.*git pushApprovalworkspace · DSH$/,
    /^Serve itfor \dm \d+sWhich <b>port<\/b>\?Questionworkspace · Claude Code$/,
  ])
  expect(await faultsIn(page, '.wi-panel')).toEqual([])

  sandbox.save(approval.endTurn({ kind: 'aborted' }))
  await expect(rows).toHaveCount(1)
  await rows.getByRole('button').click()
  await expect(panel.entry('Serve it')).toBeVisible()
  await expect(count).toHaveAccessibleName('1 waiting')
})

test('a subagent goes by the name that its parent gave it', async ({ page, panel, sandbox }) => {
  const log = sandbox.claudeLog('s').turn('Delegate')
  sandbox.save(log)
  const file = sandbox.save(log.subagent('a1').turn('You are to look through every file'))
  sandbox.write(file.replace(/\.jsonl$/, '.meta.json'), JSON.stringify({ description: 'Survey the files' }))
  await page.goto(`${(await sandbox.serve()).url}/#session=s`)
  await panel.tab('Cost')
  await panel.ranked('subagents').getByText('Survey the files').click()
  await expect(page.getByRole('heading', { level: 1, name: 'Survey the files' })).toBeVisible()
})

test.describe('in Chinese', () => {
  test.use({ locale: 'zh-CN' })

  test('the server’s warnings and errors are Chinese, and its own words can be unfolded', async ({
    page,
    panel,
    sandbox,
  }) => {
    appendFileSync(sandbox.save(sandbox.log('s').turn('你好'), 'plain'), 'garbage\nmore garbage\n')
    await page.goto((await sandbox.serve()).url)
    await panel.root.getByText('此日志有 2 条警告').click()
    await expect(panel.root.getByText('日志中有一行无法解析，已跳过。')).toBeVisible()
    const original = panel.root.getByText(/Skipped a line at byte \d+/)
    await expect(original).toBeHidden()
    await panel.root.getByText('服务器原文').click()
    await expect(original).toBeVisible()

    await panel.tab('断点')
    await page.locator('.wi-break-rules [aria-expanded]').click()
    await page.locator('[name="contextOver"]').fill('180')
    await page.keyboard.press('Enter')
    await expect(page.getByRole('alert')).toHaveText(/^“.+”的值无效[^a-z]+$/, { useInnerText: true })
    await expect(page.getByRole('alert')).toContainText('from 0 to 100')
  })
})
