import { appendFileSync, rmSync, writeFileSync } from 'node:fs'
import { expect, test } from './fixtures.mjs'

async function openWorkspace(page, sandbox, ...args) {
  sandbox.save(sandbox.log('s').turn('Hello'))
  await page.goto((await sandbox.serve(...args)).url)
}

test('folders load when opened, update by themselves, and stay open through a refresh', async ({
  page,
  panel,
  sandbox,
}) => {
  const file = sandbox.write('workspace/100%/a%20b/data.bin', Buffer.alloc(1536))
  sandbox.write('workspace/.hidden')
  sandbox.link('workspace/dangling', 'nothing')
  const listed = new Set()
  page.on('request', (request) => listed.add(new URL(request.url()).searchParams.get('path')))
  await openWorkspace(page, sandbox)

  await expect(panel.files.locator('.wi-text')).toHaveText(['workspace', '100%', 'dangling'])
  await expect(panel.file('dangling').getByRole('img', { name: 'Broken link' })).toBeVisible()
  expect(listed).not.toContain(sandbox.path('workspace/100%'))
  await panel.file('100%').click()
  await panel.file('a%20b').click()
  await expect(panel.file('data.bin')).toContainText('1.5 KB')

  appendFileSync(file, Buffer.alloc(2 ** 21))
  await expect(panel.file('data.bin')).toContainText('2.0 MB')
  await page.getByRole('switch', { name: 'Hidden files' }).click()
  await expect(panel.file('.hidden')).toBeVisible()
  await Promise.all([page.waitForResponse(/a%2520b/), page.getByRole('button', { name: 'Refresh' }).click()])
  await expect(panel.file('data.bin')).toBeVisible()

  rmSync(file)
  await expect(page.getByRole('treeitem', { name: 'Empty' })).toBeVisible()
})

test('"Show more" goes past the limit, and what it showed survives a change', async ({ page, panel, sandbox }) => {
  for (let n = 1; n <= 7; n++) sandbox.write(`workspace/f${n}`)
  await openWorkspace(page, sandbox, '--max-entries-per-dir', '3')
  await page.getByRole('treeitem', { name: 'Show more (4 left)' }).click()
  await expect(panel.file('f6')).toBeVisible()

  sandbox.write('workspace/f8')
  await page.getByRole('treeitem', { name: 'Show more (2 left)' }).click()
  await expect(panel.files).toHaveCount(9)
})

test('a folder of 5,000 puts few rows in the page', async ({ page, panel, sandbox }) => {
  for (let n = 1; n <= 5000; n++) sandbox.write(`workspace/f${n}`)
  await openWorkspace(page, sandbox, '--max-entries-per-dir', '100000')
  await expect(panel.file('f1')).toBeInViewport()
  await page.locator('.wi-files .wi-scroller').evaluate((scroller) => scroller.scrollTo(0, 1e9))
  await expect(panel.file('f5000')).toBeInViewport()
  expect(await panel.files.count()).toBeLessThan(100)
})

test('a click opens a file, asks before running one, and refuses a link that leaves', async ({
  page,
  panel,
  sandbox,
}) => {
  const [notes, script] = [sandbox.write('workspace/notes.md'), sandbox.write('workspace/run.sh')]
  sandbox.link('workspace/leaves', sandbox.write('secret'))
  const { flags, opened } = sandbox.recorder()
  await openWorkspace(page, sandbox, ...flags)

  await panel.file('notes.md').click()
  await expect(page.getByText('Opened notes.md')).toBeVisible()

  await panel.file('leaves').click()
  await expect(page.getByRole('alertdialog')).toContainText('leaves is a link that leaves the workspace')

  await panel.file('run.sh').click()
  await expect(page.getByRole('button', { name: 'Cancel' })).toBeFocused()
  await page.keyboard.press('Escape')
  await expect(panel.file('run.sh')).toBeFocused()
  await expect.poll(opened).toEqual([[notes]])
  await panel.file('run.sh').click()
  await page.getByRole('button', { name: 'Open anyway' }).click()
  await expect.poll(opened).toEqual([[notes], [script]])
})

test('files that appear above the view do not move what is in it', async ({ page, panel, sandbox }) => {
  for (let n = 0; n < 80; n++) sandbox.write(`workspace/m${n}`)
  await openWorkspace(page, sandbox)
  await panel.file('m40').evaluate((row) => row.scrollIntoView({ block: 'center' }))
  const before = await panel.file('m40').boundingBox()
  for (let n = 0; n < 5; n++) sandbox.write(`workspace/a${n}`)
  await expect(panel.file('a4')).toBeAttached()
  expect(await panel.file('m40').boundingBox()).toEqual(before)
})

test('configured roots follow the working folder, and a name cannot disguise itself', async ({
  page,
  panel,
  sandbox,
}) => {
  sandbox.write('library/evil\u202Etxt.exe')
  await openWorkspace(page, sandbox, '--root', sandbox.path('library'), '--root', sandbox.workspace)
  await expect(panel.files.locator('.wi-text')).toHaveText(['workspace', 'library'])
  await panel.file('library').click()
  await panel.file('evil\uFFFDtxt.exe').click()
  await expect(page.getByRole('alertdialog')).toContainText('Opening evil\uFFFDtxt.exe may run it')
})

test('a file written through a link is marked where it lies, and its text follows the disk', async ({
  page,
  panel,
  sandbox,
}) => {
  const real = sandbox.write('workspace/docs/notes.md', 'First text')
  const link = sandbox.link('workspace/NOTES', 'docs/notes.md')
  const edit = ['edit', { file_path: link, old_string: 'a', new_string: 'b' }, 'Edited.']
  sandbox.save(sandbox.log('s').turn('Mend the notes', [{ tools: [edit] }, { text: 'Done.' }]))
  await page.goto((await sandbox.serve()).url)
  await expect(panel.file('NOTES')).toContainText('Changed')
  await expect(panel.file('docs').getByRole('img', { name: 'Holds touched files' })).toBeVisible()
  await expect(panel.root.getByText('1 file touched')).toBeVisible()
  await panel.file('docs').click()
  await panel.file('notes.md').getByText('Changed').click()
  await expect(panel.ranked('touches')).toHaveText([/Mend the notes/])
  await page.keyboard.press('Escape')

  await panel.file('NOTES').getByText('Changed').click()
  const content = page.getByRole('region', { name: 'Content now' })
  await expect(content).toContainText('First text')
  writeFileSync(real, 'Other text')
  await expect(content).toContainText('Other text')
  rmSync(real)
  await expect(content).toContainText('This is missing')
  await expect(content).not.toContainText('Other text')
  writeFileSync(real, 'Back again')
  await expect(content).toContainText('Back again')
})
