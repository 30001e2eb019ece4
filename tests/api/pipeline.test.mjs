// Sends many tasks through one gate at once, with no server running.
import assert from 'node:assert/strict'
import * as fs from 'node:fs'
import { test } from 'node:test'
import { Debuggee } from '../support/breakpoints.mjs'
import { binary } from '../support/process.mjs'

const TASKS = 200
const AT_A_TIME = 20
const STAGE = `for _ in $(seq ${TASKS / AT_A_TIME}); do
  id=$("$0" task add Review --on-end "$1") || exit
  "$0" gate hand-off --task "$id"
  echo "$id $?"
done`

test('200 tasks, 20 at a time, are each stopped, reported and cleaned up once, and one that never starts is swept', async (t) => {
  const debuggee = Debuggee.for(t)
  const onEnd = debuggee.recordingCommand('ended')
  debuggee.arm('--gate', 'hand-off')
  debuggee.task('add', 'Never started', '--id', 'lost', '--on-end', onEnd.command)
  const launch = () => debuggee.launch(['-c', STAGE, binary, onEnd.command], { program: 'sh' }).ended
  const results = await Promise.all(Array.from({ length: AT_A_TIME }, launch))

  const ids = Array.from({ length: TASKS }, (_, i) => `T-${String(i + 2).padStart(3, '0')}`)
  const each = (ending) => ids.map((id) => `${id} ${ending}`)
  const linesOn = (stream) => results.flatMap((result) => result[stream].trim().split('\n')).sort()
  assert.deepEqual(linesOn('stdout'), each(1))
  for (const line of linesOn('stderr')) assert.match(line, /Stopped at a breakpoint/)
  assert.deepEqual(onEnd.runs().sort(), each('stopped breakpoint'))
  const stopped = debuggee.task('list', '--status', 'stopped').tasks
  assert.deepEqual(
    stopped.map(({ id, reason }) => `${id} ${reason}`),
    each('breakpoint'),
  )

  const { past } = debuggee.hits('--recent', '1000')
  const reported = past.map(
    ({ report, state }) => `${/^Task +(.*)/m.exec(fs.readFileSync(report, 'utf8'))[1]} ${state}`,
  )
  assert.deepEqual(reported.sort(), each('stopped'))
  assert.equal(debuggee.reports().length, TASKS)

  assert.deepEqual(debuggee.task('sweep', '--older-than', '0').stalled, ['lost'])
  assert.deepEqual(onEnd.runs().slice(TASKS), ['lost stalled never started'])
})
