// Tests breakpoints in the real DSH. The steps share one DSH, since starting it takes longer than they do.
import { existsSync } from 'node:fs'
import { expect, openInDsh, tarball, test } from './fixtures.mjs'

const touch = (name) => ({ tools: [['bash', { command: `touch ${name}`, description: `Make ${name}` }]] })

test('a rule holds a tool call until it is answered', async ({ page, panel, dsh, sandbox }) => {
  const isMade = (name) => existsSync(sandbox.path(`workspace/${name}`))
  const card = page.locator('.wi-held')
  const button = (name) => panel.root.getByRole('button', { name, exact: true })
  const headerButton = page.locator('#workspace-inspector-overview')
  const latestHit = page.locator('.wi-past-hits .wi-fold').first()
  const plugin = (path) => fetch(`${dsh.url}/__dsh-workspace-inspector/${path}`)
  const history = async () => JSON.stringify(await dsh.rpc('session.history', { sessionId: id }))
  const expectHeld = async (name) => {
    await expect(card).toContainText(`touch ${name}`)
    expect(isMade(name)).toBe(false)
  }

  dsh.plugin('add', '--offline', tarball)
  await dsh.start()
  const id = await dsh.newSession(sandbox.workspace)

  await test.step('with no rule armed, nothing blocks', async () => {
    await dsh.turn(id, 'Go freely', [touch('free'), { text: 'Done.' }])
    expect(isMade('free')).toBe(true)
    expect(await (await plugin('waiting.json')).json()).toEqual({ armed: false, paused: 0 })
  })

  await test.step('a closed panel’s button shows the wait, and Continue runs the call', async () => {
    await openInDsh(page, dsh, id)
    await expect(panel.entry('Go freely')).toBeVisible()
    await button('Close the overview').click()
    sandbox.json('break', 'add', '--tool', 'bash', '--match', 'held-')
    await dsh.send(id, 'Continue this', [touch('held-continued'), { text: 'Done.' }])
    await expect(headerButton).toHaveText('Overview1 paused')
    await headerButton.click()
    await expectHeld('held-continued')
    await expect(card.getByRole('progressbar')).toBeVisible()
    await button('Continue').click()
    await dsh.idle(id)
    expect(isMade('held-continued')).toBe(true)
    await expect(headerButton).toHaveText('Overview')
  })

  await test.step('Step holds the next call, and Deny tells the model', async () => {
    await dsh.send(id, 'Step through', [touch('held-stepped'), touch('unmatched'), { text: 'I will ask first.' }])
    await expectHeld('held-stepped')
    await button('Step').click()
    await expectHeld('unmatched')
    expect(isMade('held-stepped')).toBe(true)
    await button('Deny').click()
    await card.getByRole('textbox').fill('Ask before you make files.')
    await page.keyboard.press('Enter')
    await dsh.idle(id)
    expect(isMade('unmatched')).toBe(false)
    expect(await dsh.lastModelInput()).toBe('Error: Ask before you make files. Denied at a breakpoint (step).')
    expect(await history()).toContain('I will ask first.')
  })

  await test.step('Stop ends the turn', async () => {
    await dsh.send(id, 'Stop this', [touch('held-stopped'), touch('after-stop')])
    await expectHeld('held-stopped')
    await button('Stop').click()
    await dsh.idle(id)
    expect(['held-stopped', 'after-stop'].filter(isMade)).toEqual([])
    await expect(latestHit).toContainText('held-stoppedStopped')
  })

  await test.step('cancelling the turn clears the hold', async () => {
    await dsh.send(id, 'Cancel this', [touch('held-cancelled')])
    await expectHeld('held-cancelled')
    await dsh.rpc('session.cancel', { sessionId: id })
    await expect(latestHit).toContainText('held-cancelledCancelled')
    await expect(card).toHaveCount(0)
    await dsh.idle(id)
    expect(isMade('held-cancelled')).toBe(false)
  })

  await test.step('a subagent’s call is held too, and Stop ends its parent’s turn as well', async () => {
    const task = { description: 'Make a file', prompt: 'Do the errand', run_in_background: false }
    await dsh.script(task.prompt, [touch('held-subagent'), touch('after-subagent')])
    await dsh.send(id, 'Delegate', [{ tools: [['subagent', task]] }, touch('after-delegating')])
    await expectHeld('held-subagent')
    await expect(card).toContainText('Subagent')
    await button('Stop').click()
    await dsh.idle(id)
    expect(['held-subagent', 'after-subagent', 'after-delegating'].filter(isMade)).toEqual([])
  })

  await test.step('with the server down a rule still holds, and `break continue` releases it', async () => {
    dsh.configure({ maxEntriesPerDir: 'many' })
    await expect.poll(async () => (await plugin('api/v1/health')).text()).toContain('did not start')
    await dsh.send(id, 'Go on alone', [touch('held-alone'), { text: 'Done.' }])
    await expect(headerButton).toHaveText('Overview1 paused')
    expect(isMade('held-alone')).toBe(false)
    sandbox.json('break', 'continue')
    await dsh.idle(id)
    expect(isMade('held-alone')).toBe(true)
  })
})
