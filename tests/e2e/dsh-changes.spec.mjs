// Tests the diff, blame and undo of edits that the real DSH made.
import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { numberedLines } from '../support/editors.mjs'
import { filesIn } from '../support/homes.mjs'
import { ChangesTab } from './changes-tab.mjs'
import { expect, openInDsh, tarball, test } from './fixtures.mjs'

const START = {
  'tabs.go': `func main() {\n\tif ok {\n\t\tprint("a")\n\t}\n}\n${numberedLines(60)}`,
  'windows.txt': 'one\r\ntwo\r\nthree\r\n',
  'rewritten.bat': 'echo 1\r\necho 2\r\necho 3\r\n',
  'unended.txt': 'first\nlast',
  'twice.txt': 'title\nbody\nbody\n',
}

const edit = (file_path, old_string, new_string, replace_all = false) => ({
  tools: [['edit', { file_path, old_string, new_string, replace_all }]],
})
const write = (file_path, content) => ({ tools: [['write', { file_path, content }]] })

const TURNS = {
  'Make the first edits': [
    { tools: Object.keys(START).map((file_path) => ['read', { file_path }]) },
    { reasoning: 'Two prints will do.', ...edit('tabs.go', '\t\tprint("a")', '\t\tprint("b")\n\t\tprint("c")') },
    edit('tabs.go', 'not there', 'fails'),
    edit('windows.txt', 'one\ntwo', 'one\n2\n2½'),
    edit('unended.txt', 'last', 'very last'),
    write('src/new.txt', 'made\n\twith a tab'),
  ],
  'Rewrite some files': [
    write('rewritten.bat', 'echo 1\r\necho two\r\necho 3\r\n'),
    write('src/new.txt', 'made again\n\twith a tab'),
    edit('twice.txt', 'body', 'text', true),
    edit('tabs.go', 'line 50\n', ''),
  ],
  'Finish them': [
    edit('unended.txt', 'very last', 'very last\n'),
    edit('windows.txt', 'three', '3'),
    edit('tabs.go', 'print("b")', 'print("B")'),
    edit('twice.txt', 'title', 'Title'),
  ],
}

test('the diff leads from the start to the end, and undoing each turn in the panel leads back', async ({
  page,
  panel,
  dsh,
  sandbox,
}) => {
  const copy = sandbox.folder('copy')
  for (const [name, text] of Object.entries(START)) {
    for (const folder of [sandbox.workspace, copy]) sandbox.write(join(folder, name), text)
  }
  dsh.plugin('add', '--offline', tarball)
  await dsh.start()
  const id = await dsh.newSession(sandbox.workspace)
  const changes = new ChangesTab(page)
  const before = new Map()
  for (const [prompt, steps] of Object.entries(TURNS)) {
    before.set(prompt, filesIn(sandbox.workspace))
    await dsh.turn(id, prompt, [...steps, { text: 'Done.' }])
    if (before.size === 1) await openInDsh(page, dsh, id)
    await expect(panel.entries.locator('.wi-line-counts')).toHaveCount(before.size)
  }
  await expect(panel.entries.locator('.wi-line-counts')).toHaveText(['+7 −3', '+4 −5', '+4 −4'])
  const end = filesIn(sandbox.workspace)
  for (const name of Object.keys(START)) expect(end[name], name).not.toBe(filesIn(copy)[name])

  const { stdout: patch, stderr } = sandbox.run('diff', id)
  expect(stderr).toBe('')
  execFileSync('git', ['apply', '--whitespace=nowarn'], { cwd: copy, input: patch, env: sandbox.env })
  expect(filesIn(copy)).toEqual(end)

  await panel.file('tabs.go').locator('.wi-peek').click()
  await page.locator('.wi-blame').locator('button[aria-description^="Line 4 · Turn 1"]').click()
  await expect(changes.sheet.locator('[data-target="true"]')).toContainText('Two prints will do.')
  await changes.press('Back')

  await panel.tab('Changes')
  await expect(changes.rows).toHaveCount(6)
  await expect(changes.rows.getByRole('img')).toHaveCount(0)
  const composer = page.locator('textarea:not(.wi *)')
  await composer.fill('Try another way.')
  for (const prompt of Object.keys(TURNS).reverse()) {
    await changes.previewUndo(prompt)
    await changes.press(/^Undo in \d files/)
    await changes.press('Put it in the composer')
    expect(filesIn(sandbox.workspace), prompt).toEqual(before.get(prompt))
    await expect(composer).toHaveValue(
      new RegExp(`^I undid the edits that you made for "${prompt}".*Try another way.$`, 's'),
    )
    if (prompt !== 'Make the first edits') await changes.press('Done')
  }

  await changes.press('Bring the edits back')
  await expect.poll(() => filesIn(sandbox.workspace)).toEqual(before.get('Rewrite some files'))
})
