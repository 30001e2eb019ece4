// Tests that the reader tells the person's words from what the agent added, and that links lead to a part of a step.
import { expect, test } from './fixtures.mjs'

const targetOf = (page) => page.locator('[data-target="true"]')

test('a refusal and an answer show as the person’s words, and a search finds them', async ({ page, sandbox }) => {
  const refusal = "The user doesn't want to proceed with this tool use. To tell you how, the user said:\nuse yarn"
  const answered = 'User has answered your questions: "Which?"="Tabs".'
  const tools = [
    ['Bash', { command: 'npm i' }, refusal, { isError: true }],
    [
      'AskUserQuestion',
      { questions: [{ question: 'Which?' }] },
      answered,
      { toolUseResult: { answers: { 'Which?': 'Tabs' } } },
    ],
  ]
  sandbox.save(sandbox.claudeLog('s').prompt('Install').reply({ tools }))
  await page.goto(`${(await sandbox.serve()).url}/#page=search&q=yarn`)

  await page.locator('.wi-hit', { hasText: 'use yarn' }).click()
  await expect(page.locator('.wi-bubble')).toHaveText(['Install', 'You refused Bashuse yarn', 'Your answerTabs'])
  await expect(page.getByRole('button', { name: /^AskUserQuestion/ })).toContainText('Which?')
  await page.getByRole('button', { name: '中文' }).click()
  await expect(page.locator('.wi-bubble .wi-meta')).toHaveText(['你拒绝了 Bash', '你的回答'])
})

test('the IDE, commands, teammates, hooks and inline subagents are named and folded', async ({ page, sandbox }) => {
  const log = sandbox.claudeLog('s').turn('<ide_opened_file>The user opened a.py</ide_opened_file> Survey')
  log.skill('ship', 'it').reply({ text: 'Delegating' })
  const before = log.lines.length
  log.turn('List the modules', 'There are **two**')
  for (const line of log.lines.slice(before)) line.isSidechain = true
  log.turn('Start a team').queued('<teammate-message teammate_id="lead">\nTest the till\n</teammate-message>')
  log.reply({ text: 'Noted' }).line({
    type: 'attachment',
    attachment: { type: 'hook_success', content: 'Linted' },
    timestamp: log.stamp(),
  })
  sandbox.save(log)
  await page.goto((await sandbox.serve()).url)

  await expect(page.locator('.wi-bubble')).toHaveText(['Survey', '/ship it', 'Start a team'])
  const folds = page.locator('.wi-fold > button')
  await expect(folds).toHaveText([
    'IDE contextThe user opened a.py',
    'CommandThe instructions of ship.',
    'Subagent’s taskList the modules',
    /^Subagent’s replyThere are/,
    'Teammate’s messageTest the till',
    'HookLinted',
  ])
  await folds.nth(3).click()
  await expect(page.locator('.wi-folded strong')).toHaveText('two')
})

test('terminal codes show nowhere', async ({ page, panel, sandbox }) => {
  const red = (text) => `\x1b[1;31m${text}\x1b[0m`
  const log = sandbox.claudeLog('s').prompt('<command-name>/context</command-name>')
  log.prompt(`<local-command-stdout>${red('Usage')} is low</local-command-stdout>`).prompt(`Why ${red('this')}?`)
  const output = `${red('FAIL')} \x1b]8;;https://example.com\x1b\\link\x1b]8;;\x07`
  log.reply({ tools: [['Bash', { command: `echo ${red('hi')}` }, output]] })
  sandbox.save(log.reply({ text: `It ${red('failed')}.` }))
  const { url } = await sandbox.serve()
  const expectNoCodes = () => expect(page.locator('body')).not.toContainText(/\[1;31m|\[0m|\]8;/)
  await page.goto(`${url}/#session=s`)

  for (const name of [/^Injected ×2 \/context/, /^Command’s output/, /^Bash/]) {
    await page.getByRole('button', { name }).click()
  }
  await expect(page.locator('.wi-conversation pre')).toHaveText(['Usage is low', 'echo hi', 'FAIL link'])
  await expect(await panel.expand('Why this?')).toContainText('It failed.')
  await expectNoCodes()
  await panel.tab('Context')
  await expect(panel.ranked('heaviest').filter({ hasText: 'echo hi' })).toHaveCount(2)
  await expectNoCodes()
  await page.goto(`${url}/#page=search&q=fail&tools=true`)
  await expect(page.locator('.wi-hit mark')).toHaveText(['fail', 'FAIL'])
  await expectNoCodes()
  for (const address of ['page=usage&by=session', 'page=storage']) {
    await page.goto(`${url}/#${address}`)
    await expect(page.locator('.wi-kept-page:not([inert])')).toContainText('Why this?')
  }
})

test('each heavy part of a step is an item of its own, and leads to that part', async ({ page, panel, sandbox }) => {
  const tools = [
    ['read', { file_path: 'small.txt' }, 'small '.repeat(300)],
    ['write', { file_path: 'big.txt', content: 'w'.repeat(20_000) }, 'Created file'],
  ]
  const step = { reasoning: 'Hmm. '.repeat(1600), text: 'Writing. '.repeat(500), tools }
  sandbox.save(sandbox.log('s').turn('Go', [step]))
  await page.goto((await sandbox.serve()).url)
  await panel.tab('Context')

  for (const [item, kind, text] of [
    [/^write big\.txt≈5,0\d\dCall arguments/, 'tool', 'wwww'],
    [/≈2,0\d\dReasoning/, 'reasoning', 'Hmm.'],
    [/≈1,1\d\dReply/, 'reply', 'Writing.'],
    [/^read small\.txt≈4\d\dTool result/, 'tool', 'small small'],
  ]) {
    await panel.ranked('heaviest').filter({ hasText: item }).click()
    await expect(targetOf(page)).toHaveAttribute('data-kind', kind)
    await expect(targetOf(page).locator(':is(p, dd, pre)', { hasText: text })).toBeInViewport()
  }
  await page.reload()
  await expect(targetOf(page)).toHaveAttribute('data-half', 'result')
})
