// Logs that an editor or a sync tool has touched read the same as clean ones.
import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { Sandbox } from '../support/sandbox.mjs'

const changes = {
  'a byte order mark': (text) => `\ufeff${text}`,
  'CRLF line ends': (text) => text.replaceAll('\n', '\r\n'),
  'blank lines': (text) => `\n${text.replaceAll('\n', '\n\n \t\r\n')}`,
}

function logsIn(sandbox) {
  const claude = sandbox.claudeLog('parent').prompt('Find the needle')
  claude.reply({ text: 'A needle', tools: [['Bash', { command: 'ls' }, 'needle.txt']] }).title('Named')
  const codex = sandbox.codexLog({ old: true }).turn('Another needle')
  return [codex, codex.fork().turn('Go on'), claude, claude.fork('fork').turn('Go on')]
}

for (const [name, change] of Object.entries(changes)) {
  test(`logs with ${name} give the same answers as clean ones`, (t) => {
    const [clean, touched] = [Sandbox.for(t), Sandbox.for(t)]
    const logs = logsIn(clean)
    const write = (fileIn, text) => {
      clean.write(fileIn(clean), text)
      touched.write(fileIn(touched), change(text))
    }
    for (const log of logs) write((sandbox) => sandbox.fileOf(log), log.take())
    write(({ codexHome }) => join(codexHome, 'session_index.jsonl'), logs[0].nameLine('Also named'))

    for (const log of logs) {
      const right = clean.show(log.id)
      assert.deepEqual(touched.show(log.id), right)
      assert.deepEqual(touched.show(touched.fileOf(log)), right)
    }
    for (const command of [
      ['usage', '--by', 'session'],
      ['search', 'needle', '--tools'],
      ['export', 'parent'],
      ['export', logs[0].id],
    ]) {
      assert.deepEqual(touched.json(...command), clean.json(...command))
    }
    assert.equal(touched.json('usage').calls, 4)
    assert.deepEqual(touched.json('doctor').troubledLogs, [])
  })
}
