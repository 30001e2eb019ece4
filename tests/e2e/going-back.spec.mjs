// Resuming, deleting and restoring a session from where it is read, and finding one in Storage.
import { existsSync } from 'node:fs'
import { expect, faultsIn, test, testInSharedDsh } from './fixtures.mjs'

test('a session, its row and its hit each offer the command that resumes it', async ({ page, sandbox }) => {
  sandbox.saveAged(sandbox.claudeLog('otter-1').turn('Find the otter'), 60)
  const { url } = await sandbox.serve()
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write'])
  const dialog = page.getByRole('dialog', { name: 'Resume in Claude Code' })
  for (const address of ['session=otter-1', 'page=sessions', 'page=search&q=find']) {
    await page.goto(`${url}/#${address}`)
    await page.reload()
    const button = page.getByRole('button', { name: 'Resume in Claude Code' })
    await button.press('Enter')
    await dialog.getByRole('button', { name: 'Copy' }).click()
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
      `cd ${sandbox.workspace} && claude --resume otter-1`,
    )
    expect(await faultsIn(page, 'dialog')).toEqual([])
    await page.keyboard.press('Escape')
    await expect(button).toBeFocused()
  }
})

test('a session is deleted where it is read, and its address then offers to restore it', async ({
  page,
  panel,
  sandbox,
}) => {
  const file = sandbox.saveAged(sandbox.claudeLog('otter-1').turn('Find the otter'), 60)
  await page.goto((await sandbox.serve()).url)
  await page.getByRole('button', { name: 'Delete this session…' }).click()
  await expect(page.getByRole('dialog')).toContainText('otter-1.jsonl')
  await page.getByRole('button', { name: 'Move to the trash' }).click()
  await expect(page.getByText('This session is in the trash.')).toBeVisible()
  expect(existsSync(file)).toBe(false)

  await page.reload()
  await expect(page.getByRole('main').getByRole('heading', { level: 1 })).toHaveText('Find the otter')
  await expect(page.locator('.wi-deleted')).toContainText('workspace · Claude Code')
  expect(await faultsIn(page)).toEqual([])
  await page.getByRole('button', { name: 'Restore' }).click()
  await expect(panel.entry('Find the otter')).toBeVisible()
})

test('Storage filters by text, project and age, selects all that fit, and follows the logs', async ({
  page,
  sandbox,
}) => {
  const save = (id, cwd, days) =>
    sandbox.saveAged(sandbox.claudeLog(id, { cwd, time: Date.now() - days * 86_400_000 }).turn(`Task ${id}`), 60)
  for (let n = 0; n < 14; n++) save(`old-${n}`, '/shop', 50)
  save('recent', '/shop', 1)
  save('post', '/blog', 50)
  await page.goto(`${(await sandbox.serve()).url}/#page=storage`)
  const count = page.locator('.wi-largest .wi-count')
  await expect(count).toHaveText('16')
  save('another-post', '/blog', 1)
  await expect(count).toHaveText('17')
  await page.getByRole('searchbox', { name: 'Title, id or folder' }).fill('POST')
  await expect(count).toHaveText('2')
  await page.getByRole('searchbox', { name: 'Title, id or folder' }).fill('')
  await expect(count).toHaveText('17')
  await page.getByRole('combobox', { name: 'Project' }).selectOption('shop')
  await page.getByRole('combobox', { name: 'Last activity' }).selectOption('Older than 30 days')
  await page.getByRole('button', { name: 'Select all 14' }).click()
  await page.getByRole('button', { name: 'Delete…' }).click()
  await expect(page.getByRole('dialog')).toContainText('14 files')
  await page.getByRole('button', { name: 'Move to the trash' }).click()
  await expect(page.locator('.wi-trash li').first()).toContainText('shop · Claude Code')

  await page.getByRole('combobox', { name: 'Project' }).selectOption('blog')
  await expect(page.locator('.wi-trash')).toContainText('Nothing in the trash fits')
})

testInSharedDsh('the page and `resume` lead to the session in the real DSH', async ({ page, dsh, sandbox }) => {
  const id = await dsh.newSession(sandbox.workspace)
  await dsh.turn(id, 'Remember the heron')
  await dsh.turn(await dsh.newSession(sandbox.folder('other')), 'Something else')
  const address = dsh.sandbox.run('resume', id, '--print').stdout.trim()
  expect(address).toBe(`${dsh.url}/#open-session=${id}`)

  await page.goto(`${dsh.url}/__dsh-workspace-inspector/#session=${id}`)
  await page.getByRole('button', { name: /^Resume in/ }).click()
  const [opened] = await Promise.all([page.waitForEvent('popup'), page.getByRole('link', { name: /^Open in/ }).click()])
  await expect(opened.locator('[data-chat-anchor-key]').filter({ hasText: 'Remember the heron' }).first()).toBeVisible()
  await expect(opened).toHaveURL(`${dsh.url}/`)
})
