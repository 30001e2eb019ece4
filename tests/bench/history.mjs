import assert from 'node:assert/strict'
import { globSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { ClaudeEditor, numberedLines } from '../support/editors.mjs'
import { binary } from '../support/process.mjs'
import { measureHousekeeping } from './housekeeping.mjs'
import { bareClient, median, medianTimes, runnerIn } from './timing.mjs'

/** make-history.py puts this word in a few prompts and nowhere else. */
const NEEDLE = 'zephyrquartz'
const STATUS_INPUT = JSON.stringify({
  model: { display_name: 'Sonnet' },
  cost: { total_cost_usd: 1.5 },
  context_window: { context_window_size: 200_000, used_percentage: 40 },
})

async function timesFromServer(sandbox) {
  const log = sandbox.claudeLog('growing').turn('Hello')
  sandbox.save(log)
  const server = await sandbox.serve()
  const client = await bareClient(server.port)
  const afterAppend = (path) => () => {
    sandbox.save(log.turn('More'))
    return client.get(path)
  }
  const paths = ['usage?by=day', `search?q=${NEEDLE}`]
  const [usage, search] = await medianTimes(
    51,
    paths.map((path) => () => client.get(path)),
  )
  const [usageAfterAppend, searchAfterAppend] = await medianTimes(51, paths.map(afterAppend))
  assert.equal((await server.get('usage')).calls, sandbox.json('usage').calls)
  client.close()
  await server.stop()
  rmSync(sandbox.fileOf(log))
  return { usage, search, usageAfterAppend, searchAfterAppend }
}

/** Measures reports, search and housekeeping over 1 GB of Claude Code logs. */
export async function measureHistory(sandbox) {
  const run = runnerIn(sandbox)
  const claudeHome = join(sandbox.home, '.claude')
  const maker = [join(import.meta.dirname, 'make-history.py'), claudeHome]
  const made = JSON.parse(run(process.env.PYTHON, [...maker, '--sessions=1000', '--mb=1000', '--seed=1']).stdout)
  run('sync', [])

  const usageArguments = ['usage', '--by', 'day', '--json']
  const usage = () => run(binary, usageArguments)
  const peaks = []
  const firstUsage = () => {
    rmSync(sandbox.stateDir, { recursive: true, force: true })
    peaks.push(Number(run(process.env.GNU_TIME, ['-f', '%M', binary, ...usageArguments]).stderr) / 1024)
  }
  const ccusage = () => run(process.env.CCUSAGE, ['claude', 'daily', '--json', '--offline'])
  const [theirs, first, indexed] = await medianTimes(7, [ccusage, firstUsage, usage])

  // The answer is checked first, since the speed of a wrong one means nothing.
  const report = JSON.parse(usage().stdout)
  assert.equal(report.calls, made.calls)
  assert.deepEqual(report.tokens, {
    uncachedInputTokens: made.tokens.input,
    cacheReadTokens: made.tokens.cache_read,
    cacheWriteTokens: made.tokens.cache_write,
    outputTokens: made.tokens.output,
  })

  const search = () => run(binary, ['search', NEEDLE, '--json'])
  assert.ok(JSON.parse(search().stdout).total > 0)
  const [ripgrep, searching] = await medianTimes(21, [
    () => run(process.env.RIPGREP, ['-c', NEEDLE, claudeHome]),
    search,
  ])
  const served = await timesFromServer(sandbox)
  const editor = new ClaudeEditor(sandbox)
  editor.turn('Create it', () => editor.write('blamed.txt', numberedLines(500)))
  for (let line = 10; line < 500; line += 25)
    editor.turn('Change it', () => editor.edit('blamed.txt', `line ${line}\n`, `changed ${line}\n`))
  const blame = () => run(binary, ['blame', editor.path('blamed.txt'), '--json'])
  assert.equal(JSON.parse(blame().stdout).lines[9].prompt, 'Change it')
  const [searchingAgain, blaming] = await medianTimes(21, [search, blame])
  rmSync(sandbox.fileOf(editor.log))
  const [version, statusLine] = await medianTimes(101, [
    () => run(binary, ['--version']),
    () => run(binary, ['statusline'], { input: STATUS_INPUT }),
  ])
  const stored = globSync(join(sandbox.stateDir, '*')).reduce((sum, file) => sum + statSync(file).size, 0)

  return [
    ['usage of 1 GB, no index', first, 'ccusage', theirs, 'ms', 1 / 3],
    ['  its peak memory', median(peaks), 'limit', 100, 'MB', 1],
    ['usage, indexed', indexed, 'ccusage', theirs, 'ms', 1 / 50],
    ['usage, from a server', served.usage, 'ccusage', theirs, 'ms', 1 / 200],
    ['  after an append', served.usageAfterAppend, 'ccusage', theirs, 'ms', 1 / 200],
    ['search, indexed', searching, 'rg -c', ripgrep, 'ms', 1],
    ['search, from a server', served.search, 'rg -c', ripgrep, 'ms', 1 / 10],
    ['  after an append', served.searchAfterAppend, 'rg -c', ripgrep, 'ms', 1 / 10],
    ['blame, indexed', blaming, 'search, indexed', searchingAgain, 'ms', 1.2],
    ['statusline', statusLine, '3 × --version + 5', 3 * version + 5, 'ms', 1],
    ['the state folder', stored / 1e6, 'the logs', made.bytes / 1e6, 'MB', 0.15],
    ...(await measureHousekeeping(sandbox, made.files)),
  ]
}
