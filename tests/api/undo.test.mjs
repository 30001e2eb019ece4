// Tests that an undo takes back one turn's edits and nothing else, or changes nothing.
import assert from 'node:assert/strict'
import * as fs from 'node:fs'
import { describe, test } from 'node:test'
import { ClaudeEditor, CodexEditor, DshEditor, EDITORS, numberedLines, treeOf } from '../support/editors.mjs'
import { Sandbox } from '../support/sandbox.mjs'

const LINES = numberedLines(40)

function editorOn(t, Editor, files = { 'a.txt': LINES, 'b.txt': 'b\n' }) {
  const sandbox = Sandbox.for(t)
  const editor = new Editor(sandbox)
  for (const [name, text] of Object.entries(files)) editor.put(name, text)
  const undo = (entry, ...args) => sandbox.json('undo', editor.id, '--entry', entry, '--force', ...args)
  /** Checks that the undo exits with 1 and changes nothing, and returns each problem's code and subject. */
  const refusals = (entry, ...args) => {
    const before = treeOf(sandbox.workspace)
    const { status, stdout } = sandbox.run('undo', editor.id, '--entry', entry, '--force', '--json', ...args)
    assert.deepEqual([status, treeOf(sandbox.workspace)], [1, before])
    const { failed, error } = JSON.parse(stdout)
    return failed?.map(({ code, subject }) => `${code} ${subject}`) ?? [error.code]
  }
  return { sandbox, editor, undo, refusals }
}

for (const [agent, Editor] of Object.entries(EDITORS)) {
  describe(agent, () => {
    test('later work by other turns, sessions and people stays, even on the next line', (t) => {
      const { sandbox, editor, undo } = editorOn(t, Editor)
      editor.turn('One', () => editor.edit('a.txt', 'line 20\n', 'twenty\nand more\n'))
      editor.turn('Two', () => editor.edit('a.txt', 'line 21\n', 'by turn two\n'))
      new DshEditor(sandbox, 'other').turn('Other', (other) => other.edit('a.txt', 'line 18\n', 'by another\n'))
      editor.replace('a.txt', 'line 2\n', 'by hand\nby hand too\n')
      const expected = editor.read('a.txt').replace('twenty\nand more\n', 'line 20\n')
      undo(0)
      assert.equal(editor.read('a.txt'), expected)
    })

    test('one conflict stops the whole undo, but the other file can be undone alone', (t) => {
      const { editor, undo, refusals } = editorOn(t, Editor)
      editor.turn('One', () => {
        editor.edit('a.txt', 'line 20\n', 'same\n')
        editor.edit('b.txt', 'b', 'B')
      })
      editor.replace('a.txt', 'same\n', 'by hand\n')
      editor.replace('a.txt', 'line 35\n', 'same\n')
      assert.deepEqual(refusals(0), ['conflict a.txt'])
      undo(0, '--file', 'b.txt')
      assert.equal(editor.read('b.txt'), 'b\n')
    })

    test('a place that has been copied since is ambiguous', (t) => {
      const { editor, refusals } = editorOn(t, Editor)
      editor.turn('One', () => editor.edit('a.txt', 'line 20\n', 'twenty\n'))
      editor.put('a.txt', `top\n${editor.read('a.txt').repeat(2)}`)
      assert.deepEqual(refusals(0), ['ambiguous-place a.txt'])
    })

    test('line ends, the byte order mark, tabs, the last line and the mode are kept', (t) => {
      const text = '\uFEFFif a:\r\n\tb()\r\n\t\tc()\r\nmixed\nlast'
      const { editor, undo, refusals } = editorOn(t, Editor, { 'run.py': text })
      fs.chmodSync(editor.path('run.py'), 0o751)
      editor.logsOriginal = false
      editor.turn('One', () => editor.edit('run.py', 'b()\n\t\tc()\n', 'd()\n'))
      undo(0)
      assert.deepEqual([editor.read('run.py'), fs.statSync(editor.path('run.py')).mode & 0o777], [text, 0o751])
      assert.deepEqual(refusals(0), [`nothing-to-undo ${editor.id}`])
    })

    test('a created file is removed, unless someone has added to it', (t) => {
      const { editor, undo, refusals } = editorOn(t, Editor)
      editor.turn('One', () => editor.write('new.txt', 'new\n'))
      editor.put('new.txt', 'new\nmine\n')
      assert.deepEqual(refusals(0), ['conflict new.txt'])
      editor.put('new.txt', 'new\n')
      undo(0)
      assert.equal(editor.read('new.txt'), null)
    })

    test('a turn that is still running is refused', (t) => {
      const { sandbox, editor, undo, refusals } = editorOn(t, Editor)
      editor.turn('One', () => editor.edit('b.txt', 'b', 'B'))
      editor.begin('Two')
      editor.edit('a.txt', 'line 20\n', 'twenty\n')
      sandbox.save(editor.log)
      assert.deepEqual(refusals(0), [`turn-open ${editor.id}`])
      undo(0, '--even-if-open')
    })
  })
}

test('a preview changes nothing, and its plan holds only while the files are as it saw them', async (t) => {
  const { sandbox, editor } = editorOn(t, DshEditor)
  editor.turn('Shout', () => editor.edit('b.txt', 'b', 'B'))
  const server = await sandbox.serve()
  const post = (body) => server.post('sessions/dsh/undo', { entry: 0, ...body })
  const preview = (await post({})).body
  assert.deepEqual(preview, sandbox.json('undo', 'dsh', '--entry', '0'))
  assert.partialDeepStrictEqual(preview, {
    preview: true,
    trashId: null,
    files: [{ name: 'b.txt', hunks: [{ lines: ['-B', '+b'] }] }],
  })
  assert.match(preview.messageForAgent, /"Shout".*b\.txt/)

  editor.put('b.txt', 'B\nmore\n')
  assert.partialDeepStrictEqual(await post({ force: true, plan: preview.plan }), {
    status: 409,
    body: { error: { code: 'plan-changed' } },
  })
  assert.equal((await post({ force: true, plan: (await post({})).body.plan })).status, 200)
  assert.equal(editor.read('b.txt'), 'b\nmore\n')
  assert.equal((await server.post('sessions/dsh/undo', { force: true })).status, 400)
})

test('an undo is undone from the trash, and keeps what was written since', (t) => {
  const { sandbox, editor, undo } = editorOn(t, CodexEditor, { 'a.txt': LINES, 'b.txt': 'b\n', 'run.sh': 'go\n' })
  fs.chmodSync(editor.path('run.sh'), 0o755)
  const start = treeOf(sandbox.workspace)
  editor.turn('Tidy', () => {
    editor.edit('a.txt', 'line 20\n', 'twenty\n')
    editor.remove('b.txt')
    editor.move('run.sh', 'bin/run.sh')
    editor.write('run.sh', 'another\n')
  })
  const end = treeOf(sandbox.workspace)
  const { trashId } = undo(0)
  assert.deepEqual(treeOf(sandbox.workspace), start)
  assert.partialDeepStrictEqual(sandbox.json('trash', 'list').items, [
    { id: trashId, title: 'Tidy', undoOf: editor.id, fileCount: 3 },
  ])

  editor.replace('a.txt', 'line 20\n', 'mine\n')
  assert.match(sandbox.run('trash', 'restore', trashId).stderr, /a.txt has changed in the same lines/)
  assert.equal(editor.read('b.txt'), 'b\n')
  editor.put('a.txt', `${LINES}mine\n`)
  sandbox.json('trash', 'restore', editor.id)
  assert.deepEqual(treeOf(sandbox.workspace), { ...end, 'a.txt': `${end['a.txt']}mine\n` })
  assert.equal(fs.statSync(editor.path('bin/run.sh')).mode & 0o777, 0o755)
  assert.equal(sandbox.json('trash', 'list').total, 0)

  undo(0)
  assert.equal(sandbox.json('trash', 'empty', '--force').items.length, 1)
  assert.deepEqual(fs.readdirSync(`${sandbox.stateDir}/trash`), [])
})

test('a text that the log does not hold whole is never guessed', (t) => {
  const { editor, refusals } = editorOn(t, ClaudeEditor, {
    'a.txt': 'x = 1\ny = 2\n',
    Makefile: 'all:\n\tcc a\n\tcc b\n',
  })
  const bare = (name, input) =>
    editor.call(name, { file_path: editor.path('a.txt'), ...input }, 'Updated.', { toolUseResult: null })
  editor.turn('Overwrite', () => bare('Write', { content: 'x = 1\ny = 2\n' }))
  editor.logsOriginal = false
  editor.turn('Tabs', () => editor.write('Makefile', 'all:\n\tcc a\n'))
  editor.put('c.txt', '2 2\n')
  editor.turn('Twice', () =>
    bare('Edit', { file_path: editor.path('c.txt'), old_string: '1', new_string: '2', replace_all: true }),
  )
  assert.deepEqual(
    [0, 1, 2].flatMap((entry) => refusals(entry)),
    ['text-not-logged a.txt', 'text-not-logged Makefile', 'ambiguous-place c.txt'],
  )
})

test('nothing outside the workspace is written, whatever the path or a link says', (t) => {
  const { sandbox, editor, undo, refusals } = editorOn(t, CodexEditor, {
    '../out/a.txt': 'a\n',
    '../out/gone.txt': 'g\n',
    'b.txt': 'b\n',
  })
  sandbox.link(editor.path('folder'), sandbox.path('out'))
  sandbox.link(editor.path('file.txt'), sandbox.path('out/a.txt'))
  sandbox.link(editor.path('inner.txt'), 'b.txt')
  editor.turn('Up', () => editor.edit('../out/a.txt', 'a', 'b'))
  editor.turn('Through a file', () => editor.edit('file.txt', 'b', 'c'))
  editor.turn('Through a folder', () => editor.remove('folder/gone.txt'))
  editor.turn('Within', () => editor.edit('inner.txt', 'b', 'B'))
  for (const entry of [0, 1, 2]) assert.match(refusals(entry).join(), /^outside-workspace /)
  assert.deepEqual(treeOf(sandbox.path('out')), { 'a.txt': 'c\n' })
  undo(3)
  assert.equal(editor.read('b.txt'), 'b\n')
  assert.ok(fs.lstatSync(editor.path('inner.txt')).isSymbolicLink())
})

test('a secret file is undone, but its preview shows none of its lines', (t) => {
  const { editor, undo } = editorOn(t, DshEditor, { '.env': 'KEY=hush\nPORT=0\n' })
  editor.turn('Port', () => editor.edit('.env', 'PORT=0', 'PORT=1'))
  assert.doesNotMatch(JSON.stringify(undo(0)), /hush/)
  assert.equal(editor.read('.env'), 'KEY=hush\nPORT=0\n')
})
