// For seeded random edits in each agent's shapes, the diff leads from the start to the end, and undoing leads back.
import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import * as fs from 'node:fs'
import { test } from 'node:test'
import { EDITORS, treeOf } from '../support/editors.mjs'
import { Random } from '../support/random.mjs'
import { Sandbox } from '../support/sandbox.mjs'

const SEEDS = Number(process.env.EDIT_SEEDS ?? 6)
const TURNS = 4
const COMMON_LINES = ['', '}', '\treturn null', '  // 注释']

class RandomEdits {
  #serial = 0

  constructor(seed) {
    this.random = new Random(seed)
  }

  lines(most) {
    const { random } = this
    const line = () =>
      random.below(3) ? `${random.pick(['', '\t', '    '])}let v${++this.#serial} = old` : random.pick(COMMON_LINES)
    return Array.from({ length: random.below(most + 1) }, line)
  }

  file() {
    const { random } = this
    const lines = [`first v${++this.#serial}`, ...this.lines(30), `last v${++this.#serial}`]
    return (
      random.pick(['', '', '', '\uFEFF']) +
      [...lines, ...random.pick([[], [''], ['']])].join(random.pick(['\n', '\n', '\r\n']))
    )
  }

  edit(editor) {
    const { random } = this
    const names = Object.keys(treeOf(editor.sandbox.workspace))
    const newName = `${random.pick(['', 'src/', 'my docs/'])}新 ${++this.#serial}.txt`
    const kind = names.length === 0 ? 0 : random.below(12)
    if (kind === 0) return editor.write(newName, this.file())
    const name = random.pick(names)
    const text = editor.read(name)
    editor.logsOriginal = true
    if (kind === 1 && editor.remove) return editor.remove(name)
    if (kind === 2 && editor.move) return editor.move(name, newName, random.pick([text, text.replace('old', 'moved')]))
    if (kind === 3)
      return editor.write(
        name,
        text.replaceAll(/v\d*[27] = /g, (found) => `w${found}`),
      )

    editor.logsOriginal = random.below(2) === 0
    const plain = text.replace('\uFEFF', '').replaceAll('\r\n', '\n')
    if (kind === 4 && plain.includes('old'))
      return editor.edit(name, 'old', random.pick(['new', 'old old']), { all: true })
    const start = random.below(plain.length || 1)
    const from = plain.slice(start, start + 1 + random.below(60))
    const to = random.pick([this.lines(3).join('\n'), [from, ...this.lines(2)].join('\n'), `x${from.slice(1)}`])
    const isUnique = from !== '' && plain.indexOf(from) === plain.lastIndexOf(from)
    // A file that loses its last line end no longer says which kind it had.
    if (isUnique && from !== to && plain.replace(from, '').trim().includes('\n')) editor.edit(name, from, to)
  }
}

function assertPatchLeads(sandbox, args, start, end) {
  const { stdout: patch, status, stderr } = sandbox.run('diff', ...args)
  assert.equal(status, 0, stderr)
  const copy = fs.mkdtempSync(sandbox.path('copy-'))
  for (const [name, text] of Object.entries(start)) sandbox.write(`${copy}/${name}`, text)
  const applied = spawnSync('git', ['apply', '--allow-empty', '--whitespace=nowarn'], {
    cwd: copy,
    env: sandbox.env,
    input: patch,
    encoding: 'utf8',
  })
  assert.equal(applied.status, 0, `${args.join(' ')}\n${applied.stderr}${stderr}${patch}`)
  assert.deepEqual(treeOf(copy), end, `diff ${args.join(' ')}`)
}

for (const [agent, Editor] of Object.entries(EDITORS)) {
  for (let seed = 1; seed <= SEEDS; seed++) {
    test(`${agent}, seed ${seed}`, (t) => {
      const sandbox = Sandbox.for(t)
      const editor = new Editor(sandbox)
      const edits = new RandomEdits(`${agent}/${seed}`)
      for (const name of ['a.txt', 'src/b.txt']) editor.put(name, edits.file())
      const trees = [treeOf(sandbox.workspace)]
      for (let turn = 0; turn < TURNS; turn++) {
        editor.turn(`Turn ${turn}`, () => {
          for (let count = 1 + edits.random.below(5); count > 0; count--) edits.edit(editor)
        })
        trees.push(treeOf(sandbox.workspace))
      }

      assertPatchLeads(sandbox, [editor.id], trees[0], trees[TURNS])
      for (let turn = 0; turn < TURNS; turn++)
        assertPatchLeads(sandbox, [editor.id, '--entry', turn], trees[turn], trees[turn + 1])
      for (let turn = TURNS - 1; turn >= 0; turn--) {
        const { stderr } = sandbox.run('undo', editor.id, '--entry', turn, '--force')
        assert.deepEqual(treeOf(sandbox.workspace), trees[turn], `undo of entry ${turn}: ${stderr}`)
      }
    })
  }
}

/** Changes some of `lines` at random, and none that is within a line of `avoided`. Each line is `{ text }`. */
function changeLines(random, lines, label, avoided = new Set()) {
  const free = lines.filter((_, at) => !lines.slice(Math.max(0, at - 1), at + 2).some((line) => avoided.has(line)))
  const target = random.pick(free.filter(({ text }) => text.includes('let')))
  const added = Array.from({ length: random.below(4) }, (_, index) => ({ text: `${label} ${index}` }))
  const replacement = added.length > 0 && random.below(2) ? [target, ...added] : added
  return { target, replacement, apply: (to) => to.flatMap((line) => (line === target ? replacement : [line])) }
}

for (const [agent, Editor] of Object.entries(EDITORS)) {
  test(`${agent}: amid a person's later edits, blame is right, and an undo is right or refused`, (t) => {
    const rounds = 2 * SEEDS
    let refusals = 0
    for (let seed = 1; seed <= rounds; seed++) {
      const sandbox = Sandbox.for(t)
      const editor = new Editor(sandbox)
      const edits = new RandomEdits(`${agent}/later/${seed}`)
      const textOf = (lines) => lines.map(({ text }) => `${text}\n`).join('')
      let without = Array.from({ length: 8 }, () => [
        `let v${seed}_${edits.random.below(1e6)} = old`,
        ...edits.lines(6),
      ])
        .flat()
        .map((text) => ({ text }))
      editor.put('a.txt', textOf(without))
      editor.logsOriginal = seed % 2 === 0
      const own = changeLines(edits.random, without, 'agent')
      editor.turn('Edit', () => editor.edit('a.txt', textOf([own.target]), textOf(own.replacement)))

      let withEdit = own.apply(without)
      for (let count = 0; count < 5; count++) {
        const later = changeLines(edits.random, without, `person ${count}`, new Set([own.target]))
        without = later.apply(without)
        withEdit = later.apply(withEdit)
      }
      editor.put('a.txt', textOf(withEdit))
      for (const { line, sessionId } of sandbox.json('blame', editor.path('a.txt')).lines)
        assert.ok(!sessionId || withEdit[line - 1].text.startsWith('agent'), `seed ${seed}, line ${line}`)
      const { status } = sandbox.run('undo', editor.id, '--entry', '0', '--force')
      refusals += status
      assert.equal(editor.read('a.txt'), textOf(status === 0 ? without : withEdit), `seed ${seed}`)
    }
    t.diagnostic(`${refusals} refusals`)
    assert.ok(refusals <= rounds / 4)
  })
}
