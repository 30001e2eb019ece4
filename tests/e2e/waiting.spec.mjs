// Tests how the standalone page shows the sessions that need the person, and how it tells them so.
import { startToolHook } from '../dsh/tool-hook.mjs'
import { expect, faultsIn, test } from './fixtures.mjs'

const minutesAgo = (minutes) => Date.now() - minutes * 60_000
const QUESTION = ['ask_user_question', { questions: [{ question: 'Which <b>database</b>?' }] }]
const toApprove = (command) => ['bash', { command }, { approvalMs: 0 }]
const cardsIn = (page, state) => page.locator(`.wi-live-card[data-state="${state}"]`)

/** Saves a DSH session that has stood in one call for some minutes. */
function saveInCall(sandbox, id, minutes, [name, args, outcome], header = {}) {
  const log = sandbox.log(id, { createdAt: minutesAgo(minutes), ...header })
  log.startTurn(`Task of ${id}`).step({ tools: [[name, args, '', { ...outcome, isPending: true }]] })
  sandbox.saveAged(log, minutes)
  return log
}

test('waiting sessions come first, and working and finished ones say what they do', async ({ page, sandbox }) => {
  saveInCall(sandbox, 'asks', 40, QUESTION)
  const approve = saveInCall(sandbox, 'approve', 90, toApprove('rm -rf build'))
  saveInCall(sandbox, 'parent', 20, ['subagent', { description: 'Audit the parser' }])
  const child = saveInCall(sandbox, 'child', 19, ['bash', { command: 'make fuzz' }], {
    parentSession: 'parent',
    origin: 'subagent',
  })
  child.event('subagent/descriptor', { label: 'Audit the parser' })
  sandbox.save(child)
  sandbox.save(sandbox.log('done', { createdAt: minutesAgo(1) }).turn('Hello', [{ text: 'All tests pass.' }]))
  await page.goto(`${(await sandbox.serve()).url}/#page=active`)

  await expect(page.locator('.wi-live-card')).toHaveText([
    /^Awaiting approval1h 30m.*bash: rm -rf build/,
    /^Awaiting an answer(39|40)m.*Which <b>database<\/b>\?/,
    /^Working.*Task of parent.*Subagent Audit the parser1[89]m.*bash make fuzz1[89]m/,
    /^Finished.*All tests pass\./,
  ])
  await expect(page.locator('.wi-verdict')).toHaveCount(0)
  expect(await faultsIn(page)).toEqual([])

  await expect(page).toHaveTitle('(2) Active now · Workspace Inspector')
  await expect(page.getByRole('link', { name: /^Active now/ })).toContainText('2 waiting')
  await expect(page.locator('.wi-session').getByRole('img', { name: 'Needs you' })).toHaveCount(2)
  await cardsIn(page, 'working').getByRole('link', { name: 'make fuzz' }).click()
  await expect(page.locator('[data-target="true"]')).toContainText('make fuzz')
  await expect(page).toHaveTitle(/^\(2\) /)

  await page.getByRole('link', { name: /^Sessions/ }).click()
  const marked = page.locator('.wi-listed').filter({ hasText: 'Needs you' })
  await expect(marked).toHaveText([/Task of asks/, /Task of approve/])
  sandbox.save(approve.endTurn({ kind: 'aborted' }))
  await expect(marked).toHaveCount(1)
  await expect(page).toHaveTitle('(1) Sessions · Workspace Inspector')
})

test('a paused call is shown in full and answered on its card', async ({ page, sandbox }) => {
  sandbox.save(sandbox.log('s', { createdAt: minutesAgo(1) }).startTurn('Publish'))
  sandbox.json('break', 'add', '--tool', 'bash')
  await page.goto(`${(await sandbox.serve()).url}/#page=active`)
  await expect(cardsIn(page, 'working')).toContainText('The model is answering')

  const command = `${'make check && '.repeat(30)}git push --force`
  const hook = startToolHook(sandbox, 's', 'bash', { command })
  const card = cardsIn(page, 'waiting')
  await expect(card).toContainText('Paused at a breakpoint')
  await expect(card).toContainText(command)
  await card.getByRole('button', { name: 'Deny' }).click()
  await card.getByRole('textbox').fill('Not with force.')
  await page.keyboard.press('Enter')
  expect(JSON.stringify(await hook)).toContain('Not with force.')
  await expect(card).toHaveCount(0)
  await expect(page).toHaveTitle('Active now · Workspace Inspector')
})

/** The headless browser has no desktop to notify, so this records what the pages would show on it. */
async function recordNotifications(context, answer) {
  const sent = []
  await context.exposeBinding('recordNotification', ({ page }, text) => sent.push({ page, text }))
  await context.addInitScript((answer) => {
    window.Notification = class {
      static get permission() {
        return localStorage.getItem('permission') ?? 'default'
      }

      static async requestPermission() {
        localStorage.setItem('permission', answer)
      }

      constructor(title, { body }) {
        window.lastNotification = this
        window.recordNotification(`${title}\n${body}`)
      }

      close() {}
    }
  }, answer)
  return sent
}

test('notifications are opt-in, and fire once for each wait in hidden tabs and across reloads', async ({
  context,
  page,
  sandbox,
}) => {
  const sent = await recordNotifications(context, 'granted')
  const texts = () => sent.map(({ text }) => text)
  saveInCall(sandbox, 'before', 5, QUESTION)
  const { url } = await sandbox.serve()
  const other = await context.newPage()
  await page.goto(`${url}/#page=active`)
  await other.goto(`${url}/#page=usage`)
  const expectCount = async (count) => {
    for (const tab of [page, other]) await expect(tab).toHaveTitle(new RegExp(`^\\(${count}\\) `))
  }
  await expectCount(1)
  const toggle = page.getByRole('switch', { name: 'Notify me' })
  await toggle.click()
  await expect(toggle).toBeChecked()

  for (const tab of [page, other]) {
    await tab.evaluate(() => {
      Object.defineProperty(document, 'hidden', { value: true })
      document.dispatchEvent(new Event('visibilitychange'))
    })
  }
  saveInCall(sandbox, 'first', 2, toApprove('git push'))
  await expectCount(2)
  await expect.poll(texts).toEqual(['Awaiting approval: Task of first\nbash: git push\nworkspace · DSH'])

  await page.reload()
  await expect(toggle).toBeChecked()
  saveInCall(sandbox, 'second', 1, QUESTION)
  await expectCount(3)
  await expect.poll(texts).toEqual([expect.any(String), expect.stringContaining('Awaiting an answer: Task of second')])

  await toggle.click()
  await expect(toggle).not.toBeChecked()
  saveInCall(sandbox, 'third', 1, QUESTION)
  await expectCount(4)
  await sent[1].page.evaluate(() => window.lastNotification.onclick())
  await expect(sent[1].page).toHaveURL(/#session=second$/)
  expect(sent).toHaveLength(2)
})

test('a browser that blocks notifications is said to', async ({ context, page, sandbox }) => {
  await recordNotifications(context, 'denied')
  await page.goto(`${(await sandbox.serve()).url}/#page=active`)
  await page.getByRole('switch', { name: 'Notify me' }).click()
  await expect(page.getByRole('alert')).toContainText('Allow them in its site settings')
  await expect(page.getByRole('switch', { name: 'Notify me' })).not.toBeChecked()
})
