// Tests Active now and the Activity tab on live sessions of the real DSH, each in another state.
import { globSync, utimesSync } from 'node:fs'
import { expect, openInDsh, tarball, test } from './fixtures.mjs'

const bash = (command, more = {}) => ({ tools: [['bash', { command, description: 'Run it', ...more }]] })
const untilReleased = bash('until [ -e released ]; do sleep 0.2; done', { timeoutMs: 120_000 })

test('sessions that await approval or an answer, loop, work and have finished all look different', async ({
  page,
  panel,
  dsh,
  sandbox,
}) => {
  dsh.plugin('add', '--offline', tarball)
  await dsh.start()
  const start = async (prompt, steps) => {
    const id = await dsh.newSession(sandbox.workspace)
    await dsh.send(id, prompt, steps)
    return id
  }
  const cards = (state) => page.locator(`.wi-live-card[data-state="${state}"]`)
  await page.goto(`${(await sandbox.serve()).url}/#page=active`)

  const escalation = { sandbox_permissions: 'danger-full-access', justification: 'It writes outside the workspace.' }
  const approval = await start('Install it', [bash('touch ../installed', escalation), { text: 'Installed.' }])
  await expect(cards('waiting')).toHaveText([/^Awaiting approval.*bash: touch \.\.\/installed/])
  const questions = [{ id: 'tide', question: 'Which tide?' }]
  const question = await start('Ask me', [{ tools: [['ask_user_question', { questions }]] }, { text: 'Thanks.' }])
  await expect(cards('waiting')).toHaveText([/^Awaiting approval/, /^Awaiting an answer.*Which tide\?/])

  const failures = Array.from({ length: 6 }, () => bash('ls missing-file'))
  const loop = await start('Fix it', [...failures, untilReleased, { text: 'I give up.' }])
  const working = await start('Build it', [untilReleased, { text: 'Built.' }])
  await dsh.idle(await start('Say hello', [{ text: 'Hello, and goodbye.' }]))
  await expect(cards('working')).toHaveText([
    /Fix it.*Loop: 6 identical failures ls missing-file.*bash until/,
    /Build it.*DSHbash until \[ -e released/,
  ])
  await expect(cards('finished')).toHaveText([/Hello, and goodbye\./])
  await expect(page).toHaveTitle(/^\(2\) /)

  await test.step('the waits outlast the idle time, and end with their turns', async () => {
    sandbox.write('workspace/released')
    for (const id of [loop, working]) await dsh.idle(id)
    await expect(cards('working')).toHaveCount(0)
    const longAgo = new Date(Date.now() - 30 * 60_000)
    for (const log of globSync(`${sandbox.dshHome}/sessions/**/session.jsonl*`)) utimesSync(log, longAgo, longAgo)
    await page.reload()
    await expect(page.locator('.wi-live-card')).toHaveText([/^Awaiting approval/, /^Awaiting an answer/])
    for (const sessionId of [approval, question]) await dsh.rpc('session.cancel', { sessionId })
    await expect(cards('waiting')).toHaveCount(0)
    await expect(page).toHaveTitle(/^Active now/)
  })

  await test.step('in DSH, a finding opens the reader and a failed call jumps to the chat', async () => {
    await openInDsh(page, dsh, loop)
    await panel.tab('Activity')
    await page.locator('.wi-finding').getByRole('button', { name: 'Turn 1, step 2' }).click()
    await expect(page.locator('.wi-sheet [data-target="true"]')).toContainText('No such file')
    await page.keyboard.press('Escape')
    await page.locator('.wi-tools tfoot').getByTitle('List the failed calls').click()
    await expect(panel.ranked('calls')).toHaveCount(6)
    await panel.ranked('calls').first().click()
    const isHighlighted = () => document.getAnimations().some((animation) => animation.id === 'workspace-inspector')
    await expect.poll(() => page.evaluate(isHighlighted), { intervals: [20] }).toBe(true)
    await expect(page.locator('.wi-sheet')).toHaveCount(0)
  })
})
