// Defines what the clients and commands ask, and how each answer is checked. `since` is when the question was asked.
import assert from 'node:assert/strict'
import { FILES_IN_WORKSPACE } from './simulation.mjs'

function checkOutline({ log, since }, { entries }) {
  const prompts = entries.map(({ summary }) => summary).join()
  log.assertHeldSince(since, (turns) => turns.map(({ prompt }) => prompt).join() === prompts, prompts)
}

function checkUsage({ log, since }, { allTokens }) {
  log.assertTokensSince(since, allTokens)
}

function checkContext({ log, since }, { pressureTokens }) {
  log.assertHeldSince(since, (turns) => turns.at(-1).input === pressureTokens, { pressureTokens })
}

export function checkSession({ log, since }, { allTokens, promptCount }) {
  log.assertTokensSince(since, allTokens)
  log.assertPromptsSince(since, promptCount)
}

function checkList({ simulation, since }, { sessions }) {
  const rows = new Map(sessions.map((row) => [row.id, row]))
  assert.equal(rows.size, sessions.length, 'a session is listed twice')
  for (const log of simulation.logs.values()) {
    if (rows.has(log.id)) checkSession({ log, since }, rows.get(log.id))
    else assert.ok(log.mayBeMissingSince(since), `${log.id} is not listed`)
    rows.delete(log.id)
  }
  assert.deepEqual([...rows.keys()], [])
}

function checkReport({ simulation, since }, { rows, allTokens, warnings }) {
  assert.doesNotMatch(JSON.stringify(warnings), /-unavailable/)
  for (const row of rows) {
    const log = simulation.logs.get(row.key)
    log.assertKeptTokensSince(since, row.allTokens)
    assert.ok(row.deletedCalls === 0 || log.wasDeleted(), `${log.id} is said to be deleted`)
  }
  const reported = new Set(rows.map(({ key }) => key))
  for (const log of simulation.logs.values()) {
    assert.ok(reported.has(log.id) || !log.mustBeInReportSince(since), `${log.id} is not in the report`)
  }
  assert.equal(
    allTokens,
    rows.reduce((sum, row) => sum + row.allTokens, 0),
  )
}

function checkSearch({ log, since }, { total }) {
  if (total > 0 || !log.mayBeMissingSince(since)) log.assertPromptsSince(since, total)
}

function checkListing({ simulation }, { entries, total }) {
  assert.equal(total, FILES_IN_WORKSPACE)
  assert.ok(simulation.pageSizes.includes(entries.length), `${entries.length} entries were never the setting`)
}

const ofSession = (part, check = () => {}) => ({ route: ({ log }) => `sessions/${log.id}${part}`, check })

export const REPORT = { route: () => 'usage?by=session', check: checkReport }

/** The panel asks these questions at each update, so they make up most of the load. */
export const FREQUENT = [
  ofSession('', checkSession),
  ofSession('/usage', checkUsage),
  ofSession('/context', checkContext),
  ofSession('/outline', checkOutline),
  ofSession('/calls', ({ log, since }, { total }) => log.assertPromptsSince(since, total)),
  ofSession('/entries/0'),
  ofSession('/cost'),
  ofSession('/window'),
  ofSession('/tools'),
  { route: ({ simulation }) => `files?path=${simulation.sandbox.workspace}`, check: checkListing },
]

export const OCCASIONAL = [
  REPORT,
  { route: () => 'sessions?limit=1000', check: checkList },
  { route: ({ log }) => `search?q=${log.word}`, check: checkSearch },
  ofSession('/export'),
  ofSession('/checkpoint'),
  ...['active', 'health', 'storage', 'breakpoints', 'tasks'].map((route) => ({ route: () => route, check() {} })),
]

export const COMMANDS = [
  { words: () => ['usage', '--by', 'session'], check: checkReport },
  { words: () => ['sessions', 'list'], check: checkList },
  { words: ({ log }) => ['search', log.word], check: checkSearch },
  {
    words: ({ log }) => ['show', log.id],
    check(asked, { usage, context, outline }) {
      checkUsage(asked, usage)
      checkContext(asked, context)
      checkOutline(asked, outline)
    },
  },
]

/** Only a log that has gone, or was rewritten while its text was read, excuses an error. */
export function checkError({ log, since }, error) {
  const isExcused = error.code === 'log-changed' || (error.code === 'session-not-found' && log.mayBeMissingSince(since))
  assert.ok(isExcused, JSON.stringify(error))
}
