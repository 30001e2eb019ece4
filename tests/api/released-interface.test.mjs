// No route, parameter, field, command, flag, setting or error code of a release may disappear.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { interfaceOf, linesOf, readRecord } from '../compat/interface.mjs'
import { binary } from '../support/process.mjs'

test('the program keeps the interface in released-interface.txt', async (t) => {
  const released = readRecord()
  const current = await interfaceOf(binary)
  const assertKept = (kind) => {
    assert.ok(released[kind].size > 1000, 'the record was not read')
    assert.deepEqual(linesOf(released[kind].difference(current[kind])), [])
  }
  await t.test('openapi.json, --help and config.schema.json still describe it', () => assertKept('described'))
  await t.test('the running program still accepts it and answers with it', () => assertKept('seen'))
})
