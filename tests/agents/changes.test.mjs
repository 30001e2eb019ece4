// The diff, blame and undo of edits that the real Claude Code and Codex made.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { test } from 'node:test'
import { numberedLines, treeOf } from '../support/editors.mjs'
import { Sandbox } from '../support/sandbox.mjs'
import { AGENTS, startAgent } from './agents.mjs'
import { scriptedModel } from './scripted-model.mjs'

const START = {
  'tabs.go': `func main() {\n\tif ok {\n\t\tprint("a")\n\t}\n}\n${numberedLines(2000)}\treturn 1`,
  'windows.txt': 'one\r\ntwo\r\nthree\r\n',
  'marked.txt': '\uFEFFtitle\nbody\n',
  'old.txt': 'keep\ndrop\nkeep too\n',
  'gone.txt': 'bye\n',
}

const CALLS = {
  claude(workspace) {
    const call = (name, file, input) => ({ name, input: { file_path: join(workspace, file), ...input } })
    const edit = (file, from, to) => call('Edit', file, { old_string: from, new_string: to })
    return [
      ...Object.keys(START).map((file) => call('Read', file)),
      edit('tabs.go', '\t\tprint("a")', '\t\tprint("b")\n\t\tprint("c")'),
      edit('tabs.go', 'return 1', 'return 2\n'),
      edit('tabs.go', 'not there', 'fails'),
      edit('windows.txt', 'one\ntwo', 'one\n2'),
      edit('marked.txt', 'title', 'Title'),
      edit('old.txt', 'drop', ''),
      call('Write', 'gone.txt', { content: 'hello' }),
      call('Write', 'src/new.txt', { content: 'made\n' }),
    ]
  },
  codex: () =>
    [
      '*** Update File: tabs.go\n@@\n \tif ok {\n-\t\tprint("a")\n+\t\tprint("b")\n+\t\tprint("c")\n@@\n-\treturn 1\n+\treturn 2',
      '*** Update File: tabs.go\n@@\n-not there\n+fails',
      '*** Update File: windows.txt\n@@\n one\n-two\n+2\n*** Update File: marked.txt\n@@\n-body\n+Body',
      '*** Update File: old.txt\n*** Move to: moved/to.txt\n@@\n-drop\n*** Delete File: gone.txt',
      '*** Add File: src/new.txt\n+made',
    ].map((patch) => ({ name: 'apply_patch', input: `*** Begin Patch\n${patch}\n*** End Patch\n` })),
}

for (const [name, agent] of Object.entries(AGENTS)) {
  test(`${name}: the diff leads from the start to the end, and undo leads back`, async (t) => {
    const sandbox = Sandbox.for(t)
    const copy = sandbox.folder('copy')
    for (const [file, text] of Object.entries(START)) {
      for (const folder of [sandbox.workspace, copy]) sandbox.write(join(folder, file), text)
    }
    const start = treeOf(sandbox.workspace)
    const { url } = await scriptedModel(t, CALLS[name](sandbox.workspace))
    const words = [...agent.words(url), ...(name === 'claude' ? ['Read', 'Edit', 'Write'] : [])]
    await startAgent(t, sandbox, name, url, words).finished()
    const end = treeOf(sandbox.workspace)
    assert.match(end['tabs.go'], /print\("c"\)/)

    const { stdout: patch, stderr } = sandbox.run('diff', 'latest')
    assert.equal(stderr, '')
    execFileSync('git', ['apply', '--whitespace=nowarn'], { cwd: copy, env: sandbox.env, input: patch })
    assert.deepEqual(treeOf(copy), end)

    const { lines } = sandbox.json('blame', join(sandbox.workspace, 'tabs.go'))
    assert.deepEqual(
      lines.filter(({ sessionId }) => sessionId).map(({ line }) => line),
      [3, 4, 2007],
    )
    assert.equal(lines[2].prompt, 'Make the files')

    sandbox.json('undo', 'latest', '--entry', '0', '--force')
    assert.deepEqual(treeOf(sandbox.workspace), start)
  })
}
