// DSH 0.1.5 and later cannot be installed for the tests, so the plugin meets a stand-in that follows their source.
// This file imitates the host, with each release's way of checking a login. newer-dsh-page.mjs imitates the page.
import { once } from 'node:events'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { buildSync } from 'esbuild'
import { apply } from '../../plugin-manifest/lib/index.js'
import { call } from '../support/http.mjs'
import { binary, repository } from '../support/process.mjs'
import { test as base, expect } from './fixtures.mjs'

const COOKIE = 'dsh-auth-1=signed'
const GUEST_COOKIE = 'dsh-auth-1=guest'
const TRUSTED_HOST = 'dsh.test'
const HEALTH = '/__dsh-workspace-inspector/api/v1/health'

function admit({ headers }) {
  if (!['127.0.0.1', TRUSTED_HOST].includes(headers.host.split(':')[0])) return { rejection: 403 }
  const kind = { [COOKIE]: 'owner', [GUEST_COOKIE]: 'share-viewer' }[headers.cookie]
  return kind ? { peer: { principal: { kind } } } : { rejection: 401 }
}

const requestRejection = (request) => admit(request).rejection

/** Each release's `connection` service. Guests exist from 0.2.1, and from 0.2.2 DSH checks a plugin's routes itself. */
const RELEASES = {
  '0.1.5': { connection: { requestRejection } },
  '0.1.7': {
    connection: { requestRejection, admit: (request) => (requestRejection(request) ? admit(request) : { peer: {} }) },
  },
  '0.2.1': { connection: { requestRejection, admit }, hasGuests: true },
  '0.2.3': { connection: { admit }, hasGuests: true, checksRoutes: true },
}

/** Runs the plugin's host half, with `program` as the server. */
async function startHost(sandbox, program, { release = '0.2.3', cookie = COOKIE } = {}) {
  const cleanups = []
  const routes = []
  const { connection, checksRoutes } = RELEASES[release]
  const services = { connection }
  const context = {
    get: (name) => services[name],
    inject() {},
    on() {},
    effect: (setUp) => cleanups.push(setUp()),
    webServer: { register: (route) => routes.push(route) && (() => {}) },
  }
  const clean = Object.entries(sandbox.env).map(([name, value]) => `${name}=${value}`)
  const script = `#!/bin/sh\ncd ${sandbox.cwd} && exec env -i ${clean.join(' ')} ${program} "$@"`
  apply(context, { binary: sandbox.write('server', script, 0o755) })

  const page = buildSync({ entryPoints: [join(import.meta.dirname, 'newer-dsh-page.mjs')], bundle: true, write: false })
  const server = createServer((request, response) => {
    const route = routes.find(({ path }) => request.url.startsWith(path))
    if (route) {
      const { peer, rejection } = checksRoutes && route.auth !== 'anonymous' ? admit(request) : {}
      return rejection ? response.writeHead(rejection).end('refused') : route.handler(request, response, peer)
    }
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8', 'set-cookie': cookie })
    response.end(
      `<!doctype html><div id="app"></div><script>${page.outputFiles[0].text.replaceAll('</', '<\\/')}</script>`,
    )
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const stop = () => {
    for (const cleanup of cleanups) cleanup()
    server.close().closeAllConnections()
  }
  return { url: `http://127.0.0.1:${server.address().port}`, stop }
}

const test = base.extend({
  host: async ({ sandbox }, use) => {
    const hosts = []
    await use(async (program, options) => hosts[hosts.push(await startHost(sandbox, program, options)) - 1].url)
    for (const { stop } of hosts) stop()
  },
})

async function openPage(page, url) {
  await page.goto(url)
  await page.addScriptTag({ path: join(repository, 'plugin-manifest/lib/client.js') })
  return (name) => page.getByRole('button', { name, exact: true }).click()
}

test('the panel is a sidebar tab, which hides DSH’s own panel only when asked', async ({
  page,
  panel,
  sandbox,
  host,
}) => {
  for (const id of ['one', 'two']) sandbox.save(sandbox.log(id).turn(`Prompt of ${id}`))
  sandbox.save(sandbox.log('sub', { origin: 'subagent', parentSession: 'two' }).turn('Task of sub'))
  const click = await openPage(page, await host(binary))
  const ownPanel = page.getByText('DSH’s Session panel')

  await click('Overview')
  await expect(panel.entry('Prompt of one')).toBeVisible()
  await expect(page.getByRole('tab').first()).toHaveText('Overview')
  await expect(ownPanel).toBeHidden()

  await click('two')
  await expect(page.getByRole('heading', { name: 'two' })).toBeVisible()
  await expect(ownPanel).toBeVisible()
  await click('one')
  await click('Close the overview')
  await expect(ownPanel).toBeVisible()
  await expect(page.getByRole('button', { name: 'Overview' })).toBeFocused()

  await click('two')
  await click('Overview')
  await panel.tab('Cost')
  await panel.ranked('subagents').last().click()
  await expect(page.getByRole('heading', { name: 'sub', exact: true })).toBeVisible()
  expect(await page.evaluate(() => window.standIn.tabsOpenedIn)).toEqual(['one', 'two'])
})

test('a jump unfolds the turn and the group that hide its row, and no other', async ({
  page,
  panel,
  sandbox,
  host,
}) => {
  const read = (file_path, size) => [{ tools: [['read', { file_path }, 'x'.repeat(size)]] }, { text: 'Read.' }]
  sandbox.save(sandbox.log('one').turn('First', read('large.txt', 9000)).turn('Second', read('small.txt', 900)))
  const click = await openPage(page, await host(binary))
  const row = (callId) => page.locator(`[data-chat-anchor-key="9:tool-call${callId}"]`)
  const isShown = (callId) => row(callId).evaluate((element) => element.checkVisibility())
  await click('Overview')
  expect(await isShown('call_1_1_0')).toBe(false)

  await panel.tab('Context')
  await panel.root.locator('.wi-ranked').filter({ hasText: 'large.txt' }).first().click()
  await expect.poll(() => row('call_1_1_0').evaluate((element) => element.getAnimations().length)).toBe(1)
  expect([await isShown('call_1_1_0'), await isShown('call_2_1_0')]).toEqual([true, false])
})

test('the hand-off goes into a new session’s composer, in place of older ones and above what was typed', async ({
  page,
  panel,
  sandbox,
  host,
}) => {
  sandbox.save(sandbox.log('one').turn('Predict spring tides'))
  const click = await openPage(page, await host(binary))
  await click('Overview')
  await panel.tab('Hand-off')

  await test.step('without a composer, the session stays on screen and the text is copied', async () => {
    await page.context().grantPermissions(['clipboard-read', 'clipboard-write'])
    await page.evaluate(() => Object.assign(window.standIn, { hasComposer: false }))
    await click('Continue in a new session')
    await click('Open a new session')
    await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toContain('Predict spring tides')
    await expect(page.getByRole('heading', { name: 'one', exact: true })).toBeVisible()
    await click('Dismiss')
  })

  await page.evaluate(() => Object.assign(window.standIn, { hasComposer: true }))
  await click('Continue in a new session')
  await click('Open a new session')
  await expect(page.getByRole('heading', { name: 'blank' })).toBeVisible()
  await expect(page.getByRole('textbox', { name: 'Composer' })).toHaveValue(
    /Predict spring tides.*\(End of the hand-off\.\)\n\nTyped earlier$/s,
  )
})

test('a guest is told that the overview is the owner’s', async ({ page, host }) => {
  const click = await openPage(page, await host(binary, { cookie: GUEST_COOKIE }))
  await click('Overview')
  await expect(page.getByRole('alert')).toContainText('Sign in to DSH as its owner')
})

for (const [release, { hasGuests }] of Object.entries(RELEASES)) {
  test(`in ${release} only the owner gets through the proxy, also from a trusted host`, async ({ sandbox, host }) => {
    const echo = `const server = require('http').createServer((q, r) => r.end(JSON.stringify(q.headers)))
      server.listen(0, '127.0.0.1', () => console.log(JSON.stringify({ url: 'http://127.0.0.1:' + server.address().port + '/#token=secret' })))`
    const url = await host(`${process.execPath} ${sandbox.write('echo.cjs', echo)}`, { release })
    const statusWith = async (headers, path = HEALTH) => (await call(url, path, { headers })).status

    expect(await statusWith({})).toBe(401)
    expect(await statusWith({ cookie: COOKIE, host: 'other.test' })).toBe(403)
    expect(await statusWith({ cookie: COOKIE, 'sec-fetch-site': 'same-site' })).toBe(403)
    expect(await statusWith({ cookie: COOKIE, host: TRUSTED_HOST, origin: `http://${TRUSTED_HOST}` })).toBe(200)
    for (const path of hasGuests ? [HEALTH, '/__dsh-workspace-inspector/waiting.json'] : [])
      expect(await statusWith({ cookie: GUEST_COOKIE }, path)).toBe(403)

    const forwarded = JSON.parse((await call(url, HEALTH, { headers: { cookie: COOKIE } })).body)
    expect(forwarded.authorization).toBe('Bearer secret')
    expect(forwarded).not.toHaveProperty('cookie')
  })
}

test('a server that keeps crashing is restarted ever less often', async ({ sandbox, host }) => {
  const { command, opened: starts } = sandbox.recorder()
  const url = await host(command.join(' '))
  const begun = Date.now()
  const answer = await call(url, '/__dsh-workspace-inspector/list', { headers: { cookie: COOKIE } })
  expect(answer).toMatchObject({ status: 503, code: 'server-unavailable' })

  await expect.poll(() => starts().length, { intervals: [20] }).toBeGreaterThanOrEqual(5)
  // This is a lower bound, so a slow machine cannot break it.
  expect(Date.now() - begun).toBeGreaterThanOrEqual(200 + 400 + 800 + 1600)
})
