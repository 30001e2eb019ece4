// Tests how the page and the panel show the turns that a rewind has undone.
import { expect, faultsIn, test } from './fixtures.mjs'

const entry = (page, index) => page.locator(`.wi-conversation [data-entry="${index}"]`)

function rewound(sandbox) {
  const log = sandbox.claudeLog('s').turn('Keep this')
  const { leaf } = log
  log.prompt('Drop the tables').reply({ tools: [['Bash', { command: 'psql' }]], usage: { input: 50_000 } })
  return log.reply({ text: 'Dropped.' }).turn('And the views').rewindTo(leaf).turn('Rename them')
}

test('undone turns are folded where they happened, and the outline leads to them', async ({ page, panel, sandbox }) => {
  sandbox.save(rewound(sandbox))
  await page.goto((await sandbox.serve()).url)
  const rows = page.locator('.wi-outline [data-main]')
  await expect(rows).toHaveText([/Keep this/, '2 prompts undone', /Rename them/])
  await expect(page.locator('.wi-outline .wi-count')).toHaveText('2')
  await expect(page.locator('.wi-bubble')).toHaveText(['Keep this', 'Rename them'])

  await rows.nth(1).press('ArrowRight')
  await expect(rows).toHaveText([/Keep this/, '2 prompts undone', /Drop the tables/, /And the views/, /Rename them/])
  await page.keyboard.press('ArrowDown')
  await page.keyboard.press('Enter')
  await expect(page).toHaveURL(/entry=-2$/)
  await expect(page.locator('.wi-bubble')).toHaveText(['Keep this', 'Drop the tables', 'And the views', 'Rename them'])
  await expect(entry(page, -2)).toContainText(/^Undone.*Dropped\./)
  await expect(entry(page, 1)).not.toContainText('Undone')
  await expect(page.getByText('It was still paid for')).toBeVisible()

  await rows.nth(1).click()
  await expect(rows).toHaveCount(3)
  await page.reload()
  await panel.filter.fill('views')
  await expect(panel.entries).toHaveText([/And the views/])
  await expect(entry(page, -2)).toBeInViewport()

  await page.goto(page.url().replace('-2', '-4'))
  await expect(page.getByText('The session has no such entry')).toBeVisible()
})

test('a cost row and a search hit are marked as undone, and lead to their turn', async ({ page, panel, sandbox }) => {
  sandbox.save(rewound(sandbox))
  const { url } = await sandbox.serve()
  await page.goto(url)
  await panel.tab('Cost')
  await expect(panel.ranked('costliest').filter({ hasText: 'Undone' })).toHaveText([/^Drop the/, /^And the views/])
  await panel.ranked('costliest').first().click()
  await expect(entry(page, -2)).toHaveAttribute('aria-current', 'true')

  await page.goto(`${url}/#page=search&q=views`)
  await expect(page.locator('.wi-hit')).toHaveText([/And the views.*Undone/])
  await page.locator('.wi-hit').click()
  await expect(entry(page, -3)).toHaveAttribute('aria-current', 'true')
  await expect(entry(page, -3).locator('.wi-bubble')).toBeInViewport()
})

test('a rewind folds the undone turns at once, except those that are being read', async ({ page, panel, sandbox }) => {
  const log = sandbox.claudeLog('s').turn('First')
  const { leaf } = log
  sandbox.save(log.turn('Unread'))
  await page.goto((await sandbox.serve()).url)
  const bubbles = page.locator('.wi-bubble')
  await expect(bubbles).toHaveText(['First', 'Unread'])

  log.rewindTo(leaf).prompt('Read')
  sandbox.save(log.reply({ tools: [['Bash', { command: 'ls' }, 'the listing']] }).reply({ text: 'Listed.' }))
  await expect(bubbles).toHaveText(['First', 'Read'])
  await entry(page, 1).getByRole('button', { name: /^Bash/ }).click()

  sandbox.save(log.rewindTo(leaf).turn('Last'))
  await expect(panel.entries).toHaveText([/First/, /Last/])
  await expect(entry(page, 1).locator('.wi-bubble')).toHaveText('Last')
  await expect(page.locator('[data-undone="true"]').getByText('the listing')).toBeVisible()
})

test.describe('in Chinese, dark and narrow', () => {
  test.use({ locale: 'zh-CN', colorScheme: 'dark', viewport: { width: 300, height: 900 } })

  test('beside a host’s chat, the panel opens an undone turn over itself', async ({ page, panel, sandbox }) => {
    sandbox.save(rewound(sandbox))
    await page.goto(`${(await sandbox.serve()).url}/api/v1/health`)
    await page.evaluate(async () => {
      const { mountPanel } = await import('/panel.js')
      document.body.replaceChildren()
      document.body.style.height = '100vh'
      // This chat claims to show every place, so the sheet opens only if the panel does not ask it.
      mountPanel(document.body, { sessionId: 's', locale: 'zh', jump: async () => true })
    })
    await page.getByRole('button', { name: '已撤销 2 条提问' }).click()
    await panel.entry('And the views').locator('[data-main]').click()
    const sheet = page.getByRole('dialog')
    await expect(sheet.locator('.wi-reader')).toContainText(/^已撤销.*And the views/)
    await sheet.getByRole('button', { name: '上一条' }).click()
    await expect(sheet.locator('.wi-bubble')).toHaveText('Drop the tables')
  })

  test('nothing overflows, and axe finds no fault', async ({ page, panel, sandbox }) => {
    sandbox.save(rewound(sandbox))
    await page.goto(`${(await sandbox.serve()).url}/#session=s&view=panel`)
    await panel.root.getByRole('button', { name: '已撤销 2 条提问' }).click()
    expect(await faultsIn(page)).toEqual([])
    await panel.entry('Drop the tables').locator('[data-main]').click()
    await expect(entry(page, -2)).toContainText('Dropped.')
    expect(await faultsIn(page)).toEqual([])
  })
})
