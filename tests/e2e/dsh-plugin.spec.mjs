// Tests installing the plugin into the real DSH, and how the plugin starts and stops its server.
import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { dirname, join } from 'node:path'
import { call, query } from '../support/http.mjs'
import { binary, eventually, isAlive, repository } from '../support/process.mjs'
import { expect, openInDsh, tarball, test } from './fixtures.mjs'

const manifest = join(repository, 'plugin-manifest')
const through = (dsh, path, options) => call(dsh.url, `/__dsh-workspace-inspector/${path}`, options)

/** Waits for the plugin's server to answer with a /health that `check` does not throw on. */
const health = (dsh, check = () => {}) =>
  eventually(async () => {
    const { body } = await through(dsh, 'api/v1/health')
    expect(body.version, JSON.stringify(body)).toBeDefined()
    check(body)
    return body
  }, 30_000)

test('the tarball stands alone, follows cordis.patch.yml, and leaves no process behind', async ({
  page,
  panel,
  dsh,
  sandbox,
}) => {
  for (const name of 'abc') sandbox.write(`workspace/${name}`)
  dsh.plugin('add', '--offline', tarball)
  dsh.configure({ maxEntriesPerDir: 2 })
  await dsh.start()
  let { pid, sample } = await health(dsh)
  expect(sample).toBe(false)
  expect(readFileSync(`/proc/${pid}/maps`, 'utf8')).not.toContain(repository)

  const id = await dsh.newSession(sandbox.workspace)
  await dsh.turn(id, 'Hello')
  const listing = await through(dsh, `list${query({ path: sandbox.workspace })}`)
  expect(listing.body).toMatchObject({ entries: [{ name: 'a' }, { name: 'b' }], truncated: true })
  expect((await through(dsh, `outline?session=${id}`)).body.entries).toMatchObject([{ summary: 'Hello' }])
  await openInDsh(page, dsh, id)
  await expect(panel.entries).toHaveCount(1)

  await test.step('a crashed server is restarted, and the panel carries on', async () => {
    process.kill(pid, 'SIGKILL')
    ;({ pid } = await health(dsh, (body) => expect(body.pid).not.toBe(pid)))
    await dsh.turn(id, 'Still there?')
    await expect(panel.entries).toHaveCount(2)
  })

  await test.step('an edit of the profile replaces the server', async () => {
    dsh.configure({ maxEntriesPerDir: 3 })
    const old = pid
    ;({ pid } = await health(dsh, (body) => expect(body.settings.maxEntriesPerDir).toBe(3)))
    await expect.poll(() => isAlive(old)).toBe(false)
  })

  await test.step('killing DSH outright takes the server with it', async () => {
    dsh.process.kill('SIGKILL')
    await expect.poll(() => isAlive(pid)).toBe(false)
    await dsh.stop()
  })

  await test.step('removing the plugin gives DSH its own column back', async () => {
    dsh.plugin('remove', 'workspace-inspector')
    await dsh.start()
    await page.reload()
    await expect(page.getByRole('button', { name: 'Close details' })).toBeAttached()
    await expect(page.locator('.wi, .wi-dsh-button')).toHaveCount(0)
  })
})

test('DSH’s port applies DSH’s checks, and no other site can make it open a file', async ({ page, dsh, sandbox }) => {
  const { command, opened } = sandbox.recorder()
  dsh.plugin('add', '--offline', manifest)
  dsh.configure({ binary, openCommand: command })
  await dsh.start('--trusted-host', 'dsh.example')
  await health(dsh)
  const open = `open${query({ path: sandbox.cwd })}`
  const status = async (path, headers) => (await through(dsh, path, { headers })).status

  for (const headers of [
    { host: 'evil.example' },
    { origin: 'http://127.0.0.1:1' },
    { origin: 'null' },
    { 'sec-fetch-site': 'cross-site' },
    { 'sec-fetch-site': 'same-site' },
    { host: 'dsh.example', 'user-agent': 'Mozilla/5.0' },
  ]) {
    expect(await status(open, headers), JSON.stringify(headers)).toBe(403)
  }
  expect(await status('api/v1/health', { host: 'dsh.example', 'user-agent': 'Mozilla/5.0' })).toBe(200)

  // A page on another port of this machine loads an image from each of the two servers.
  const { settings } = await health(dsh)
  const otherSite = createServer((_, response) => response.end('Another site'))
    .listen(0, '127.0.0.1')
    .unref()
  await once(otherSite, 'listening')
  await page.goto(`http://127.0.0.1:${otherSite.address().port}`)
  for (const port of [dsh.port, settings.port]) {
    const source = `http://127.0.0.1:${port}/__dsh-workspace-inspector/${open}`
    await page.evaluate((src) => new Promise((onerror) => Object.assign(new Image(), { src, onerror })), source)
  }
  expect(opened()).toEqual([])

  expect(await status(open, {})).toBe(200)
  await expect.poll(opened).toEqual([[sandbox.cwd]])
})

test('added by a git URL, it finds the binary on PATH', async ({ page, panel, dsh, sandbox }) => {
  const clone = sandbox.path('repository')
  cpSync(manifest, join(clone, 'plugin-manifest'), { recursive: true })
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@localhost']
  for (const args of [['init'], ['add', '.'], [...identity, 'commit', '-m', 'Plugin']]) {
    execFileSync('git', args, { cwd: clone, env: sandbox.env, stdio: 'pipe' })
  }
  dsh.plugin('add', `git+file://${clone}#path:/plugin-manifest`)
  dsh.path += `:${dirname(binary)}`
  await dsh.start()

  const id = await dsh.newSession(sandbox.workspace)
  await dsh.turn(id, 'Hello')
  await openInDsh(page, dsh, id)
  await expect(panel.entry('Hello')).toBeInViewport()
})

test('with no binary or a bad setting DSH still starts, and the panel says what to do', async ({
  page,
  panel,
  dsh,
  sandbox,
}) => {
  dsh.plugin('add', '--offline', manifest)
  await dsh.start()
  const id = await dsh.newSession(sandbox.workspace)
  await dsh.turn(id, 'Hello')
  await openInDsh(page, dsh, id)
  const trouble = page.locator('.wi-dsh-trouble')
  await expect(trouble).toContainText(/Cannot run "workspace-inspector".*scripts\/package/)

  const loaderError = 'libc.so.6: version GLIBC_2.28 not found'
  dsh.configure({ binary: sandbox.write('too-new', `#!/bin/sh\necho '${loaderError}' >&2\nexit 1\n`, 0o755) })
  await expect(trouble).toContainText(`${loaderError}. This system's C library is too old`)

  dsh.configure({ binary, maxEntriesPerDir: 'many' })
  await expect(trouble).toContainText('"maxEntriesPerDir" in cordis.patch.yml must be a whole number from 1 to 100000')

  dsh.configure({ binary })
  await expect(panel.entry('Hello')).toBeInViewport()
})
