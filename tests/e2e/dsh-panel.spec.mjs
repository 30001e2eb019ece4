// Tests the panel of the packed plugin in the real DSH.
import { expect, openInDsh, testInSharedDsh as test } from './fixtures.mjs'

const grouped = (count) => count.toLocaleString('en')
const columnWidth = async (page) => (await page.locator('[data-wi-column]').boundingBox()).width

async function expectDshsFigures(panel, dsh, id) {
  await expect(async () => {
    const { tokenUsage: usage, contextPressure: pressure, contextBreakdown: breakdown } = await dsh.figures(id)
    const expected = {
      input: grouped(usage.uncachedInputTokens),
      cache: grouped(usage.cacheReadTokens),
      output: grouped(usage.outputTokens),
      'cache-writes': grouped(usage.cacheWriteTokens),
      total: grouped(usage.uncachedInputTokens + usage.cacheReadTokens + usage.outputTokens),
      projected: `≈${grouped(pressure.projectedTokens)}`,
      window: grouped(pressure.contextWindow),
      system: `≈${grouped(breakdown.systemTokens)}`,
      tools: `≈${grouped(breakdown.toolsTokens)}`,
      messages: `≈${grouped(breakdown.messageTokens)}`,
    }
    for (const [name, text] of Object.entries(expected)) expect(await panel.figure(name).textContent(), name).toBe(text)
  }).toPass({ timeout: 15_000 })
}

test('a live conversation: the panel opens, follows it, and agrees with DSH throughout', async ({
  page,
  panel,
  dsh,
  sandbox,
}) => {
  sandbox.write('workspace/AGENTS.md', 'Be brief.')
  sandbox.write('workspace/notes.txt', '数据 😀 '.repeat(500))
  const id = await dsh.newSession(sandbox.workspace)
  await openInDsh(page, dsh, id)

  await test.step('it opens with a new session, whose first turn keeps its reply despite injected context', async () => {
    await dsh.script('Read the notes', [
      { reasoning: 'I should read.', text: 'Reading.', tools: [['read', { file_path: 'notes.txt' }]] },
      { tools: [['write', { file_path: 'made.txt', content: 'new' }]] },
      { text: 'They are short.' },
    ])
    await page.locator('textarea:not([readonly])').fill('Read the notes')
    await page.keyboard.press('Enter')
    await expect(await panel.expand('Read the notes')).toHaveText(/Reading\. They are short\.2 tool calls/)
    expect(await columnWidth(page)).toBeGreaterThan(300)
    await expect(panel.file('made.txt')).toContainText('3 B')
    await expectDshsFigures(panel, dsh, id)
  })

  await test.step('a prompt is there while it streams, and is marked when it is interrupted', async () => {
    await dsh.send(id, 'Write at length', [{ text: 'word '.repeat(2000), delayMs: 100 }])
    await expect(panel.entry('Write at length').getByRole('img', { name: 'In progress' })).toBeVisible()
    await dsh.rpc('session.cancel', { sessionId: id })
    await expect(panel.entry('Write at length').getByRole('img', { name: 'Interrupted' })).toBeVisible()
    await dsh.idle(id)
  })

  await test.step('a failed turn keeps its prompt, and a retried one is counted as DSH counts it', async () => {
    await dsh.turn(id, 'This fails', [{ status: 400, text: 'Malformed.' }])
    await expect(await panel.expand('This fails')).toContainText(/Malformed\..*Failed/)
    await dsh.turn(id, 'This is retried', [
      { status: 500 },
      { text: 'Cut off here', cutAfter: 1 },
      { text: 'At last.' },
    ])
    await expectDshsFigures(panel, dsh, id)
  })

  await test.step('a steered prompt is an entry of its own', async () => {
    await dsh.send(id, 'Start slowly', [
      { text: 'word '.repeat(24), delayMs: 100, tools: [['glob', { pattern: '*' }]] },
    ])
    await expect(panel.entry('Start slowly')).toBeVisible()
    await dsh.send(id, 'Change course', [{ text: 'Changed.' }], 'steer')
    await dsh.idle(id)
    await expect(await panel.expand('Change course')).toContainText(/Changed\..*Sent mid-turn/)
  })

  await test.step('a compaction is marked, and takes no entry away', async () => {
    await dsh.rpc('commands/execute', { args: { agentId: id, line: '/compact', images: [] } })
    await expect(panel.entry('Change course').getByRole('img', { name: 'Compacted' })).toBeVisible()
    await expect(panel.entries).toHaveCount(6)
    await expectDshsFigures(panel, dsh, id)
  })
})

test('every one of 90 prompts can be jumped to, from any tab', async ({ page, panel, dsh, sandbox }) => {
  const id = await dsh.newSession(sandbox.workspace)
  for (let n = 1; n <= 90; n++) await dsh.turn(id, `Question ${n}.`)
  await openInDsh(page, dsh, id)
  await expect(panel.entries).toHaveCount(90)
  const inChat = (n) => page.locator('[data-chat-anchor-key^="13:input-message"]', { hasText: `Question ${n}.` })
  await expect(inChat(90)).toBeVisible()
  await expect(inChat(1)).toHaveCount(0)

  await page.getByRole('tab', { name: 'Trajectory' }).click()
  for (const n of [40, ...Array.from({ length: 90 }, (_, i) => i + 1)]) {
    await panel.entry(`Question ${n}.`).locator('[data-main]').click()
    const isHighlighted = (row) => row.getAnimations().some((animation) => animation.id === 'workspace-inspector')
    await expect.poll(() => inChat(n).evaluate(isHighlighted), { intervals: [20] }).toBe(true)
    await expect(inChat(n)).toBeInViewport()
  }
})

test('closing, reopening, resizing, and a window too narrow for the column', async ({ page, panel, dsh, sandbox }) => {
  const [first, second] = [await dsh.newSession(sandbox.workspace), await dsh.newSession(sandbox.folder('other'))]
  await dsh.turn(first, 'First session')
  await dsh.turn(second, 'Second session')
  await openInDsh(page, dsh, first)
  await expect(panel.entry('First session')).toBeInViewport()
  const overview = page.getByRole('button', { name: 'Overview', exact: true })
  const switchTo = async (title) => {
    await page.getByRole('treeitem', { name: title }).click()
    await expect(page.locator('[data-chat-anchor-key]', { hasText: title })).toBeVisible()
  }

  await expect.poll(() => columnWidth(page)).toBeGreaterThan(355)
  const { x } = await panel.root.boundingBox()
  await page.mouse.move(x - 1, 450)
  await page.mouse.down()
  await page.mouse.move(x - 101, 450, { steps: 5 })
  await page.mouse.up()
  await expect.poll(async () => (await panel.root.boundingBox()).width).toBeGreaterThan(450)

  await page.getByRole('treeitem', { name: 'other' }).click()
  await switchTo('Second session')
  await expect(panel.entry('Second session')).toBeInViewport()

  await page.getByRole('button', { name: 'Close the overview' }).click()
  await expect.poll(() => columnWidth(page)).toBe(0)
  await expect(overview).toBeFocused()
  await switchTo('First session')
  await page.reload()
  await dsh.turn(first, 'Still closed?')
  await expect(page.locator('[data-chat-anchor-key]', { hasText: 'Still closed?' })).toBeVisible()
  expect(await columnWidth(page)).toBe(0)

  await overview.click()
  await expect(panel.entry('Still closed?')).toBeInViewport()

  await page.setViewportSize({ width: 800, height: 900 })
  await expect.poll(() => columnWidth(page)).toBe(0)
  await overview.click()
  await expect(page.locator('.wi-dsh-drawer').getByText('Still closed?')).toBeInViewport()
  await page.locator('.wi-dsh-drawer').getByText('Still closed?').click()
  await expect(page.locator('.wi-dsh-drawer')).toHaveCount(0)
})

test('four windows all stay live, and leave DSH connections of its own', async ({ context, dsh, sandbox }) => {
  const id = await dsh.newSession(sandbox.workspace)
  await dsh.turn(id, 'Hello')
  const windows = []
  for (let n = 0; n < 4; n++) {
    windows.push(await context.newPage())
    await openInDsh(windows[n], dsh, id)
    await expect(windows[n].locator('.wi-entry')).toHaveCount(1)
  }
  await dsh.turn(id, 'Again')
  for (const window of windows) {
    await expect(window.locator('.wi-entry')).toHaveCount(2)
    expect(await window.evaluate(async () => (await fetch('/')).status)).toBe(200)
  }
})

test.describe('in Chinese and in the dark', () => {
  test.use({ locale: 'zh-CN', colorScheme: 'dark' })

  test('the panel follows DSH', async ({ page, panel, dsh, sandbox }) => {
    const id = await dsh.newSession(sandbox.workspace)
    await dsh.turn(id, '你好')
    await openInDsh(page, dsh, id)
    await expect(panel.root.getByRole('heading', { name: '上下文压力' })).toBeVisible()
    await expect(page.getByRole('button', { name: '概览', exact: true })).toBeVisible()
    await expect(page.locator('.wi')).toHaveCSS('background-color', 'rgb(21, 21, 23)')
  })
})
