// Usage: node tests/e2e/screenshots.mjs PLUGIN_TARBALL [FOLDER]
// Takes the screenshots of docs/images that show the panel or Active now, from the sample and from the real DSH.
import { cpSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { chromium } from '@playwright/test'
import { Dsh } from '../dsh/dsh.mjs'
import { startToolHook } from '../dsh/tool-hook.mjs'
import { repository } from '../support/process.mjs'
import { Sandbox } from '../support/sandbox.mjs'

const [tarball, folder = join(repository, 'docs/images')] = process.argv.slice(2)
if (!tarball) throw new Error('usage: screenshots.mjs PLUGIN_TARBALL [FOLDER]')

const MAIN_SESSION = 'session-sample-daylight-saving'
const SETTLE_MS = 1500

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM || undefined })
const newPage = (width, height, options) =>
  browser.newPage({ viewport: { width, height }, locale: 'en-US', ...options })
const showTab = (page, name) => page.locator('.wi-panel').getByRole('tab', { name }).click()

async function capture(page, name) {
  await page.mouse.move(0, 0)
  await page.waitForTimeout(SETTLE_MS)
  return page.screenshot({ path: name && join(folder, name) })
}

async function saveSideBySide(name, images) {
  const page = await newPage(1400, 1200)
  const tags = images.map(
    (image) => `<img style="border-radius:10px" src="data:image/png;base64,${image.toString('base64')}">`,
  )
  await page.setContent(
    `<div style="display:inline-flex;gap:16px;padding:16px;background:#eef0f4">${tags.join('')}</div>`,
  )
  await page.locator('div').screenshot({ path: join(folder, name) })
  await page.close()
}

/** Mounts the panel alone, as DSH does, at its usual width. */
async function openPanel(url, height) {
  const page = await newPage(360, height)
  await page.goto(`${url}/api/v1/health`)
  await page.evaluate(async (sessionId) => {
    document.head.append(Object.assign(document.createElement('link'), { rel: 'stylesheet', href: '/page-style.css' }))
    document.body.replaceChildren()
    const { mountPanel } = await import('/panel.js')
    mountPanel(document.body, { sessionId, locale: 'en', close() {}, draftNewSession: async () => false })
  }, MAIN_SESSION)
  return page
}

async function takePages(url) {
  for (const [name, address, width, height, tab] of [
    ['page.png', `session=${MAIN_SESSION}`, 1440, 1000],
    ['active.png', 'page=active', 1300, 760],
    ['timeline.png', `session=${MAIN_SESSION}&view=panel`, 1070, 900, 'Activity'],
  ]) {
    const page = await newPage(width, height)
    await page.goto(`${url}/#${address}`)
    if (tab) await showTab(page, tab)
    await capture(page, name)
    await page.close()
  }
}

async function takeTabs(url) {
  const page = await openPanel(url, 960)
  const images = []
  for (const tab of ['Context', 'Cost', 'Activity']) {
    await showTab(page, tab)
    images.push(await capture(page))
  }
  await saveSideBySide('tabs.png', images)

  await showTab(page, 'Hand-off')
  await page.locator('.wi-continuing .wi-button').click()
  const handOff = await capture(page)
  await page.keyboard.press('Escape')
  await page.locator('.wi-saving .wi-button').click()
  const preview = await capture(page)
  await page.locator('.wi-sheet .wi-primary').click()
  await page.locator('.wi-state').waitFor()
  await page.locator('.wi-toast').waitFor({ state: 'detached' })
  await saveSideBySide('checkpoint.png', [await capture(page), handOff, preview])
  await page.close()
}

async function takeChanges(url) {
  const page = await openPanel(url, 800)
  await showTab(page, 'Changes')
  const firstTurn = page.locator('.wi-changes option:not(:first-child)').last()
  await page.locator('.wi-changes select').selectOption(await firstTurn.getAttribute('value'))
  const images = [await capture(page)]
  await page.getByRole('button', { name: 'Undo the edits of' }).last().click()
  images.push(await capture(page))
  await page.keyboard.press('Escape')
  await page.getByRole('button', { name: 'File now' }).last().click()
  await page.locator('.wi-blame > [data-author=own]').first().focus()
  // The sample lies in a temporary folder, whose name would only distract.
  await page.locator('.wi-sheet .wi-sections > .wi-footnote').evaluate((path) => {
    path.textContent = path.textContent.replace(/.*(?=\/tide-table)/, '…')
  })
  await saveSideBySide('changes.png', [...images, await capture(page)])
  await page.close()
}

async function takeBreakpoints(url, sandbox) {
  const page = await openPanel(url, 900)
  const pause = async (command, description) => {
    const answer = startToolHook(sandbox, MAIN_SESSION, 'bash', { command, description })
    await page.locator('.wi-held', { hasText: command }).waitFor()
    return async (...words) => {
      sandbox.json('break', ...words)
      await answer
    }
  }
  sandbox.json('break', 'add', '--command', 'git push')
  sandbox.json('break', 'add', '--path', '*.sql', '--action', 'log')
  sandbox.json('break', 'add', '--repeats', '5', '--action', 'stop')
  sandbox.json('task', 'add', 'Check the harbour gauges')
  sandbox.json('task', 'add', 'Publish the tide tables')
  sandbox.json('task', 'start', 'T-002')
  await showTab(page, 'Breakpoints')
  await (await pause('git push --dry-run', 'Try the push'))('continue')
  await (await pause('git push --force origin main', 'Publish the tables'))('deny', '--message', 'Use a branch.')
  const answer = await pause('git push --set-upstream origin tides', 'Publish the branch')
  const paused = await capture(page)
  await answer('continue')

  const form = page.locator('.wi-break-rules [aria-expanded]')
  await form.click()
  await page.keyboard.type('git commit')
  await page.locator('.wi-trial .wi-name').waitFor()
  const adding = await capture(page)
  await form.click()
  await page.locator('.wi-past-hits .wi-fold > .wi-row').nth(1).click()
  await page.locator('.wi-tasks .wi-row').first().click()
  await saveSideBySide('breakpoints.png', [paused, adding, await capture(page)])
  await page.close()
}

const read = (...paths) => ({ tools: paths.map((file_path) => ['read', { file_path }]) })
const lint = { tools: [['bash', { command: 'ls ruff.toml', description: 'Find the lint rules' }]] }
const changelog = { tools: [['write', { file_path: 'CHANGES.md', content: '- Times are UTC until printed.\n' }]] }

/** Each turn has its steps, and then its prompt and its reply in English and in Chinese. */
const TURNS = [
  [[read('README.md')], 'Tides in summer time', 'They are computed in UTC.', '夏令时的潮汐', '潮汐按 UTC 计算。'],
  [Array(5).fill(lint), 'Run the linter', 'The project has no lint rules.', '运行代码检查', '项目没有检查规则。'],
  [
    [read('tests/test_predict.py', 'tides/predict.py')],
    'Is the clock change covered by a test?',
    'Yes. It spans the night of 30 March and checks that high and low water keep alternating.',
    '有测试覆盖夏令时切换吗？',
    '有。它跨过 3 月 30 日夜间，并检查高潮与低潮是否交替出现。',
  ],
  [
    [read('tides/harbours.py', 'data/constituents.csv')],
    'Why did the spreadsheet’s CSV fail to load?',
    'It starts with a byte order mark, which became part of the first column’s name. Reading it as `utf-8-sig` fixes that.',
    '表格导出的 CSV 为什么加载失败？',
    '它以字节顺序标记开头，该标记成了第一列名称的一部分。按 `utf-8-sig` 读取即可。',
  ],
  [
    [changelog],
    'Note both in a changelog',
    'Done: see **CHANGES.md**.',
    '把这两点写进更新日志',
    '已写入 **CHANGES.md**。',
  ],
]

async function takeDsh(sandbox, name, isChinese) {
  const dsh = new Dsh(sandbox)
  try {
    dsh.plugin('add', '--offline', resolve(tarball))
    await dsh.start()
    cpSync(join(repository, 'sample/tide-table'), sandbox.path('tide-table'), { recursive: true })
    const sessionId = await dsh.newSession(sandbox.path('tide-table'))
    for (const [steps, ...texts] of TURNS) {
      const [prompt, text] = texts.slice(isChinese ? 2 : 0)
      await dsh.turn(sessionId, prompt, [...steps, { text }])
    }
    const page = await newPage(1440, 900, isChinese ? { locale: 'zh-CN', colorScheme: 'dark' } : {})
    await page.addInitScript(
      (text) => localStorage.setItem('dsh.sessions.current', text),
      JSON.stringify({ sessionId }),
    )
    await page.goto(dsh.url)
    await page.locator('.wi-file').first().waitFor()
    await capture(page, name)
    await page.close()
  } finally {
    await dsh.stop()
  }
}

async function takeSample(sandbox) {
  const server = await sandbox.start('serve', '--port', '0')
  const { url } = server
  // A paused call's card names its folder if that is not the session's.
  sandbox.workspace = (await server.get(`sessions/${MAIN_SESSION}`)).cwd
  await takePages(url)
  await takeChanges(url)
  await takeTabs(url)
  // The plugin announces itself like this, and the tab then knows that DSH is hooked.
  await server.post('presence', { ids: [MAIN_SESSION] })
  await takeBreakpoints(url, sandbox)
}

try {
  for (const take of [takeSample, (box) => takeDsh(box, 'dsh.png', false), (box) => takeDsh(box, 'dsh-zh.png', true)]) {
    const sandbox = new Sandbox()
    await take(sandbox).finally(() => sandbox.remove())
  }
} finally {
  await browser.close()
}
