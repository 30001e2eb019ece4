// Tests prices, the currency and budgets in the real DSH.
import { expect, faultsIn, openInDsh, submitFields, tarball, test } from './fixtures.mjs'

test('in DSH a model is given a price, which brings a budget near', async ({ page, panel, dsh, sandbox }) => {
  sandbox.configure({ currency: { code: 'CNY', perUsd: 7 }, budgets: [{ usd: 10, per: 'month', agent: 'dsh' }] })
  dsh.plugin('add', '--offline', tarball)
  await dsh.start()
  const id = await dsh.newSession(sandbox.workspace)
  await dsh.rpc('session.selectModel', { sessionId: id, provider: 'deepseek-official', model: 'mystery' })
  await dsh.turn(id, 'Hello')
  await openInDsh(page, dsh, id)

  await panel.tab('Cost')
  await page.getByRole('button', { name: 'Set a price for mystery' }).click()
  await expect(page.locator('.wi-limit-notice')).toHaveCount(0)
  const rate = String(9.05e6 / sandbox.json('usage').allTokens)
  await submitFields(page, rate, rate)
  await expect(panel.figure('cost')).toHaveText('≈¥63.35')
  await expect(page.locator('.wi-limit-notice')).toContainText(/^Monthly budget · 90% used ≈¥63\.35 of ¥70/)
  expect(await faultsIn(page, '.wi')).toEqual([])
})
