// Tests the Hand-off tab on the standalone page.
import { execFileSync } from 'node:child_process'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { expect, faultsIn, mountPanel, test } from './fixtures.mjs'

const FOLDER = 'workspace/_project_specs/session'
const HOSTILE = '<img src=x onerror=alert(1)> [click](javascript:alert(1)) **mine**'
const CONTINUE = 'Continue in a new session'

const buttonIn = (panel, name) => panel.root.getByRole('button', { name, exact: true })
const textIn = (page) => page.getByRole('textbox', { name: 'Text of the hand-off' })
const clipboardOf = (page) => page.evaluate(() => navigator.clipboard.readText())

test.use({ permissions: ['clipboard-read', 'clipboard-write'] })

test('a save is previewed and confirmed, and edits to the files are followed', async ({ page, panel, sandbox }) => {
  const button = (name) => buttonIn(panel, name)
  const badge = panel.root.getByRole('img', { name: 'A save is due' })
  const log = sandbox.log('s').startTurn('Chart the tides')
  const todos = [
    { content: 'Read the gauge', status: 'completed' },
    { content: 'Draw the chart', status: 'in_progress' },
  ]
  log.event('todo/write', { todos })
  sandbox.save(log.step({ text: 'Read.' }).endTurn())
  await page.goto((await sandbox.serve()).url)
  await expect(badge).toBeVisible()
  await panel.tab('Hand-off')

  await button('Save…').press('Enter')
  await expect(button('Full')).toHaveAttribute('aria-pressed', 'true')
  await button('Archive').click()
  await expect(page.locator('.wi-diff')).toHaveCount(2)
  await page.getByLabel('Topic').dispatchEvent('keydown', { key: 'Escape', isComposing: true })
  await page.getByLabel('Topic').fill('gauge')
  await expect(page.locator('.wi-diff-heading', { hasText: '-gauge.md' })).toBeVisible()
  await expect(page.locator('.wi-diff ins', { hasText: 'Draw the chart' }).first()).toBeVisible()
  await expect(page.locator('.wi-changes')).not.toContainText('<!-- workspace-inspector')
  expect(existsSync(sandbox.path(FOLDER))).toBe(false)
  await button('Save').click()
  await expect(page.locator('[data-section="activeTask"]')).toContainText('Draw the chart')
  await expect(button('Save…')).toBeFocused()
  await expect(badge).toBeHidden()

  const state = sandbox.path(`${FOLDER}/current-state.md`)
  const warned = readFileSync(state, 'utf8').replace(/^# .*\n/m, '$&\nDo not deploy on Fridays.\n')
  sandbox.write(state, `${warned}\n## Mine\n\nNever run these:\n- make wipe\n- make reset\n\n${HOSTILE}\n`)
  await expect(page.locator('.wi-state .wi-record').first()).toHaveText('NotesDo not deploy on Fridays.')
  await expect(page.locator('.wi-state .wi-record').last()).toContainText('MineNever run these:make wipemake reset')
  await expect(page.locator('.wi-state')).toContainText('<img src=x onerror=alert(1)> click mine')
  await expect(page.locator('.wi-state :is(img, a)')).toHaveCount(0)
  sandbox.json('checkpoint', 'landmark', 'gone.py', 'Was here', '--workspace', sandbox.workspace)
  await expect(page.locator('.wi-landmark')).toContainText('gone.pyMissing')
  sandbox.json('checkpoint', 'decide', 'Use UTC', '--reasoning', 'Clocks change', '--workspace', sandbox.workspace)
  await page.locator('.wi-decisions summary').press('Enter')
  await expect(page.locator('.wi-decisions')).toContainText('ReasoningClocks change')
  expect(await faultsIn(page, '.wi-panel')).toEqual([])
  await page.locator('.wi-archive').getByRole('button').click()
  await expect(page.locator('.wi-source')).toContainText('Read the gauge')
  await page.keyboard.press('Escape')
})

test('a double click on a sheet’s button presses nothing that takes its place', async ({ page, panel, sandbox }) => {
  sandbox.save(sandbox.log('s').turn('Chart the tides'))
  await mountPanel(page, await sandbox.serve(), 's')
  await panel.tab('Hand-off')
  await page.evaluate(() => {
    window.clicks = []
    document.addEventListener('click', ({ target }) => window.clicks.push(target.closest('button')?.textContent))
  })
  // The second click waits for the first one's effect, as it does for a person on a fast machine.
  const doubleClick = async (target, effect) => {
    await target.click()
    await effect()
    await page.mouse.down({ clickCount: 2 })
    await page.mouse.up({ clickCount: 2 })
  }
  const sheet = page.getByRole('dialog')
  await doubleClick(buttonIn(panel, 'Save…'), () => expect(page.locator('.wi-diff')).toBeVisible())
  await buttonIn(panel, 'Archive').click()
  await doubleClick(buttonIn(panel, 'Save'), () => expect(sheet).toBeHidden())
  await doubleClick(buttonIn(panel, CONTINUE), () => expect(textIn(page)).toBeVisible())
  await doubleClick(buttonIn(panel, 'Back'), () => expect(sheet).toBeHidden())
  await expect(page.getByRole('tab', { name: 'Hand-off' })).toHaveAttribute('aria-selected', 'true')
  expect(await page.evaluate(() => window.clicks)).toEqual(['Save…', 'Archive', 'Save', CONTINUE, ''])

  let saves = 0
  page.on('request', (request) => {
    if (request.method() === 'POST' && !request.postDataJSON().preview) saves++
  })
  await buttonIn(panel, 'Save…').click()
  await buttonIn(panel, 'Save').dblclick()
  await expect(sheet).toBeHidden()
  expect(saves).toBe(1)
})

test('the hand-off is previewed, keeps its edits, and is saved only if asked', async ({ page, panel, sandbox }) => {
  const button = (name) => buttonIn(panel, name)
  const [text, sheet] = [textIn(page), page.getByRole('dialog')]
  const log = sandbox.log('s').turn('Chart the tides')
  sandbox.save(log)
  await page.goto((await sandbox.serve()).url)
  await panel.tab('Hand-off')
  await button(CONTINUE).press('Enter')
  await expect(text).toHaveValue(/Chart the tides/)
  sandbox.save(log.turn('Use metres'))
  await expect(text).toHaveValue(/Use metres/)
  const tokens = (await sheet.innerText()).match(/≈\S+ tokens/)[0]
  const original = await text.inputValue()
  await text.fill(original.replace('tides', 'waves'))
  await expect(sheet).toContainText(`${tokens} · Edited`)

  const edited = `${original}${HOSTILE}`
  await text.fill(edited)
  sandbox.save(log.turn('Add a legend'))
  await expect(sheet).toContainText('The work has moved on')
  await expect(text).toHaveValue(edited)
  expect(await faultsIn(page, '.wi-panel')).toEqual([])
  await page.keyboard.press('Escape')
  await expect(button(CONTINUE)).toBeFocused()
  await page.reload()
  await button(CONTINUE).click()
  await button('Copy the text').click()
  await expect(page.locator('.wi-toast')).toContainText('Hand-off copied')
  expect(await clipboardOf(page)).toBe(edited)
  expect(readdirSync(sandbox.workspace)).toEqual([])

  await button(CONTINUE).click()
  await button('Discard edits').click()
  await button('Discard').click()
  await expect(text).toHaveValue(/Add a legend/)
  await page.getByLabel('Also save').check()
  await page.evaluate(() => {
    Object.defineProperty(navigator, 'clipboard', { value: undefined })
    document.execCommand = () => false
  })
  await button('Copy the text').click()
  await expect(sheet).toContainText('did not allow copying')
  await expect(text).toBeFocused()
  expect(await text.evaluate((box) => box.selectionEnd - box.selectionStart === box.value.length)).toBe(true)
  expect(readdirSync(sandbox.path(`${FOLDER}/archive`))).toHaveLength(1)
})

test('a session whose folder is gone is handed off, and what was left out can be had', async ({
  page,
  panel,
  sandbox,
}) => {
  const log = sandbox.log('s', { cwd: sandbox.path('gone') })
  for (let i = 1; i <= 30; i++) log.turn(`Chart harbour ${i}. ${'Mind the sandbanks there. '.repeat(12)}`)
  sandbox.save(log)
  await page.goto((await sandbox.serve()).url)
  await panel.tab('Hand-off')
  await expect(panel.root.getByRole('alert')).toContainText('Saved notes need the session’s working folder')
  await buttonIn(panel, CONTINUE).click()
  await expect(page.locator('.wi-left-out')).toContainText(/Left out for lack of room: .*requests/)
  await expect(page.getByLabel('Also save')).toHaveCount(0)
  await buttonIn(panel, 'Make it longer').click()
  await expect(page.locator('.wi-left-out')).toBeHidden()
  expect((await textIn(page).inputValue()).match(/^\[\d+\] Chart harbour/gm)).toHaveLength(30)
  await textIn(page).fill('Go on')
  await buttonIn(panel, 'Codex').click()
  await expect(page.getByRole('textbox', { name: 'Command' })).toHaveValue("codex 'Go on'")
})

test('a copied command starts another agent in the folder, with the text as its one argument', async ({
  page,
  panel,
  sandbox,
}) => {
  const folder = sandbox.folder("Ann's $tides")
  sandbox.save(sandbox.log('s', { cwd: folder }).turn('Chart the tides'))
  for (const name of ['claude', 'codex'])
    sandbox.write(`bin/${name}`, `#!/bin/sh\nprintf '%s\\0' ${name} "$PWD" "$@"\n`, 0o755)
  const env = { ...sandbox.env, PATH: `${sandbox.path('bin')}:${sandbox.env.PATH}` }
  await page.goto((await sandbox.serve()).url)
  await panel.tab('Hand-off')
  const start = async (agent) => {
    await buttonIn(panel, agent).click()
    await buttonIn(panel, 'Copy the command').click()
    await expect(page.getByRole('dialog')).toBeHidden()
    const output = execFileSync('sh', ['-c', await clipboardOf(page)], { cwd: sandbox.cwd, env, encoding: 'utf8' })
    await buttonIn(panel, CONTINUE).click()
    return output.split('\0').slice(0, -1)
  }

  await buttonIn(panel, CONTINUE).click()
  const original = await textIn(page).inputValue()
  expect(await start('Claude Code')).toEqual(['claude', folder, original.trimEnd()])
  const awkward = `${original}It's '' "$(echo no)" \`echo no\` $HOME $& \\ \\' !! * ; 潮汐\n\tDone\n`
  for (const [typed, passed] of [
    [awkward, awkward],
    ['- Read\u001b it', ' - Read it'],
    ['logout', ' logout'],
  ]) {
    await textIn(page).fill(typed)
    expect(await start('Codex')).toEqual(['codex', folder, passed])
  }

  await textIn(page).fill('tide '.repeat(27_000))
  await buttonIn(panel, 'Codex').click()
  await expect(page.getByRole('dialog')).toContainText('too long for a command')
  await expect(buttonIn(panel, 'Copy the command')).toBeDisabled()
})
