// Tests the Sessions and Active now pages, and finding a session by a part of its id.
import { expect, holdRequests, test } from './fixtures.mjs'

const MINUTE = 60_000

test('every agent’s sessions are listed, counted and filtered, and the address keeps the filters', async ({
  page,
  sandbox,
}) => {
  const usage = { input: 100_000, output: 1000 }
  const claude = sandbox.claudeLog('c', { cwd: '/srv/shop' }).turn('Mend the <b>cart</b>', 'Done.', usage)
  sandbox.save(claude)
  sandbox.save(claude.subagent('a').turn('Audit prices'))
  sandbox.markRunning(claude)
  sandbox.saveAged(sandbox.codexLog({ cwd: '/srv/ledger', time: Date.now() - 90 * MINUTE }).turn('Sum it'), 90)
  sandbox.saveAged(sandbox.log('d', { createdAt: Date.now() - 120 * MINUTE }).turn('Say hello'), 120)
  await page.goto((await sandbox.serve()).url)
  await expect(page.locator('.wi-session').first().getByRole('img', { name: 'Running' })).toBeVisible()
  await page.getByRole('link', { name: /^Sessions/ }).click()

  const rows = page.locator('.wi-listed')
  await expect(rows).toHaveText([/Mend the <b>cart<\/b>/, /Sum it.*ledger · Codex.*Idle/, /Say hello.*DSH/])
  await expect(rows.first()).toContainText(/shop · Claude Code.*Running.*Tokens 101K.*Cost ≈\$0\.3155.*KB.*≈50\.0%/)
  const statuses = page.getByRole('group', { name: 'Status' }).getByRole('button')
  await expect(statuses).toHaveText(['All 3', 'Running 1', 'Idle 2'])

  await rows.first().getByRole('link').press('ArrowRight')
  await expect(rows.nth(1)).toContainText(/Audit prices.*Subagent/)
  sandbox.save(claude.title('Renamed'))
  await expect(rows).toHaveText([/Renamed/, /Audit prices/, /Sum it/, /Say hello/])

  await statuses.nth(2).click()
  await page.getByRole('combobox', { name: 'Agent' }).selectOption('Codex')
  await expect(rows).toHaveText([/Sum it/])
  await page.getByRole('textbox', { name: 'Project' }).fill('shop')
  await expect(page.getByText('No session fits')).toBeVisible()
  await page.reload()
  await expect(page.getByRole('textbox', { name: 'Project' })).toHaveValue('shop')
  await page.goBack()
  await expect(page.getByRole('textbox', { name: 'Project' })).toHaveValue('')
  await expect(page).toHaveURL(/#page=sessions&status=idle&agent=codex$/)
  await page.goBack()
  await expect(rows).toHaveText([/Sum it/, /Say hello/])

  await page.goto(page.url().replace('idle', 'nonsense'))
  await page.getByRole('link', { name: 'Clear the filters' }).click()
  await expect(rows).toHaveCount(3)
})

test('only the visible part of a long list is fetched, and nothing moves the view', async ({
  page,
  panel,
  sandbox,
}) => {
  const logs = Array.from({ length: 1000 }, (_, n) =>
    sandbox.claudeLog(`s${n}`, { time: Date.now() - (n + 10) * MINUTE }).turn(`Task ${n}.`),
  )
  for (const log of logs) sandbox.save(log)
  const limits = new Set()
  page.on('request', (request) => /\/sessions\?/.test(request.url()) && limits.add(/limit=\d+/.exec(request.url())[0]))
  await page.goto(`${(await sandbox.serve()).url}/#page=sessions`)
  const row = (n) => page.locator('.wi-listed').getByRole('link', { name: `Task ${n}.` })

  await row(0).press('End')
  await expect(row(999)).toBeFocused()
  await expect(row(999)).toBeInViewport()
  expect(await page.locator('.wi-listed').count()).toBeLessThan(50)

  await page.locator('.wi-listing .wi-scroller').evaluate((scroller) => scroller.scrollTo(0, 54 * 50 + 10))
  await expect(row(55)).toBeInViewport()
  const before = await row(55).boundingBox()
  // The row at the top of the view is resumed, and so leaves for the top of the list.
  sandbox.save(logs[50].at(Date.now()).turn('More'))
  sandbox.save(sandbox.claudeLog('new', { time: Date.now() }).turn('New'))
  await expect(page.getByRole('button', { name: 'All 1,001' })).toBeVisible()
  await expect(row(50)).toHaveCount(0)
  expect(await row(55).boundingBox()).toEqual(before)

  await row(55).click()
  await expect(panel.entry('Task 55.')).toBeVisible()
  await page.goBack()
  await expect(row(55)).toBeFocused()
  expect(await row(55).boundingBox()).toEqual(before)
  expect([...limits]).toEqual(['limit=300'])
})

test('a part of an id leads to its session, or lists the candidates', async ({ page, panel, sandbox }) => {
  for (const id of ['abc-1', 'abc-2', 'other']) sandbox.save(sandbox.claudeLog(id).turn(`In ${id}`))
  const { url } = await sandbox.serve()
  await page.goto(`${url}/#session=abc`)
  await expect(page.getByText('This id fits 2 sessions')).toBeVisible()
  await page.getByRole('main').getByRole('link', { name: 'abc-2' }).click()
  await expect(panel.entry('In abc-2')).toBeVisible()

  await page.goto(`${url}/#session=her&entry=0`)
  await expect(page).toHaveURL(/#session=other&entry=0$/)
  await page.goto(`${url}/#session=later`)
  await expect(page.getByText('No log was found')).toBeVisible()
  sandbox.save(sandbox.claudeLog('later').turn('Here now'))
  await expect(panel.entry('Here now')).toBeVisible()
})

test('Active now gives the server’s verdicts, and asks again as time passes', async ({ page, sandbox }) => {
  const start = Date.UTC(2024, 4, 6, 7, 0)
  sandbox.save(sandbox.claudeLog('older', { time: start }).turn('Left behind'))
  const newer = sandbox.claudeLog('newer', { time: start + MINUTE }).turn('Going on')
  sandbox.save(newer)
  const open = sandbox.claudeLog('open', { cwd: '/srv/open' }).turn('Kept open')
  sandbox.saveAged(open, 30)
  for (let n = 0; n < 50; n++) sandbox.saveAged(sandbox.claudeLog(`s${n}`, { cwd: '/old' }).turn(`Old ${n}.`), 60 + n)
  await page.clock.install()
  await page.goto(`${(await sandbox.serve()).url}/#page=active`)

  const cards = page.locator('.wi-live-card')
  await expect(cards).toHaveText([/Finished.*Going on/])
  await page.getByRole('button', { name: 'Why each is shown or hidden' }).click()
  await expect(cards.getByRole('progressbar')).toBeVisible()
  const verdict = (text) => page.locator('.wi-verdict').filter({ hasText: text })
  await expect(verdict('Going on')).toContainText(/SHOW.*recent/)
  await expect(verdict('Kept open')).toContainText(/HIDE.*idle/)
  await expect(verdict('Left behind')).toContainText(/HIDE.*superseded.*newer \(created May 6, 2024, 07:01:00\)/)
  await expect(verdict('Left behind').locator('[data-figure="updatedAt"] dd')).toHaveText('May 6, 2024, 07:00:01')

  // No log changes, so there is no event.
  sandbox.markRunning(open)
  await page.clock.fastForward(10_000)
  await expect(verdict('Kept open')).toContainText(/SHOW.*running/)
  await expect(cards).toHaveCount(2)

  await page.getByRole('button', { name: 'Next page' }).click()
  await expect(page.locator('.wi-verdict')).toHaveText([/Old 47\./, /Old 48\./, /Old 49\./])
  await expect(page.getByText('51–53 of 53')).toBeVisible()
})

test('while the first answer is awaited, the progress and the sessions read so far show', async ({ page, sandbox }) => {
  sandbox.save(sandbox.log('s').turn('Read already'))
  sandbox.json('sessions', 'list')
  // A real first indexing that is slow enough to watch needs hundreds of megabytes.
  const release = await holdRequests(page, (url) => url.pathname.endsWith('/sessions') && !url.searchParams.has('wait'))
  const json = { sessions: { doneBytes: 1024, totalBytes: 4096 }, text: null }
  await page.route('**/indexing?*', (route) => route.fulfill({ json }))
  await page.goto(`${(await sandbox.serve()).url}/#page=sessions`)

  const bar = page.getByRole('progressbar', { name: 'Indexing' })
  await expect(bar).toHaveAttribute('aria-valuenow', '25')
  await expect(page.locator('.wi-listed')).toHaveText([/Read already/])
  release()
  await expect(bar).toHaveCount(0)
  await expect(page.locator('.wi-listed')).toHaveText([/Read already/])
})

test('empty sessions and warm-ups are hidden until asked for, and a worktree is under its project', async ({
  page,
  panel,
  sandbox,
}) => {
  const real = sandbox.claudeLog('real', { cwd: '/srv/shop/.claude/worktrees/otter', old: true }).turn('Work')
  const warmUps = ['a', 'b'].map((name) => real.subagent(name).turn('Warmup', 'Ready'))
  const empty = sandbox.claudeLog('exit', { cwd: '/srv/till' }).command('/exit')
  for (const log of [real, ...warmUps, real.subagent('c').turn('Audit prices'), empty]) sandbox.saveAged(log, 60)
  const { url } = await sandbox.serve()
  await page.goto(`${url}/#page=sessions`)

  const rows = page.locator('.wi-listed')
  const statuses = page.getByRole('group', { name: 'Status' }).getByRole('button')
  await expect(rows).toHaveText([/^Work1 subagentshop · Claude Code/])
  await expect(statuses).toHaveText(['All 1', 'Idle 1', 'Empty 1'])
  await statuses.last().click()
  await expect(rows).toHaveText([/till · Claude Code.*Empty/])
  await expect(statuses.first()).toHaveText('All 1')

  await page.goto(`${url}/#page=sessions&project=till`)
  await expect(page.getByText('There are only empty sessions')).toBeVisible()
  await page.goto(`${url}/#page=sessions`)
  await page.getByRole('switch', { name: 'Show 1 hidden' }).click()
  await expect(statuses.first()).toHaveText('All 2')
  await page.reload()
  await rows.getByRole('button', { name: '3 subagents' }).click()
  await expect(rows.filter({ hasText: 'Internal' })).toHaveCount(2)

  await page.goto(`${url}/#session=real`)
  await panel.tab('Cost')
  await expect(panel.ranked('subagents')).toHaveText([/^This session/, /^Audit prices/, /^2 internal runs.*2 calls/])
  await panel.ranked('subagents').last().click()
  await expect(panel.ranked('subagents').filter({ hasText: 'Warmup' })).toHaveCount(2)
})

test('a row gives only the day of a session from an earlier year', async ({ page, sandbox }) => {
  sandbox.save(sandbox.claudeLog('s', { time: '2024-05-06T07:00:00Z' }).turn('Long ago'))
  await page.goto((await sandbox.serve()).url)
  await expect(page.locator('.wi-session time')).toHaveText('May 6, 2024')
  await expect(page.locator('.wi-reader header')).toContainText('May 6, 2024, 07:00')
})
