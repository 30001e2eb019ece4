// Tests a previewed file's text, and the gutter that says who wrote its lines.
import { ClaudeEditor, DshEditor } from '../support/editors.mjs'
import { expect, faultsIn, holdRequests, mountPanel, test } from './fixtures.mjs'

test.use({ permissions: ['clipboard-read', 'clipboard-write'] })

const TEXT = 'import os\r\n# 潮汐 🌊\r\n\r\ndef tide():\r\n    return 1\r\nprint(tide())\r\n'

function editWithTwoAgents(sandbox) {
  const claude = new ClaudeEditor(sandbox)
  claude.put('tide.py', TEXT)
  claude.call = (...tool) => claude.log.reply({ thinking: 'A height needs a time.', tools: [tool] })
  claude.turn('Pass the hour', () => claude.edit('tide.py', 'tide():\n    return 1', 'tide(hour):\n    return hour'))
  return new DshEditor(sandbox).turn('Ask for noon', (dsh) => dsh.edit('tide.py', 'print(tide())', 'print(tide(12))'))
}

const preview = (panel) => panel.file('tide.py').locator('.wi-peek').click()
const isBlame = (url) => url.pathname.endsWith('/blame')

test('the gutter names who wrote each run of lines, and leads to the reasoning', async ({ page, panel, sandbox }) => {
  const editor = editWithTwoAgents(sandbox)
  const server = await sandbox.serve()
  const runs = page.locator('.wi-blame > button')
  await page.goto(`${server.url}/#session=dsh`)
  await preview(panel)
  await expect(runs).toHaveText([/^No log/, /^Turn 1 Pass the hour Claude Code/, /^Turn 1 Ask for noon/])
  await expect(runs.nth(0)).toHaveAccessibleDescription(/^Lines 1–3 · No log · No log explains this/)
  await expect(runs.nth(2)).toHaveAccessibleDescription(/^Line 6 · Turn 1 · Ask for noon · DSH · This session · ./)
  const caption = page.locator('.wi-blame-caption')
  await expect(caption).toContainText('The logs explain 3 of 6 lines.')
  await runs.nth(2).hover()
  await expect(caption).toContainText(/Ask for noon.*DSH · This session/)
  const middleOf = async (box) => box.boundingBox().then(({ y, height }) => y + height / 2)
  const print = page.locator('.wi-source [data-token]', { hasText: 'print' })
  expect(Math.abs((await middleOf(runs.nth(2))) - (await middleOf(print)))).toBeLessThan(2)
  expect(await faultsIn(page, '.wi-panel')).toEqual([])

  await page.getByRole('button', { name: 'Copy the text' }).click()
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(editor.read('tide.py'))

  await test.step('the gutter follows the file', async () => {
    editor.put('tide.py', `# by hand\r\n${editor.read('tide.py')}`)
    await expect(runs.nth(2)).toHaveAccessibleDescription(/^Line 7 /)
  })

  await runs.first().focus()
  await page.keyboard.press('ArrowDown')
  await expect(caption).toContainText(/Turn 1 · Pass the hour.*Claude Code/)
  await page.keyboard.press('Enter')
  await expect(page).toHaveURL(/session=claude&entry=0/)
  await expect(page.locator('[data-target="true"]')).toContainText('A height needs a time.')

  await test.step('a hosted panel shows another agent’s session by itself', async () => {
    await mountPanel(page, server, 'dsh')
    await preview(panel)
    await runs.nth(1).click()
    await expect(page.getByRole('dialog').locator('[data-target="true"]')).toContainText('A height needs a time.')
  })
})

test('the text waits for no blame and does not move for it, and progress shows meanwhile', async ({
  page,
  panel,
  sandbox,
}) => {
  editWithTwoAgents(sandbox)
  const release = await holdRequests(page, isBlame)
  // Two logs are indexed in an instant, so the answer is given the progress of a long history.
  await page.route('**/indexing?', async (route) => {
    const real = await (await route.fetch()).json()
    await route.fulfill({ json: { ...real, edits: { doneBytes: 250, totalBytes: 1000 } } })
  })
  await page.goto(`${(await sandbox.serve()).url}/#session=dsh`)
  await preview(panel)
  const text = page.locator('.wi-source-text')
  await expect(text.locator('[data-token="keyword"]').first()).toHaveText('import')
  await expect(page.locator('.wi-blame-caption').getByRole('progressbar')).toHaveAttribute('aria-valuenow', '25')
  const box = await text.boundingBox()
  release()
  await expect(page.locator('.wi-blame > button')).toHaveCount(3)
  expect(await text.boundingBox()).toEqual(box)

  await page.getByRole('switch', { name: 'Blame' }).click()
  const asked = []
  page.on('request', (request) => isBlame(new URL(request.url())) && asked.push(request.url()))
  await page.reload()
  await preview(panel)
  await expect(text.locator('[data-token]').first()).toBeVisible()
  await expect(page.locator('.wi-blame')).toHaveCount(0)
  expect(asked).toEqual([])
})
