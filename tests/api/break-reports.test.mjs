// Tests the Markdown report that each breakpoint hit leaves.
import assert from 'node:assert/strict'
import * as fs from 'node:fs'
import { basename, join } from 'node:path'
import { test } from 'node:test'
import { bash, Debuggee } from '../support/breakpoints.mjs'

const latestReport = (debuggee) => fs.readFileSync(debuggee.hits().past[0].report, 'utf8')

test('a report has the rule, the call, the context figures and the recent calls, and no secret', (t) => {
  const debuggee = Debuggee.for(t)
  const key = `sk-ant-${'a1B2'.repeat(10)}`
  const tools = Array.from({ length: 31 }, (_, i) => ['Bash', { command: `make part-${i}.o KEY=${key}` }])
  const log = debuggee.claudeLog('one').prompt('Go')
  debuggee.save(log.reply({ tools }).reply({ text: 'Built', usage: { input: 50_000 } }))
  debuggee.arm('--match', 'push', '--action', 'stop')
  debuggee.hook(bash(`echo '\`\`\`' && git push ${key} <<EOF\n${key}\n\t${key}\nEOF`))

  const report = latestReport(debuggee)
  assert.match(report, /Rule +--match push\nOutcome +stopped/)
  assert.match(report, /Tool +Bash\nAgent +claude\nSession +one/)
  assert.match(report, /^```` json\n.*git push/m)
  assert.match(report, /Window +200000 tokens\nPressure +25\.0%\nCost +about \$0\.150/)
  assert.match(report, /Recent timeline.*part-1\.o.*part-30\.o/s)
  assert.doesNotMatch(report, /part-0\.o|a1B2/)
  assert.equal(fs.statSync(debuggee.hits().past[0].report).mode & 0o077, 0)
})

test('a gate’s report has its task’s timeline', (t) => {
  const debuggee = Debuggee.for(t)
  debuggee.arm('--gate', 'review')
  debuggee.task('add', 'Review')
  debuggee.task('note', 'T-001', '计划已写好', '--actor', 'planner')
  debuggee.run('gate', 'review', '--task', 'T-001')
  assert.match(latestReport(debuggee), /Gate +review\nTask +T-001.*Recent timeline.*note +planner: 计划已写好/s)
  assert.match(debuggee.reports().join(), /^DEBUG-\d{8}-\d{6}\.md$/)
})

test('a report whose name is taken gets the hit’s number too', (t) => {
  const debuggee = Debuggee.for(t)
  debuggee.env.TZ = 'UTC'
  debuggee.arm('--gate', 'review')
  const taken = Array.from({ length: 120 }, (_, second) => {
    const [date, time] = new Date(Date.now() + second * 1000).toISOString().replaceAll(/[-:]/g, '').split(/[T.]/)
    return debuggee.write(join(debuggee.stateDir, `DEBUG-${date}-${time}.md`), 'earlier')
  })
  debuggee.run('gate', 'review')
  assert.match(basename(debuggee.hits().past[0].report), /^DEBUG-\d{8}-\d{6}-1\.md$/)
  assert.match(latestReport(debuggee), /^# Breakpoint hit 1/)
  for (const file of taken) assert.equal(fs.readFileSync(file, 'utf8'), 'earlier')
})

test('a rule sees all of a long call, of which the hit keeps the start', (t) => {
  const debuggee = Debuggee.for(t)
  debuggee.arm('--match', 'push', '--action', 'stop')
  assert.deepEqual(debuggee.verdicts([bash(`echo ${'长'.repeat(100_000)}; git push`)]), ['stop'])
  const [hit] = debuggee.hits().past
  assert.equal(hit.argumentsCut, true)
  assert.match(hit.arguments, /^\{"command":"echo 长+$/)
})
