// Tests handing the work to a new session, and saving at a turn's end, in the real DSH.
import { existsSync, readFileSync } from 'node:fs'
import { Sandbox } from '../support/sandbox.mjs'
import { test as base, expect, openInDsh, tarball } from './fixtures.mjs'

// DSH's shell may write anywhere in /tmp, or sees an empty one. Elsewhere, the home folder is read-only, as a user's is.
const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  sandbox: async ({}, use) => {
    const sandbox = Sandbox.in('/var/tmp')
    await use(sandbox)
    await sandbox.remove()
  },
})

const todos = (list) => [
  'todo_write',
  { todos: Object.entries(list).map(([content, status]) => ({ content, status })) },
]
const write = (file_path) => ['write', { file_path, content: 'pass\n' }]
const bash = (command) => ['bash', { command, description: 'Read the earlier session' }]

test('the work passes from session to session through DSH’s composer', async ({ page, panel, dsh, sandbox }) => {
  const folder = sandbox.path('workspace/_project_specs')
  const state = () => readFileSync(`${folder}/session/current-state.md`, 'utf8')
  const composer = page.locator('textarea:not(.wi *)')
  const button = (name) => panel.root.getByRole('button', { name, exact: true })
  const handOffText = page.getByRole('textbox', { name: 'Text of the hand-off' })
  dsh.plugin('add', '--offline', tarball)
  await dsh.start()
  const first = await dsh.newSession(sandbox.workspace)
  await dsh.turn(first, 'Add spring tides', [
    { tools: [write('moon.py'), write('spring.py')] },
    {
      tools: [todos({ 'Model the moon': 'completed', 'Predict spring tides': 'in_progress', 'Test them': 'pending' })],
    },
    { text: 'The moon is modelled.' },
  ])
  await openInDsh(page, dsh, first)
  await expect(panel.root.getByRole('img', { name: 'A save is due' })).toBeVisible()
  await panel.tab('Hand-off')
  await expect(page.locator('.wi-saving')).toContainText('Nothing saved yet1 to-do finished')

  await button('Continue in a new session').click()
  const edited = (await handOffText.inputValue()).replace('Test them', 'Test them twice')
  await handOffText.fill(edited)
  await button('Open a new session').click()
  await expect(composer).toHaveValue(edited)
  for (const text of ['moon.py', 'spring.py', 'Predict spring tides']) expect(edited).toContain(text)
  expect(existsSync(folder)).toBe(false)
  const others = (await dsh.rpc('session.list')).items.filter(({ sessionId }) => sessionId !== first)
  expect(others).toMatchObject([{ cwd: sandbox.workspace, blank: true }])
  const second = others[0].sessionId
  expect(await page.evaluate(() => localStorage.getItem('dsh.sessions.current'))).toContain(second)

  await test.step('continuing again replaces the hand-off, and keeps what was typed', async () => {
    await composer.fill(`Be brief.\n${edited.replace('\n## Next Steps\n', '$&Ask Ann first.\n')}Only use metres.`)
    await page.getByRole('treeitem', { name: 'Add spring tides' }).last().click()
    await dsh.turn(first, 'Add neap tides', [{ tools: [write('neap.py')] }, { text: 'Neap tides are in.' }])
    await button('Continue in a new session').click()
    await expect(handOffText).toHaveValue(/Neap tides are in/)
    const fresh = await handOffText.inputValue()
    await button('Open a new session').click()
    await expect(composer).toHaveValue(`${fresh}\nBe brief.\nAsk Ann first.\nOnly use metres.`)
  })

  await test.step('with autoCheckpoint, the new session’s first turn keeps the goal, the steps and the files', async () => {
    dsh.configure({ autoCheckpoint: true })
    const health = async () => (await fetch(`${dsh.url}/__dsh-workspace-inspector/api/v1/health`)).json()
    await expect(async () => expect((await health()).settings.autoCheckpoint).toBe(true)).toPass({ timeout: 15_000 })
    await dsh.script(await composer.inputValue(), [{ tools: [write('sun.py')] }, { text: 'The sun is in.' }])
    await composer.press('Enter')
    await expect(() => expect(state()).toContain('The sun is in.')).toPass({ timeout: 15_000 })
    for (const text of ['Add spring tides', 'Predict spring tides', 'Test them', 'moon.py', 'neap.py', 'sun.py'])
      expect(state()).toContain(text)
    await button('Continue in a new session').click()
    await expect(handOffText).toHaveValue(
      /\[1\] Add spring tides\n\[2\] Add neap tides\n.*Only use metres\..*moon\.py/s,
    )
    await page.keyboard.press('Escape')
  })

  await test.step('in DSH’s sandbox, the model can run the export as the hand-off and the notes spell it', async () => {
    const commands = [edited, state()].map((text) => text.match(/`([^`]* export [^`]*)`/)[1])
    expect(commands.map((command) => command.split(' ')[0])).toEqual([
      expect.stringMatching(/^\/.*\/workspace-inspector$/),
      'workspace-inspector',
    ])
    const tools = [bash('touch ~/outside'), ...commands.map((command, i) => bash(`${command} >export-${i}.md 2>&1`))]
    await dsh.turn(second, 'Read up', [{ tools }, { text: 'Read.' }])
    expect(existsSync(`${sandbox.home}/outside`)).toBe(false)
    expect(readFileSync(`${sandbox.workspace}/export-0.md`, 'utf8')).toContain('The moon is modelled.')
    expect(readFileSync(`${sandbox.workspace}/export-1.md`, 'utf8')).toContain('The sun is in.')
  })

  await test.step('an interrupted turn saves', async () => {
    await expect.poll(state).toContain('**Latest reply**: Read.')
    await dsh.send(second, 'Add storms', [{ tools: [write('storm.py')] }, { text: 'Wind. '.repeat(600), delayMs: 200 }])
    await expect(page.getByText('Wind. Wind.').first()).toBeVisible()
    expect(state()).not.toContain('storm.py')
    await dsh.rpc('session.cancel', { sessionId: second })
    await expect.poll(state).toContain('storm.py')
  })

  await test.step('a double click on Save leaves the panel open', async () => {
    await button('Save…').click()
    await button('Save').click()
    await expect(panel.root.getByRole('dialog')).toBeHidden()
    await page.mouse.down({ clickCount: 2 })
    await page.mouse.up({ clickCount: 2 })
    expect(await page.evaluate(() => localStorage.getItem('workspace-inspector.closed'))).toBeNull()
  })
})
