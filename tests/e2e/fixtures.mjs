import AxeBuilder from '@axe-core/playwright'
import { test as base, expect } from '@playwright/test'
import { Dsh } from '../dsh/dsh.mjs'
import { Sandbox } from '../support/sandbox.mjs'

export const tarball = process.env.PLUGIN_TARBALL

/** Locates the parts of the panel, in DSH or on the standalone page. */
class Panel {
  constructor(page) {
    this.page = page
    this.root = page.locator('.wi-panel')
    this.entries = page.locator('.wi-entry')
    this.filter = this.root.getByRole('searchbox', { includeHidden: true })
    this.outlineScroller = page.locator('.wi-outline .wi-scroller')
    this.files = page.locator('.wi-file')
  }

  figure(name) {
    return this.page.locator(`[data-figure="${name}"] > dd`).first()
  }

  async tab(name) {
    await this.root.getByRole('tab', { name }).click()
  }

  /** Locates the rows of the ranking in the named section. */
  ranked(section) {
    return this.page.locator(`.wi-${section} .wi-ranked`)
  }

  entry(text) {
    return this.entries.filter({ hasText: text })
  }

  async expand(text) {
    await this.entry(text).getByRole('button', { name: 'Reply and tool calls' }).click()
    return this.entry(text).locator('.wi-entry-details')
  }

  file(name) {
    return this.files.filter({ has: this.page.getByText(name, { exact: true }) })
  }
}

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  sandbox: async ({}, use) => {
    const sandbox = new Sandbox()
    await use(sandbox)
    await sandbox.remove()
  },

  /** This DSH is the test's own, and the test must start it. */
  dsh: async ({ sandbox }, use) => {
    const dsh = new Dsh(sandbox)
    await use(dsh)
    await dsh.stop()
  },

  panel: async ({ page }, use) => {
    const errors = []
    page.on('pageerror', (error) => errors.push(error.message))
    page.on('console', (message) => /Content Security Policy/.test(message.text()) && errors.push(message.text()))
    await use(new Panel(page))
    expect(errors).toEqual([])
  },
})

/**
 * These tests share one running DSH that has the packed plugin, and each brings a workspace of its own.
 * They must not change its settings, arm a rule or stop it.
 */
export const testInSharedDsh = test.extend({
  sharedDsh: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const dsh = new Dsh(new Sandbox())
      try {
        dsh.plugin('add', '--offline', tarball)
        await dsh.start()
        await use(dsh)
      } finally {
        await dsh.stop()
        await dsh.sandbox.remove()
      }
    },
    { scope: 'worker' },
  ],

  dsh: ({ sharedDsh }, use) => use(sharedDsh),
})

/** Lists axe-core's violations within `selector`, and the boxes there that overflow sideways. */
export async function faultsIn(page, selector = 'html') {
  // Legacy mode spares the blank page that would gather the results of frames, of which ours have none.
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().include(selector).analyze()
  const overflowing = await page
    .locator(`${selector}, ${selector} :is(.wi, .wi-scroller, .wi-card, .wi-heading)`)
    .evaluateAll((boxes) => boxes.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.className))
  return [...overflowing, ...violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)]
}

/** Checks that every tab shows its whole name, and that the Overview shows its four parts without scrolling. */
export async function expectPanelToFit(panel) {
  for (const tab of await panel.root.getByRole('tab').all()) {
    await expect(tab).toBeInViewport({ ratio: 1 })
    expect(await tab.evaluate((box) => box.innerText.length > 1 && box.scrollWidth <= box.clientWidth + 2)).toBe(true)
  }
  for (const part of ['usage', 'context', 'outline', 'files']) {
    await expect(panel.root.locator(`section.wi-${part}`)).toBeInViewport({ ratio: 0.99 })
  }
  await expect(panel.entries.nth(-3)).toBeInViewport({ ratio: 0.9 })
  await expect(panel.entries.last()).toBeInViewport({ ratio: 0.9 })
  await expect(panel.files.nth(2)).toBeInViewport({ ratio: 0.9 })
  const pane = panel.root.locator('[role=tabpanel]:not([inert])')
  expect(await pane.evaluate((box) => box.scrollHeight - box.clientHeight)).toBe(0)
}

/** Keeps back the requests whose URL `matches`, until the function that it returns is called. */
export async function holdRequests(page, matches) {
  const { promise, resolve } = Promise.withResolvers()
  await page.route(matches, (route) => promise.then(() => route.continue()))
  return resolve
}

/** Types each text into a field, starting in the one that has the focus, and then presses Enter. */
export async function submitFields(page, ...texts) {
  for (const [index, text] of texts.entries()) {
    await page.keyboard.type(text)
    await page.keyboard.press(index < texts.length - 1 ? 'Tab' : 'Enter')
  }
}

/** Mounts the panel alone, as a host does that has no conversation to show. */
export async function mountPanel(page, { url }, sessionId, locale = 'en') {
  await page.goto(`${url}/api/v1/health`)
  await page.evaluate(
    async (host) => {
      document.head.append(
        Object.assign(document.createElement('link'), { rel: 'stylesheet', href: '/page-style.css' }),
      )
      document.body.replaceChildren()
      ;(await import('/panel.js')).mountPanel(document.body, host)
    },
    { sessionId, locale },
  )
}

export async function openInDsh(page, dsh, sessionId) {
  const choose = (id) => localStorage.setItem('dsh.sessions.current', JSON.stringify({ sessionId: id }))
  await page.addInitScript(choose, sessionId)
  await page.goto(dsh.url)
}

export { expect }
