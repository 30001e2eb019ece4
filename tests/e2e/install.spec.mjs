// Each way to install the program or the plugin gives one that needs nothing of the checkout.
import { execFileSync, spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, chownSync, globSync, readFileSync, statSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { createInterface } from 'node:readline'
import { call } from '../support/http.mjs'
import { end, repository } from '../support/process.mjs'
import { NOBODY } from '../support/unprivileged.mjs'
import { expect, openInDsh, tarball, test } from './fixtures.mjs'

const release = basename(tarball, '.tgz')
const platform = `${process.platform}-${process.arch}`
const archive = join(dirname(tarball), `${release}-${platform}.tar.gz`)
const run = (program, args, options) => execFileSync(program, args, { encoding: 'utf8', stdio: 'pipe', ...options })

const WAYS = {
  'scripts/install': (prefix) => run(join(repository, 'scripts/install'), ['--prefix', prefix]),
  'cmake --install': (prefix) =>
    run('cmake', ['--install', join(repository, 'build/release'), '--prefix', basename(prefix)], {
      cwd: dirname(prefix),
    }),
  'the archive': (prefix) => run('tar', ['-xzf', archive, '--strip-components=1', '-C', prefix]),
}

/** Gives a command that runs `program` as another user and with the checkout hidden, as far as we are allowed to. */
function isolatedCommand(sandbox, program) {
  const hide = ['unshare', '-m', 'sh', '-c', 'mount -t tmpfs none "$0" && exec "$@"', repository]
  const mayHide = spawnSync(hide[0], [...hide.slice(1), 'true']).status === 0
  if (process.getuid() !== 0) return [program]
  chmodSync(sandbox.root, 0o755)
  for (const folder of [sandbox.home, sandbox.env.TMPDIR]) chownSync(folder, NOBODY, NOBODY)
  return [...(mayHide ? hide : []), 'setpriv', `--reuid=${NOBODY}`, `--regid=${NOBODY}`, '--clear-groups', program]
}

for (const [way, installInto] of Object.entries(WAYS)) {
  test(`the program from ${way} serves the panel by itself`, async ({ page, panel, sandbox }) => {
    const prefix = sandbox.folder('a prefix')
    installInto(prefix)
    const program = join(prefix, 'bin/workspace-inspector')
    expect(run('readelf', ['--sections', program])).not.toContain('.symtab')
    expect(globSync('share/*/licences/{zstd,preact,highlight.js,anser}', { cwd: prefix })).toHaveLength(4)

    const [first, ...rest] = isolatedCommand(sandbox, program)
    const options = { cwd: sandbox.cwd, env: sandbox.env }
    const token = run(first, [...rest, 'token'], options).trim()
    const server = spawn(first, [...rest, 'serve', '--port=0', '--exit-with-stdin'], options)
    const [line] = await once(createInterface(server.stdout), 'line')
    const { origin } = new URL(line)

    await page.goto(`${origin}/#token=${token}`)
    await expect(panel.file('README.md')).toBeVisible()
    const headers = { authorization: `Bearer ${token}` }
    expect((await call(origin, '/api/v1/usage?timezone=Asia/Shanghai', { headers })).status).toBe(200)
    expect(readFileSync(`/proc/${server.pid}/maps`, 'utf8')).not.toContain(repository)
    await end(server)
  })
}

test('the program and its libraries need no glibc after 2.28, and no other library of the system', ({ sandbox }) => {
  test.skip(process.platform !== 'linux' || /\s/.test(repository), 'The system’s own compiler builds it here.')
  WAYS['the archive'](sandbox.root)
  const files = globSync(['bin/*', 'lib/*/lib/*'], { cwd: sandbox.root })
  const listing = run('readelf', ['--wide', '--dynamic', '--version-info', ...files], { cwd: sandbox.root })
  const minorVersions = [...listing.matchAll(/Name: GLIBC_2\.(\d+)/g)].map(([, minor]) => Number(minor))
  expect(minorVersions.length).toBeGreaterThan(files.length)
  expect(Math.max(...minorVersions)).toBeLessThanOrEqual(28)
  const needed = [...listing.matchAll(/\(NEEDED\).*\[(.+)\]/g)].map(([, name]) => name)
  const isOfGlibc = (name) => /^(lib(c|m|dl|rt|pthread|util)\.so|ld-linux)/.test(name)
  expect(needed.filter((name) => !isOfGlibc(name) && !files.some((file) => basename(file) === name))).toEqual([])
})

test('a release branch with two platforms installs into DSH by its git URL', async ({ page, panel, dsh, sandbox }) => {
  expect(statSync(tarball).size).toBeLessThan(8_000_000)

  const other = `${release}-other-system`
  sandbox.write(`${other}/bin/workspace-inspector`, 'not for this machine', 0o755)
  run('tar', ['-czf', 'other.tar.gz', other], { cwd: sandbox.root })
  const origin = sandbox.folder('origin')
  const env = { ...process.env, GIT_DIR: join(origin, '.git') }
  const git = (...args) => run('git', args, { cwd: origin, env })
  git('init', '--initial-branch=main')
  git('config', 'user.name', 'test')
  git('config', 'user.email', 'test@localhost')
  git('commit', '--allow-empty', '-m', 'Source')
  const packTo = (branch) =>
    run(join(repository, 'scripts/package'), ['--output', 'out', '--with', 'other.tar.gz', '--branch', branch], {
      cwd: sandbox.root,
      env,
    })
  expect(() => packTo('main')).toThrow(/main is not a release branch/)
  packTo('release')
  expect(git('ls-tree', '--name-only', 'release:native')).toBe(`${platform}\nother-system\n`)
  expect(git('ls-tree', 'main') + git('status', '--porcelain')).toBe('')

  dsh.plugin('add', `git+file://${origin}#release`)
  await dsh.start()
  const id = await dsh.newSession(sandbox.workspace)
  await dsh.turn(id, 'Hello')
  await openInDsh(page, dsh, id)
  await expect(panel.entry('Hello')).toBeInViewport()
})
