// Tests breakpoints in the real DSH. The steps share one DSH, since starting it takes longer than they do.
import { execFile } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdtempSync, rmSync } from 'node:fs'
import { binary } from '../support/process.mjs'
import { expect, openInDsh, tarball, test } from './fixtures.mjs'

const touch = (name) => ({ tools: [['bash', { command: `touch ${name}`, description: `Make ${name}` }]] })

test('a rule holds a tool call until it is answered', async ({ page, panel, dsh, sandbox }) => {
  test.slow()
  const isMade = (name) => existsSync(sandbox.path(`workspace/${name}`))
  const card = page.locator('.wi-held')
  const button = (name) => panel.root.getByRole('button', { name, exact: true })
  const headerButton = page.locator('#workspace-inspector-overview')
  const stepping = page.locator('.wi-stepping')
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

  await test.step('Step holds the next call, Deny tells the model, and stepping goes on', async () => {
    await dsh.send(id, 'Step through', [
      touch('held-stepped'),
      touch('unmatched'),
      touch('last'),
      { text: 'I will ask first.' },
    ])
    await expectHeld('held-stepped')
    await button('Step').click()
    await expectHeld('unmatched')
    expect(isMade('held-stepped')).toBe(true)
    await button('Deny').click()
    await card.getByRole('textbox').fill('Ask before you make files.')
    await page.keyboard.press('Enter')
    await expectHeld('last')
    await expect(stepping).toContainText('Stepping through this session')
    expect(isMade('unmatched')).toBe(false)
    expect(await dsh.lastModelInput()).toBe('Error: Ask before you make files. Denied at a breakpoint (step).')
  })

  await test.step('Step on a turn’s last call ends with the turn, though autoCheckpoint is off', async () => {
    await button('Step').click()
    await dsh.idle(id)
    expect(await history()).toContain('I will ask first.')
    await expect(stepping).toHaveCount(0)
    expect(sandbox.json('break', 'list').stepping).toEqual([])
    await dsh.turn(id, 'Go on freely', [touch('next-prompt'), { text: 'Done.' }])
    expect(['last', 'next-prompt'].filter(isMade)).toHaveLength(2)
    await expect(page.locator('.wi-hooked-agents')).toContainText('DSHHookedLast asked')
  })

  const runInShell = (command) =>
    dsh.send(id, `Run ${command}`, [{ tools: [['bash', { command, description: 'Run it' }]] }, { text: 'Done.' }])
  const output = () => dsh.idle(id).then(() => dsh.lastModelInput())

  await test.step('a gate in the model’s shell pauses, if DSH’s sandbox may write the state folder', async () => {
    sandbox.json('break', 'add', '--gate', 'review', '--action', 'pause')
    await runInShell(`'${binary}' gate review; echo "status $?"`)
    await expect(card).toHaveAccessibleName('Paused: review')
    await button('Continue').click()
    expect(await output()).toContain('status 0')
  })

  await test.step('if it may not, as with a real home, a gate is still judged', async () => {
    // DSH's sandbox may write /tmp, where the test's home is.
    const folder = mkdtempSync('/var/tmp/wi-test-')
    const pass = (name) => runInShell(`'${binary}' gate ${name} --state-dir ${folder}; echo "status $?"`).then(output)
    try {
      await runInShell(`touch ${folder}/probe`).then(output)
      expect(existsSync(`${folder}/probe`)).toBe(false)
      expect(await pass('unarmed')).toBe('status 0\n')
      for (const action of ['stop', 'log', 'pause'])
        sandbox.json('break', 'add', '--gate', action, '--action', action, '--state-dir', folder)
      expect(await pass('free')).toBe('status 0\n')
      expect(await pass('log')).toMatch(/^status 0.*hit was not recorded/s)
      expect(await pass('stop')).toMatch(/^status 1.*Stopped at a breakpoint/s)
      expect(await pass('pause')).toMatch(/^status 1.*could not be paused/s)
    } finally {
      rmSync(folder, { recursive: true })
    }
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

  await test.step('a session’s own rule follows it to a new session', async () => {
    sandbox.json('break', 'add', '--command', 'rm', '--session', id)
    await panel.tab('Hand-off')
    await button('Continue in a new session').click()
    await panel.root.getByRole('button', { name: 'Open a new session' }).click()
    await expect(page.locator('.wi-dsh-announcement')).toHaveText('1 breakpoint rule followed you to this session.')
    const blank = (await dsh.rpc('session.list')).items.find((each) => each.blank)
    expect(sandbox.json('break', 'list').rules.at(-1)).toMatchObject({ command: 'rm', session: blank.sessionId })
  })

  await test.step('with only a blank session open, a paused gate shows and is answered', async () => {
    const gate = execFile(binary, ['gate', 'review'], { cwd: sandbox.cwd, env: sandbox.env })
    const exit = once(gate, 'exit')
    await page.locator('.wi-gates-alone').getByRole('button', { name: 'Continue' }).click()
    expect((await exit)[0]).toBe(0)
    await expect(page.locator('.wi-gates-alone')).toHaveCount(0)
    await page.reload()
    await expect(panel.root).toBeVisible()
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
