// Fills sandboxes with logs for the scenarios: generated ones of every agent, or copies of a folder's.
import * as fs from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { Project } from '../support/checkpoints.mjs'
import { addSession, addUnrelatedFiles, age, ageAll, attach, KINDS } from '../support/homes.mjs'
import { WorkBuddy } from '../support/workbuddy.mjs'

const AUTOMATION = `name = "Weekly"
prompt = "Sum up the week."
status = "ACTIVE"
rrule = "FREQ=WEEKLY;BYDAY=FR"
cwds = ["/srv/shop"]
`

function addWorkspace(project) {
  const files = ['README.md', 'src/app.ts', 'src/limit.ts', '.env', 'AGENTS.md', '.workbuddy/memory/2026-03-01.md']
  for (const name of [...files, '.workbuddy/skills/deploy/SKILL.md'])
    age(project.write(`workspace/${name}`, `# ${name}\n`), 3)
  age(project.write('workspace/run.sh', '#!/bin/sh\n', 0o755), 3)
  age(project.write('workspace/image.bin', Buffer.from([0, 255, 0])), 3)
  age(project.link('workspace/link', 'README.md'), 3)
  project.write('old-artifacts/one/plan.md', 'A plan')
  project.write('old-artifacts/loose.txt')
}

function addTroubledLogs(project) {
  fs.appendFileSync(project.save(project.claudeLog('damaged').turn('Cut short')), '{"type":\n{"type":"novel"}\n')
  project.save(project.log('future', { version: 99 }).turn('From a later release'))
  project.save(project.log('empty'))
  project.save(project.claudeLog('unpriced', { model: 'local-model' }).turn('What does this cost?'))
  const illustrated = project.log('illustrated').turn('Look at this')
  attach(project, 'an image', illustrated)
  project.save(illustrated)
}

/** A home with sessions of every agent, some of them damaged and one live at `now`, and things to clean. */
export function generatedHome(now) {
  const project = new Project()
  const app = new WorkBuddy(project)
  addWorkspace(project)
  project.working('work')
  for (const kind of KINDS) addSession(project, kind)
  addTroubledLogs(project)
  app.automation('weekly', AUTOMATION)
  app.automation('broken', 'name = ')
  app.workspace('one', project.workspace)
  ageAll(project, 3)
  addUnrelatedFiles(project)
  for (const path of [
    '.claude/debug/old.txt',
    '.claude/statsig/cache',
    '.claude/file-history/gone/a@v1',
    '.codex/log/codex-tui.log',
  ])
    age(project.write(join(project.home, path), 'old'), 400)

  const live = project.claudeLog('live', { time: now - 10_000 }).turn('Still at work')
  fs.utimesSync(project.save(live), new Date(now), new Date(now))
  project.markRunning(live)
  return project
}

/** The name that `folder` has in a user's home if it is an agent's home, or else undefined. */
function agentHomeName(folder) {
  const has = (pattern) => fs.globSync(pattern, { cwd: folder }).length > 0
  if (/workbuddy$/i.test(folder) || has('workbuddy.db')) return '.workbuddy'
  if (has('projects')) return '.claude'
  if (has('{sessions,archived_sessions}/**/rollout-*')) return '.codex'
  return has('sessions') ? '.dsh' : undefined
}

/** Yields `{ source, target }` for each agent's home beneath `folder`, and for each DSH log that lies outside one. */
export function* logsUnder(folder) {
  const target = agentHomeName(folder)
  if (target) return yield { source: folder, target }
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    const source = join(folder, entry.name)
    if (entry.isDirectory()) yield* logsUnder(source)
    else if (/^session.*\.jsonl(\.zstd)?$/.test(entry.name))
      yield { source, target: `.dsh/sessions/--loose--/${basename(folder)}/${entry.name}` }
  }
}

/** A home with a copy of what `logsUnder` has found. Links are left out, so nothing leads back to the original. */
export function copiedHome({ source, target }) {
  const project = new Project()
  const copy = join(project.home, target)
  project.folder(dirname(copy))
  const filter = (path) => path === source || !fs.lstatSync(path).isSymbolicLink()
  fs.cpSync(source, copy, { recursive: true, dereference: true, filter })
  for (const path of fs.readdirSync(project.home, { recursive: true })) fs.chmodSync(join(project.home, path), 0o700)
  ageAll(project, 3)
  return project
}
