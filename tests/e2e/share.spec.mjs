// Tests an exported HTML file as its recipient opens it, from a file URL, and the sheet that makes one.
import { readFileSync } from 'node:fs'
import { pathToFileURL } from 'node:url'
import { ClaudeEditor, numberedLines } from '../support/editors.mjs'
import { expect, faultsIn, openInDsh, test, testInSharedDsh } from './fixtures.mjs'

const PASSWORD = 'Plum7-orchard-Gate'

function exportToUrl(sandbox, id) {
  const { status, stdout, stderr } = sandbox.run('export', id, '--format', 'html')
  expect(status, stderr).toBe(0)
  return pathToFileURL(sandbox.write('shared.html', stdout)).href
}

test('the file shows diffs, code, to-dos and colours as the reader does, in either theme and from 300 px', async ({
  page,
  panel,
  sandbox,
}) => {
  const editor = new ClaudeEditor(sandbox, 's')
  editor.put('sum.py', `${numberedLines(9)}return 1\n`)
  editor.turn('Fix the sum', () => {
    editor.edit('sum.py', 'return 1', 'return 2')
    editor.call('TodoWrite', { todos: [{ content: 'Test it', status: 'completed' }] })
    editor.call('Bash', { command: 'echo "hi"' }, `\x1b[32mpassed\x1b[0m\n${numberedLines(40)}`)
  })
  await page.goto(exportToUrl(sandbox, 's'))

  await expect(page.locator('ins')).toHaveText('return 2')
  await expect(page.locator('ins [data-token="keyword"]')).toHaveText('return')
  await expect(page.locator('[data-kind="added"] .wi-diff-number').last()).toHaveText('10')
  await page.getByRole('button', { name: 'Expand all' }).click()
  await expect(page.locator('.wi-todos')).toContainText('Test it')
  await expect(page.locator('.wi-command [data-token="string"]')).toHaveText('"hi"')
  await expect(page.locator('.wi-terminal')).toHaveText('passed')
  await expect(page.getByText('line 40')).toHaveCount(0)
  await page.getByRole('button', { name: /^Show all/ }).click()
  await expect(page.getByText('line 40')).toBeVisible()
  await expect(page.getByText('Break here')).toHaveCount(0)
  await expect(panel.root).toHaveCount(0)
  await page.setViewportSize({ width: 300, height: 700 })
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme })
    expect(await faultsIn(page)).toEqual([])
  }
})

for (const [name, options] of [
  ['as it is', {}],
  ['even without its security policy', { bypassCSP: true }],
  ['with scripts off', { javaScriptEnabled: false }],
]) {
  test(`a log’s text stays text in the file, which makes no request: ${name}`, async ({ browser, sandbox }) => {
    const server = await sandbox.serve()
    const markup = `</title></script><script>window.ran = 1</script><img src="${server.url}/a" onerror="window.ran = 1"><!--<script>`
    const markdown = `[link](javascript:window.ran=1) ![picture](${server.url}/b)\n\n<link rel="stylesheet" href="${server.url}/c">`
    const editor = new ClaudeEditor(sandbox, 's')
    editor.turn(markup, () => {
      editor.log.reply({
        thinking: markup,
        text: `${markdown}\n\n${markup}`,
        tools: [[markup, { [markup]: markup }, markup]],
      })
      editor.write('<img src=x onerror="window.ran=1">.html', markup)
    })
    const url = exportToUrl(sandbox, 's')

    const context = await browser.newContext(options)
    const page = await context.newPage()
    const requests = []
    context.on('request', (request) => requests.push(request.url()))
    await page.goto(url)
    if (options.javaScriptEnabled !== false) {
      await page.getByRole('button', { name: 'Expand all' }).click()
      await page.locator('abbr', { hasText: 'link' }).click()
      await expect(page.locator('.wi-folded')).toHaveCount(3)
      expect(await page.evaluate(() => window.ran)).toBeUndefined()
    }
    await expect(page.locator('.wi-bubble')).toHaveText(markup)
    await expect(page.locator('[data-kind="reply"]').first()).toContainText(markup)
    await expect(page.locator('img, link, iframe, [href^="javascript"]')).toHaveCount(0)
    await expect(page.locator('script')).toHaveCount(2)
    expect(requests).toEqual([url])
    await context.close()
  })
}

async function savedFrom(sheet, name) {
  const download = sheet.page().waitForEvent('download')
  await sheet.getByRole('button', { name }).click()
  return readFileSync(await (await download).path(), 'utf8')
}

test('the sheet previews what is hidden in the chosen turns, and says when a file is not redacted', async ({
  page,
  panel,
  sandbox,
}) => {
  const log = sandbox.claudeLog('s').turn('Look in /Users/someone/shop').turn(`Use DB_PASSWORD=${PASSWORD}`)
  sandbox.save(log.turn('Third').turn('Fourth', `It was ${PASSWORD}.`))
  await page.goto((await sandbox.serve()).url)
  await panel.tab('Activity')
  await expect(page.locator('.wi-export')).toContainText('not redacted')
  await page.getByRole('button', { name: 'Share…' }).click()
  const sheet = page.getByRole('dialog', { name: 'Share' })
  const hidden = sheet.locator('.wi-hidden-value')
  await expect(hidden).toHaveText([/^Password2 times.*Use DB_PASSWORD=Plum…$/, /^Home folder nameOnce.*someone/])

  await sheet.getByRole('button', { name: 'Chosen turns' }).click()
  await expect(sheet.getByRole('button', { name: 'Save HTML' })).toBeDisabled()
  await sheet.getByRole('checkbox', { name: /Third/ }).press('Space')
  await sheet.getByRole('checkbox', { name: /Fourth/ }).click({ modifiers: ['Shift'] })
  await expect(hidden).toHaveText([/^PasswordOnce.*It was Plum…\.$/])
  expect(await faultsIn(page, '.wi-sheet')).toEqual([])
  const exported = (...flags) => sandbox.run('export', 's', '--entries', '2-3', ...flags).stdout
  expect(await savedFrom(sheet, 'Save HTML')).toBe(exported('--format', 'html'))

  await sheet.getByRole('button', { name: 'Markdown' }).click()
  expect(await savedFrom(sheet, 'Save Markdown')).toBe(exported('--redact'))
  await sheet.getByRole('switch', { name: 'Redact' }).click()
  await expect(sheet.getByText('Not redacted')).toBeVisible()
  expect(await savedFrom(sheet, 'Save Markdown')).toContain(PASSWORD)

  await page.keyboard.press('Escape')
  await page.getByRole('button', { name: 'Share…' }).click()
  await expect(sheet.getByRole('checkbox', { checked: true })).toHaveCount(2)
  await sheet.getByRole('button', { name: 'HTML' }).click()
  await expect(sheet.getByRole('switch', { name: 'Redact' })).toBeChecked()
})

testInSharedDsh('in DSH, the sheet previews and saves a redacted file', async ({ page, panel, dsh, sandbox }) => {
  const id = await dsh.newSession(sandbox.workspace)
  await dsh.turn(id, `Use DB_PASSWORD=${PASSWORD}`, [{ text: 'Done.' }])
  await openInDsh(page, dsh, id)
  await panel.tab('Activity')
  await page.getByRole('button', { name: 'Share…' }).click()
  const sheet = panel.root.getByRole('dialog')
  await expect(sheet.locator('.wi-hidden-value').first()).toContainText('DB_PASSWORD=Plum…')
  const html = await savedFrom(sheet, 'Save HTML')
  expect([html.includes('DB_PASSWORD=[REDACTED]'), html.includes(PASSWORD)]).toEqual([true, false])
})
