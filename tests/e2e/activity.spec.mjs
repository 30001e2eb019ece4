// Tests the Activity tab's findings, calls and timeline, and the Usage page's totals of findings.
import { expect, faultsIn, holdRequests, test } from './fixtures.mjs'

const MINUTE = 60_000
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index))
const bash = (command, output = 'ok', outcome = {}) => ({ tools: [['bash', { command }, output, outcome]] })
const usage = { inputTokens: 900, outputTokens: 100 }
const failure = (command = 'npm test') => ({ ...bash(command, 'Error: no module <b>\n[exit code: 1]'), usage })
const PRICES = { 'deepseek-v4-flash': { input: 100, output: 100 } }

/** Gives a DSH log in which only the stated durations take any time. */
const exactLog = (sandbox, id = 's', header = {}) => Object.assign(sandbox.log(id, header), { pace: 0 })

async function openActivity(page, panel, sandbox, id = 's') {
  await page.goto(`${(await sandbox.serve()).url}/#session=${id}&view=panel`)
  await panel.tab(/Activity|活动/)
}

const target = (page) => page.locator('[data-target="true"]')

test.describe('findings', () => {
  test('each has its evidence, cost and advice, and leads to its calls or its subagent', async ({
    page,
    panel,
    sandbox,
  }) => {
    sandbox.configure({ prices: PRICES, currency: { code: 'EUR', perUsd: 2 } })
    const log = exactLog(sandbox).turn(
      'Fix it',
      times(14, () => failure()),
    )
    sandbox.save(log.turn('Build', [bash('make all', 'ok', { ms: 641_000 }), { text: 'Done.' }]))
    const child = sandbox.log('child', { parentSession: 's', origin: 'subagent' })
    child.event('subagent/descriptor', { label: 'Audit' })
    sandbox.save(
      child.turn(
        'Look',
        times(4, () => failure('make lint')),
      ),
    )
    await openActivity(page, panel, sandbox)

    const findings = page.locator('.wi-finding')
    await expect(findings).toHaveText([
      /Loop: 14 identical failures.*npm test.*Error: no module <b>.*≈€2\.60 · ≈13K tokens.*Stop the agent/,
      /Loop: 4 identical failures.*make lint/,
      /A call took 10m 41s.*make all.*narrower command/,
    ])
    await findings.first().getByRole('button', { name: '12 more' }).press('Enter')
    await expect(findings.first().getByRole('button', { name: 'Turn 1, step 3' })).toBeFocused()
    await findings.first().getByRole('button', { name: 'Turn 1, step 9' }).click()
    await expect(page).toHaveURL(/entry=0&step=1\.9&call=call_1_9_0/)
    await expect(target(page)).toContainText('no module')

    await page.getByRole('button', { name: '中文' }).click()
    await expect(findings.first()).toContainText(/循环：14 次相同的失败.*建议：停止智能体/)
    await findings.getByRole('button', { name: '在子代理“Audit”中' }).click()
    await expect(page).toHaveURL(/session=child&entry=0/)
    await expect(target(page)).toContainText('make lint')
  })

  test('they follow a live session, with fewer requests than it has events', async ({ page, panel, sandbox }) => {
    const log = sandbox.log('s', { createdAt: Date.now() }).startTurn('Fix it')
    sandbox.save(log)
    await page.clock.install()
    await openActivity(page, panel, sandbox)
    await expect(page.getByText('No tool calls yet')).toBeVisible()
    await expect(page.locator('.wi-findings')).toHaveCount(0)

    let requests = 0
    page.on('request', (request) => request.url().includes('/findings') && requests++)
    await page.clock.pauseAt(Date.now() + 5000)
    for (let count = 1; count <= 6; count++) {
      sandbox.save(log.step(failure()))
      await expect(async () => {
        await page.clock.runFor(100)
        expect(await page.locator('.wi-tools tfoot td').first().textContent({ timeout: 100 })).toBe(String(count))
      }).toPass({ intervals: [100] })
    }
    await page.clock.resume()
    await expect(page.locator('.wi-finding')).toContainText('Loop: 6 identical failures')
    expect(requests).toBeLessThan(6)
  })

  test('the Usage page totals them over its period, after its own report', async ({ page, sandbox }) => {
    sandbox.configure({ prices: PRICES })
    const loop = (id, createdAt, count) =>
      exactLog(sandbox, id, { createdAt }).turn(
        `In ${id}`,
        times(count, () => failure()),
      )
    sandbox.save(loop('recent', Date.now() - 60 * MINUTE, 11))
    sandbox.save(loop('old', Date.UTC(2024, 4, 6), 21))
    const release = await holdRequests(page, (url) => url.pathname.endsWith('/v1/findings'))
    await page.goto(`${(await sandbox.serve()).url}/#page=usage`)
    await expect(page.locator('.wi-report-bars')).toBeVisible()
    release()

    const totals = page.locator('.wi-finding-totals')
    await expect(totals).toContainText(/All time.*≈\$3\.00 went to loops.*2 findings · ≈30K tokens/)
    await page.getByRole('button', { name: '7 days' }).click()
    await expect(totals).toContainText(/7 days.*≈\$1\.00 went to loops.*1 finding/)
    await totals.getByRole('button', { name: 'went to loops' }).click()
    await totals.getByRole('link', { name: 'In recent' }).click()
    await expect(page).toHaveURL(/session=recent/)
    await expect(target(page)).toContainText('npm test')
  })
})

test('every count of calls leads to them, and they are filtered and paged', async ({ page, panel, sandbox }) => {
  const reads = times(12, (n) => ({ tools: [['read', { file_path: `f${n}.js` }, 'text', { ms: 5 }]] }))
  const log = exactLog(sandbox)
    .turn('One', [...reads, bash('make', 'ok', { ms: 9000 })])
    .turn('Two', [
      bash('false', '[exit code: 1]', { ms: 10 }),
      bash('make slow', '[timed out after 60000ms]', { ms: 60_000 }),
      { tools: [['edit', { file_path: 'b.js' }, 'Error: no such file', { isError: true, ms: 1 }]] },
    ])
  sandbox.save(log)
  await openActivity(page, panel, sandbox)
  const calls = panel.ranked('calls')
  await expect(calls).toHaveCount(10)
  await page.getByRole('button', { name: 'Next calls' }).click()
  await expect(page.getByText('11–16 of 16')).toBeVisible()
  await expect(calls.first()).toContainText('f10.js')

  const failed = page.locator('.wi-tools tfoot').getByTitle('List the failed calls')
  await expect(failed).toHaveText('3')
  await failed.click()
  await expect(calls).toHaveText([/false/, /make slow/, /b\.js.*no such file/])
  await page.getByRole('combobox', { name: 'Duration' }).selectOption('1 s or more')
  await expect(calls).toHaveText([/make slow/])
  await page.getByRole('combobox', { name: 'Tool' }).selectOption('read')
  await expect(page.getByText('No call fits')).toBeVisible()

  await page.getByRole('row', { name: 'bash' }).getByTitle('List the longest calls').click()
  await expect(calls).toHaveText([/make slow.*1m 0s/, /make.*9s/, /false/])
  await calls.last().click()
  await expect(target(page)).toContainText('[exit code: 1]')
})

test.describe('timeline', () => {
  test('the longest call is in view at once, and a turn opens as a waterfall by keyboard at 300 px', async ({
    page,
    panel,
    sandbox,
  }) => {
    const log = exactLog(sandbox)
    for (let n = 0; n < 200; n++) log.turn(`Chore ${n}.`, [{ ms: 1000, ...bash(`ls ${n}`, 'ok', { ms: 2000 }) }])
    log.turn('Build', [
      ...times(30, (n) => bash(`cc ${n}`, 'ok', { ms: 100 })),
      bash('make all', 'ok', { ms: 641_000 }),
    ])
    const child = exactLog(sandbox, 'child', { createdAt: log.now + 39_000, parentSession: 's', origin: 'subagent' })
    child.event('subagent/descriptor', { label: 'Audit' })
    log.turn('Delegate', [
      { ms: 1000, retries: [['503', 8000]], tools: [['subagent', {}, 'ok', { approvalMs: 30_000, ms: 9000 }]] },
    ])
    for (const each of [log, child.turn('Look', [{ ms: 9000, text: 'Fine.' }])]) sandbox.save(each)
    await page.setViewportSize({ width: 300, height: 900 })
    await openActivity(page, panel, sandbox)

    for (const [name, text] of Object.entries({ model: '3m 21s', tool: '17m 33s', waiting: '30s', retry: '8s' }))
      await expect(panel.figure(`time-${name}`)).toHaveText(text)
    await expect(panel.ranked('longest').first()).toContainText(/make all10m 41s/)
    await expect(page.locator('.wi-time')).not.toContainText('does not log approvals')

    const turns = page.getByRole('list', { name: 'Turns' }).getByRole('button')
    const spans = page.locator('.wi-waterfall').getByRole('button')
    await page.locator('.wi-turns').scrollIntoViewIfNeeded()
    await expect(spans.filter({ hasText: 'make all' })).toBeInViewport()
    expect(await turns.count()).toBeLessThan(60)
    await turns.filter({ hasText: 'Build' }).press('ArrowDown')
    await expect(turns.filter({ hasText: 'Delegate' })).toBeFocused()
    await page.keyboard.press('Enter')
    await expect(spans).toHaveText([/Retry 503/, /Model/, /Waiting for you.*30s/, /subagent.*39s/, /Subagent Audit9s/])
    const [call, subagent] = await Promise.all([3, 4].map((n) => spans.nth(n).locator('[data-part]').boundingBox()))
    expect(subagent.x).toBeGreaterThan(call.x)
    expect(subagent.x + subagent.width).toBeCloseTo(call.x + call.width, 0)
    expect(await faultsIn(page, '.wi-panel')).toEqual([])

    await page.getByRole('switch', { name: 'Longest first' }).click()
    await expect(turns.first()).toContainText('Build')
    await spans.filter({ hasText: 'Audit' }).press('Enter')
    await expect(page).toHaveURL(/session=child/)
  })

  test('it says that Claude Code’s tools may have waited for approval', async ({ page, panel, sandbox }) => {
    const tools = [['Bash', { command: 'make' }, 'ok', { ms: 90_000 }]]
    sandbox.save(sandbox.claudeLog('s').prompt('Go').reply({ tools }).reply({ text: 'Done.' }))
    await openActivity(page, panel, sandbox)
    await expect(page.locator('.wi-time')).toContainText('a tool’s time may include a wait for yours')
    await panel.ranked('longest').first().click()
    await expect(target(page)).toContainText('make')
  })
})
