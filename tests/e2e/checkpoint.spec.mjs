// Tests the Checkpoint tab on the standalone page.
import { existsSync, readFileSync } from 'node:fs'
import { expect, faultsIn, test } from './fixtures.mjs'

const FOLDER = 'workspace/_project_specs/session'
const HOSTILE = '<img src=x onerror=alert(1)> [click](javascript:alert(1)) **mine**'

test.use({ permissions: ['clipboard-read', 'clipboard-write'] })

test('a save is previewed and confirmed, edits are followed, and the hand-off is copied', async ({
  page,
  panel,
  sandbox,
}) => {
  const button = (name) => panel.root.getByRole('button', { name, exact: true })
  const badge = panel.root.getByRole('img', { name: 'A save is due' })
  const log = sandbox.log('s').startTurn('Chart the tides')
  const todos = [
    { content: 'Read the gauge', status: 'completed' },
    { content: 'Draw the chart', status: 'in_progress' },
  ]
  log.event('todo/write', { todos })
  sandbox.save(log.step({ text: 'Read.' }).endTurn())
  await page.goto((await sandbox.serve()).url)
  await expect(badge).toBeVisible()
  await panel.tab('Checkpoint')

  await button('Save…').press('Enter')
  await expect(button('Full')).toHaveAttribute('aria-pressed', 'true')
  await button('Archive').click()
  await expect(page.locator('.wi-diff')).toHaveCount(2)
  await page.getByLabel('Topic').dispatchEvent('keydown', { key: 'Escape', isComposing: true })
  await page.getByLabel('Topic').fill('gauge')
  await expect(page.locator('.wi-diff-heading', { hasText: '-gauge.md' })).toBeVisible()
  await expect(page.locator('.wi-diff ins', { hasText: 'Draw the chart' }).first()).toBeVisible()
  await expect(page.locator('.wi-changes')).not.toContainText('<!-- workspace-inspector')
  expect(existsSync(sandbox.path(FOLDER))).toBe(false)
  await button('Save').click()
  await expect(page.locator('[data-section="activeTask"]')).toContainText('Draw the chart')
  await expect(button('Save…')).toBeFocused()
  await expect(badge).toBeHidden()

  const state = sandbox.path(`${FOLDER}/current-state.md`)
  sandbox.write(state, `${readFileSync(state, 'utf8')}\n## Notes\n\n${HOSTILE}\n`)
  await expect(page.locator('.wi-state')).toContainText('<img src=x onerror=alert(1)> click mine')
  await expect(page.locator('.wi-state :is(img, a)')).toHaveCount(0)
  sandbox.json('checkpoint', 'landmark', 'gone.py', 'Was here', '--workspace', sandbox.workspace)
  await expect(page.locator('.wi-landmark')).toContainText('gone.pyMissing')
  sandbox.json('checkpoint', 'decide', 'Use UTC', '--reasoning', 'Clocks change', '--workspace', sandbox.workspace)
  await page.locator('.wi-decisions summary').press('Enter')
  await expect(page.locator('.wi-decisions')).toContainText('ReasoningClocks change')
  expect(await faultsIn(page, '.wi-panel')).toEqual([])
  await page.locator('.wi-archive').getByRole('button').click()
  await expect(page.locator('.wi-source')).toContainText('Read the gauge')
  await page.keyboard.press('Escape')

  await button('Continue in a new session').click()
  await expect(page.locator('.wi-toast')).toContainText('Hand-off copied')
  const copied = await page.evaluate(() => navigator.clipboard.readText())
  expect(copied).toContain('Draw the chart')

  await page.evaluate(() => Object.defineProperty(navigator, 'clipboard', { value: undefined }))
  await button('Continue in a new session').click()
  await expect(page.getByRole('textbox', { name: 'Hand-off' })).toHaveValue(copied)
  await expect(page.getByRole('textbox', { name: 'Hand-off' })).toBeFocused()
})
