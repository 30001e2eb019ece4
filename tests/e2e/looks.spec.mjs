// Every view of the sample, in both themes and languages and at three widths.
import { gzipSync } from 'node:zlib'
import { expect, faultsIn, test } from './fixtures.mjs'

for (const [colorScheme, width, locale] of [
  ['light', 1440, 'en'],
  ['dark', 1440, 'zh-CN'],
  ['light', 300, 'zh-CN'],
  ['dark', 300, 'en'],
  ['light', 900, 'en'],
]) {
  test.describe(`${colorScheme}, ${width} px, ${locale}`, () => {
    test.use({ colorScheme, locale, viewport: { width, height: 900 } })

    test('nothing overflows, and axe finds no fault', async ({ page, panel, sandbox }) => {
      await page.goto((await sandbox.start('serve', '--port', '0', '--demo')).url)
      await page.locator('.wi-session').first().click()
      await expect(page.locator('html')).toHaveAttribute('lang', locale)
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

      await panel.ranked('touched').first().click()
      await expect(page.locator('.wi-source')).toBeVisible()
      expect(await faultsIn(page), 'file').toEqual([])

      await panel.ranked('touches').first().click()
      await expect(page.locator('[data-target="true"] .wi-code').first()).toBeInViewport()
      await page.locator('[data-entry="7"] .wi-fold > button').first().click()
      await page.locator('[data-target="true"]').evaluate((part) => part.getAnimations()[0]?.finish())
      expect(await faultsIn(page), 'conversation').toEqual([])
    })
  })
}

test('the panel’s first load is at most 60 KB gzipped, and has neither the chart nor Markdown', async ({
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
  expect(texts.join()).not.toMatch(/valToPos|codespan/)
})
