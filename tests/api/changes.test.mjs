// Tests what a session is said to have changed, and how honest that is about what no log holds.
import assert from 'node:assert/strict'
import * as fs from 'node:fs'
import { describe, test } from 'node:test'
import { ClaudeEditor, CodexEditor, DshEditor, EDITORS, numberedLines } from '../support/editors.mjs'
import { Sandbox } from '../support/sandbox.mjs'

function editorOn(t, Editor, files = { 'a.txt': numberedLines(40) }) {
  const sandbox = Sandbox.for(t)
  const editor = new Editor(sandbox)
  for (const [name, text] of Object.entries(files)) editor.put(name, text)
  return { sandbox, editor, changes: (...args) => sandbox.json('diff', editor.id, ...args) }
}
const changedLines = (file) => file.hunks.flatMap(({ lines }) => lines).filter((line) => /^[-+]/.test(line))

for (const [agent, Editor] of Object.entries(EDITORS)) {
  describe(agent, () => {
    const flipFiveTimes = (editor) => {
      for (const [from, to] of [
        ['line 20', 'on'],
        ['on', 'off'],
        ['off', 'on'],
        ['on', 'off'],
        ['off', 'on'],
      ])
        editor.edit('a.txt', `${from}\n`, `${to}\n`)
    }

    test('five edits that flip one line are one small diff, which opens into its steps', async (t) => {
      const { sandbox, editor, changes } = editorOn(t, Editor)
      editor.turn('Flip it', flipFiveTimes)
      const { files } = changes()
      assert.partialDeepStrictEqual(files, [
        {
          name: 'a.txt',
          status: 'modified',
          added: 1,
          removed: 1,
          editCount: 5,
          disk: 'agrees',
          hunks: [{ oldStart: 17, newStart: 17 }],
        },
      ])
      assert.deepEqual(changedLines(files[0]), ['-line 20', '+on'])

      const server = await sandbox.serve()
      assert.deepEqual(await server.get(`sessions/${editor.id}/changes`), changes())
      const { steps } = (await server.get(`sessions/${editor.id}/changes?path=a.txt&detail=steps`)).files[0]
      assert.deepEqual(
        steps.map((step) => changedLines(step)[1]),
        ['+on', '+off', '+on', '+off', '+on'],
      )
      assert.equal(new Set(steps.map(({ place }) => place.callId)).size, 5)
    })

    test('without the file, the diff is the same, and has only the line numbers that the log gives', (t) => {
      const { editor, changes } = editorOn(t, Editor)
      editor.logsOriginal = false
      editor.turn('Insert', () => editor.edit('a.txt', 'line 30\n', 'line 30\nmore\n'))
      editor
        .turn('Flip it', flipFiveTimes)
        .turn('Top', () => editor.edit('a.txt', 'line 5\n', 'line 5\nfive and a half\n'))
      fs.rmSync(editor.path('a.txt'))
      const [file] = changes().files
      assert.equal(file.disk, 'missing')
      assert.deepEqual(changedLines(file).sort(), ['+five and a half', '+more', '+on', '-line 20'])
      const numbers = {
        dsh: [
          [null, null],
          [null, null],
          [null, null],
        ],
        claude: [
          [3, 3],
          [17, 18],
          [28, 29],
        ],
        codex: [
          [5, 5],
          [19, 20],
          [30, 31],
        ],
      }
      assert.deepEqual(
        file.hunks.map(({ oldStart, newStart }) => [oldStart, newStart]),
        numbers[agent],
      )
    })

    test('what someone else changed between two turns is not the session’s, and is pointed out afterwards', (t) => {
      const { sandbox, editor, changes } = editorOn(t, Editor)
      editor.turn('One', () => editor.edit('a.txt', 'line 5\n', 'five\n'))
      editor.replace('a.txt', 'line 20\n', 'by hand\nand more\n')
      editor.turn('Two', () => editor.edit('a.txt', 'line 35\n', 'thirty-five\n'))
      assert.deepEqual(changedLines(changes().files[0]), ['-line 5', '+five', '-line 35', '+thirty-five'])
      assert.deepEqual(
        changes().entries,
        [0, 1].map((entry) => ({ entry, fileCount: 1, added: 1, removed: 1 })),
      )

      editor.replace('a.txt', 'thirty-five\n', 'by hand again\n')
      assert.partialDeepStrictEqual(changes('--entry', '1').files, [{ disk: 'differs', added: 1, removed: 1 }])
      assert.match(sandbox.run('diff', editor.id).stderr, /a.txt: the file on disk no longer agrees/)
    })
  })
}

test('files that were created, deleted and moved are told apart, and one that came and went is unchanged', (t) => {
  const { editor, changes } = editorOn(t, CodexEditor, { 'gone.txt': 'x\ny\n', 'old.txt': numberedLines(9) })
  editor.turn('Tidy', () => {
    editor.write('new.txt', 'n\n')
    editor.remove('gone.txt')
    editor.move('old.txt', 'middle.txt')
    editor.move('middle.txt', 'sub/last.txt', numberedLines(10))
    editor.write('scratch.txt', 's\n')
    editor.remove('scratch.txt')
  })
  assert.deepEqual(
    changes().files.map(({ name, oldName, status, added, removed }) => [name, oldName, status, added, removed]),
    [
      ['gone.txt', null, 'deleted', 0, 2],
      ['new.txt', null, 'created', 1, 0],
      ['scratch.txt', null, 'unchanged', 0, 0],
      ['sub/last.txt', 'old.txt', 'moved', 1, 0],
    ],
  )
})

test('a call that failed changes nothing, and commands are counted as unknown', (t) => {
  const { sandbox, editor, changes } = editorOn(t, DshEditor)
  editor.turn('Try', () => {
    editor.call('edit', { file_path: 'a.txt', old_string: 'line 1\n', new_string: 'x' }, 'Error: denied', {
      isError: true,
    })
    editor.call('bash', { command: 'sed -i s/1/2/ a.txt' }, '')
  })
  assert.partialDeepStrictEqual(changes(), { total: 0, commandCount: 1 })
  const { stdout, stderr } = sandbox.run('diff', editor.id)
  assert.equal(stdout, '')
  assert.match(stderr, /also ran 1 command/)
})

test('a subagent’s edits belong to the entry that started it, even from their arguments alone', (t) => {
  const { sandbox, editor, changes } = editorOn(t, ClaudeEditor)
  editor.turn('Hello', () => {})
  editor.turn('Delegate', () => {
    const subagent = new ClaudeEditor(sandbox, '', { log: editor.log.subagent('helper').at(editor.log.time + 500) })
    subagent.turn('Fix line 9', () => {
      subagent.replace('a.txt', 'ne 9\n', 'ne nine\n')
      subagent.call(
        'Edit',
        { file_path: subagent.path('a.txt'), old_string: 'ne 9\n', new_string: 'ne nine\n' },
        'Updated.',
        { toolUseResult: null },
      )
    })
  })
  assert.equal(changes('--entry', '0').total, 0)
  const [file] = changes('--entry', '1').files
  assert.deepEqual([file.sessionId, ...changedLines(file)], ['agent-helper', '-line 9', '+line nine'])

  fs.rmSync(editor.path('a.txt'))
  assert.partialDeepStrictEqual(changes().files, [
    { notes: ['partial-lines'], hunks: [{ oldStart: null, lines: ['-ne 9', '+ne nine'] }] },
  ])
})

test('a text that was overwritten unlogged is not made up', (t) => {
  const { editor, changes } = editorOn(t, DshEditor)
  editor.turn('Rewrite', () => {
    editor.put('a.txt', 'new\n')
    editor.call('write', { file_path: 'a.txt', content: 'new\n' }, 'Updated file')
  })
  assert.partialDeepStrictEqual(changes().files, [
    { status: 'modified', added: 1, removed: 0, notes: ['old-text-unknown'] },
  ])
})

test('a patch is read from its call if nothing else describes it, as far as it got', (t) => {
  const { sandbox, editor, changes } = editorOn(t, DshEditor)
  const patch =
    '*** Begin Patch\n*** Update File: a.txt\n@@\n line 7\n-line 8\n+eight\n*** Add File: b.txt\n+b\n*** End Patch'
  editor.replace('a.txt', 'line 8\n', 'eight\n')
  editor.turn('Patch', () => editor.call('apply_patch', { input: patch }, 'Patch stopped after 1 of 2 operations'))
  assert.partialDeepStrictEqual(changes(), { total: 1, files: [{ name: 'a.txt', hunks: [{ oldStart: 5 }] }] })

  const old = sandbox.codexLog({ old: true }).prompt('Patch')
  old.call('shell', { command: ['apply_patch', patch] }, 'Success. Updated the following files:\nM a.txt\nA b.txt\n')
  sandbox.save(old.end())
  assert.deepEqual(
    sandbox.json('diff', old.id).files.map(({ name, status }) => `${status} ${name}`),
    ['modified a.txt', 'created b.txt'],
  )
})

test('rewound turns are left out of the session’s change, and can be asked for', (t) => {
  const { sandbox, editor, changes } = editorOn(t, ClaudeEditor)
  editor.turn('One', () => editor.edit('a.txt', 'line 5\n', 'five\n'))
  const leaf = editor.log.leaf
  editor.turn('Two', () => editor.write('b.txt', 'b\n'))
  editor.log.rewindTo(leaf)
  editor.turn('Two again', () => editor.write('c.txt', 'c\n'))
  assert.deepEqual(
    changes().files.map(({ name }) => name),
    ['a.txt', 'c.txt'],
  )
  assert.match(sandbox.run('diff', editor.id).stderr, /--entry=-2/)
  assert.deepEqual(
    changes('--entry=-2').files.map(({ name }) => name),
    ['b.txt'],
  )
})

test('no line of a secret file, or of one outside the workspace, is read from the disk', (t) => {
  const { sandbox, editor, changes } = editorOn(t, DshEditor, {
    '.env': 'KEY=hush\nPORT=1\n',
    '../outside.txt': 'hush\nPORT=1\n',
  })
  sandbox.link(editor.path('link.txt'), sandbox.path('outside.txt'))
  editor.turn('Port', () => {
    for (const name of ['.env', '../outside.txt', 'link.txt'])
      editor.call(
        'str_replace_editor',
        { command: 'str_replace', path: name, old_str: 'PORT=0', new_str: 'PORT=1' },
        'Edited.',
      )
  })
  assert.equal(changes().total, 3)
  assert.doesNotMatch(JSON.stringify(changes()), /hush/)
  assert.match(sandbox.run('diff', editor.id).stderr, /outside.txt is outside the working folder/)
})
