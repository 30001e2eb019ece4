import assert from 'node:assert/strict'
import { generateKeyPairSync } from 'node:crypto'
import { test } from 'node:test'
import { query } from '../support/http.mjs'
import { Sandbox } from '../support/sandbox.mjs'

async function previewer(sandbox, ...flags) {
  const server = await sandbox.serve('--root', sandbox.workspace, ...flags)
  return async (path) => {
    const { status, body } = await server.call(`preview${query({ path })}`)
    return status === 200 ? body : `${status} ${body.error.code}`
  }
}

test('a text file is shown without its byte order mark, and a large one is cut between characters', async (t) => {
  const sandbox = Sandbox.for(t)
  const preview = await previewer(sandbox)
  const path = sandbox.write('workspace/a b%20.txt', '\uFEFFone\r\n二')
  assert.deepEqual(await preview(path), { path, text: 'one\r\n二', size: 11, truncated: false })
  assert.equal((await preview(sandbox.write('workspace/empty'))).text, '')
  assert.equal((await preview(sandbox.write('workspace/full', 'x'.repeat(256 * 1024)))).truncated, false)
  assert.partialDeepStrictEqual(await preview(sandbox.write('workspace/large', '数'.repeat(1e6))), {
    text: '数'.repeat(87_381),
    size: 3e6,
    truncated: true,
  })
})

test('a preview stays within the roots, and refuses what is not text', async (t) => {
  const sandbox = Sandbox.for(t)
  const preview = await previewer(sandbox, '--root', sandbox.home)
  const outside = sandbox.write('outside.txt', 'private')
  for (const [path, answer] of [
    [outside, '403 forbidden'],
    [`${sandbox.workspace}/../outside.txt`, '403 forbidden'],
    [sandbox.link('workspace/out', outside), '403 forbidden'],
    [sandbox.write(`${sandbox.dshHome}/.credentials.yaml`, 'key'), '403 forbidden'],
    [sandbox.workspace, '404 unreadable'],
    [sandbox.fifo('workspace/pipe'), '404 unreadable'],
    [`${sandbox.workspace}/missing`, '404 unreadable'],
    ['relative', '400 not-absolute'],
    ['', '400 missing-path'],
    [sandbox.write('workspace/image.txt', Buffer.from([0x89, 0x50, 0, 1])), '415 binary-file'],
    [sandbox.write('workspace/latin.txt', Buffer.from('café', 'latin1')), '415 binary-file'],
  ]) {
    assert.equal(await preview(path), answer, path)
  }
})

test('secrets are refused by name, through links and by content, and the names are a setting', async (t) => {
  const sandbox = Sandbox.for(t)
  const file = (name, content = 'text') => sandbox.write(`workspace/${name}`, content)
  const { privateKey } = generateKeyPairSync('ed25519', { privateKeyEncoding: { type: 'pkcs8', format: 'pem' } })
  const keys = [file('notes.txt', privateKey), file('account.json', JSON.stringify({ privateKey }))]
  const named = ['.env', 'sub/.ENV.local', 'tls/server.key', '.ssh/config'].map((name) => file(name))
  const linked = [sandbox.link('workspace/harmless', '.env'), sandbox.link('workspace/.env.test', file('real'))]
  const plain = [file('.env.example'), file('environment.ts'), file('parse.c', '"-----BEGIN PRIVATE KEY-----"')]

  const preview = await previewer(sandbox)
  for (const path of [...keys, ...named, ...linked]) assert.equal(await preview(path), '403 secret-file', path)
  for (const path of plain) assert.ok((await preview(path)).text, path)

  const config = sandbox.write('config.json', '{"secretFiles": ["./*.TS", "sub/", "!.env", "!notes.txt"]}')
  const custom = await previewer(sandbox, '--config', config)
  assert.equal((await custom(named[0])).text, 'text')
  for (const path of [plain[1], file('sub/deep/a'), named[2], keys[0]])
    assert.equal(await custom(path), '403 secret-file', path)
})

test('a touched file’s `realPath` follows links within the working folder, and no others', async (t) => {
  const sandbox = Sandbox.for(t)
  sandbox.write('workspace/src/a.c')
  sandbox.link('workspace/file-link', 'src/a.c')
  sandbox.link('workspace/folder-link', 'src')
  sandbox.link('workspace/out', sandbox.write('outside.txt'))
  sandbox.link('workspace/broken', 'nothing')
  const cwd = sandbox.link('alias', 'workspace')
  const names = ['src/a.c', 'file-link', 'folder-link/a.c', 'out', 'broken']
  const tools = names.map((name) => ['write', { file_path: name, content: 'x' }, 'Written.'])
  sandbox.save(sandbox.log('s', { cwd }).turn('Write', [{ tools }]))
  const { files } = await (await sandbox.serve()).get('sessions/s/files')
  assert.deepEqual(Object.fromEntries(files.map(({ path, realPath }) => [path.slice(cwd.length + 1), realPath])), {
    'src/a.c': null,
    'file-link': `${cwd}/src/a.c`,
    'folder-link/a.c': `${cwd}/src/a.c`,
    out: null,
    broken: null,
  })
})

test('the event `file` tells of changes to a file, but says nothing of one outside the roots', async (t) => {
  const sandbox = Sandbox.for(t)
  const server = await sandbox.serve('--root', sandbox.workspace)
  const path = sandbox.write('workspace/a.txt', 'one')
  const stream = await server.events({ file: path })
  const first = (await stream.next('file')).data
  assert.equal(first.path, path)
  sandbox.write('workspace/a.txt', 'three')
  assert.notEqual((await stream.next('file')).data.revision, first.revision)
  stream.close()

  const second = sandbox.write('workspace/b.txt', 'two')
  const both = await server.events([
    ['file', path],
    ['file', second],
  ])
  assert.deepEqual([(await both.next('file')).data.path, (await both.next('file')).data.path], [path, second])
  both.close()
  const tooMany = new URLSearchParams(Array.from({ length: 33 }, (_, n) => ['file', `${path}${n}`]))
  assert.equal((await server.call(`events?${tooMany}`)).code, 'too-many-files')

  const outside = sandbox.write('outside.txt', 'private')
  for (const file of [outside, sandbox.link('workspace/out', outside), `${sandbox.workspace}/missing`, 'relative']) {
    const other = await server.events({ file })
    assert.deepEqual((await other.next('file')).data, { path: file, revision: '' })
    other.close()
  }
})
