// Tests the form for a rule: its trial on past calls, its warnings, and the ways to open it filled in.
import { expect, faultsIn, holdRequests, test } from './fixtures.mjs'

const daysAgo = (days) => Date.now() - days * 86_400_000
const bash = (command, ...result) => ['Bash', { command }, ...result]
const button = (page, name) => page.getByRole('button', { name, exact: true })
const field = (page, name) => page.locator('.wi-rule-form').getByRole('textbox', { name, exact: true })
const filledIn = (page) =>
  page
    .locator('.wi-rule-form input')
    .evaluateAll((inputs) =>
      Object.fromEntries(inputs.filter((each) => each.value).map((each) => [each.name, each.value])),
    )

test('a rule is tried as it is typed, and its warnings show', async ({ page, panel, sandbox }) => {
  const trial = page.locator('.wi-trial')
  const rows = page.locator('.wi-break-rule')
  const save = (id, days, ...commands) =>
    sandbox.save(
      sandbox
        .claudeLog(id, { time: daysAgo(days) })
        .prompt(`Ship ${id}`)
        .reply({ tools: commands.map((each) => bash(each)) }),
    )
  save('old', 40, 'git push')
  save('other', 3, 'git -C x push', 'make')
  save('own', 1, 'echo git push', 'make && git push')
  await page.goto(`${(await sandbox.serve()).url}/#session=own`)
  await panel.tab('Breakpoints')
  await button(page, 'Add a rule').click()
  await expect(field(page, 'Command')).toBeFocused()

  await test.step('an answer for what was typed earlier is never shown', async () => {
    const release = await holdRequests(page, /breakpoints\/try/)
    const asked = page.waitForRequest(/breakpoints\/try/)
    await field(page, 'Command').fill('cargo')
    await asked
    await field(page, 'Command').fill('git push')
    release()
    await expect(trial).not.toContainText('Trying it')
    expect(await trial.textContent()).toContain('Would have fired once in the last 30 days')
  })

  await button(page, 'Everywhere').click()
  await expect(trial).toContainText('Would have fired 2 times in the last 30 days')
  expect(await faultsIn(page, '.wi-panel')).toEqual([])
  await trial.getByRole('button', { name: 'git -C x push' }).click()
  await expect(page.locator('.wi-conversation [data-target="true"]')).toContainText('git -C x push')
  await expect(field(page, 'Command')).toHaveValue('git push')
  await button(page, 'Add').click()
  await expect(rows).toHaveText(/^Command git push Pause · Everywhere$/)

  await button(page, 'Add a rule').click()
  await field(page, 'Command').fill('git push')
  await button(page, 'Everywhere').click()
  await button(page, 'Add').click()
  await expect(page.locator('.wi-break-rules')).toContainText('You already had this rule')
  await expect(rows).toHaveCount(1)

  await button(page, 'Add a rule').click()
  await field(page, 'Arguments contain').fill('git*push')
  await expect(trial).toContainText(/Would not have fired.*write --command 'git push'/)
  await field(page, 'Plan limit over').fill('90')
  await field(page, 'Budget over').fill('80')
  await page.getByRole('switch', { name: 'Collides with another session' }).click()
  await expect(page.locator('.wi-rule-form')).toContainText('cannot be tried on past calls')
  await button(page, 'Add').click()
  await expect(rows.first()).toContainText(/limit over 90% with a budget over 80% writing a file that another session/)
  await expect(rows.first()).toContainText(/--command 'git push'.*There is no budget/)
  expect(sandbox.json('break', 'list').rules.at(-1)).toMatchObject({ limitOver: 90, budgetOver: 80, collision: true })
})

test('“Break here next time” fills in a rule that catches that call', async ({ page, sandbox }) => {
  const cases = [
    [bash('cd app && A=1 sudo -u ci /usr/bin/git -C x push origin'), { command: 'git push' }],
    [bash('timeout 9 bash -c "npm --prefix web test | tail"'), { command: 'npm test' }],
    [bash('rm -rf build'), { command: 'rm' }],
    [['Edit', { file_path: `${sandbox.workspace}/app/[id].ts` }], { tool: 'Edit', path: 'app/?id?.ts' }],
    [['WebSearch', { query: 'tides' }], { tool: 'WebSearch' }],
  ]
  sandbox.save(
    sandbox
      .claudeLog('own', { time: daysAgo(1) })
      .prompt('Ship')
      .reply({ tools: cases.map(([call]) => call) }),
  )
  await page.goto(`${(await sandbox.serve()).url}/#session=own`)
  const calls = page.locator('.wi-conversation .wi-fold')
  for (const [index, [, expected]] of cases.entries()) {
    await calls.nth(index).getByRole('button').first().click()
    await button(calls.nth(index), 'Break here next time').click()
    await expect.poll(() => filledIn(page)).toEqual(expected)
    await expect(page.locator('.wi-trial')).toContainText('Would have fired once')
  }

  await page.setViewportSize({ width: 400, height: 800 })
  await button(calls.first(), 'Break here next time').click()
  await expect(field(page, 'Command')).toHaveValue('git push')
})

test('a loop offers a rule on repeats, in the panel and on the Usage page', async ({ page, panel, sandbox }) => {
  const log = sandbox.claudeLog('own', { time: daysAgo(1) }).prompt('Fix it')
  for (let i = 0; i < 6; i++) log.reply({ tools: [bash('npm test', 'Exit code 1\n3 failed', { isError: true })] })
  sandbox.save(log)
  const { url } = await sandbox.serve()
  await page.goto(`${url}/#session=own`)
  await panel.tab('Activity')
  await button(page.locator('.wi-finding'), 'Break here next time').click()
  await expect.poll(() => filledIn(page)).toEqual({ command: 'npm test', repeats: '3' })
  await expect(page.locator('.wi-trial')).toContainText('Would have fired 4 times')

  await page.goto(`${url}/#page=usage`)
  await page.locator('.wi-finding-totals .wi-row').first().click()
  await page.getByRole('link', { name: 'Break here next time' }).click()
  await expect.poll(() => filledIn(page)).toEqual({ command: 'npm test', repeats: '3' })
})
