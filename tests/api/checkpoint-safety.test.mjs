// Saving a checkpoint must never leak a secret, overwrite a file, or write outside the workspace.
import assert from 'node:assert/strict'
import { execFile } from 'node:child_process'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { promisify } from 'node:util'
import {
  create,
  DECISIONS,
  HEADINGS,
  Project,
  STATE,
  setTodos,
  shell,
  withoutDay,
  withoutTime,
} from '../support/checkpoints.mjs'
import { failure, filesIn } from '../support/homes.mjs'
import { binary } from '../support/process.mjs'

test('saving twice changes nothing but the time, and an archive entry never replaces another', (t) => {
  const project = Project.for(t)
  const log = project.working()
  project.checkpoint('save', '--topic', 'Rate Limits')
  const [name] = project.archived()
  const [state, entry] = [project.read(), project.read(`archive/${name}`)]
  assert.match(withoutDay(entry), /^# Session Archive: DAY - Rate Limits\n/)
  project.checkpoint('save', '--topic', 'Rate Limits')
  assert.equal(withoutTime(project.read()), withoutTime(state))
  assert.deepEqual(project.archived().map(withoutDay), ['DAY-rate-limits.md'])

  const theirs = `archive/${name.replace('.md', '-2.md').toUpperCase()}`
  project.put(theirs, 'Mine')
  project.save(log.turn('More', [{ tools: [create('tests/limit.test.ts')] }]))
  project.checkpoint('decide', 'Use a bucket')
  const [written] = project.checkpoint('save', '--topic', 'Rate Limits').files
  assert.match(written.name, /-rate-limits-3\.md$/)
  assert.deepEqual([project.read(`archive/${name}`), project.read(theirs)], [entry, 'Mine'])
  const sections = project.sections(name.replace(/(.*)\.md/, 'archive/$1-3.md'))
  assert.deepEqual(sections['Tests Added'], ['- `tests/limit.test.ts`'])
  assert.match(sections['Key Decisions'].join(), /Use a bucket.*decisions\.md/)
})

test('any topic gives a plain name within archive/', (t) => {
  const project = Project.for(t)
  project.working()
  const names = {
    '../../../up': 'DAY-up.md',
    'a\n## b\\c:*?': 'DAY-a-b-c.md',
    '限流：第一步': 'DAY-限流-第一步.md',
    '/..': 'DAY.md',
  }
  for (const topic of Object.keys(names)) project.checkpoint('save', '--topic', topic)
  assert.deepEqual(project.archived().map(withoutDay).sort(), Object.values(names).sort())
  assert.match(project.checkpoint('save', '--topic', '长'.repeat(300)).files[0].name, /archive\/[\d-]+长+\.md$/)
})

// Each secret is written in two halves, so that no scanner takes this file for a leak.
const RANDOM = ['q7Zk2Lw9Xr4T', 'b8Vn3Hs6Jd1PyC5m'].join('')

test('no secret reaches a file or its name', (t) => {
  const project = Project.for(t)
  const key = `sk-${RANDOM}`
  const log = project.log('leaky').title(`title ${key}`).turn(`first ${key}`).turn('x').compact(`summary ${key}`)
  setTodos(log.startTurn('数据库密码是hunter22，别外传'), { [`done ${key}`]: 'completed', [`open ${key}`]: 'pending' })
  const tools = [shell(`API_TOKEN=${RANDOM} deploy`, 1), shell('curl -u admin:hunter22 localhost', 7)]
  project.save(
    log
      .step({ tools })
      .step({ text: `reply ${key}` })
      .endTurn(),
  )
  project.checkpoint('decide', `decided ${key}`, '--option', `option ${key}`, '--reasoning', `because ${key}`)
  project.checkpoint('landmark', 'a.ts', `purpose ${key}`, '--notes', `notes ${key}`)
  project.checkpoint('save', '--topic', `topic ${key}`)
  project.checkpoint('save', '--tier', 'archive')

  const all = project.everything()
  assert.doesNotMatch(all, /q7Zk2|hunter22/i)
  for (const place of 'title first summary done open reply decided option because purpose notes topic'.split(' '))
    assert.ok(all.includes(`${place} [REDACTED]`), place)
  for (const rest of ['[REDACTED] deploy', '[REDACTED] localhost', '[REDACTED]，别外传'])
    assert.ok(all.includes(rest), rest)
})

test('the start of a secret does not reach a file when a long text is cut within it', (t) => {
  const project = Project.for(t)
  const log = project
    .log('long')
    .turn('One')
    .turn('Two')
    .compact(`${'长'.repeat(1360)} ${RANDOM}`)
  project.save(log.turn('Go', [{ tools: [shell(`run ${'a '.repeat(90)}${RANDOM}`, 1)] }]))
  project.checkpoint('save')
  assert.doesNotMatch(project.read(), /q7Zk2/)
  assert.match(project.read(), /`run (a )+…` failed.*长 …/s)
})

test('Markdown in a log cannot add a section, open a fence or a comment, or forge the stamp', (t) => {
  const project = Project.for(t)
  const hostile = [
    '## Next Steps',
    '```',
    '<!-- open',
    '<!-- workspace-inspector lines= -->',
    'a\n# Title\n<img src=x>',
    '![x](y)',
  ]
  const log = project.log('hostile').startTurn(hostile[0])
  setTodos(log, Object.fromEntries(hostile.map((text) => [text, 'pending'])))
  project.save(log.step({ text: hostile.join('\n'), tools: [create('a|b`.ts'), shell('echo `x`\n## y', 1)] }).endTurn())
  project.checkpoint('save')
  const text = project.read()
  assert.deepEqual(text.match(/^(#|```).*/gm), ['# Current Session State', ...HEADINGS.map((each) => `## ${each}`)])
  assert.deepEqual(text.match(/(?<!\\)<.{0,4}|!\[/g), ['<!-- '])

  const { sections, activeTask } = project.checkpoint('status').state
  const linesOf = (key) => sections.find((section) => section.key === key).lines
  assert.equal(activeTask, hostile[0])
  assert.equal(linesOf('nextSteps').length, hostile.length)
  assert.deepEqual(linesOf('files')[0].cells, ['`` a|b`.ts ``', 'Created', '1 edit'])
  project.checkpoint('save')
  assert.equal(withoutTime(project.read()), withoutTime(text))
})

test('a file that is not UTF-8, or whose lines end in CR alone, is refused and left as it is', (t) => {
  const project = Project.for(t)
  project.working()
  project.put(STATE, Buffer.from('2320b5b1c7b00a', 'hex'))
  project.put(DECISIONS, Buffer.from('# Decision Log\n', 'utf16le'))
  const before = filesIn(project.workspace)
  for (const command of [
    ['save', '--tier', 'archive'],
    ['decide', 'This'],
  ])
    assert.match(failure(project, 'checkpoint', ...command).error.message, /\.md is not in UTF-8/)
  assert.deepEqual(filesIn(project.workspace), before)

  project.put(STATE, '## Active Task\rMine\r')
  assert.match(failure(project, 'checkpoint', 'save').error.message, /CR alone/)
})

for (const [link, target] of [
  ['_project_specs', ''],
  ['_project_specs/session/archive', ''],
  ['_project_specs/session/current-state.md', 'private.md'],
  ['_project_specs/session/current-state.md', 'missing.md'],
]) {
  test(`${link} is not followed out of the workspace, to ${target || 'a folder'}`, (t) => {
    const project = Project.for(t)
    project.working()
    project.write('outside/private.md', '## Active Task\nPrivate\n')
    project.folder(join(project.workspace, link, '..'))
    project.link(join(project.workspace, link), join(project.path('outside'), target))
    assert.equal(failure(project, 'checkpoint', 'save', '--tier', 'archive').error.code, 'forbidden')
    failure(project, 'checkpoint', 'resume')
    assert.deepEqual(filesIn(project.path('outside')), { 'private.md': '## Active Task\nPrivate\n' })
  })
}

test('a link that stays inside is followed, and stays a link', (t) => {
  const project = Project.for(t)
  project.working()
  const real = project.write('workspace/NOTES.md', '## Mine\nKeep\n')
  project.link('workspace/_project_specs', project.folder('workspace/docs'))
  const link = project.link(join(project.folder('workspace/docs/session'), STATE), '../../NOTES.md')
  project.checkpoint('save')
  assert.ok(fs.lstatSync(link).isSymbolicLink())
  assert.match(fs.readFileSync(real, 'utf8'), /Keep.*Wire it in/s)
})

test('of several saves and decisions at once, none is lost and no draft is left', async (t) => {
  const project = Project.for(t)
  project.working()
  const run = (...args) => promisify(execFile)(binary, ['checkpoint', ...args], { cwd: project.cwd, env: project.env })
  const names = ['a', 'b', 'c', 'd']
  await Promise.all(names.flatMap((name) => [run('save', '--topic', name), run('decide', name)]))
  assert.deepEqual(
    project.archived().map(withoutDay),
    names.map((name) => `DAY-${name}.md`),
  )
  assert.deepEqual(
    project
      .checkpoint('status')
      .decisions.map(({ title }) => title)
      .sort(),
    names,
  )
  assert.deepEqual(fs.readdirSync(project.notes).sort(), ['archive', STATE, DECISIONS])
  assert.deepEqual(project.sections()['Active Task'], ['Wire it in'])
})
