// Tests what a hand-off holds, within a line of sessions and within its budget.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { test } from 'node:test'
import { calls, create, Project, STATE, sectionsOf, setTodos, shell } from '../support/checkpoints.mjs'

const REQUESTS = 'What the user asked, in order'
const handOff = (project, ...args) => project.checkpoint('resume', ...args).text
const failing = (command, output, code = 1) => ['bash', { command }, `${output}\n[exit code: ${code}]`]
const editState = (project, ...pairs) =>
  project.put(
    STATE,
    pairs.reduce((text, [from, to]) => text.replace(from, to), project.read()),
  )

test('the requests come first and whole, in order, across a compaction, and nothing is written', (t) => {
  const project = Project.for(t)
  const first = `${'Build the importer for the old orders. '.repeat(10)}Never touch the billing tables.`
  const second = 'Use these:\n- pnpm, not npm\n- tabs\n\n## Next Steps\n[7] is no request'
  const log = project.log('long').turn(first).turn(second).compact('They want an importer.')
  project.save(
    log.turn('Now the tests', [{ text: 'Added:\n1. one\n2. two' }]).turn('thanks!', [{ text: 'You are welcome.' }]),
  )
  const text = handOff(project, 'long')
  assert.equal(Object.keys(sectionsOf(text))[0], REQUESTS)
  assert.ok(
    text.includes(
      `[1] ${first}\n[2] Use these:\n- pnpm, not npm\n- tabs\n\n ## Next Steps\n [7] is no request\n[3] Now the tests\n\n`,
    ),
    text,
  )
  assert.deepEqual(sectionsOf(text)['Active Task'], ['Now the tests'])
  project.assertUntouched()
})

for (const assent of ['yes', 'ok continue', 'Yes, please go ahead!', '好的，继续吧']) {
  test(`"${assent}" stands for the task that it agreed to`, (t) => {
    const project = Project.for(t)
    const proposal = 'I can do it in two steps:\n1. Add the column\n2. Fill it\n\nShall I go ahead?'
    project.save(
      project
        .log('agreed')
        .turn('Store the time zone', [{ text: proposal }])
        .turn(assent, calls(1)),
    )
    project.checkpoint('save')
    const sections = sectionsOf(handOff(project))
    assert.match(project.sections()['Active Task'].join(), /^Store the time zone \(agreed to: .*Add the column.*\)$/)
    assert.deepEqual(sections['Active Task'], project.sections()['Active Task'])
    assert.deepEqual(
      sections[REQUESTS].slice(2),
      proposal.split(/\n+/).map((line) => `> ${line}`),
    )
  })
}

test('the open question keeps its list, and is gone once it is answered', (t) => {
  const project = Project.for(t)
  const log = project.log('asks').turn('Add a cache', [{ text: 'Which store?\n- Redis\n- SQLite' }])
  project.save(log)
  assert.deepEqual(sectionsOf(handOff(project, 'asks'))["The agent's open question"], [
    '> Which store?',
    '> - Redis',
    '> - SQLite',
  ])
  project.save(log.turn('the second one', [{ text: 'Done.' }]))
  const sections = sectionsOf(handOff(project, 'asks'))
  assert.equal(sections["The agent's open question"], undefined)
  assert.match(sections['Active Task'][0], /^Add a cache \(answered "the second one" to: Which store\?/)
})

test('the blocker is the test that failed, with its error, and not the probes after it', (t) => {
  const project = Project.for(t)
  const tools = [
    failing('npm test 2>&1', 'running\nAssertionError: expected 429\n    at limit.test.js:12'),
    failing('grep -r limiter src', ''),
    failing('cd src && rg "rate" | head', ''),
    failing('ls config', 'ls: cannot access config: No such file or directory', 2),
  ]
  const log = project.log('red').turn('Fix it', [{ tools }])
  project.save(log)
  project.checkpoint('save')
  assert.deepEqual(sectionsOf(handOff(project))['Last failure'], [
    '`npm test 2>&1` failed with exit code 1',
    '> AssertionError: expected 429',
    '>     at limit.test.js:12',
  ])
  assert.match(project.read(), /Blocking Issues.*npm test.*expected 429/)
  assert.doesNotMatch(project.read(), /grep|rg "|ls config/)

  project.save(log.turn('Again', [{ tools: [shell('npm test | tail -5')] }]))
  assert.equal(sectionsOf(handOff(project))['Last failure'], undefined)
})

test('a line of sessions keeps its goal, progress, files and failure, and what was typed with each hand-off', (t) => {
  const project = Project.for(t)
  project.working('a')
  const b = project
    .log('b')
    .turn(`${handOff(project, 'a')}\nKeep the old API working.`, [{ tools: [create('src/b.ts')] }])
  project.save(b)
  project.checkpoint('save', 'b')
  for (const part of [
    'Add rate limits',
    '1 of 3 steps done',
    'src/limit.ts',
    'src/b.ts',
    'Keep the old API',
    'npm test',
  ])
    assert.ok(project.read().includes(part), part)

  const edited = handOff(project, 'b').replace('- [ ] Document it', '- [ ] Document it in Chinese')
  project.save(project.claudeLog('c').turn(`Be brief.\n${edited}`, 'Will do.'))
  const sections = sectionsOf(handOff(project, 'c'))
  assert.partialDeepStrictEqual(sections, {
    'Active Task': ['Wire it in'],
    'Last failure': ['`npm test` failed with exit code 1', '> output'],
    'Steps done': ['- [x] Write the limiter'],
  })
  assert.deepEqual(sections[REQUESTS], ['[1] Add rate limits', '[2] Keep the old API working.', '[3] Be brief.'])
  assert.deepEqual(sections['Next Steps'], ['- [ ] Wire it in', '- [ ] Document it in Chinese'])
  assert.deepEqual(sections['Changed files'].map((line) => line.split('`')[1]).sort(), [
    'src/app.ts',
    'src/b.ts',
    'src/limit.ts',
  ])
  assert.match(sections['To read more'].join('\n'), /export c\b.*\n.*: b a\b/)
})

test('a hand-off of release 0.1 is carried on too', (t) => {
  const project = Project.for(t)
  const old = `Continue the work of an earlier session, from these notes.

## Active Task
Wire it in

## Next Steps
- [ ] Document it

## Key Context to Preserve
- **First request**: Add rate limits

## Files Being Modified
- \`src/limit.ts\`: Created, 1 edit

There is more in _project_specs/session/.
No new packages.`
  project.save(project.log('next').turn(old, calls(1)))
  assert.partialDeepStrictEqual(sectionsOf(handOff(project, 'next')), {
    [REQUESTS]: ['[1] Add rate limits', '[2] No new packages.'],
    'Active Task': ['Wire it in'],
    'Next Steps': ['- [ ] Document it'],
    'Changed files': ['- `src/limit.ts`: Created, 1 edit'],
  })
})

test('the steps of unrelated work in the same folder stay out, even those that a person edited', (t) => {
  const project = Project.for(t)
  const todos = { 'Drop the old MySQL tables': 'in_progress', 'Tell the team': 'pending' }
  project.save(setTodos(project.log('x').turn('Migrate'), todos))
  project.checkpoint('save', 'x')
  editState(project, ['[ ] Tell the team', '[ ] Tell the MySQL team'], ['\nDrop the old', '\nDrop all old'])
  project.save(project.log('y').turn('Fix the typo in the README'))
  for (const round of ['before its save', 'after its save']) {
    assert.doesNotMatch(handOff(project, 'y'), /MySQL/, round)
    assert.deepEqual(sectionsOf(handOff(project, 'y'))['Active Task'], ['Fix the typo in the README'])
    project.checkpoint('save', 'y')
  }
  assert.doesNotMatch(project.read(), /Drop the old/)
  assert.match(handOff(project, 'x'), /Drop all old.*Tell the MySQL team/s)
})

test('a person’s notes reach the hand-off and the status, with their lead-ins, wherever they stand', (t) => {
  const project = Project.for(t)
  project.working()
  project.checkpoint('save')
  const notes = 'Never run these:\n- `make deploy`\n  - not even with -n\n```sh\nrm -rf data\n```\n'
  editState(
    project,
    ['State\n', 'State\n\nThe staging database is shared!\n'],
    ['## Resume', `## Mine\n${notes}\n## Resume`],
  )
  project.checkpoint('save')
  assert.ok(handOff(project).includes(`The staging database is shared!\n### Mine\n${notes}`), handOff(project))
  assert.partialDeepStrictEqual(project.checkpoint('status').state.sections[0], {
    title: 'Notes',
    lines: [{ text: 'The staging database is shared!' }],
  })
  project.save(project.log('next').turn(handOff(project), calls(1)))
  assert.equal(handOff(project, 'next').match(/make deploy/g).length, 1)
})

test('swapped, deleted and recased lines stand, over saves of any tier', (t) => {
  const project = Project.for(t)
  const todos = { One: 'pending', Two: 'pending', Three: 'pending', 'Fix the api': 'pending' }
  const log = setTodos(project.working(), todos)
  project.save(log)
  project.checkpoint('save')
  editState(
    project,
    ['1. [ ] One\n2. [ ] Two\n3. [ ] Three\n', '2. [ ] Two\n1. [ ] One\n'],
    ['the api', 'the API'],
    [/\| `src\/app.*\n/, ''],
  )
  for (const tier of ['full', 'quick', 'full']) {
    project.checkpoint('save', '--tier', tier)
    assert.deepEqual(project.sections()['Next Steps'], ['1. [ ] Two', '2. [ ] One', '3. [ ] Fix the API'])
    assert.doesNotMatch(project.sections()['Files Being Modified'].join(), /app\.ts/)
  }
  project.save(setTodos(log, { ...todos, One: 'completed', Five: 'pending' }))
  assert.deepEqual(sectionsOf(handOff(project))['Next Steps'], ['- [ ] Two', '- [ ] Fix the API', '- [ ] Five'])
})

test('a reworded task, blocker and step each stay the only one', (t) => {
  const project = Project.for(t)
  const log = setTodos(project.working(), { One: 'in_progress', Two: 'pending', Three: 'pending' })
  project.save(log)
  project.checkpoint('save')
  editState(project, [/^One$/m, 'Ship the limiter'], [/(?<=Issues\*\*: ).*/, 'Waiting for a key'], ['Two', 'Second'])
  project.save(
    setTodos(log.turn('Go on', [{ tools: [shell('npm test')] }]), {
      Zero: 'in_progress',
      One: 'pending',
      Two: 'pending',
      Three: 'pending',
    }),
  )
  project.checkpoint('save')
  const sections = project.sections()
  assert.deepEqual(sections['Active Task'], ['Ship the limiter'])
  assert.deepEqual(sections['Current Status'], [
    '- **Progress**: 0 of 4 steps done',
    '- **Blocking Issues**: Waiting for a key',
  ])
  assert.deepEqual(sections['Next Steps'], ['1. [ ] Zero', '2. [ ] One', '3. [ ] Second', '4. [ ] Three'])
})

test('the budget is filled, the agent’s words go first, rules go last, and what is left out is named', (t) => {
  const project = Project.for(t)
  const log = project.log('big')
  for (let at = 0; at < 30; at++) {
    const rule = at % 10 === 4 ? ` Never rename module ${at}.` : ''
    const request = `Change number ${at} is next. ${'It concerns the way that orders are listed. '.repeat(4)}${rule}`
    log.turn(request, [{ text: 'The agent says a great deal. '.repeat(200) }])
  }
  project.save(log)
  const roomy = project.checkpoint('resume', 'big')
  assert.partialDeepStrictEqual(roomy, { omittedRequests: 0, shortenedRequests: 0 })
  assert.match(roomy.text, /The agent says.*Left out for lack of room: lines under "The agent's last reply"/s)
  assert.ok(roomy.tokens <= 2000 && roomy.tokens > 1950)

  const tight = project.checkpoint('resume', 'big', '--budget', '400')
  assert.ok(tight.tokens <= 400 && tight.tokens > 370, `${tight.tokens}`)
  assert.match(tight.text, /Change number 0 .*module 4\..*module 14\..*module 24\..*Change number 29 /s)
  assert.doesNotMatch(tight.text, /The agent says/)
  assert.ok(tight.text.includes(`${tight.omittedRequests} of the user's requests`))
})

test('pasted output gives way to the words around it', (t) => {
  const project = Project.for(t)
  const output = Array.from({ length: 2000 }, (_, at) => `2026-03-01T10:00:00Z [warn] must retry id=${at}`).join('\n')
  project.save(project.log('pasted').turn(`Why this?\n${output}\nThe fix belongs in the client.`).turn('And the docs'))
  assert.match(
    handOff(project, 'pasted'),
    /Why this\?.*id=0\n.*\[…\]\nThe fix belongs in the client\.\n\[2\] And the docs/s,
  )
})

test('its commands run with nothing on PATH: the export, and each agent’s start', (t) => {
  const project = Project.for(t)
  project.save(project.log('quoted').turn('Print "$HOME" and `date`'))
  const { text, starts } = project.checkpoint('resume', 'quoted')
  const bin = project.folder('bin')
  const run = (command) =>
    execFileSync('/bin/sh', ['-c', command], { env: { ...project.env, PATH: bin }, encoding: 'utf8' })
  assert.match(run(text.match(/`(.* export .*)`/)[1]), /## Turn 1: Print/)

  assert.deepEqual(
    starts.map(({ agent }) => agent),
    ['claude', 'codex'],
  )
  for (const { agent, program, command } of starts) {
    project.write(join(bin, program), '#!/bin/sh\nprintf "%s\\n" "$PWD" "$@"', 0o755)
    assert.equal(project.run('checkpoint', 'resume', 'quoted', '--to', agent).stdout, `${command}\n`)
    assert.equal(run(command), `${project.workspace}\n${text}`)
  }
})

test('a secret that one text gives away is hidden in all, and so is what the user’s own patterns match', (t) => {
  const project = Project.for(t)
  project.configure({ secretPatterns: ['/acme-\\d{6}/i'] })
  const tools = [failing('mysql -uroot -pswordfish app', 'Access denied for swordfish')]
  project.save(
    project.log('leaky').turn('Try swordfish, licence ACME-123456', [{ tools }, { text: 'swordfish is wrong.' }]),
  )
  project.checkpoint('save', '--tier', 'archive')
  for (const text of [handOff(project), project.everything()]) {
    assert.match(text, /Try \[REDACTED\], licence \[REDACTED\]/)
    assert.doesNotMatch(text, /swordfish|123456/)
  }
  project.configure({ secretPatterns: ['(open'] })
  assert.match(project.run('checkpoint', 'resume').stderr, /pattern 1 of secretPatterns cannot be used: missing \)/)
})
