// Tests the Changes tab, its diffs, and the line counts that lead to it.
import { rmSync } from 'node:fs'
import { ClaudeEditor, CodexEditor, DshEditor, numberedLines } from '../support/editors.mjs'
import { ChangesTab, openChanges } from './changes-tab.mjs'
import { expect, faultsIn, mountPanel, test } from './fixtures.mjs'

test.use({ permissions: ['clipboard-read', 'clipboard-write'] })

test('a turn and a session show their net change, with created, deleted and moved files', async ({
  page,
  panel,
  sandbox,
}) => {
  const editor = new CodexEditor(sandbox)
  for (const name of ['a.txt', 'old.txt', 'gone.txt']) editor.put(name, `${name}\n${numberedLines(30)}`)
  editor.turn('Flip', () => {
    editor.edit('a.txt', 'line 5\n', 'line five\n')
    editor.edit('a.txt', 'line five\n', 'line V\n')
  })
  editor.turn('Only talk', () => {})
  editor.turn('Tidy', () => {
    editor.write('src/new.txt', 'one\ntwo\n')
    editor.remove('gone.txt')
    editor.move('old.txt', 'kept.txt')
  })
  await page.goto((await sandbox.serve()).url)
  const changes = new ChangesTab(page)

  await expect(panel.entries.locator('.wi-line-counts')).toHaveText(['+1 −1', '+2 −31'])
  await panel.entry('Flip').locator('.wi-line-counts').click()
  await expect(changes.scope.locator(':checked')).toHaveText('Turn 1 · Flip')
  await expect(changes.file('a.txt').locator('del, ins')).toHaveText(['line 5', 'line V'])
  await expect(changes.scope.locator('option')).toHaveText(['Whole session', 'Turn 3 · Tidy', 'Turn 1 · Flip'])

  await changes.file('a.txt').getByRole('button', { name: '2 edits' }).click()
  await expect(changes.steps.locator('ins')).toHaveText(['line five', 'line V'])
  await changes.steps.last().getByRole('button', { name: 'apply_patch' }).click()
  await expect(page).toHaveURL(new RegExp(`entry=0.*call=call_${editor.id}_2`))
  await expect(page.locator('[data-target="true"]')).toBeInViewport()

  await changes.choose('Whole session')
  await expect(changes.rows).toHaveText([
    /a.txt.*\+1 −1/,
    /gone.txt.*Deleted−31/,
    /kept.txt.*Moved$/,
    /new.txt srcCreated\+2/,
  ])
  await expect(changes.file('kept.txt')).toContainText('Moved from old.txt')
  await expect(changes.root).toContainText('4 files +3 −32')
  expect(await faultsIn(page, '.wi-panel')).toEqual([])

  await test.step('the tree’s counts open their file, and the outline has a button for the keyboard', async () => {
    await changes.row('a.txt').click()
    await panel.tab('Overview')
    await panel.file('a.txt').getByText('+1').click()
    await expect(changes.row('a.txt')).toBeFocused()
    await expect(changes.row('a.txt')).toHaveAttribute('aria-expanded', 'true')
    await panel.tab('Overview')
    await (await panel.expand('Tidy')).getByRole('button', { name: 'Changes' }).press('Enter')
    await expect(changes.rows).toHaveCount(3)
  })
})

test('a diff marks words and line ends, takes two columns where there is room, and is copied as a patch', async ({
  page,
  panel,
  sandbox,
}) => {
  const editor = new CodexEditor(sandbox)
  editor.put('a.py', `def total(items):\n    return sum(items) + 1  # <b>one</b>\n${numberedLines(20)}last`)
  editor.put('ends.txt', 'one\r\ntwo\r\n')
  editor.turn('Edit', () => {
    editor.edit('a.py', '    return sum(items) + 1', '    check(x)\n    return max(items) + 2')
    editor.edit('a.py', 'last', 'last\n')
    editor.write('ends.txt', 'one\r\ntwo\n')
  })
  await mountPanel(page, await sandbox.serve(), editor.id)
  await panel.tab('Changes')
  const changes = new ChangesTab(page)
  const diff = page.getByRole('figure', { name: 'Diff of a.py' })
  await expect(diff.locator('del mark')).toHaveText(['sum', '1'])
  await expect(diff.locator('ins mark')).toHaveText(['max', '2'])
  await expect(diff.locator('del').first()).toHaveText('    return sum(items) + 1  # <b>one</b>')
  await expect(diff.locator('ins [data-token="keyword"]')).toHaveText('return')
  await expect(diff.locator('.wi-diff-ending')).toHaveText(['No final newline', 'LF'])
  await expect(diff.locator('.wi-rule')).toHaveText('14 unchanged lines')
  await expect(changes.file('ends.txt').locator('.wi-diff-ending')).toHaveText(['CRLF', 'LF'])

  const topOf = async (line) => (await diff.locator(line, { hasText: 'return' }).boundingBox()).y
  await expect(diff).toHaveAttribute('data-columns', '2')
  expect(await topOf('ins')).toBe(await topOf('del'))
  await page.setViewportSize({ width: 300, height: 800 })
  await expect(diff).toHaveAttribute('data-columns', '1')
  await expect(diff.locator('[data-kind="added"]').first().locator('.wi-diff-number')).toHaveText(['', '2'])
  expect(await faultsIn(page, '.wi-panel')).toEqual([])

  await diff.getByRole('button', { name: 'Copy the diff' }).click()
  const copied = await page.evaluate(() => navigator.clipboard.readText())
  expect(sandbox.run('diff', editor.id, '--file', 'a.py').stdout).toContain(copied)
  expect(copied).toContain('+    check(x)')
})

test('what the log cannot tell is said beside the diff, and no line number is made up', async ({
  page,
  panel,
  sandbox,
}) => {
  const editor = new ClaudeEditor(sandbox)
  const bare = (tool, name, input) =>
    editor.call(tool, { file_path: editor.path(name), ...input }, 'Updated.', { toolUseResult: null })
  editor.put('a.txt', numberedLines(30))
  editor.turn('One', () => {
    editor.edit('a.txt', 'line 5\n', 'five\n')
    editor.call('Bash', { command: 'make' }, 'Done.')
    bare('Edit', 'gone.txt', { old_string: 'ne 9', new_string: 'ne nine' })
    editor.put('over.txt', 'new\n')
    bare('Write', 'over.txt', { content: 'new\n' })
  })
  const leaf = editor.log.leaf
  editor.turn('A wrong turn', () => editor.write('rewound.txt', 'b\n'))
  editor.log.rewindTo(leaf)
  editor.turn('Again', () => {})
  const changes = await openChanges(page, panel, sandbox)

  await expect(changes.root).toContainText('The agent also ran 1 command.')
  await expect(changes.file('gone.txt')).toContainText(/The file is gone\..*may be parts of lines/)
  await expect(changes.file('gone.txt').locator('ins')).toHaveText('ne nine')
  await expect(changes.file('gone.txt').locator('.wi-diff-number')).toHaveCount(0)
  await expect(changes.file('over.txt')).toContainText('The log lacks what was overwritten')

  await expect(changes.file('a.txt').locator('ins')).toHaveText('five')
  await expect(changes.file('a.txt').locator('.wi-change-note')).toHaveCount(0)
  editor.replace('a.txt', 'line 25\n', 'by hand\n')
  await expect(changes.file('a.txt')).toContainText('Something else has changed this file since')
  rmSync(editor.path('a.txt'))
  await expect(changes.file('a.txt')).toContainText('The file is gone.')

  await changes.root
    .locator('.wi-change-note', { hasText: '1 rewound turn made edits too' })
    .getByRole('button')
    .click()
  await expect(changes.rows).toHaveText([/rewound.txt/])
  await expect(changes.scope.locator(':checked')).toHaveText(/\(rewound\) · A wrong turn/)
})

test('a subagent’s edit leads to its call in that subagent, on the page and within a hosted panel', async ({
  page,
  panel,
  sandbox,
}) => {
  const editor = new ClaudeEditor(sandbox)
  editor.turn('Delegate', () => {
    editor.write('a.txt', 'by the parent\n')
    const subagent = new ClaudeEditor(sandbox, '', { log: editor.log.subagent('helper').at(editor.log.time + 500) })
    subagent.turn('Do the side task', () => subagent.edit('a.txt', 'parent', 'subagent'))
  })
  const server = await sandbox.serve()
  const openCall = async () => {
    await panel.tab('Changes')
    await page.getByRole('button', { name: '2 edits' }).click()
    await page.getByRole('button', { name: /^Edit .*Subagent/ }).click()
    await expect(page.locator('[data-target="true"]')).toContainText('subagent')
  }
  await page.goto(`${server.url}/#session=${editor.id}`)
  await openCall()
  await expect(page).toHaveURL(/session=agent-helper&entry=0/)

  await mountPanel(page, server, editor.id)
  await openCall()
  await page.getByRole('dialog', { name: 'Do the side task' }).getByRole('button', { name: 'Back' }).click()
  await expect(page.getByRole('button', { name: /^Edit .*Subagent/ })).toBeFocused()
})

test('hundreds of files are listed without their diffs, and a live edit moves and closes nothing', async ({
  page,
  panel,
  sandbox,
}) => {
  const editor = new CodexEditor(sandbox)
  editor.turn('Generate', () => {
    for (let n = 100; n < 600; n++) editor.write(`f${n}.txt`, `file ${n}\n`)
  })
  const asked = []
  page.on(
    'request',
    (request) => request.url().includes('/changes?') && asked.push(new URL(request.url()).searchParams),
  )
  const changes = await openChanges(page, panel, sandbox)
  await expect(changes.rows).toHaveCount(100)
  expect(new Set(asked.map((query) => query.get('detail')))).toEqual(new Set(['counts']))

  await changes.row('f170.txt').click()
  const line = changes.file('f170.txt').locator('ins')
  await expect(line).toHaveText('file 170')
  await line.scrollIntoViewIfNeeded()
  const { y } = await line.boundingBox()

  editor.begin('Go on')
  editor.write('a-first.txt', 'new\n')
  sandbox.save(editor.log)
  await expect(changes.root).toContainText('501 files')
  expect((await line.boundingBox()).y).toBe(y)

  const before = asked.length
  for (const text of ['Thinking it over.', 'Still at it.', 'Nearly there.']) {
    sandbox.save(editor.log.reply({ text }))
    await expect(page.locator('.wi-conversation')).toContainText(text)
  }
  editor.edit('f170.txt', 'file', 'File')
  sandbox.save(editor.log)
  await expect(line).toHaveText('File 170')
  // The edit is noticed on disk and in the log, and each time asks for the list and for the open file.
  expect(asked.length - before).toBeLessThanOrEqual(4)
  expect((await line.boundingBox()).y).toBe(y)

  await page.getByRole('searchbox', { name: 'Filter by name' }).fill('F599')
  await expect(changes.rows).toHaveText([/f599.txt/])
})

test('a session without edits says so, and its Overview asks for no changes', async ({ page, panel, sandbox }) => {
  const editor = new DshEditor(sandbox).turn('Hello', () => {})
  editor.put('a.txt', 'a\n')
  const asked = []
  page.on('request', (request) => request.url().includes('/changes?') && asked.push(request.url()))
  await page.goto((await sandbox.serve()).url)
  await expect(panel.file('a.txt')).toBeVisible()
  expect(asked).toEqual([])
  await panel.tab('Changes')
  await expect(page.getByText('No edits yet.')).toBeVisible()
  editor.turn('Edit', () => editor.edit('a.txt', 'a', 'b'))
  await expect(new ChangesTab(page).file('a.txt').locator('ins')).toHaveText('b')
})
