// DSH 0.1.5 and later cannot be installed for the tests, so the plugin meets a stand-in for their documented API:
// a right sidebar with tabs in place of the `details` slot, and a login that plugins must ask about.
import { once } from 'node:events'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { buildSync } from 'esbuild'
import { apply } from '../../plugin-manifest/lib/index.js'
import { call } from '../support/http.mjs'
import { binary, repository } from '../support/process.mjs'
import { test as base, expect } from './fixtures.mjs'

const COOKIE = 'dsh-auth-1=signed'

/** Runs the plugin's host half, with `program` as the server. */
async function startHost(sandbox, program) {
  const cleanups = []
  const routes = []
  const services = { connection: { requestRejection: ({ headers }) => (headers.cookie === COOKIE ? undefined : 401) } }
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
    if (route) return route.handler(request, response)
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8', 'set-cookie': COOKIE })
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
    await use(async (program) => hosts[hosts.push(await startHost(sandbox, program)) - 1].url)
    for (const { stop } of hosts) stop()
  },
})

test('the panel is a sidebar tab, which opens with a session unless the user closed it', async ({
  page,
  panel,
  sandbox,
  host,
}) => {
  for (const id of ['one', 'two', 'three']) sandbox.save(sandbox.log(id).turn(`Prompt of ${id}`))
  sandbox.save(sandbox.log('sub', { origin: 'subagent', parentSession: 'three' }).turn('Task of sub'))
  await page.goto(await host(binary))
  await page.addScriptTag({ path: join(repository, 'plugin-manifest/lib/client.js') })
  const click = (name) => page.getByRole('button', { name, exact: true }).click()

  await expect(panel.entry('Prompt of one')).toBeVisible()
  await expect(page.getByRole('tab').first()).toHaveText('Overview')

  await click('DSH closes the tab')
  await click('two')
  await expect(panel.entry('Prompt of two')).toBeVisible()
  await click('one')
  await expect(panel.root).toHaveCount(0)

  await click('Overview')
  await click('Close the overview')
  await click('three')
  await expect(page.getByRole('heading', { name: 'three' })).toBeVisible()
  await expect(panel.root).toHaveCount(0)
  await click('Overview')
  await expect(panel.entry('Prompt of three')).toBeVisible()

  await panel.tab('Cost')
  await panel.ranked('subagents').last().click()
  await expect(page.getByRole('heading', { name: 'sub', exact: true })).toBeVisible()
})

test('the proxy asks DSH about the login, keeps its cookie back, and presents the server’s token', async ({
  sandbox,
  host,
}) => {
  const echo = `const server = require('http').createServer((q, r) => r.end(JSON.stringify(q.headers)))
    server.listen(0, '127.0.0.1', () => console.log(JSON.stringify({ url: 'http://127.0.0.1:' + server.address().port + '/#token=secret' })))`
  const url = await host(`${process.execPath} ${sandbox.write('echo.cjs', echo)}`)
  const path = '/__dsh-workspace-inspector/api/v1/health'

  expect(await call(url, path)).toMatchObject({ status: 401, code: 'unauthorized' })
  const forwarded = JSON.parse((await call(url, path, { headers: { cookie: COOKIE } })).body)
  expect(forwarded.authorization).toBe('Bearer secret')
  expect(forwarded).not.toHaveProperty('cookie')
})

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
