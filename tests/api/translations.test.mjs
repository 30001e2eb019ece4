// Every error and warning that can reach the panel has a Chinese sentence. The codes are read from the sources.
import assert from 'node:assert/strict'
import { globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { changeWords } from '../../web/features/changes/words.ts'
import { sessionWords } from '../../web/features/sessions/words.ts'
import { storageWords } from '../../web/features/storage/words.ts'
import { sharedWords } from '../../web/i18n/words.ts'
import { repository } from '../support/process.mjs'

const read = (name) => readFileSync(join(repository, name), 'utf8')

/** A code is the text that follows an error's kind, that starts a warning, or that comes just before a message. */
const PATTERNS = [
  /ErrorKind::\w+,\s*"([a-z-]+)"/g,
  /(?:\bWarning\s*\w*|[wW]arnings?\w*(?: =|\.push_back\(|\.emplace_back)|Damaged\{|Refused\{)\s*[{(]\s*"([a-z-]+)",/g,
  /[{(]\s*"([a-z]+(?:-[a-z]+)+)",\s*(?:fmt::format|R?"\(?[A-Z]|(?:offset|source),)/g,
  /\bcode: '([a-z-]+)'/g,
]

/** Only commands report these, and no route does. */
const COMMAND_LINE_ONLY = `ambiguous-caller backup-failed bad-backup bad-folder bad-input bad-manifest cannot-listen
  file-changed file-exists diff not-hooked restore-failed stopped unknown-caller wrong-usage`.split(/\s+/)

function codesInSources() {
  const files = globSync(['server/**/*.{cpp,h}', 'plugin-manifest/lib/*.js'], { cwd: repository })
  const codesIn = (text) => PATTERNS.flatMap((pattern) => [...text.matchAll(pattern)].map(([, code]) => code))
  return new Set(files.flatMap((file) => codesIn(read(file))))
}

test('the sources are searched well enough to find every code that the manual lists', () => {
  const section = (page, heading) => read(page).split(`\n## ${heading}\n`)[1].split('\n## ')[0]
  const errors = section('docs/api.md', 'Errors').match(/^\| \d.*/gm)
  const warnings = section('docs/log-formats.md', 'Damaged logs').match(/^\| `[^|]*/gm)
  const listed = [...[...errors, ...warnings].join().matchAll(/`([a-z-]+)`/g)].map(([, code]) => code)
  assert.ok(listed.length > 50)
  assert.deepEqual([...new Set(listed).difference(codesInSources())], [])
})

test('every code that can reach the panel has a Chinese sentence', () => {
  const { problems, serverMessages } = sharedWords.zh
  // The Storage page and an undo word their own remarks, and the Overview the limits of a log.
  const sentences = {
    ...sessionWords.zh.logLimits.codes,
    ...storageWords.zh.removal.reasons,
    ...changeWords.zh.reasons,
    ...problems,
    ...serverMessages,
  }
  const lacking = [...codesInSources()].filter(
    (code) => !COMMAND_LINE_ONLY.includes(code) && !/\p{Script=Han}/u.test(sentences[code] ?? ''),
  )
  assert.deepEqual(lacking, [], 'Add these to web/i18n/server-messages.ts.')
})

test('every reason that an undo gives has a sentence in both languages', () => {
  const source = read('server/features/changes/undo.cpp')
  const given = [...source.matchAll(/"([a-z]+(?:-[a-z]+)+|conflict)",/g)].map(([, code]) => code)
  const listed = [
    ...read('docs/changes.md')
      .split('| Code | Reason |')[1]
      .split('\n\n')[0]
      .matchAll(/^\| `(.+?)`/gm),
  ]
  assert.ok(listed.length > 5)
  for (const code of [...given, ...listed.map(([, each]) => each)]) {
    assert.match(changeWords.en.reasons[code] ?? '', /\.$/, code)
    assert.match(changeWords.zh.reasons[code] ?? '', /\p{Script=Han}/u, code)
  }
})

test('no sentence is kept for a code that the server no longer has', () => {
  const codes = codesInSources()
  const known = [...Object.keys(sharedWords.zh.serverMessages), ...COMMAND_LINE_ONLY]
  assert.deepEqual(
    known.filter((code) => !codes.has(code)),
    [],
  )
})
