// Tests every view of the sample, in both themes and languages and at three widths.
import { gzipSync } from 'node:zlib'
import { startToolHook } from '../dsh/tool-hook.mjs'
import { expect, faultsIn, test } from './fixtures.mjs'

const PAGES = [
  ['page=sessions', '.wi-listed'],
  ['page=active', '.wi-live-card'],
  ['page=search&q=harbour&tools=true', '.wi-hit'],
  ['page=usage', '.wi-report-bars'],
  ['page=usage&by=session', '.wi-report-leaders'],
  ['page=storage', '.wi-holder'],
  ['session=session-sample', 'a.wi-result:not(.wi-hit)'],
]

// The pages and the last two tabs get each theme, language and layout once, since axe takes about a second for each.
for (const [colorScheme, width, locale, hasPages] of [
  ['light', 1440, 'en'],
  ['dark', 1440, 'zh-CN', true],
  ['dark', 300, 'zh-CN'],
  ['light', 300, 'en', true],
  ['light', 900, 'en'],
]) {
  test.describe(`${colorScheme}, ${width} px, ${locale}`, () => {
    test.use({ colorScheme, locale, viewport: { width, height: 900 } })

    test('nothing overflows, and axe finds no fault', async ({ page, panel, sandbox }) => {
      // A server with no history serves the sample too, and unlike --demo it shares its state with the commands below.
      await page.goto((await sandbox.start('serve', '--port', '0')).url)
      await page.locator('.wi-session').first().click()
      await expect(page.locator('html')).toHaveAttribute('lang', locale)
      if (width < 1080) await page.locator('.wi-other-column').click()
      await panel.file('tides').click()
      await expect(panel.file('predict.py').locator('[data-mark]')).toBeAttached()
      for (const twisty of await panel.entries.locator('.wi-twisty').all()) await twisty.click()
      expect(await faultsIn(page)).toEqual([])

      for (const [index, section] of ['heaviest', 'cache', 'touched'].entries()) {
        await page
          .getByRole('tab')
          .nth(index + 1)
          .click()
        await expect(panel.ranked(section).first()).toBeVisible()
        expect(await faultsIn(page), section).toEqual([])
      }

      if (hasPages) {
        await page.getByRole('tab').nth(4).click()
        await page.locator('.wi-changes select').selectOption({ index: 1 })
        await expect(page.locator('.wi-changes .wi-diff-view [data-token]').first()).toBeVisible()
        expect(await faultsIn(page, '.wi-panel'), 'changes').toEqual([])

        await page.getByRole('tab').nth(5).click()
        await page.locator('.wi-continuing .wi-button').click()
        await page.locator('.wi-send .wi-choice > button').last().click()
        expect(await faultsIn(page, '.wi-panel'), 'hand-off').toEqual([])
        await page.keyboard.press('Escape')
        await page.locator('.wi-saving .wi-button').click()
        await expect(page.locator('.wi-diff ins').first()).toBeVisible()
        expect(await faultsIn(page, '.wi-panel'), 'diff').toEqual([])
        await page.locator('.wi-sheet .wi-primary').click()
        await expect(page.locator('.wi-state')).toBeVisible()
        expect(await faultsIn(page, '.wi-panel'), 'checkpoint').toEqual([])

        const sessionId = new URLSearchParams(new URL(page.url()).hash.slice(1)).get('session')
        sandbox.json('break', 'add', '--tool', 'bash', '--match', 'git push')
        sandbox.json('task', 'add', 'Publish the tide tables')
        const hook = startToolHook(sandbox, sessionId, 'bash', { command: 'git push origin main' })
        await page.getByRole('tab').nth(6).click()
        await page.locator('.wi-answers [aria-expanded]').click()
        await page.locator('.wi-break-rules [aria-expanded]').click()
        await page.locator('.wi-tasks .wi-row').click()
        await expect(page.locator('.wi-timeline li')).toBeVisible()
        expect(await faultsIn(page, '.wi-panel'), 'breakpoints').toEqual([])
        sandbox.json('break', 'deny')
        await hook
        await page.getByRole('tab').nth(3).click()
      }

      await panel.ranked('touched').filter({ hasText: 'harbours.py' }).click()
      await expect(page.locator('.wi-source')).toBeVisible()
      expect(await faultsIn(page), 'file').toEqual([])

      await panel.ranked('touches').first().click()
      await expect(page.locator('[data-target="true"] .wi-diff-view').first()).toBeInViewport()
      await page.locator('[data-entry="7"] .wi-fold > button').first().click()
      await page.locator('[data-target="true"]').evaluate((part) => part.getAnimations()[0]?.finish())
      expect(await faultsIn(page), 'conversation').toEqual([])
    })

    if (!hasPages) return
    test('on the pages about all sessions, nothing overflows and axe finds no fault', async ({ page, sandbox }) => {
      const { url } = await sandbox.start('serve', '--port', '0', '--demo')
      for (const [address, content] of PAGES) {
        await page.goto(`${url}/#${address}`)
        await expect(page.locator(content).first()).toBeVisible()
        expect(await faultsIn(page, '.wi-kept-page:not([inert])'), address).toEqual([])
      }
    })
  })
}

test('the panel’s first load is at most 60 KB gzipped, and has neither the chart, Markdown nor the pages', async ({
  page,
  panel,
  sandbox,
}) => {
  const { url } = await sandbox.start('serve', '--port', '0', '--demo')
  await page.goto(`${url}/api/v1/health`)
  const loaded = []
  page.on('response', (response) => /\.(js|css)$/.test(response.url()) && loaded.push(response.text()))
  await page.evaluate(async () => {
    const { mountPanel } = await import('/panel.js')
    document.body.replaceChildren()
    mountPanel(document.body, { sessionId: 'latest', locale: 'en' })
  })
  await expect(panel.file('README.md')).toBeAttached()

  const texts = await Promise.all(loaded)
  const size = texts.reduce((sum, text) => sum + gzipSync(text).length, 0)
  expect(size).toBeGreaterThan(10_000)
  expect(size).toBeLessThanOrEqual(60_000)
  expect(texts.join()).not.toMatch(
    /valToPos|codespan|Active now|wi-listed|Continue in a new|Pause at the next|wi-diff-view|wi-blame|still believes/,
  )
})
