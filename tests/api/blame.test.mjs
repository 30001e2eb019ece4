// Tests which session each line of a file is put down to.
import assert from 'node:assert/strict'
import * as fs from 'node:fs'
import { test } from 'node:test'
import { ClaudeEditor, CodexEditor, DshEditor, EDITORS, numberedLines } from '../support/editors.mjs'
import { query } from '../support/http.mjs'
import { Sandbox } from '../support/sandbox.mjs'

const minutesAgo = (minutes) => Date.now() - minutes * 60_000

/** Gives the prompt behind each explained line, by the line's text. */
function authors(sandbox, name) {
  const file = `${sandbox.workspace}/${name}`
  const texts = fs.readFileSync(file, 'utf8').split(/\r?\n/)
  const explained = sandbox.json('blame', file).lines.filter(({ sessionId }) => sessionId)
  return Object.fromEntries(explained.map(({ line, prompt }) => [texts[line - 1], prompt]))
}

test('each line goes to the last agent that wrote it, and context and a person’s lines to none', async (t) => {
  const sandbox = Sandbox.for(t)
  const dsh = new DshEditor(sandbox, 'dsh', { createdAt: minutesAgo(50) })
  const claude = new ClaudeEditor(sandbox, 'claude', { time: minutesAgo(40) })
  const codex = new CodexEditor(sandbox, { time: minutesAgo(30) })
  dsh.put('a.txt', numberedLines(30).replaceAll('\n', '\r\n'))
  dsh.turn('Hello', () => {}).turn('By DSH', () => dsh.edit('a.txt', 'line 10\n', 'alpha\nbeta\ngamma\ndelta\n'))
  claude.turn('By Claude', () => claude.edit('a.txt', 'beta\ngamma', 'BETA\ngamma'))
  codex.turn('By Codex', () => codex.edit('a.txt', 'line 11\n', 'eleven\n'))
  dsh.replace('a.txt', 'delta\n', 'by hand\n')
  dsh.replace('a.txt', 'line 1\n', 'new top\nline 1\n')
  assert.deepEqual(authors(sandbox, 'a.txt'), {
    alpha: 'By DSH',
    BETA: 'By Claude',
    gamma: 'By DSH',
    eleven: 'By Codex',
  })

  const one = sandbox.json('blame', `${dsh.path('a.txt')}:11:4`)
  assert.partialDeepStrictEqual(one, {
    total: 34,
    lines: [{ line: 11, sessionId: 'dsh', place: { entry: 1, turn: 2, step: 1, callId: 'call_2_1_0' } }],
  })
  const server = await sandbox.serve()
  assert.deepEqual(await server.get(`blame${query({ path: dsh.path('a.txt'), line: 11 })}`), one)
  assert.partialDeepStrictEqual(await server.get(`blame${query({ path: dsh.path('a.txt'), line: 1 })}`), {
    lines: [{ sessionId: null, place: null, prompt: null }],
  })
  assert.match(sandbox.run('blame', `${dsh.path('a.txt')}:99`).stderr, /has 34 lines, and no line 99/)
})

for (const [agent, Editor] of Object.entries(EDITORS)) {
  test(`${agent}: a rewrite takes only the lines that it changed, and an undone edit gives its line back`, (t) => {
    const sandbox = Sandbox.for(t)
    const editor = new Editor(sandbox)
    editor.turn('Create', () => editor.write('a.txt', 'one\ntwo\nthree\n'))
    assert.deepEqual(authors(sandbox, 'a.txt'), { one: 'Create', two: 'Create', three: 'Create' })
    editor
      .turn('Rewrite', () => editor.write('a.txt', 'one\n2\nthree\n'))
      .turn('Regret', () => editor.edit('a.txt', 'three', '3'))
    sandbox.json('undo', editor.id, '--entry', '2', '--force')
    assert.deepEqual(authors(sandbox, 'a.txt'), { one: 'Create', 2: 'Rewrite', three: 'Create' })
  })
}

test('a file keeps its authors through a move and a link, and another of its name has none', (t) => {
  const sandbox = Sandbox.for(t)
  const editor = new CodexEditor(sandbox)
  editor
    .turn('Create', () => editor.write('src/a.txt', 'one\ntwo\n'))
    .turn('Move', () => editor.move('src/a.txt', 'lib/b.txt', 'one\n2\n'))
  sandbox.link(editor.path('shortcut'), editor.path('lib'))
  assert.deepEqual(authors(sandbox, 'shortcut/b.txt'), { one: 'Create', 2: 'Move' })
  editor.put('other/b.txt', 'one\n2\n')
  assert.deepEqual(authors(sandbox, 'other/b.txt'), {})
})

test('a fork is not the author of what it copied, and a brace that matches by chance has no author', (t) => {
  const sandbox = Sandbox.for(t)
  const editor = new ClaudeEditor(sandbox)
  editor.turn('Create', () => editor.write('a.js', 'function a() {\n  return 1\n}\n'))
  sandbox.save(editor.log.branch('fork').turn('Other'))
  assert.deepEqual(
    sandbox.json('blame', editor.path('a.js')).lines.map(({ sessionId }) => sessionId),
    ['claude', 'claude', 'claude'],
  )
  editor.put('a.js', 'class B {\n}\n')
  assert.deepEqual(authors(sandbox, 'a.js'), {})
})

test('the route shows no more than a preview would', async (t) => {
  const sandbox = Sandbox.for(t)
  const editor = new DshEditor(sandbox)
  editor.turn('Create', () => editor.write('.env', 'KEY=1\n'))
  const server = await sandbox.serve()
  for (const path of [editor.path('.env'), sandbox.write('outside.txt', 'x\n')])
    assert.equal((await server.call(`blame${query({ path })}`)).status, 403)
})
