// Tests handing the work to a new session, and saving at a turn's end, in the real DSH.
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { expect, openInDsh, tarball, test } from './fixtures.mjs'

const todos = (list) => [
  'todo_write',
  { todos: Object.entries(list).map(([content, status]) => ({ content, status })) },
]
const write = (file_path) => ['write', { file_path, content: 'pass\n' }]

test('one click puts the task, the files and the open to-dos in a new session’s composer', async ({
  page,
  panel,
  dsh,
  sandbox,
}) => {
  const folder = sandbox.path('workspace/_project_specs')
  dsh.plugin('add', '--offline', tarball)
  await dsh.start()
  const id = await dsh.newSession(sandbox.workspace)
  await dsh.turn(id, 'Add spring tides', [
    { tools: [write('moon.py'), write('spring.py')] },
    {
      tools: [todos({ 'Model the moon': 'completed', 'Predict spring tides': 'in_progress', 'Test them': 'pending' })],
    },
    { text: 'The moon is modelled.' },
  ])
  await openInDsh(page, dsh, id)
  await expect(panel.root.getByRole('img', { name: 'A save is due' })).toBeVisible()
  await panel.tab('Checkpoint')
  await expect(page.locator('.wi-saving')).toContainText('No checkpoint yet1 to-do finished')
  expect(existsSync(folder)).toBe(false)

  await page.getByRole('button', { name: 'Continue in a new session' }).click()
  const composer = page.locator('textarea:not(.wi *)')
  await expect(composer).toHaveValue(/Predict spring tides/)
  for (const text of ['moon.py', 'spring.py', 'Test them']) expect(await composer.inputValue()).toContain(text)
  expect(readdirSync(`${folder}/session/archive`)).toHaveLength(1)
  const others = (await dsh.rpc('session.list')).items.filter(({ sessionId }) => sessionId !== id)
  expect(others).toMatchObject([{ cwd: sandbox.workspace, blank: true }])
  expect(await page.evaluate(() => localStorage.getItem('dsh.sessions.current'))).toContain(others[0].sessionId)

  await test.step('with autoCheckpoint, a turn’s end saves by itself', async () => {
    dsh.configure({ autoCheckpoint: true })
    const health = async () => (await fetch(`${dsh.url}/__dsh-workspace-inspector/api/v1/health`)).json()
    await expect(async () => expect((await health()).settings.autoCheckpoint).toBe(true)).toPass({ timeout: 15_000 })
    await dsh.turn(id, 'Add neap tides', [{ tools: [write('neap.py')] }, { text: 'Neap tides are in.' }])
    await expect
      .poll(() => readFileSync(`${folder}/session/current-state.md`, 'utf8'))
      .toMatch(/Neap tides are in\..*neap\.py/s)
  })
})
