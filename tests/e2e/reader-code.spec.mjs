// Tests that the reader shows code as code: replies, edits, commands, to-do lists and a terminal's colours.
import { EDITORS, numberedLines } from '../support/editors.mjs'
import { expect, faultsIn, openInDsh, test, testInSharedDsh } from './fixtures.mjs'

const PYTHON = 'def total(items):\n    """Sums <b>up</b> &amp; rounds."""\n    return round(sum(items), 2)  # cents'

/** Opens the last call of the named tool, and returns its body. */
async function openCall(page, name) {
  const fold = page.locator('.wi-reader .wi-fold', { has: page.locator(`.wi-name:text-is("${name}")`) }).last()
  await fold.locator('> button').click()
  return fold.locator('.wi-folded')
}

const colourOf = (locator) => locator.evaluate((element) => getComputedStyle(element).color)

test('code in a reply is highlighted and copied exactly, and only its own grammar loads', async ({
  page,
  panel,
  context,
  sandbox,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write'])
  const text = `\`\`\`py\n${PYTHON}\n\`\`\`\n\n\`\`\`nonesuch\nreturn 1\n\`\`\`\n\n\`\`\`py\nreturn ${'a'.repeat(4000)}\n\`\`\``
  sandbox.save(sandbox.log('s').turn('Sum', [{ text }]))
  const scripts = []
  page.on('request', (request) => scripts.push(request.url()))
  await page.goto((await sandbox.serve()).url)

  const blocks = page.locator('.wi-reader .wi-code-block')
  await expect(blocks.first().locator('[data-token="keyword"]')).toHaveText(['def', 'return'])
  expect(await blocks.first().locator('pre').textContent()).toBe(PYTHON)
  await expect(blocks.nth(1).locator('[data-token]')).toHaveCount(0)
  await expect(blocks.nth(2).locator('[data-token]')).toHaveCount(0)
  expect(scripts.filter((url) => /\/(python|typescript|bash|terminal-colours)-/.test(url))).toHaveLength(1)

  await blocks.first().getByRole('button', { name: 'Copy' }).click()
  await expect(blocks.first().getByRole('button')).toHaveAccessibleName('Copied')
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(PYTHON)
  await expect(panel.root).toBeVisible()
})

for (const [agent, Editor] of Object.entries(EDITORS)) {
  test(`${agent}: an edit is a diff with its context, and the raw arguments are a click away`, async ({
    page,
    sandbox,
  }) => {
    const editor = new Editor(sandbox)
    editor.put('a.txt', numberedLines(20))
    editor.turn('Change it', () => {
      editor.edit('a.txt', 'line 3\n', 'third\n')
      editor.edit('a.txt', 'line 12', 'line twelve')
    })
    await page.goto((await sandbox.serve()).url)

    const call = await openCall(page, { dsh: 'edit', claude: 'Edit', codex: 'apply_patch' }[agent])
    await expect(call.locator('del')).toHaveText(['line 12'])
    await expect(call.locator('ins')).toHaveText(['line twelve'])
    await expect(call).toContainText('line 13')
    await expect(call).not.toContainText(/old_string|Begin Patch/)
    await call.getByRole('button', { name: 'Raw arguments' }).click()
    await expect(call).toContainText(/old_string|Begin Patch/)
  })
}

test('a write of 3 KB reads as the file, and a failed or waiting edit as a diff', async ({ page, sandbox }) => {
  const content = `${'print("a \\"quoted\\" line")\n'.repeat(120)}import last\n`
  const editor = new EDITORS.claude(sandbox)
  editor.turn('Write it', () => {
    editor.write('big.py', content)
    const input = { file_path: 'a.py', old_string: 'keep\nold', new_string: 'keep\nnew' }
    editor.call('Edit', input, '<tool_use_error>String to replace not found</tool_use_error>', { isError: true })
  })
  const codex = sandbox.codexLog().prompt('Patch it')
  const input =
    '*** Begin Patch\n*** Update File: a.py\n*** Move to: b.py\n@@\n-one\n+two\n*** Add File: c.py\n+three\n*** End Patch\n'
  codex.record('response_item', { type: 'custom_tool_call', call_id: 'c', name: 'apply_patch', input })
  sandbox.save(codex)
  const { url } = await sandbox.serve()
  await page.goto(`${url}/#session=claude`)

  const write = await openCall(page, 'Write')
  await expect(write.locator('[data-token="keyword"]')).toHaveText('import')
  expect(await write.locator('pre').textContent()).toBe(content)
  await expect(write.locator('.wi-edited-file')).toHaveText('big.pyCreated')
  const failed = await openCall(page, 'Edit')
  await expect(failed.locator('.wi-edited-file')).toHaveText('a.pyNot applied')
  await expect(failed.locator('del, ins')).toHaveText(['old', 'new'])
  await expect(failed.locator('.wi-error')).toHaveText('String to replace not found')
  expect(await faultsIn(page)).toEqual([])

  await page.goto(`${url}/#session=${codex.id}`)
  const waiting = await openCall(page, 'apply_patch')
  await expect(waiting.locator('.wi-edited-file')).toHaveText(['b.pyProposedMoved from a.py', 'c.pyProposed'])
  await expect(waiting.locator('del, ins')).toHaveText(['one', 'two', 'three'])
})

test('each agent’s commands show as commands, and its to-dos as a list', async ({ page, sandbox }) => {
  const command = 'for f in *.py; do\n  echo "$f"\ndone'
  const items = [
    ['Read', 'completed'],
    ['Fix', 'in_progress'],
    ['Ship', 'pending'],
  ]
  const todos = items.map(([content, status]) => ({ content, status }))
  const plan = items.map(([step, status]) => ({ step, status }))
  sandbox.save(
    sandbox.log('dsh').turn('Go', [
      {
        tools: [
          ['bash', { command }, 'a.py'],
          ['todo_write', { todos }, 'Saved'],
        ],
      },
    ]),
  )
  sandbox.save(
    sandbox
      .claudeLog('claude')
      .prompt('Go')
      .reply({
        tools: [
          ['Bash', { command }, 'a.py'],
          ['TodoWrite', { todos }, 'Saved'],
        ],
      }),
  )
  const codex = sandbox.codexLog().prompt('Go')
  codex.call('shell', { command: ['bash', '-lc', command] }, 'a.py')
  codex.call('update_plan', { plan }, 'Saved')
  sandbox.save(codex)
  const { url } = await sandbox.serve()

  for (const [id, shell, list] of [
    ['dsh', 'bash', 'todo_write'],
    ['claude', 'Bash', 'TodoWrite'],
    [codex.id, 'shell', 'update_plan'],
  ]) {
    await page.goto(`${url}/#session=${id}`)
    const call = await openCall(page, shell)
    await expect(call.locator('[data-token="keyword"]')).toHaveText(['for', 'in', 'do', 'done'])
    expect(await call.locator('pre').allTextContents()).toEqual([command, 'a.py'])
    await expect(page.getByRole('button', { name: list })).toContainText('1 of 3 done · Fix')
    const rows = (await openCall(page, list)).getByRole('listitem')
    await expect(rows).toHaveText(['DoneRead', 'In progressFix', 'To doShip'])
  }
})

test('long arguments are read whole while the result stays short, and odd ones stay readable', async ({
  page,
  sandbox,
}) => {
  const tools = [
    ['bash', { command: `echo ${'word '.repeat(600)}END` }, `${'line\n'.repeat(90)}LAST LINE`],
    ['todo_write', { todos: [null, 7] }, 'Refused'],
    ['edit', { file_path: 'a', old_string: 1 }, 'Refused'],
  ]
  sandbox.save(sandbox.log('s').turn('Go', [{ tools }]))
  await page.goto((await sandbox.serve()).url)

  const call = await openCall(page, 'bash')
  await expect(call.locator('.wi-command')).toContainText('word END')
  await expect(call).not.toContainText('LAST LINE')
  await call.getByRole('button', { name: 'Show all' }).click()
  await expect(call).toContainText('LAST LINE')
  await expect((await openCall(page, 'todo_write')).locator('dt')).toHaveText(['todos'])
  await expect((await openCall(page, 'edit')).locator('dd')).toHaveText(['a', '1'])
})

test('a file that was read is highlighted and copied without its numbers, and a subagent’s report is Markdown', async ({
  page,
  context,
  sandbox,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write'])
  const tools = [
    ['Read', { file_path: 'a.py' }, '     9→import os\n    10→\n    11→    pass\n\nA note.'],
    ['Agent', { description: 'Audit', prompt: 'Check *prices*' }, 'All **fine**'],
  ]
  sandbox.save(sandbox.claudeLog('s').prompt('Go').reply({ tools }))
  await page.goto((await sandbox.serve()).url)

  const read = await openCall(page, 'Read')
  await expect(read.locator('[data-token="keyword"]')).toHaveText(['import', 'pass'])
  expect(await read.locator('pre').textContent()).toBe(' 9  import os\n10  \n11      pass\n\nA note.')
  await read.getByRole('button', { name: 'Copy' }).click()
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe('import os\n\n    pass')
  await expect((await openCall(page, 'Agent')).locator('em, strong')).toHaveText(['prices', 'fine'])
})

for (const colorScheme of ['light', 'dark']) {
  test(`colour codes in a result are drawn as colours that can be read on ${colorScheme}`, async ({
    page,
    sandbox,
  }) => {
    const named = [30, 31, 32, 33, 34, 35, 36, 37, 92, 93, 41].map((code) => `\x1b[${code}mc${code}\x1b[0m`).join(' ')
    const output = `\x1b[2Kplain ${named} \x1b[38;5;166mpalette\x1b[0m \x1b[1;38;2;200;60;90mtrue\x1b[m <b>\x1b[3`
    const step = { text: `\`\`\`python\n${PYTHON}\n\`\`\``, tools: [['bash', { command: 'test' }, output]] }
    sandbox.save(sandbox.log('s').turn('Go', [step]))
    await page.emulateMedia({ colorScheme })
    await page.goto((await sandbox.serve()).url)

    const result = (await openCall(page, 'bash')).locator('pre').last()
    await expect(result.locator('span')).toHaveCount(13)
    await expect(result).toHaveText('plain c30 c31 c32 c33 c34 c35 c36 c37 c92 c93 c41 palette true <b>')
    const texts = ['c31', 'c32', 'palette', 'true'].map((text) => result.getByText(text, { exact: true }))
    expect(new Set(await Promise.all([result, ...texts].map(colourOf))).size).toBe(5)
    expect(await faultsIn(page)).toEqual([])
  })
}

testInSharedDsh(
  'in DSH, an entry has highlighted code and a real edit’s diff, and finds across entries',
  async ({ page, panel, dsh, sandbox }) => {
    sandbox.write('workspace/cart.py', `${PYTHON}\n`)
    const id = await dsh.newSession(sandbox.workspace)
    await dsh.turn(id, 'Say the word', [{ text: 'It is zebrafish.' }])
    await dsh.turn(id, 'Round less', [
      { tools: [['read', { file_path: 'cart.py' }]] },
      { tools: [['edit', { file_path: 'cart.py', old_string: ', 2)', new_string: ', 3)' }]] },
      { text: '```python\nimport cart\n```' },
    ])
    await openInDsh(page, dsh, id)
    await (await panel.expand('Round less')).getByRole('button', { name: 'Open in full' }).click()

    const keyword = panel.root.locator('.wi-markdown [data-token="keyword"]')
    await expect(keyword).toHaveText('import')
    expect(await colourOf(keyword)).not.toBe(await colourOf(panel.root))
    await expect((await openCall(page, 'read')).locator('[data-token="keyword"]')).toHaveText(['def', 'return'])
    await expect((await openCall(page, 'edit')).locator('ins')).toHaveText('    return round(sum(items), 3)  # cents')

    await page.keyboard.press('Control+f')
    await page.keyboard.type('ZEBRA')
    await expect(panel.root.locator('mark[aria-current]')).toHaveText('zebra')
    expect(await faultsIn(page, '.wi')).toEqual([])
    await page.keyboard.press('Escape')
    await expect(panel.root.locator('.wi-sheet mark')).toHaveCount(0)
    await expect(panel.root.getByRole('dialog')).toHaveAccessibleName('Say the word')
  },
)
