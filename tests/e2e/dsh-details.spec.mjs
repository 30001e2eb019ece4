// Tests the tabs that explain a session, in the real DSH.
import { readFileSync } from 'node:fs'
import { expect, faultsIn, openInDsh, testInSharedDsh as test } from './fixtures.mjs'

const isHighlighted = (row) => row.getAnimations().some((animation) => animation.id === 'workspace-inspector')

async function expectJumpTo(page, kind, text) {
  const row = page.locator(`[data-chat-anchor-key*=":${kind}"]`, { hasText: text }).first()
  await expect.poll(() => row.evaluate(isHighlighted), { intervals: [20] }).toBe(true)
  await expect(row).toBeInViewport()
}

test('a huge tool result, a cache break and a compaction are each named in the panel', async ({
  page,
  panel,
  dsh,
  sandbox,
}) => {
  const read = (file_path) => [{ tools: [['read', { file_path }]] }, { text: `Read ${file_path}.` }]
  sandbox.write(
    'workspace/huge.log',
    Array.from({ length: 900 }, (_, i) => `request ${i} took ${i * 7} ms to serve`).join('\n'),
  )
  sandbox.write('workspace/small.txt', 'unchanging\n'.repeat(50))
  const id = await dsh.newSession(sandbox.workspace)
  await dsh.turn(id, 'Read the log', read('huge.log'))
  for (let n = 0; n < 30; n++) await dsh.turn(id, `Small talk ${n}`)
  await dsh.turn(id, 'Read the small file', read('small.txt'))
  await dsh.turn(id, 'Read it again', read('small.txt'))
  await openInDsh(page, dsh, id)

  await test.step('the huge result is the heaviest item, a click from its row in history not yet loaded', async () => {
    await panel.tab('Context')
    await expect(panel.ranked('heaviest').first()).toHaveText(/^read huge\.log≈[\d,]{5,}Tool result · Turn 1$/)
    await expect(panel.ranked('rereads')).toHaveText([/^small\.txt.*2 copies in the window/])
    await expect(panel.ranked('schemas')).toHaveCount(5)
    const { systemTokens, toolsTokens, messageTokens } = (await dsh.figures(id)).contextBreakdown
    const parts = await page.locator('.wi-make-up dd:not(.wi-share)').allTextContents()
    expect(parts.reduce((sum, part) => sum + Number(part.replace(/\D/g, '')), 0)).toBe(
      systemTokens + toolsTokens + messageTokens,
    )
    await panel.ranked('heaviest').first().click()
    await expectJumpTo(page, 'tool-call', 'huge.log')
    expect(await faultsIn(page, '.wi')).toEqual([])
  })

  await test.step('a model switch breaks the cache', async () => {
    await panel.tab('Cost')
    await expect(page.getByText('No cache breaks')).toBeVisible()
    await dsh.rpc('session.selectModel', { sessionId: id, provider: 'deepseek-official', model: 'deepseek-v4-pro' })
    await dsh.turn(id, 'Think harder', [{ text: 'Thought about it.' }])
    await expect(panel.ranked('cache')).toHaveText([/^Model switch.*≈\$0\.\d+Turn 34 · \d\d(\.\d)?K tokens missed/])
    await expect(panel.ranked('models')).toHaveCount(2)
    await panel.ranked('cache').click()
    await expectJumpTo(page, 'assistant-step', 'Thought about it.')
    expect(await faultsIn(page, '.wi')).toEqual([])
  })

  await test.step('a compaction has its own line of cost and its mark, and takes the result away', async () => {
    await dsh.rpc('commands/execute', { args: { agentId: id, line: '/compact', images: [] } })
    await expect(panel.figure('cost-compaction')).toHaveText(/^≈\$0\.\d+$/)
    await dsh.turn(id, 'Make a file', [
      { tools: [['write', { file_path: 'made.txt', content: 'new' }]] },
      { text: '**Made.**' },
    ])
    await panel.tab('Context')
    await expect(page.locator('.wi-legend [data-key="compaction"]')).toBeVisible()
    await expect(page.locator('.wi-heaviest')).not.toContainText('huge.log')
  })

  await test.step('an entry opens in full over the panel, and the session can be exported', async () => {
    await panel.tab('Overview')
    await expect(panel.file('made.txt')).toContainText('Created')
    await (await panel.expand('Make a file')).getByRole('button', { name: 'Open in full' }).click()
    const sheet = panel.root.getByRole('dialog')
    await expect(sheet.locator('strong')).toHaveText('Made.')
    await sheet.getByRole('button', { name: 'Previous entry' }).click()
    await sheet.getByRole('button', { name: /^Compacted/ }).click()
    await expect(sheet.locator('.wi-folded')).toContainText('earlier messages covered routine project work')
    expect(await faultsIn(page, '.wi')).toEqual([])
    await page.keyboard.press('Escape')

    await panel.tab('Activity')
    await expect(page.locator('.wi-table tbody tr')).toHaveText([/^read30/, /^write10/])
    const download = page.waitForEvent('download')
    await page.getByRole('button', { name: 'Markdown' }).click()
    expect(readFileSync(await (await download).path(), 'utf8')).toContain('request 899 took')
  })
})
