// Tests what the panel's heading and Overview do in the real DSH: their fit, waiting sessions, jumps and an outage.
import { expect, expectPanelToFit, holdRequests, openInDsh, tarball, test, testInSharedDsh } from './fixtures.mjs'

const inChat = (page, text) => page.locator('[data-chat-anchor-key]', { hasText: text })

for (const locale of ['en-US', 'zh-CN']) {
  testInSharedDsh.describe(locale, () => {
    testInSharedDsh.use({ locale })

    testInSharedDsh('the panel fits its column, and our button a phone', async ({ page, panel, dsh, sandbox }) => {
      const id = await dsh.newSession(sandbox.workspace)
      for (let n = 1; n <= 12; n++) {
        sandbox.write(`workspace/file-${n}.txt`)
        await dsh.turn(id, `Question ${n}.`)
      }
      await openInDsh(page, dsh, id)
      await expect(panel.file('file-1.txt')).toBeVisible()
      await expect.poll(async () => (await panel.root.boundingBox()).width).toBeGreaterThan(355)
      await expectPanelToFit(panel)

      const third = panel.root.getByRole('tab').nth(2)
      await third.click()
      await page.reload()
      await expect(third).toHaveAttribute('aria-selected', 'true')

      await page.setViewportSize({ width: 390, height: 800 })
      const button = page.getByRole('button', { name: /^(Overview|概览)$/ })
      const overlaps = (ours) => {
        const labels = [...ours.closest('header').querySelectorAll('button, span[title]')]
        const boxes = labels.map((label) => label.getBoundingClientRect())
        const meet = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom
        return labels.filter((_, i) => boxes.some((box) => meet(box, boxes[i]))).map((label) => label.textContent)
      }
      await expect.poll(async () => (await page.locator('[data-wi-column]').boundingBox()).width).toBe(0)
      await expect.poll(() => button.evaluate(overlaps)).toEqual([])
      await button.click()
      await expect(page.locator('.wi-dsh-drawer').getByRole('tab').first()).toBeInViewport()
    })
  })
}

testInSharedDsh('a far jump shows its progress and offers the reader', async ({ page, panel, dsh, sandbox }) => {
  const id = await dsh.newSession(sandbox.workspace)
  await dsh.turn(id, 'Question 1.', [{ tools: [['read', { file_path: 'absent.txt' }]] }, { text: 'It is not there.' }])
  for (let n = 2; n <= 60; n++) await dsh.turn(id, `Question ${n}.`)
  await openInDsh(page, dsh, id)
  await expect(inChat(page, 'Question 60.')).toBeVisible()
  const release = await holdRequests(page, /session\.history/)
  const progress = page.getByRole('dialog', { name: 'DSH is loading older messages' })

  await panel.entry('Question 2.').locator('[data-main]').press('Enter')
  await expect(progress).toContainText(/[1-4]\d prompts to go/)
  await expect(progress.getByRole('button', { name: 'Read it here now' })).toBeFocused()
  await page.keyboard.press('Enter')
  await expect(page.getByRole('dialog', { name: 'Question 2.' })).toContainText('Noted.')
  await expect(progress).toHaveCount(0)
  await page.keyboard.press('Escape')
  await expect(panel.entry('Question 2.').locator('[data-main]')).toBeFocused()

  release()
  await panel.entry('Question 1.').getByRole('button', { name: '1 failed call' }).click()
  await expect(page.locator('[data-chat-anchor-key^="9:tool-call"]', { hasText: 'absent.txt' })).toBeInViewport()
  await expect(progress).toHaveCount(0)
})

test('waiting sessions open in DSH or in our page, and a stopped DSH is named', async ({
  context,
  page,
  panel,
  dsh,
  sandbox,
}) => {
  const ask = ['AskUserQuestion', { questions: [{ question: 'Which port?' }] }, '', { isPending: true }]
  sandbox.save(
    sandbox
      .claudeLog('claude')
      .prompt('Serve it')
      .reply({ tools: [ask] }),
  )
  dsh.plugin('add', '--offline', tarball)
  await dsh.start()
  const [mine, other] = [await dsh.newSession(sandbox.workspace), await dsh.newSession(sandbox.folder('other'))]
  await dsh.turn(mine, 'Hello')
  await openInDsh(page, dsh, mine)
  await expect(panel.root.getByRole('button', { name: '1 waiting' })).toBeVisible()
  const questions = [{ id: 'colour', question: 'Red or blue?', options: [{ label: 'Red' }, { label: 'Blue' }] }]
  await dsh.send(other, 'Draw it', [{ tools: [['ask_user_question', { questions }]] }])
  await panel.root.getByRole('button', { name: '2 waiting' }).click()

  const [ourPage] = await Promise.all([
    context.waitForEvent('page'),
    panel.root.getByRole('link', { name: /Which port/ }).click(),
  ])
  await expect(ourPage.locator('.wi-entry')).toHaveText([/Serve it/])
  await ourPage.close()

  await panel.root.getByRole('button', { name: /Red or blue/ }).click()
  await expect(inChat(page, 'Draw it')).toBeVisible()
  await expect(panel.entry('Draw it')).toBeInViewport()

  await dsh.stop()
  await expect(panel.root.getByRole('alert').first()).toContainText('start DSH again')
  await expect(panel.root).not.toContainText('workspace-inspector serve')
})
