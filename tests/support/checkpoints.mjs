// Provides a sandbox whose commands run in the workspace, and logs that give a checkpoint something to say.
import assert from 'node:assert/strict'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { filesIn } from './homes.mjs'
import { Sandbox } from './sandbox.mjs'

export const STATE = 'current-state.md'
export const DECISIONS = 'decisions.md'
export const LANDMARKS = 'code-landmarks.md'
export const HEADINGS = [
  'Active Task',
  'Current Status',
  'Context Summary',
  'Files Being Modified',
  'Next Steps',
  'Key Context to Preserve',
  'Resume Instructions',
]

export class Project extends Sandbox {
  cwd = this.workspace
  notes = join(this.workspace, '_project_specs/session')

  static for(t) {
    const project = new Project()
    t.after(() => project.remove())
    return project
  }

  checkpoint(...args) {
    return this.json('checkpoint', ...args)
  }

  put(name, content, mode) {
    return this.write(join(this.notes, name), content, mode)
  }

  read(name = STATE) {
    return fs.readFileSync(join(this.notes, name), 'utf8')
  }

  sections(name) {
    return sectionsOf(this.read(name))
  }

  archived() {
    return fs.readdirSync(join(this.notes, 'archive')).sort()
  }

  assertUntouched() {
    assert.deepEqual(fs.readdirSync(this.workspace), [])
  }

  /** Gives the names and contents of all the workspace's files as one text. */
  everything() {
    return Buffer.from(Object.entries(filesIn(this.workspace)).flat().join('\n'), 'latin1').toString()
  }

  /** Saves a DSH session that has finished one of three to-dos, has changed two files and has a failing test. */
  working(id = 'work', header = {}) {
    const log = this.log(id, header).startTurn('Add rate limits')
    setTodos(log, { 'Write the limiter': 'completed', 'Wire it in': 'in_progress', 'Document it': 'pending' })
    log.step({ tools: [create('src/limit.ts'), edit('src/app.ts'), shell('npm test', 1)] })
    this.save(log.step({ text: 'One test fails.' }).endTurn())
    return log
  }
}

/** Gives the lines under each `##` heading, without blank ones and the stamp. */
export function sectionsOf(text) {
  const parts = text.replaceAll('\r', '').split(/^## /m).slice(1)
  const lines = parts.map((part) => part.split('\n').filter((line) => line && !line.startsWith('<!-- workspace-')))
  return Object.fromEntries(lines.map(([heading, ...body]) => [heading, body]))
}

export const withoutTime = (text) => text.replace(/\d{4}-\d\d-\d\d \d\d:\d\d/, 'TIME')
export const withoutDay = (text) => text.replaceAll(/\d{4}-\d\d-\d\d/g, 'DAY')

/** Turns `{ text: status }` into a list of to-dos. */
export const todoList = (todos, key = 'content') =>
  Object.entries(todos).map(([text, status]) => ({ [key]: text, status }))

export function setTodos(log, todos) {
  log.event('todo/write', { todos: todoList(todos) })
  return log
}

// These functions describe calls of DSH's tools.
export const create = (path) => ['write', { file_path: path }, '<content>\nCreated file\n</content>']
export const edit = (path, outcome) => ['edit', { file_path: path }, 'Edited', outcome]
export const shell = (command, code) => ['bash', { command }, code ? `output\n[exit code: ${code}]` : 'output']
export const calls = (count) => [{ tools: Array.from({ length: count }, () => shell('ls')) }]
