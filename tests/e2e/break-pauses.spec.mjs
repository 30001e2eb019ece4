// Tests what the page says about enforcement and stepping, and the cards of paused calls and gates.
import { writeFileSync } from 'node:fs'
import { bash, Debuggee, edit, reasonOf } from '../support/breakpoints.mjs'
import { ClaudeEditor, CodexEditor } from '../support/editors.mjs'
import { test as base, expect, faultsIn } from './fixtures.mjs'

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  sandbox: async ({}, use) => {
    const debuggee = new Debuggee()
    await use(debuggee)
    await debuggee.remove()
  },
})

const minutesAgo = (minutes) => Date.now() - minutes * 60_000
const button = (page, name) => page.getByRole('button', { name, exact: true })

async function openTab({ page, panel, sandbox }, id = 'one') {
  await page.goto(`${(await sandbox.serve()).url}/#session=${id}`)
  await panel.tab('Breakpoints')
}

test('the tab says whether anything enforces the rules', async ({ page, panel, sandbox }) => {
  const notice = page.locator('.wi-unenforced')
  const agent = (name) => page.locator('.wi-hooked-agents li', { hasText: name })
  sandbox.save(sandbox.claudeLog('one').turn('Chart the tides'))
  sandbox.save(sandbox.codexLog().turn('Hello'))
  await openTab({ page, panel, sandbox })
  await expect(notice).toContainText(/No rule applies to this session.*hook install claude --force/)
  await expect(agent('Codex')).toContainText(/Not hookedHas not asked yet.*hook install codex --force/)
  await button(page, 'Pause at the next call').click()
  await expect(button(page, 'Armed, but not enforced')).toBeVisible()
  expect(await faultsIn(page, '.wi-panel')).toEqual([])

  sandbox.json('hook', 'install', 'claude', '--force')
  await expect(button(page, 'Armed for the next call')).toBeVisible({ timeout: 30_000 })
  await expect(notice).toHaveCount(0)
  sandbox.hook(bash('ls', { session_id: 'other' }))
  await page.reload()
  await expect(button(page, 'Will pause at the next call')).toBeVisible()
  await expect(agent('Claude Code')).toContainText('HookedLast asked')

  const file = sandbox.write(`${sandbox.workspace}/.claude/settings.local.json`, '{"disableAllHooks": true}')
  writeFileSync(sandbox.configure({}), '{"breakpoints": [{"tool": "bash"')
  await expect(page.locator('.wi-denies-all')).toContainText(/Every tool call is being denied.*config\.json/)
  await expect(notice).toContainText(`Remove it from ${file}`)
})

test('stepping shows and is cancelled, and notes and failed answers are not lost', async ({ page, panel, sandbox }) => {
  const card = page.locator('.wi-held')
  const stepping = page.locator('.wi-stepping')
  sandbox.save(sandbox.claudeLog('one').turn('Chart the tides'))
  sandbox.arm('--command', 'first')
  await openTab({ page, panel, sandbox })
  const first = sandbox.launchHook(bash('first'))
  await button(card, 'Step').click()
  expect(await first.answer).toEqual({})
  await expect(stepping).toContainText('Stepping through this session')
  await button(page, 'Cancel stepping').click()
  await expect(stepping).toHaveCount(0)
  expect(sandbox.verdicts([bash('ls')])).toEqual(['go'])

  const second = sandbox.launchHook(bash('first again'))
  await button(card, 'Deny').click()
  await expect(card.getByRole('textbox')).toBeFocused()
  await page.keyboard.press('Escape')
  await expect(card.getByRole('textbox')).toHaveCount(0)
  await expect(button(card, 'Deny')).toBeFocused()

  await button(card, 'Deny').click()
  await card.getByRole('textbox').fill('Wrong branch.')
  await page.route(/hits\/\d+$/, (route) => route.abort(), { times: 1 })
  await button(card, 'Stop').click()
  await expect(card.getByRole('alert')).toContainText('“Stop” was not sent.')
  expect(sandbox.hits().held).toHaveLength(1)
  await button(card, 'Send again').click()
  expect(reasonOf(await second.answer)).toMatch(/^Wrong branch\. Stopped at a breakpoint/)

  await page.route(/disable$/, (route) => route.abort(), { times: 1 })
  await page.locator('.wi-break-rule').getByRole('switch').click()
  await button(page.getByRole('alertdialog'), 'Send again').click()
  await expect(page.locator('.wi-break-rule').getByRole('switch')).not.toBeChecked()
})

test('with no session at all, a paused gate is counted in the title and answered', async ({ page, sandbox }) => {
  const card = page.locator('.wi-held')
  sandbox.arm('--gate', 'review', '--action', 'pause')
  sandbox.task('add', 'Ship the parser')
  await page.goto((await sandbox.serve()).url)
  const gate = sandbox.launch(['gate', 'review', '--task', 'T-001'])
  await expect(page).toHaveTitle(/^\(1\) /)
  await page.getByRole('link', { name: /Active now/ }).click()
  await expect(card).toContainText('Ship the parser · T-001')
  await expect(button(card, 'Deny')).not.toHaveAttribute('title', /model/)
  expect(await faultsIn(page)).toEqual([])
  await button(card, 'Deny').click()
  await card.getByRole('textbox', { name: 'Reason for refusing' }).fill('Not today')
  await button(card, 'Deny the gate').click()
  expect((await gate.ended).status).toBe(1)
  expect(sandbox.task('show', 'T-001').status).toBe('stopped')
  await expect(page).toHaveTitle(/^Active now/)
})

test('a collision’s card shows the other session and its diff', async ({ page, panel, sandbox }) => {
  const card = page.locator('.wi-held')
  const own = new ClaudeEditor(sandbox, 'one', { time: minutesAgo(15) })
  own.put('a.js', 'const tide = 1\n')
  own.turn('Read', () => own.call('Read', { file_path: own.path('a.js') }, 'text'))
  const other = new CodexEditor(sandbox, { time: minutesAgo(5) }).turn('Raise the tide', (each) =>
    each.edit('a.js', 'const tide = 1', 'const tide = 2'),
  )
  sandbox.arm('--collision')
  await openTab({ page, panel, sandbox })
  const call = sandbox.launchHook(edit('a.js'))
  await expect(card).toContainText(/Another session changed a\.js.*Deny tells the model to read the file again/)
  await expect(card.locator('.wi-diff-view')).toContainText('const tide = 2')
  expect(await faultsIn(page, '.wi-panel')).toEqual([])
  await button(card, 'Codex · Raise the tide').click()
  await expect(page).toHaveURL(new RegExp(`session=${other.id}`))

  await page.getByRole('link', { name: /Active now/ }).click()
  const waiting = page.locator('.wi-live-card[data-state="waiting"]')
  await expect(waiting.locator('.wi-diff-view')).toContainText('const tide = 2')
  await button(waiting, 'Deny').click()
  await button(waiting, 'Deny the call').click()
  expect(reasonOf(await call.answer)).toContain('Read it again')
})

test('a limit’s card says how full it is, and offers the hand-off', async ({ page, context, panel, sandbox }) => {
  const card = page.locator('.wi-held')
  const log = sandbox.codexLog({ time: minutesAgo(0.5) }).turn('Chart the tides', 'Hi', { input: 1_000_000 })
  sandbox.save(log.rateLimits([300, 91, Date.now() + 3_600_000], [10_080, 20, Date.now() + 86_400_000]))
  sandbox.configure({ budgets: [{ usd: 10, per: 'month' }], prices: { 'gpt-5.5': { input: 9, output: 9 } } })
  sandbox.arm('--limit-over', '90', '--budget-over', '80', '--session', log.id)
  await context.grantPermissions(['clipboard-read', 'clipboard-write'])
  await openTab({ page, panel, sandbox }, log.id)
  sandbox.launchHook(bash('ls', { session_id: log.id }), 'codex')
  await expect(card).toContainText(/5-hour limit · 91% usedResets .*Monthly budget · 90% usedResets /)
  expect(await faultsIn(page, '.wi-panel')).toEqual([])
  await button(card, 'Continue in a new session').click()
  await expect(button(panel.root, 'Codex')).toHaveAttribute('aria-pressed', 'true')
  await button(panel.root, 'Copy the text').click()
  await expect(page.getByRole('alertdialog')).toContainText('1 breakpoint rule for “This session” will not apply')
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain('Chart the tides')
})
