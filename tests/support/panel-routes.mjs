// Checks all that the panel and the page read against a KnownTotalsLog that is the only session.
import assert from 'node:assert/strict'

const OF_SESSION = ['context', 'entries/0', 'window', 'calls', 'cost', 'tools', 'files', 'checkpoint', 'export']
const OF_ALL = ['active', 'storage', 'trash', 'doctor', 'files']

export async function assertPanelWorks(server, log) {
  const { usage, outline } = await server.show(log.id)
  assert.deepEqual([usage.allTokens, outline.total], [log.allTokens, log.turns.length])
  assert.equal((await server.get('sessions')).sessions[0].allTokens, log.allTokens)
  assert.equal((await server.get('usage')).allTokens, log.allTokens)
  assert.equal((await server.get(`search?q=${log.word}`)).total, log.turns.length)
  for (const route of [...OF_SESSION.map((part) => `sessions/${log.id}/${part}`), ...OF_ALL]) await server.get(route)
}

export async function assertPanelWorksAndWarns(server, log) {
  await assertPanelWorks(server, log)
  const stream = await server.events({ session: log.id, holds: true })
  const { stateWarnings } = (await stream.next('session')).data
  assert.partialDeepStrictEqual(stateWarnings, [{ code: 'index-unavailable' }, { code: 'state-unavailable' }])
  await stream.next('holds')
  stream.close()
}
