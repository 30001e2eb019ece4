// Tests `checkpoint init`, `decide`, `landmark`, `status` and `resume`.
import assert from 'node:assert/strict'
import * as fs from 'node:fs'
import { test } from 'node:test'
import { calls, DECISIONS, HEADINGS, LANDMARKS, Project, STATE, setTodos, withoutDay } from '../support/checkpoints.mjs'
import { failure } from '../support/homes.mjs'

test('init makes only the files that are missing, and prints the lines for the agent', (t) => {
  const project = Project.for(t)
  project.put(DECISIONS, 'Mine')
  assert.match(project.run('checkpoint', 'init').stdout, /AGENTS\.md or CLAUDE\.md.*session\/current-state\.md/s)
  assert.deepEqual(Object.keys(project.sections()), HEADINGS)
  assert.deepEqual(Object.keys(project.sections(LANDMARKS)), [
    'Entry Points',
    'Core Business Logic',
    'Configuration',
    'Key Patterns',
    'Testing',
    'Gotchas & Non-Obvious Behavior',
  ])
  assert.equal(project.read(DECISIONS), 'Mine')

  fs.rmSync(project.notes, { recursive: true })
  assert.match(project.checkpoint('init', '--language', 'zh').instructions, /检查点/)
  const titles = [STATE, DECISIONS, LANDMARKS].map((name) => project.read(name).split('\n')[0])
  assert.deepEqual(titles, ['# 当前会话状态', '# 决策日志', '# 代码地标'])
})

test('decide writes the convention’s labels in order, with a rule between entries', (t) => {
  const project = Project.for(t)
  project.checkpoint('decide', 'First')
  const flags = '--reference db.ts --trade-offs T --reasoning R --choice A --option A --option B --context C'
  project.checkpoint('decide', 'Second', '--decision', 'D', ...flags.split(' '))
  assert.deepEqual(withoutDay(project.read(DECISIONS)).split(/\n+/), [
    ...['# Decision Log', '## [DAY] First', '**Decision**: First', '---', '## [DAY] Second', '**Decision**: D'],
    ...['**Context**: C', '**Options Considered**:', '1. A', '2. B', '**Choice**: A', '**Reasoning**: R'],
    ...['**Trade-offs**: T', '**References**: db.ts', ''],
  ])
})

test('decide only ever adds to the bytes that were there', (t) => {
  const project = Project.for(t)
  for (const before of [
    '\uFEFF## [2020-01-01] Old \r\nmixed\nends\r\n\r\n\r\n',
    'no line end',
    '```\nopen',
    '<!-- open\n',
    ' \n',
  ]) {
    project.put(DECISIONS, before)
    project.checkpoint('decide', 'New', '--context', '-->\n```\n## [2999-01-01] Forged')
    assert.ok(project.read(DECISIONS).startsWith(before), before)
    assert.equal(project.checkpoint('status').decisions[0].title, 'New', before)
  }
})

test('a landmark goes into its section’s columns once, and is flagged when its file is gone', (t) => {
  const project = Project.for(t)
  const main = project.write('workspace/src/main.ts')
  project.checkpoint('landmark', `${main}:12`, 'Starts a | b', '--section', 'entry')
  assert.deepEqual(project.checkpoint('landmark', 'src/main.ts:12', 'Starts a | b', '--section', 'entry').files, [])
  project.checkpoint('landmark', 'src', 'Layers', '--section', 'pattern', '--notes', 'Thin')
  for (const outside of ['../x', project.home])
    assert.equal(project.run('checkpoint', 'landmark', outside, 'No').status, 2)
  assert.deepEqual(project.sections(LANDMARKS)['Entry Points'].slice(2), ['| `src/main.ts:12` | Starts a \\| b |'])
  assert.deepEqual(project.sections(LANDMARKS)['Key Patterns'].slice(2), ['| Layers | `src` | Thin |'])

  const flags = () => project.checkpoint('status').landmarks.map(({ missing }) => missing)
  assert.deepEqual(flags(), [false, false])
  fs.rmSync(main)
  assert.deepEqual(flags(), [true, false])
  assert.match(project.run('checkpoint', 'status').stdout, /main\.ts:12.*missing/)
  assert.match(project.checkpoint('resume').text, /main\.ts:12.*gone/)
})

test('a landmark is said to be missing only if the path that is kept is', (t) => {
  const project = Project.for(t)
  project.write('workspace/a.ts')
  assert.equal(project.run('checkpoint', 'landmark', 'nowhere/../a.ts', 'There').stderr, '')
  assert.match(project.run('checkpoint', 'landmark', 'b.ts', 'Not there').stderr, /b\.ts .* flagged as missing/)
})

test('without a state file, the hand-off is in the language of the decisions', (t) => {
  const project = Project.for(t)
  project.checkpoint('decide', 'Use SQLite', '--language', 'zh')
  assert.match(project.checkpoint('resume').text.split('\n')[0], /\p{Script=Han}/u)
})

const reasons = (project, ...id) =>
  project.checkpoint('status', ...id).due?.reasons.map(({ tier, code }) => `${tier} ${code}`) ?? []

test('a finished to-do, 20 tool calls and 50 each make their tier due, until it is saved', (t) => {
  const project = Project.for(t)
  const log = setTodos(project.log('busy').turn('Go', calls(19)), { One: 'in_progress' })
  project.save(log)
  assert.deepEqual(reasons(project), [])
  project.save(setTodos(log.turn('Go', calls(1)), { One: 'completed' }))
  assert.deepEqual(reasons(project), ['full tool-calls', 'quick todo-finished'])
  assert.match(project.run('checkpoint', 'status').stdout, /--tier full.*20 tool calls.*1 to-do finished/s)
  project.assertUntouched()

  project.checkpoint('save', '--tier', 'quick')
  assert.deepEqual(reasons(project), ['full tool-calls'])
  project.save(log.turn('Go', calls(29)))
  project.checkpoint('save')
  assert.deepEqual(reasons(project), [])
  project.save(log.turn('Go', calls(1)))
  assert.deepEqual(reasons(project), ['archive tool-calls'])
  project.checkpoint('save', '--tier', 'archive')
  assert.deepEqual(reasons(project), [])

  project.working('beside')
  project.checkpoint('save', 'beside')
  assert.deepEqual(reasons(project, 'busy'), [], 'another session’s save does not undo this one’s')
})

const filling = (tokens) => [{ text: 'Done.', usage: { inputTokens: tokens, outputTokens: 1, cacheReadTokens: 0 } }]

test('a nearly full context makes an archive due, once between compactions', (t) => {
  const project = Project.for(t)
  const log = project.log('full', {}, { contextWindow: 100_000 })
  const after = (tokens) => project.save(log.turn('Go', filling(tokens))) && reasons(project)
  assert.deepEqual(after(69_000), [])
  assert.deepEqual(after(71_000), ['archive context-pressure'])
  project.checkpoint('save', '--tier', 'archive')
  assert.deepEqual(after(80_000), [])
  log.compact('Summary')
  assert.deepEqual(after(75_000), ['archive context-pressure'])
})

test('each threshold is a setting, and 0 switches it off', (t) => {
  const project = Project.for(t)
  const log = project.log('some', {}, { contextWindow: 100_000 }).turn('Go', [...calls(5), ...filling(10_000)])
  project.save(setTodos(log, { One: 'completed', Two: 'completed' }))
  const off = { checkpointTodos: 0, checkpointToolCalls: 0, archiveToolCalls: 0, archiveContextPercent: 0 }
  for (const [setting, expected] of [
    [{ checkpointTodos: 3 }, []],
    [{ checkpointTodos: 2 }, ['quick todo-finished']],
    [{ checkpointToolCalls: 5 }, ['full tool-calls']],
    [{ archiveToolCalls: 5 }, ['archive tool-calls']],
    [{ archiveContextPercent: 9 }, ['archive context-pressure']],
  ]) {
    project.configure({ ...off, ...setting })
    assert.deepEqual(reasons(project), expected)
  }
})

test('in a file without a stamp, the calls count from its time', (t) => {
  const project = Project.for(t)
  const log = project.log('old', { createdAt: Date.UTC(2026, 2, 1, 9) }).turn('Go', calls(3))
  project.save(log.idle(3_600_000).turn('Go', calls(2)))
  project.put(STATE, '*Last updated: 2026-03-01 09:30*\n')
  assert.equal(project.checkpoint('status').toolCallsSinceSave, 2)
})

test('the hand-off has the state, the open steps, the last five decisions, the landmarks and one’s own notes', (t) => {
  const project = Project.for(t)
  project.working()
  project.put(STATE, '## Next Steps\n1. [x] Long done\n\n## Mine\nAsk Ann\n')
  project.put(DECISIONS, [3, 1, 6, 2, 5, 4].map((day) => `## [2026-03-0${day}] Choice ${day}\n`).join(''))
  project.put(LANDMARKS, '## Testing\n| Location | Purpose |\n|---|---|\n| spec/ | Specs |\n')
  project.put('../todos/active.md', '## [TODO-042] Billing\n')
  project.checkpoint('save')
  const { stdout } = project.run('checkpoint', 'resume')
  for (const part of [
    'Wire it in',
    'Document it',
    'npm test',
    'Add rate limits',
    'src/limit.ts',
    'Specs',
    'TODO-042',
    'Ask Ann',
  ])
    assert.ok(stdout.includes(part), part)
  assert.deepEqual(stdout.match(/(?<=Choice )\d/g), ['6', '5', '4', '3', '2'])
  assert.doesNotMatch(stdout, /Long done|<!--/)
})

/** A token is estimated as four ASCII characters, or one character of any other kind. */
const tokensOf = (text) => Math.ceil([...text].reduce((sum, each) => sum + (each < '\x80' ? 0.25 : 1), 0))

for (const [task, steps, context, word] of [
  ['Active Task', 'Next Steps', 'Key Context to Preserve', 'word '],
  ['活动任务', '下一步', '要保留的关键上下文', '汉字'],
]) {
  test(`${task}: the hand-off keeps to its budget, and drops the task last`, (t) => {
    const project = Project.for(t)
    const list = (name) => Array.from({ length: 200 }, (_, at) => `- ${name}${at} ${word.repeat(12)}\n`).join('')
    project.put(STATE, `## ${context}\n${list('K')}## ${steps}\n${list('S')}## ${task}\nTASK ${word.repeat(900)}\n`)
    for (const budget of [50, 51, 80, 130, 400, 2000]) {
      const { text, tokens, omittedLines } = project.checkpoint(
        'resume',
        ...(budget < 2000 ? ['--budget', budget] : []),
      )
      assert.equal(tokens, tokensOf(text))
      assert.ok(tokens <= budget && tokens > budget - Math.max(40, budget / 20), `${tokens} of ${budget}`)
      assert.equal(omittedLines, 402 - (text.match(/^(- [KS]\d|###|TASK)/gm)?.length ?? 0))
      assert.match(text, budget < 400 ? /TASK/ : /TASK.*S0/s)
      if (budget >= 400) assert.match(text, /K0.*S0/s)
    }
    project.configure({ handOffTokens: 100 })
    assert.ok(project.checkpoint('resume').tokens <= 100)
    assert.equal(project.run('checkpoint', 'resume', '--budget', '49').status, 2)
  })
}

test('a preview shows the change as a diff, and neither it nor resume writes', (t) => {
  const project = Project.for(t)
  const log = project.working()
  assert.equal(project.checkpoint('save', '--topic', 'x', '--preview').files.length, 2)
  assert.equal(failure(project, 'checkpoint', 'resume').error.code, 'no-checkpoint')
  project.assertUntouched()

  project.checkpoint('save')
  const before = project.everything()
  project.save(setTodos(log, { 'Ship it': 'in_progress' }))
  assert.match(project.run('checkpoint', 'save', '--preview').stdout, /^- Wire it in\n\+ Ship it$/m)
  assert.equal(project.everything(), before)
})
