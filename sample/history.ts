// The made-up history that the program serves to someone who has none: four sessions on tide-table/.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { DshLog, type Header, type Preamble, type ToolUse } from './dsh-log.ts'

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

const source = (path: string) => readFileSync(join(import.meta.dirname, 'tide-table', path), 'utf8')
const read = (path: string): ToolUse => ['read', { file_path: path }, source(path), { ms: 12 }]
const write = (path: string, outcome = 'Updated'): ToolUse => [
  'write',
  { file_path: path, content: source(path) },
  `<path>${path}</path>\n<type>file</type>\n<content>\n${outcome} file\n</content>`,
  { ms: 18 },
]
const create = (path: string) => write(path, 'Created')
const bash = (command: string, output: string): ToolUse => [
  'bash',
  { command },
  output,
  { ms: 240 + Math.round(output.length / 25) },
]
const runTests = bash('python -m unittest discover tests', 'Ran 1 test in 0.04s\n\nOK')

function table(days: number): ToolUse {
  const rows = Array.from({ length: days * 4 }, (_, i) => {
    const time = new Date(i * 373 * MINUTE).toISOString().slice(5, 16)
    return `${time}  ${i % 2 ? 'low ' : 'high'}  ${(2.9 + (i % 2 ? -1 : 1) * (1.7 + 0.5 * Math.cos(i / 9))).toFixed(1)} m`
  })
  return bash(`python -m tides north-quay --days ${days}`, rows.join('\n'))
}

function session(id: string, ago: number, header: Partial<Header> = {}): DshLog {
  const log = new DshLog({ id, createdAt: NOW - ago, cwd: '{{folder}}/tide-table', ...header }, preamble)
  log.pace = 4000
  return log
}

function daylightSaving(): DshLog {
  const log = session('session-sample-daylight-saving', 21 * HOUR).title('High water is an hour late in summer')
  log.startTurn('High water is printed an hour late since the clocks changed. Can you find out why?')
  log.userMessage(source('AGENTS.md'), { kind: 'agent-instructions' })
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
    { tools: [write('tides/predict.py'), write('tides/__main__.py'), runTests] },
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
  log.turn('That is too much output. Just count them.', [
    { tools: [bash('python -m tides north-quay --days 365 | wc -l', '1411')] },
    { text: 'There are 1,411 in the year, which is what a tide every 6 h 12 min should give.' },
  ])
  log.compact('Times are UTC until printed. A test covers the clock change. A year has 1,411 tides.')

  log.idle(NOW - 50 * MINUTE - log.now)
  log.turn('The CSV from the spreadsheet fails with KeyError: harbour.', [
    {
      tools: [
        read('tides/harbours.py'),
        bash('head -c 8 data/constituents.csv | xxd', '00000000: efbb bf68 6172 626f'),
      ],
    },
    { tools: [write('tides/harbours.py'), runTests] },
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
    { tools: [write('tides/harbours.py'), runTests] },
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
  log.turn('Have a subagent check the speeds of the constituents.', [
    {
      tools: [
        ['subagent', { description: 'Check the speeds' }, 'All five speeds match their periods.', { ms: 21_400 }],
      ],
    },
    { text: 'The subagent found all five speeds consistent with their periods.' },
  ])
  return log.turn('Write down the method and its limits in docs/.', [
    { tools: [create('docs/method.md')] },
    {
      text: `\`docs/method.md\` now covers:

- **The method**: a sum of cosines, one for each constituent.
- **Its limits**: nodal corrections and the weather are left out.`,
    },
  ])
}

function speedCheck(parent: DshLog): DshLog {
  const log = session('sample-speed-check', 44 * MINUTE, { parentSession: parent.header.id, origin: 'subagent' })
  return log
    .title('Check the speeds')
    .turn('Check each speed in tides/predict.py against its period.', [
      { tools: [read('tides/predict.py'), bash('python -c "print(360 / 28.9841042)"', '12.4206')] },
      { text: 'All five speeds match their periods.' },
    ])
}

function chineseGuide(): DshLog {
  const log = session('session-sample-chinese-guide', 5 * HOUR).title('写一份中文使用说明')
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
  const log = session('session-sample-first-look', 74 * HOUR).title('Add a second harbour')
  log.turn('What would it take to support a second harbour?', [
    { tools: [read('tides/harbours.py'), read('data/constituents.csv')] },
    { text: 'Only data: the loader already filters by harbour, so four more rows in the CSV will do.' },
  ])
  return log.turn('Add gull-creek, then.', [
    { tools: [write('data/constituents.csv'), runTests] },
    { text: 'Added gull-creek with its mean level and three constituents.' },
  ])
}

/** Each log by its path beneath the agents' homes, with the blanks that server/history/sample.cpp fills in. */
export function sampleLogs(): Map<string, string> {
  const main = daylightSaving()
  // So that one session is active.
  const unpackedAt = main.now + 1000
  const withBlankTimes = (log: DshLog) =>
    String(log.take('plain')).replace(
      /"(time0?|createdAt)":(\d+)/g,
      (_, key, time) => `"${key}":"{{${unpackedAt - time}}}"`,
    )
  const logs = [main, speedCheck(main), chineseGuide(), firstLook()]
  return new Map(logs.map((log) => [`dsh/${log.path}.jsonl`, withBlankTimes(log)]))
}
