// Tests the panel and the conversation on Claude Code's and Codex's logs.
import { expect, test } from './fixtures.mjs'

test('the panel marks what is assumed or not logged, and injected texts fold into one row', async ({
  page,
  panel,
  sandbox,
}) => {
  const claude = sandbox.claudeLog('c', { old: true }).turn('Go', 'Done.', { input: 50_000, output: 10 })
  sandbox.save(claude.command('/model'))
  const codex = sandbox.codexLog({ cwd: sandbox.path('deleted') })
  sandbox.save(codex.prompt('Sum').reply({ reasoning: '**Planning** it', text: 'Done.' }).end())
  const { url } = await sandbox.serve()

  await page.goto(`${url}/#session=c`)
  await expect(page.locator('[data-figure="window"]')).toHaveText('Window (assumed)200,000')
  await expect(page.locator('.wi-gauge')).toHaveText('≈25.0%')
  await expect(panel.figure('system')).toHaveText('Not logged')
  await page.getByText('What this log cannot tell').click()
  await expect(page.getByText('summaries and titles are not logged')).toBeVisible()
  const folds = page.locator('.wi-fold > button')
  await expect(folds).toHaveText([/^Injected ×3/])
  await folds.click()
  await expect(folds).toHaveCount(4)

  await page.goto(`${url}/#session=${codex.id}`)
  await expect(page.locator('[data-figure="window"]')).toHaveText('Window258,400')
  await expect(folds).toHaveText(['ReasoningPlanning it'])
  await expect(page.getByText('This folder is gone')).toBeVisible()
  await panel.tab('Context')
  await expect(page.getByText(/left out above: .*tool schemas/)).toBeVisible()
})
