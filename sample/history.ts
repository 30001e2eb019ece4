// The made-up history that the program serves to someone who has none: sessions of two agents on tide-table/.
import { CLAUDE_SESSION_ID, heightsInFeet } from './claude-session.ts'
import { DshLog, type Header, type Preamble, type Step, type ToolOutcome, type ToolUse } from './dsh-log.ts'
import { type EditName, linesOf, ROOT, Workspace } from './workspace.ts'

const MINUTE = 60_000
const HOUR = 60 * MINUTE
/** Stands for the moment that the sample is unpacked. */
const NOW = 1000 * HOUR

const preamble: Partial<Preamble> = {
  system: 'You are a careful coding agent. Read before you edit, and run the tests afterwards. '.repeat(70),
  tools: Object.entries({ read: 40, write: 45, edit: 70, grep: 75, glob: 35, bash: 190, todo: 130, subagent: 95 }).map(
    ([name, length]) => ({ name, description: `How and when to use the ${name} tool. `.repeat(length) }),
  ),
  contextWindow: 64_000,
}

/** Reads and edits see the files as they are at that point, so the sessions are built in the order of time. */
const workspace = new Workspace()

const aboutFile = (path: string, content: string) =>
  `<path>${ROOT}/${path}</path>\n<type>file</type>\n<content>\n${content}\n</content>`

function read(path: string): ToolUse {
  const lines = linesOf(workspace.text(path)).map((text, index) => ({ number: index + 1, text }))
  const listing = lines.map(({ number, text }) => `${number}: ${text}`).join('\n')
  const result = aboutFile(path, `${listing}\n\n(End of file - total ${lines.length} lines)`)
  const meta = { path: `${ROOT}/${path}`, offset: 1, lines, totalLines: lines.length }
  return ['read', { file_path: path }, result, { ms: 12, meta }]
}

function edit(name: EditName): ToolUse {
  const { path, before, after, hunk } = workspace.apply(name)
  const inContext = (lines: string[]) => [...hunk.above, ...lines, ...hunk.below].join('\n')
  const diffs = [{ path, oldText: inContext(hunk.removed), newText: inContext(hunk.added) }]
  const result = `The file ${ROOT}/${path} has been updated successfully.`
  return ['edit', { file_path: path, old_string: before, new_string: after }, result, { ms: 18, meta: { diffs } }]
}

const create = (path: string): ToolUse => [
  'write',
  { file_path: path, content: workspace.text(path) },
  aboutFile(path, 'Created file'),
  { ms: 18, meta: { diffs: [] } },
]
const bash = (command: string, output: string, outcome: ToolOutcome = {}): ToolUse => [
  'bash',
  { command },
  output,
  { ms: 240 + Math.round(output.length / 2), ...outcome },
]
const runTests = bash('python -m unittest discover tests', 'Ran 1 test in 0.04s\n\nOK')

function table(days: number): ToolUse {
  const rows = Array.from({ length: days * 4 }, (_, i) => {
    const time = new Date(i * 373 * MINUTE).toISOString().slice(5, 16)
    return `${time}  ${i % 2 ? 'low ' : 'high'}  ${(2.9 + (i % 2 ? -1 : 1) * (1.7 + 0.5 * Math.cos(i / 9))).toFixed(1)} m`
  })
  return bash(`python -m tides north-quay --days ${days}`, rows.join('\n'))
}

/** Gives the person time to type, and the model time to answer. */
class SampleLog extends DshLog {
  override startTurn(prompt: string): this {
    if (!this.header.origin) this.now += 900 * prompt.length
    return super.startTurn(prompt)
  }

  override step(step: Step): this {
    return super.step({ ms: 2400 + 40 * `${step.reasoning ?? ''}${step.text ?? ''}`.length, ...step })
  }
}

function session(id: string, createdAt: number, header: Partial<Header> = {}): DshLog {
  return new SampleLog({ id, createdAt, cwd: ROOT, ...header }, preamble)
}

function daylightSaving(): DshLog {
  const log = session('session-sample-daylight-saving', NOW - 21 * HOUR).title('High water is an hour late in summer')
  log.startTurn('High water is printed an hour late since the clocks changed. Can you find out why?')
  log.userMessage(workspace.text('AGENTS.md'), { kind: 'agent-instructions' })
  log.step({ text: 'Looking at how times are handled.', tools: [read('tides/predict.py'), read('tides/__main__.py')] })
  log.step({
    reasoning: 'An offset of exactly one hour points at a time zone, not at the constituents. A month should show it.',
    tools: [table(30)],
  })
  log.step({
    text: 'The epoch is a naive datetime, so the phase is computed in local time and shifts with the clocks.',
  })
  log.endTurn()
  log.turn('Keep everything in UTC and convert only when printing.', [
    {
      tools: [
        edit('epochInUtc'),
        bash('python -m tides north-quay --days 1', "NameError: name 'timezone' is not defined\n[exit code: 1]"),
      ],
    },
    { text: 'The import is missing.', tools: [edit('importZoneForEpoch')] },
    { tools: [edit('importZoneForStart'), edit('startInUtc'), edit('printLocalTime'), table(1)] },
    { text: 'The epoch and all arithmetic are in UTC now; `astimezone()` is applied in the one place that prints.' },
  ])
  log.turn('Add a test that crosses the night the clocks go forward.', [
    { tools: [create('tests/test_predict.py'), runTests] },
    { text: 'Added a two-day test from 30 March. It checks that high and low water keep alternating.' },
  ])
  log.turn(
    'Print a whole year and check that no tide is missing.',
    [{ tools: [table(365)] }, { tools: [table(365)] }],
    {
      kind: 'aborted',
      reason: { kind: 'user' },
    },
  )
  log.turn('That is too much output. Just count them, over ten years.', [
    { tools: [bash('python -m tides north-quay --days 3650 | wc -l', '14106', { ms: 184_000 })] },
    { text: 'There are 14,106, or 1,411 a year, which is what a tide every 6 h 12 min should give.' },
  ])
  return log.compact('Times are UTC until printed. A test covers the clock change. A year has 1,411 tides.')
}

/** Goes on with that session the next day, and returns its subagent. */
function resumeDaylightSaving(log: DshLog): DshLog {
  log.idle(NOW - 50 * MINUTE - log.now)
  log.turn('The CSV from the spreadsheet fails with KeyError: harbour.', [
    {
      tools: [
        read('tides/harbours.py'),
        read('data/constituents.csv'),
        bash('head -c 8 data/constituents.csv | xxd', '00000000: efbb bf68 6172 626f'),
      ],
    },
    { tools: [edit('byteOrderMark'), runTests] },
    {
      text: 'The spreadsheet saved a byte order mark, which became part of the first column name. Reading as utf-8-sig fixes it.',
    },
  ])
  log.turn('Why does an unknown harbour print a flat line?', [], {
    kind: 'error',
    error: { code: 'RATE_LIMIT', message: 'The provider is rate limiting requests (HTTP 429).' },
  })
  log.turn('Try again: why does an unknown harbour print a flat line?', [
    {
      retries: [['The provider is rate limiting requests (HTTP 429).', 8000]],
      tools: [
        [
          'read',
          { file_path: 'data/harbours.csv' },
          'Error: cannot read "data/harbours.csv": not found',
          { isError: true, ms: 4 },
        ],
        read('tides/harbours.py'),
      ],
    },
    { tools: [read('data/constituents.csv')] },
    { tools: [edit('unknownHarbour'), runTests] },
    { text: 'No row matched, so it had no constituents. `load` now raises LookupError and names the harbour.' },
  ])
  log.change({ model: 'deepseek-v4-pro' })
  log.startTurn('Compare spring and neap ranges over the next two years.')
  log.step({ text: 'Printing the tables first.', tools: [table(365), table(365)] })
  log.userMessage('Only north-quay matters.')
  log.step({
    text: `At **north-quay** the range follows a cycle of 14.8 days.

| Tide | Range | High water |
|---|---:|---:|
| Springs | 4.4 m | 5.1 m |
| Neaps | 2.4 m | 4.1 m |`,
  })
  log.endTurn()
  log.startTurn('Have a subagent check the speeds of the constituents.')
  const subagent = speedCheck(log, log.now + 3200)
  const ms = subagent.now - subagent.header.createdAt + 200
  const report = 'All five speeds match their periods.'
  log.step({ ms: 3000, tools: [['subagent', { description: 'Check the speeds' }, report, { ms }]] })
  log.step({ text: 'The subagent found all five speeds consistent with their periods.' }).endTurn()
  log.turn('Write down the method and its limits in docs/.', [
    { tools: [create('docs/method.md')] },
    {
      text: `\`docs/method.md\` now covers:

- **The method**: a sum of cosines, one for each constituent.
- **Its limits**: nodal corrections and the weather are left out.`,
    },
  ])
  return subagent
}

function speedCheck(parent: DshLog, start: number): DshLog {
  const log = session('sample-speed-check', start, { parentSession: parent.header.id, origin: 'subagent' })
  return log
    .title('Check the speeds')
    .turn('Check each speed in tides/predict.py against its period.', [
      { tools: [read('tides/predict.py'), bash('python -c "print(360 / 28.9841042)"', '12.4206')] },
      { text: 'All five speeds match their periods.' },
    ])
}

function chineseGuide(): DshLog {
  const log = session('session-sample-chinese-guide', NOW - 5 * HOUR).title('写一份中文使用说明')
  log.turn('请读一下 README，然后写一份简短的中文使用说明 🌊', [
    { tools: [read('README.md'), create('docs/使用说明.md')] },
    { text: '已写入 docs/使用说明.md，说明了运行方法、潮高单位和时区。' },
  ])
  return log.turn('潮高的基准面是什么？', [
    { tools: [read('AGENTS.md')] },
    { text: '潮高从海图基准面起算，单位为米。' },
  ])
}

function firstLook(): DshLog {
  const log = session('session-sample-first-look', NOW - 74 * HOUR).title('Add a second harbour')
  log.turn('What would it take to support a second harbour?', [
    { tools: [read('tides/harbours.py'), read('data/constituents.csv')] },
    { text: 'Only data: the loader already filters by harbour, so four more rows in the CSV will do.' },
  ])
  return log.turn('Add gull-creek, then.', [
    { tools: [edit('addHarbour'), bash('python -m tides gull-creek | wc -l', '4')] },
    { text: 'Added gull-creek with its mean level and three constituents.' },
  ])
}

/** This session is still at work, and keeps trying a command that fails in the same way. */
function installInALoop(start: number): DshLog {
  const log = session('session-sample-install', start).title('Make the package installable')
  log.startTurn('Make sure that the package installs with pip.').step({ tools: [read('pyproject.toml')] })
  const error = "error: Multiple top-level packages discovered in a flat-layout: ['data', 'tides'].\n[exit code: 1]"
  for (let attempt = 0; attempt < 8; attempt++) {
    const text = attempt === 0 ? 'Installing it to see.' : 'That may be a passing fault. Trying again.'
    log.step({ text, tools: [bash('pip install .', error, { ms: 9000 })] })
  }
  return log.step({ tools: [bash('pip install .', '', { isPending: true })] })
}

/** This session waits for the person to approve a call. */
function releaseAwaitingApproval(start: number): DshLog {
  const log = session('session-sample-release', start).title('Tag and push the release')
  log.startTurn('If the tests pass, tag this as v0.1.0 and push the tag.')
  log.step({ tools: [runTests] }).step({ tools: [bash('git tag v0.1.0', '(no output)')] })
  const push = {
    command: 'git push origin v0.1.0',
    sandbox_permissions: 'danger-full-access',
    justification: 'Pushing writes outside the workspace.',
  }
  return log.step({ text: 'The tests pass.', tools: [['bash', push, '', { approvalMs: 0, isPending: true }]] })
}

function buildLogs(): Map<string, string> {
  const first = firstLook()
  const main = daylightSaving()
  const guide = chineseGuide()
  const claude = heightsInFeet(workspace, NOW - 3 * HOUR)
  const subagent = resumeDaylightSaving(main)
  const live = [releaseAwaitingApproval(main.now - 8 * MINUTE), installInALoop(main.now - 3 * MINUTE)]
  workspace.checkAllApplied()

  // The main session has only just finished, so it is the newest, and active.
  const ago = (time: number) => main.now + 1000 - time
  const withBlankTimes = (text: string) =>
    text
      .replace(/"(time0?|createdAt)":(\d+)/g, (_, key, time) => `"${key}":"{{${ago(time)}}}"`)
      .replace(/"timestamp":"(.+?)"/g, (_, time) => `"timestamp":"{{iso ${ago(Date.parse(time))}}}"`)
  const logs = new Map([[`claude/projects/-tide-table/${CLAUDE_SESSION_ID}.jsonl`, withBlankTimes(claude)]])
  for (const log of [main, subagent, guide, first, ...live]) {
    logs.set(`dsh/${log.path}.jsonl`, withBlankTimes(String(log.take('plain'))))
  }
  return logs
}

/** Each log by its path beneath the agents' homes, with the blanks that server/app/service.cpp fills in. */
export const sampleLogs = buildLogs()
