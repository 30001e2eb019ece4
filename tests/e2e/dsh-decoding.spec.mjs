// Tests that failures and commands in the real DSH's log are read as its own chat shows them.
import { expect, openInDsh, testInSharedDsh as test } from './fixtures.mjs'

const bash = (command, more) => ({ tools: [['bash', { command, description: 'Run it', ...more }]] })

test('each command that DSH shows in red has failed or has an exit code', async ({ page, dsh, sandbox }) => {
  const id = await dsh.newSession(sandbox.workspace)
  const steps = [bash('true'), bash('exit 3'), bash('sleep 30', { timeoutMs: 200 }), bash('kill -KILL $$')]
  await dsh.turn(id, 'Run four commands', [...steps, { text: 'Ran them.' }])
  await openInDsh(page, dsh, id)
  await expect(page.locator('[data-chat-anchor-key^="9:tool-call"]:has([data-state=error])')).toHaveCount(3)

  await expect(async () => {
    const entry = await fetch(`${dsh.url}/__dsh-workspace-inspector/api/v1/sessions/${id}/entries/0`)
    const tools = (await entry.json()).parts.flatMap(({ tool }) => tool ?? [])
    expect(tools.map(({ status, exitCode }) => status === 'failed' || exitCode)).toEqual([null, 3, true, true])
  }).toPass({ timeout: 15_000 })
})

test('/goal is one prompt however many rounds it takes, and can be jumped to', async ({
  page,
  panel,
  dsh,
  sandbox,
}) => {
  const id = await dsh.newSession(sandbox.workspace)
  // The goal's rounds go on with this script, and its error stops them.
  await dsh.turn(id, 'Hello', [{ text: 'Hi.' }, { text: 'First round.' }, { status: 400 }])
  await openInDsh(page, dsh, id)
  await page.locator('textarea:not([readonly])').fill('/goal Ship the "tides"')
  await page.keyboard.press('Enter')
  await expect.poll(() => dsh.lastModelInput()).toContain('Round: 2/')
  await dsh.idle(id)

  await expect(panel.entries).toHaveCount(2)
  await panel.entry('/goal Ship the "tides"').locator('[data-main]').click()
  const isHighlighted = () => document.getAnimations().some((animation) => animation.id === 'workspace-inspector')
  await expect.poll(() => page.evaluate(isHighlighted), { intervals: [20] }).toBe(true)
})
