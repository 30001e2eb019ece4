// Tests the plan limits and budgets on the Usage page, and the panel's notice of a near one.
import { expect, faultsIn, test } from './fixtures.mjs'

const MINUTE = 60_000
const PRICES = { '*': { input: 10, output: 0 } }
const costing = (usd) => ({ input: usd * 100_000, output: 0 })

/** Saves a Codex session that ends with a reading of its five-hour and weekly limits, both halfway to their reset. */
function saveCodexSession(sandbox, prompt, usd, usedPercent, minutesAgo = 10) {
  const time = Date.now() - minutesAgo * MINUTE
  const log = sandbox.codexLog({ time }).turn(prompt, 'Done.', costing(usd))
  const windowOf = (minutes, used) => ({
    used_percent: used,
    window_minutes: minutes,
    resets_at: Math.round((Date.now() + (minutes / 2) * MINUTE) / 1000),
  })
  const limits = { primary: windowOf(300, usedPercent), secondary: windowOf(10_080, 12) }
  sandbox.save(log.event('token_count', { info: null, rate_limits: limits }))
  return log
}

/** Gives a log whose calls fall within today, even just after midnight. */
const logOfNow = (sandbox, id, cwd) => sandbox.claudeLog(id, { cwd, time: Date.now() })

test('the Usage page says how to get limits and budgets, and then shows them', async ({ page, panel, sandbox }) => {
  await page.goto(`${(await sandbox.serve()).url}/#page=usage`)
  await page.getByText('No plan limit has been read').press('Enter')
  await expect(page.getByText('workspace-inspector statusline')).toBeVisible()
  await page.getByText('No budget is set').press('Enter')

  // The example on the page must be a setting that works.
  const example = JSON.parse(await page.getByText('"budgets"').textContent())
  sandbox.configure({ ...example, prices: PRICES })
  saveCodexSession(sandbox, 'Cheap', 1, 40, 20)
  saveCodexSession(sandbox, 'Dear', 2, 85)
  sandbox.save(logOfNow(sandbox, 's', '/srv/shop').turn('Shop', 'Done.', costing(110)))

  const cards = page.locator('.wi-limit-cards > li')
  await expect(cards).toHaveText([
    /^Codex · 5-hour limit85% usedAt this pace, runs out .*\d:\d\dResets .*, in 2\.5hRead \d+ min\. agoSpent mostDear≈\$2\.00Cheap≈\$1\.00$/,
    /^Codex · 7-day limit12% usedAt this pace, lasts until it resets/,
    /^Daily budget5\d\d% usedOver by ≈\$9\d\.00Resets .*Spent≈\$11\d\.00 of \$20Heading for≈\$[\d,.]+$/,
    /^Monthly budget · shop110% usedOver by ≈\$10\.00.*Spent≈\$110\.00 of \$100/,
  ])
  await expect(page.locator('.wi-limit-hints')).toBeHidden()

  await page.getByRole('button', { name: '中文' }).click()
  await expect(cards.first()).toContainText(/5 小时限额已用 85%按当前速度，将于/)
  await page.setViewportSize({ width: 300, height: 800 })
  expect(await faultsIn(page, '.wi-kept-page')).toEqual([])

  await cards.first().getByRole('link', { name: 'Dear' }).press('Enter')
  await page.locator('.wi-other-column').click()
  await expect(panel.entries).toHaveText([/Dear/])
  await expect(page.locator('.wi-limit-notice').last()).toContainText('5 小时限额 · 已用 85%')
  expect(await faultsIn(page)).toEqual([])
})

test('a hosted panel warns of a near budget that covers its session, and asks sparingly', async ({
  page,
  panel,
  sandbox,
}) => {
  sandbox.configure({ prices: PRICES })
  const log = logOfNow(sandbox, 'api', '/work/api/src').turn('First', 'Done.', costing(8.5))
  sandbox.save(log)
  sandbox.save(logOfNow(sandbox, 'gateway', '/work/api-gateway').turn('Elsewhere', 'Done.', costing(1)))
  const gitFolder = sandbox.folder('api/.git/worktrees/fix')
  sandbox.write('api/.git/HEAD', 'ref: refs/heads/main\n')
  sandbox.write(`${gitFolder}/commondir`, '../..\n')
  sandbox.write('fix/.git', `gitdir: ${gitFolder}\n`)
  sandbox.save(logOfNow(sandbox, 'worktree', sandbox.path('fix')).turn('Beside it', 'Done.', costing(0)))
  const { url } = await sandbox.serve()
  let requests = 0
  page.on('request', (request) => request.url().includes('/limits') && requests++)
  await page.clock.install()
  await page.goto(`${url}/api/v1/health`)
  const show = (sessionId) =>
    page.evaluate(async (sessionId) => {
      const { mountPanel } = await import('/panel.js')
      const host = { sessionId, locale: 'en' }
      if (window.mounted) return window.mounted.update(host)
      document.body.replaceChildren()
      window.mounted = mountPanel(document.body, host)
    }, sessionId)
  const notice = page.locator('.wi-limit-notice')

  await show('api')
  await expect(page.locator('.wi-usage')).toContainText('≈$8.50')
  expect(requests).toBe(0)

  const budgets = [
    { usd: 10, per: 'month', project: 'api' },
    { usd: 1000, per: 'month', agent: 'codex' },
  ]
  sandbox.configure({ prices: PRICES, budgets, currency: { code: 'EUR', perUsd: 2 } })
  await expect(notice).toHaveText(/^Monthly budget · api · 85% used ≈€17\.00 of €20$/)

  sandbox.save(log.turn('Second', 'Done.', costing(2)))
  await expect(page.locator('.wi-usage')).toContainText('≈€21.00')
  expect(requests).toBe(1)
  await page.clock.fastForward(MINUTE + 1000)
  await expect(notice).toContainText('105% used')
  await expect(notice).toHaveAttribute('data-tone', 'alarm')

  await show('gateway')
  await expect(page.locator('.wi-usage')).toContainText('≈€2.00')
  await expect(panel.entry('Elsewhere')).toBeAttached()
  await expect.poll(() => requests).toBe(3)
  await expect(notice).toHaveCount(0)

  // A worktree's files are elsewhere, but its calls count against its project's budget.
  await show('worktree')
  await expect(notice).toContainText('Monthly budget · api · 105% used')
})
