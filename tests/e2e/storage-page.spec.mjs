import { existsSync, readdirSync, readFileSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { WorkBuddy } from '../support/workbuddy.mjs'
import { expect, faultsIn, test } from './fixtures.mjs'

const HOSTILE = '<img src=x onerror=alert(1)>'

function partsOf(page) {
  const dialog = page.getByRole('dialog')
  return {
    dialog,
    files: dialog.locator('[data-kind="file"]'),
    outcome: page.getByRole('region', { name: 'Result' }),
    press: (name) => page.getByRole('button', { name, exact: true }).press('Enter'),
  }
}

test('sessions are previewed, moved to the trash, restored and removed for good, by keyboard', async ({
  page,
  panel,
  sandbox,
}) => {
  const log = sandbox.saveAged(sandbox.claudeLog('old').turn(HOSTILE, 'Done.'), 60)
  const content = readFileSync(log)
  const artifact = sandbox.write(join(sandbox.claudeHome, 'file-history/old/a\u202Etxt.exe'), 'x'.repeat(5000))
  const busy = sandbox.save(sandbox.claudeLog('busy').turn('Busy', 'Done.'))
  const onDisk = () => [log, artifact, busy].map(existsSync)
  const { dialog, files, outcome, press } = partsOf(page)
  await page.goto(`${(await sandbox.serve()).url}/#page=storage`)

  const rows = page.locator('.wi-holder')
  await expect(rows).toHaveText([/^<img.*2 files$/, /^BusyMay be running/])
  await expect(rows.getByRole('link').first()).toHaveAttribute('href', '#session=old')
  await page.getByRole('checkbox', { name: 'Select all' }).press('Space')
  await press('Delete…')
  await expect(files).toHaveCount(2)
  await expect(dialog).toContainText(`${(content.length + 5000).toLocaleString('en')} bytes`)
  await expect(dialog).toContainText('May be in use, so it stays.Busy')
  expect(await faultsIn(page, 'dialog')).toEqual([])
  await press('Artifacts only')
  await expect(files).toHaveText(['a\uFFFDtxt.exe5,000 B'])
  await page.keyboard.press('Escape')
  await expect(page.getByRole('button', { name: 'Delete…' })).toBeFocused()
  expect(onDisk()).toEqual([true, true, true])

  await press('Delete…')
  await expect(files).toHaveCount(2)
  await press('Move to the trash')
  await expect(outcome).toContainText(/Moved to the trash: .*2 files\. Not all of it was done/)
  await expect(outcome).toBeFocused()
  expect(onDisk()).toEqual([false, false, true])
  await press('Undo')
  await expect(outcome).toContainText('Restored')
  expect(onDisk()).toEqual([true, true, true])
  expect(readFileSync(log)).toEqual(content)

  await page.getByRole('checkbox', { name: HOSTILE }).press('Space')
  await press('Delete…')
  await expect(files).toHaveCount(2)
  await press('Move to the trash')
  await press('Empty the trash')
  await expect(dialog).toContainText('It cannot be restored.')
  await press('Remove for good')
  await expect(panel.figure('storage-trashed')).toHaveText('0 B')
  await expect(outcome.getByRole('button')).toHaveText(['Dismiss'])
  expect(onDisk()).toEqual([false, false, true])
  expect(sandbox.json('trash', 'list').items).toEqual([])
})

test('a session whose turn is open stays, until the dialog’s switch is on', async ({ page, sandbox }) => {
  const log = sandbox.saveAged(sandbox.log('open').startTurn('Run the long build'), 60)
  const { dialog, files, outcome, press } = partsOf(page)
  await page.goto(`${(await sandbox.serve()).url}/#page=storage`)
  await page.getByRole('checkbox', { name: 'Select all' }).press('Space')
  await press('Delete…')
  await expect(dialog).toContainText(/Its last turn has not ended.*Run the long build/)
  await expect(files).toHaveCount(0)

  const evenIfOpen = dialog.getByRole('switch', { name: 'Delete even if a turn is open' })
  await evenIfOpen.press('Space')
  await expect(dialog).toContainText('the rest of that turn is lost')
  await expect(evenIfOpen).toBeFocused()
  expect(await faultsIn(page, 'dialog')).toEqual([])
  await press('Record only')
  await expect(evenIfOpen).toBeChecked()
  await expect(dialog.locator('[aria-busy="true"]')).toHaveCount(0)
  await press('Move to the trash')
  await expect(outcome).toContainText('Moved to the trash')
  expect(existsSync(log)).toBe(false)
})

test('a dialog that is asked for again right after Escape opens afresh', async ({ page, sandbox }) => {
  sandbox.saveAged(sandbox.claudeLog('old').turn('Old', 'Done.'), 60)
  const { files, press } = partsOf(page)
  await page.goto(`${(await sandbox.serve()).url}/#page=storage`)
  await page.getByRole('checkbox', { name: 'Select all' }).press('Space')
  await press('Delete…')
  await press('Artifacts only')
  await expect(files).toHaveCount(0)

  await page.getByRole('button', { name: 'Delete…' }).evaluate((button) => {
    button.addEventListener('focus', () => queueMicrotask(() => button.click()), { once: true })
  })
  await page.keyboard.press('Escape')
  await expect(files).toHaveCount(1)
})

test('a clean-up keeps the days asked for, and removes nothing that its preview did not show', async ({
  page,
  panel,
  sandbox,
}) => {
  const folder = join(sandbox.claudeHome, 'debug')
  const writeLog = (name, days) => {
    const then = new Date(Date.now() - days * 86_400_000)
    utimesSync(sandbox.write(join(folder, name), 'log'), then, then)
  }
  for (let i = 0; i < 400; i++) writeLog(`old-${i}.txt`, 10)
  writeLog('recent.txt', 3)
  writeLog('today.txt', 0)
  const { dialog, files, outcome, press } = partsOf(page)
  await page.goto(`${(await sandbox.serve()).url}/#page=storage`)

  await expect(page.locator('.wi-suggestions li')).toHaveText([/PermanentOlder than 7 days.*400 files/])
  await press('Clean… App logs · Claude Code')
  await dialog.getByLabel('Days to keep').fill('2')
  await expect(dialog).toContainText('401 files')
  expect(await files.count()).toBeLessThan(100)

  writeLog('unseen.txt', 10)
  await press('Remove for good')
  await expect(dialog).toContainText(/402 files.*The files changed after the preview/)
  await expect(dialog.getByRole('button', { name: 'Cancel' })).toBeFocused()
  expect(readdirSync(folder)).toHaveLength(403)

  await press('Remove for good')
  await expect(outcome).toContainText('Removed for good')
  await expect(panel.figure('disk-logs')).toHaveText('3 B')
  expect(readdirSync(folder)).toEqual(['today.txt'])
})

test('a session with no transcript says what is known, and its row can be deleted and restored', async ({
  page,
  panel,
  sandbox,
}) => {
  const buddy = new WorkBuddy(sandbox)
  buddy.oldSession('a1', { title: 'Slides', artifacts: { 'deck.html': 'deck' } })
  const { dialog, outcome, press } = partsOf(page)
  const { url } = await sandbox.serve()
  await page.goto(`${url}/#session=a1`)
  await expect(page.locator('.wi-conversation')).toContainText('keeps no transcript')
  await expect(panel.figure('agent-status')).toHaveText('Completed')
  await expect(page.locator('.wi-session')).toContainText('WorkBuddyNo transcript')
  await expect(page.getByRole('alert')).toHaveCount(0)

  await page.getByRole('link', { name: 'Storage' }).click()
  await page.getByRole('checkbox', { name: 'Slides' }).check()
  await press('Delete…')
  await expect(dialog).toContainText('1 file · 1 database row')
  await press('Move to the trash')
  await expect(outcome).toContainText('Moved to the trash')
  expect(buddy.rows('ItemTable')).toEqual([])
  await press('Restore Slides')
  await expect(outcome).toContainText('Restored')
  expect(buddy.rows('ItemTable')).toHaveLength(1)
})
