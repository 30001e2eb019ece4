// Tests taking edits back from the panel, and bringing them back.
import { CodexEditor, DshEditor, numberedLines, treeOf } from '../support/editors.mjs'
import { openChanges } from './changes-tab.mjs'
import { expect, faultsIn, test } from './fixtures.mjs'

test.use({ permissions: ['clipboard-read', 'clipboard-write'] })

const START = { 'a.txt': numberedLines(30), 'b.txt': 'b\n' }

function editTwoFiles(sandbox, Editor = DshEditor, more = () => {}) {
  const editor = new Editor(sandbox)
  for (const [name, text] of Object.entries(START)) editor.put(name, text)
  return editor.turn('Shout', () => {
    editor.edit('a.txt', 'line 5\n', 'LINE 5\n')
    editor.edit('b.txt', 'b', 'B')
    more(editor)
  })
}

test('a turn is previewed, undone as previewed, told to the agent and brought back', async ({
  page,
  panel,
  sandbox,
}) => {
  const editor = editTwoFiles(sandbox, DshEditor, (same) => {
    same.write('new.txt', 'new\n')
    same.call('bash', { command: 'make' }, 'Done.')
  })
  const changes = await openChanges(page, panel, sandbox)
  const { sheet } = changes
  await changes.previewUndo('Shout')
  await expect(sheet.locator('.wi-planned-file .wi-chip')).toHaveText([
    'Will be changed',
    'Will be changed',
    'Will be deleted',
  ])
  await expect(sheet.locator('ins')).toHaveText(['line 5', 'b'])
  await expect(sheet).toContainText('The agent also ran commands.')
  expect(await faultsIn(page, '.wi-panel')).toEqual([])

  editor.replace('a.txt', 'line 25\n', 'by hand\n')
  const end = treeOf(sandbox.workspace)
  await changes.press('Undo in 3 files')
  await expect(sheet).toContainText('The files changed after the preview, so nothing was done.')
  expect(treeOf(sandbox.workspace)).toEqual(end)

  await changes.press('Undo in 3 files')
  await expect(sheet.getByRole('status')).toHaveText('The edits of 3 files were undone')
  await expect(sheet.getByRole('status')).toBeFocused()
  expect(treeOf(sandbox.workspace)).toEqual({ ...START, 'a.txt': START['a.txt'].replace('line 25', 'by hand') })
  await expect(sheet).toContainText('The agent still believes in its edits.')
  await expect(sheet.getByRole('button', { name: 'composer' })).toHaveCount(0)
  await changes.press('Copy the line')
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
    /"Shout" in: a.txt, b.txt, new.txt \(removed\)/,
  )
  expect(await faultsIn(page, '.wi-panel')).toEqual([])

  await changes.press('Bring the edits back')
  await expect(sheet).toHaveCount(0)
  expect(treeOf(sandbox.workspace)).toEqual(end)
})

test('one file is undone alone, is skipped after that, and shows in the trash as undone edits', async ({
  page,
  panel,
  sandbox,
}) => {
  const editor = editTwoFiles(sandbox)
  const changes = await openChanges(page, panel, sandbox)
  await page.getByRole('button', { name: 'Undo the edits of b.txt' }).click()
  await changes.press('Undo in 1 file')
  await changes.press('Done')
  expect([editor.read('b.txt'), editor.read('a.txt')]).toEqual(['b\n', expect.stringContaining('LINE 5')])
  await expect(changes.file('b.txt')).toContainText('The file no longer has these edits.')

  await changes.previewUndo('Shout')
  await expect(changes.sheet.locator('[data-code]')).toHaveText('b.txtSkipped, since it no longer has these edits.')
  await changes.press('Undo in 1 file')
  await expect(changes.sheet).toContainText('were undone')
  editor.replace('a.txt', 'line 5\n', 'mine\n')
  await changes.press('Bring the edits back')
  await expect(changes.sheet.getByRole('alert')).toContainText(/could not be brought back.*a.txt has changed/)

  await page.getByRole('link', { name: 'Storage' }).click()
  const items = page.locator('.wi-trash .wi-stored')
  await expect(items).toHaveText([/^Undone edits: Shoutworkspace · DSH · Undone/, /^Undone edits: /])
  await items.first().getByRole('button', { name: 'Bring back' }).click()
  await expect(page.locator('.wi-outcome')).toContainText('A file has changed in the same lines since the undo')
  await items.last().getByRole('button', { name: 'Bring back' }).click()
  await expect(items).toHaveCount(1)
  expect(editor.read('b.txt')).toBe('B\n')
  await items.getByRole('button', { name: 'Remove…' }).click()
  await expect(page.getByRole('dialog', { name: 'Remove from the trash' })).toContainText('Undone edits: Shout')
})

for (const [locale, words] of Object.entries({
  'en-US': {
    conflict: /^a.txtThe edited lines have changed again/,
    outside: /out.txtIts path, or a link on the way, leads out/,
    others: 'Preview the other file',
    line: /^I undid the edits .*"Shout" in: b.txt\./,
  },
  'zh-CN': {
    conflict: /^a.txt被编辑的行之后又有改动/,
    outside: /out.txt其路径或途经的链接/,
    others: '预览其余 1 个文件',
    line: /^我撤销了你为“Shout”对以下文件所做的编辑：b.txt。/,
  },
})) {
  test.describe(locale, () => {
    test.use({ locale })

    test('a refusal names each file and its reason, and the other files can be undone', async ({
      page,
      panel,
      sandbox,
    }) => {
      const editor = editTwoFiles(sandbox, CodexEditor, (same) => same.write('../out.txt', 'out\n'))
      editor.replace('a.txt', 'LINE 5', 'by hand')
      const changes = await openChanges(page, panel, sandbox)
      await changes.previewUndo('Shout')
      await expect(changes.sheet.locator('[data-code=conflict]')).toHaveText(words.conflict)
      await expect(changes.sheet.locator('[data-code=outside-workspace]')).toHaveText(words.outside)
      await expect(changes.sheet.locator('.wi-primary')).toHaveText(words.others)
      expect(await faultsIn(page, '.wi-panel')).toEqual([])

      await changes.press(words.others)
      await expect(changes.sheet.locator('ins')).toHaveText(['b'])
      expect(editor.read('b.txt')).toBe('B\n')
      await changes.sheet.locator('.wi-primary').click()
      await expect(changes.sheet.locator('.wi-agent-line')).toHaveText(words.line)
      expect(treeOf(sandbox.workspace)).toEqual({ ...START, 'a.txt': START['a.txt'].replace('line 5', 'by hand') })
    })
  })
}

test('while a turn is open, an undo takes a deliberate second step', async ({ page, panel, sandbox }) => {
  const editor = editTwoFiles(sandbox)
  editor.begin('Still running')
  sandbox.save(editor.log)
  const changes = await openChanges(page, panel, sandbox)
  await changes.previewUndo('Shout')
  await expect(changes.sheet.getByRole('alert')).toContainText('is still at work. Wait for it, or stop it first.')
  await expect(changes.sheet.locator('.wi-primary')).toHaveCount(0)

  await changes.press('The agent has crashed…')
  await expect(changes.sheet).toContainText('it may overwrite the undo')
  await page.keyboard.press('Enter')
  await expect(changes.sheet.locator('.wi-scroller')).toBeFocused()
  expect(editor.read('b.txt')).toBe('B\n')
  await changes.sheet.getByRole('button', { name: 'Undo anyway' }).dispatchEvent('click', { detail: 2 })
  await expect(changes.sheet.locator('.wi-primary')).toHaveAttribute('aria-disabled', 'false')
  await changes.press('Undo anyway')
  await expect(changes.sheet).toContainText('were undone')
  expect(treeOf(sandbox.workspace)).toEqual(START)
})
