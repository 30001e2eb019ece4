// Tests where a session's time is said to have gone, and the lists that lead from a count to its calls.
import assert from 'node:assert/strict'
import { describe, test } from 'node:test'
import { Sandbox } from '../support/sandbox.mjs'

const SECOND = 1000

async function serving(t, build) {
  const sandbox = Sandbox.for(t)
  const logs = [build(sandbox)].flat()
  for (const log of logs) sandbox.save(log)
  const server = await sandbox.serve()
  const base = `sessions/${logs[0].id ?? logs[0].header.id}/`
  return { sandbox, log: logs[0], get: (path) => server.get(base + path), call: (path) => server.call(base + path) }
}

/** Gives a DSH log in which only the stated durations take any time. */
const exactLog = (sandbox, id = 's', header = {}) => Object.assign(sandbox.log(id, header), { pace: 0 })
const kindsOf = ({ spans }) => spans.map(({ kind, durationMs }) => [kind, durationMs / SECOND])

describe('timeline', () => {
  test('a turn’s time goes to the model, tools, retries and the person, and time between turns to none', async (t) => {
    const { get, call } = await serving(t, (sandbox) =>
      exactLog(sandbox)
        .turn('Build', [
          { ms: 4000, tools: [['bash', { command: 'make' }, 'ok', { approvalMs: 30_000, ms: 641_000 }]] },
          { ms: 2000, retries: [['503', 8000]], tools: [['ask_user_question', {}, 'Yes', { ms: 20_000 }]] },
          { ms: 1000, text: 'Done.' },
        ])
        .idle(3_600_000)
        .turn('Thanks', [{ ms: 3000, text: 'Bye.' }]),
    )
    const first = await get('timeline?entry=0')
    const totals = { elapsedMs: 706_000, modelMs: 7000, toolMs: 641_000, waitingMs: 50_000, retryMs: 8000, otherMs: 0 }
    assert.deepEqual(first.totals, totals)
    assert.deepEqual(kindsOf(first).sort(), [
      ['model', 1],
      ['model', 2],
      ['model', 4],
      ['retry', 8],
      ['tool', 671],
      ['waiting', 20],
      ['waiting', 30],
    ])

    const all = await get('timeline?longest=1')
    assert.deepEqual(all.totals, { ...totals, elapsedMs: 709_000, modelMs: 10_000 })
    assert.partialDeepStrictEqual(all, { spanCount: 8, spans: [{ subject: 'make', place: { callId: 'call_1_1_0' } }] })
    assert.deepEqual(
      (await get('outline')).entries.map(({ durationMs }) => durationMs),
      [706_000, 3000],
    )
    assert.equal((await call('timeline?entry=2')).status, 404)
    assert.equal((await call('timeline?entry=x')).status, 400)
  })

  test('calls that overlap count once', async (t) => {
    const { get } = await serving(t, (sandbox) => {
      const log = sandbox.claudeLog('s').prompt('Go')
      log.reply({ tools: ['a', 'b'].map((command) => ['Bash', { command }, '', { isPending: true }]) })
      const ids = log.lines.slice(-2).map(({ message }) => message.content[0].id)
      log.time += 60 * SECOND
      for (const id of ids) log.prompt([{ type: 'tool_result', tool_use_id: id, content: 'ok' }])
      return log.reply({ text: 'Done.' })
    })
    const timeline = await get('timeline')
    assert.deepEqual(kindsOf(timeline), [
      ['model', 2],
      ['tool', 62],
      ['tool', 62],
      ['model', 1],
    ])
    assert.partialDeepStrictEqual(timeline.totals, { elapsedMs: 65_000, modelMs: 2000, toolMs: 63_000 })
  })

  test('Codex’s usage line after a command does not count the command as the model’s time', async (t) => {
    const { get } = await serving(t, (sandbox) => {
      const log = sandbox.codexLog().prompt('Go')
      log.record('response_item', {
        type: 'function_call',
        name: 'exec_command',
        arguments: '{"cmd":"make"}',
        call_id: 'c',
      })
      log.time += 99 * SECOND
      log.record('response_item', { type: 'function_call_output', call_id: 'c', output: 'ok' })
      return log.reply({}).reply({ text: 'Done.' }).end()
    })
    const { totals } = await get('timeline')
    assert.equal(totals.toolMs, 100 * SECOND)
    assert.ok(totals.modelMs > 0 && totals.modelMs < 10 * SECOND)
  })

  test('a subagent is a span of the turn that started it', async (t) => {
    const { get } = await serving(t, (sandbox) => {
      const parent = exactLog(sandbox)
        .turn('Hello', [{ ms: 1000, text: 'Hi.' }])
        .idle(5000)
      const child = exactLog(sandbox, 'child', { createdAt: parent.now + 1000, parentSession: 's', origin: 'subagent' })
      child.event('subagent/descriptor', { label: 'Audit' })
      parent.turn('Delegate', [{ ms: 1000, tools: [['subagent', {}, 'ok', { ms: 9000 }]] }])
      return [parent, child.turn('Look', [{ ms: 9000, text: 'Fine.' }])]
    })
    const { spans } = await get('timeline?entry=1')
    assert.partialDeepStrictEqual(spans, [{ kind: 'subagent', name: 'Audit', sessionId: 'child', durationMs: 9000 }])
  })

  test('a log that is read piece by piece gives the same timeline as one that is read at once', async (t) => {
    const steps = [
      { ms: 700, retries: [['503', 300]], tools: [['bash', {}, 'ok', { approvalMs: 50, ms: 900 }]] },
      { text: 'Done.' },
    ]
    const { sandbox, log, get } = await serving(t, (each) => each.log('s'))
    for (const prompt of ['One', 'Two']) {
      for (const add of [
        () => log.startTurn(prompt),
        ...steps.map((each) => () => log.step(each)),
        () => log.endTurn(),
      ]) {
        sandbox.save(add())
        await get('timeline')
      }
    }
    const atOnce = await serving(t, (other) => other.log('s', log.header).turn('One', steps).turn('Two', steps))
    assert.deepEqual(await get('timeline'), await atOnce.get('timeline'))
  })
})

describe('tool calls', () => {
  const session = (sandbox) =>
    exactLog(sandbox)
      .turn('One', [
        {
          tools: [
            ['read', { file_path: 'a.js' }, 'text', { ms: 5 }],
            ['bash', { command: 'make' }, 'ok', { ms: 9000 }],
          ],
        },
      ])
      .turn('Two', [
        { tools: [['bash', { command: 'false' }, '[exit code: 1]', { ms: 10 }]] },
        { tools: [['bash', { command: 'sleep 99' }, '[timed out after 60000ms]', { ms: 60_000 }]] },
        { tools: [['edit', { file_path: 'b.js' }, 'Error: no such file', { isError: true, ms: 1 }]] },
      ])

  test('are filtered by status, tool and duration, and paged', async (t) => {
    const { get, call } = await serving(t, session)
    const subjects = async (query) => (await get(`tool-calls?${query}`)).calls.map(({ subject }) => subject)
    assert.deepEqual(await subjects('status=failed'), ['false', 'sleep 99', 'b.js'])
    assert.deepEqual(await subjects('status=succeeded&tool=Bash'), ['make'])
    assert.deepEqual(await subjects('minMs=1000&sort=duration'), ['sleep 99', 'make'])
    assert.deepEqual(await subjects('entry=0'), ['a.js', 'make'])
    const place = { entry: 1, turn: 2, step: 2, callId: 'call_2_2_0' }
    assert.partialDeepStrictEqual(await get('tool-calls?status=failed&offset=1&limit=1'), {
      total: 3,
      calls: [{ place, name: 'bash', status: 'failed', durationMs: 60_000 }],
    })
    assert.equal((await call('tool-calls?status=broken')).status, 400)
  })

  test('that failed are counted in their outline entries', async (t) => {
    const { get } = await serving(t, session)
    assert.deepEqual(
      (await get('outline')).entries.map(({ failedToolCount }) => failedToolCount),
      [0, 3],
    )
  })
})

test('the outline’s filter finds a word anywhere in a prompt or a reply', async (t) => {
  const filler = 'Some words that go on. '.repeat(400)
  const { get, call } = await serving(t, (sandbox) =>
    sandbox
      .log('s')
      .turn(`${filler}Mind the Mutex.`)
      .turn('Next', [{ text: `${filler}A stale mutex.` }])
      .turn('Other'),
  )
  const { entries } = await get('outline-matches?q=MUTEX')
  assert.deepEqual(
    entries.map(({ index, field }) => [index, field]),
    [
      [0, 'prompt'],
      [1, 'reply'],
    ],
  )
  assert.match(entries[0].snippet, /Mind the Mutex/)
  assert.equal((await call('outline-matches?q=+')).status, 400)
})
