// Each editor really changes the sandbox's files, and logs the change as its agent does. git makes the hunks.
import { spawnSync } from 'node:child_process'
import * as fs from 'node:fs'
import { dirname, join, relative, resolve } from 'node:path'

const withLf = (text) => text.replaceAll('\r\n', '\n')

/** Gives every file beneath `folder` with its text. */
export function treeOf(folder) {
  const files = fs.readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile())
  const paths = files.map((entry) => join(entry.parentPath, entry.name)).sort()
  return Object.fromEntries(paths.map((path) => [relative(folder, path), fs.readFileSync(path, 'utf8')]))
}

class Editor {
  /** `log` gets the edits, and is saved by `turn`. */
  constructor(sandbox, log) {
    Object.assign(this, { sandbox, log, id: log.id ?? log.header.id })
  }

  /** Logs a whole turn, in which `work` edits. */
  turn(prompt, work) {
    this.begin(prompt)
    work(this)
    this.end()
    this.sandbox.save(this.log)
    return this
  }

  path(name) {
    return resolve(this.sandbox.workspace, name)
  }

  read(name) {
    return fs.existsSync(this.path(name)) ? fs.readFileSync(this.path(name), 'utf8') : null
  }

  put(name, text) {
    fs.mkdirSync(dirname(this.path(name)), { recursive: true })
    fs.writeFileSync(this.path(name), text)
  }

  /** Replaces text whatever the file's line ends, and returns the file's text before and after. */
  replace(name, from, to) {
    const before = this.read(name)
    const ended = (text) => (before.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text)
    const after = before.split(ended(from)).join(ended(to))
    this.put(name, after)
    return [before, after]
  }

  /** Returns a unified diff without its file headers. */
  diff(before, after, context) {
    const files = [before, after].map((text, index) => this.sandbox.write(`scratch/${index}`, text))
    const options = { env: this.sandbox.env, encoding: 'utf8' }
    const { stdout } = spawnSync(
      'git',
      ['diff', '--no-index', '--no-indent-heuristic', `-U${context}`, ...files],
      options,
    )
    return stdout.includes('\n@@') ? stdout.slice(stdout.indexOf('\n@@') + 1) : ''
  }

  /** Returns the hunks in the shape of the npm package `diff`, which both DSH and Claude Code use. */
  hunks(before, after) {
    const hunks = this.diff(withLf(before), withLf(after), 3)
      .split(/^(?=@@)/m)
      .filter(Boolean)
    return hunks.map((hunk) => {
      const [header, ...lines] = hunk.slice(0, -1).split('\n')
      const [oldStart, oldLines = 1, newStart, newLines = 1] = /-(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))?/
        .exec(header)
        .slice(1)
        .map((number) => number && Number(number))
      return { oldStart, oldLines, newStart, newLines, lines }
    })
  }
}

export class DshEditor extends Editor {
  constructor(sandbox, id = 'dsh', header = {}) {
    super(sandbox, sandbox.log(id, header))
  }

  begin(prompt) {
    this.log.startTurn(prompt)
  }

  end() {
    this.log.step({ text: 'Done.' }).endTurn()
  }

  call(...tool) {
    this.log.step({ tools: [tool] })
  }

  edit(name, from, to, { all = false } = {}) {
    const meta = this.#meta(name, ...this.replace(name, from, to))
    const args = { file_path: name, old_string: from, new_string: to, replace_all: all }
    this.call('edit', args, `The file ${this.path(name)} has been updated successfully.`, { meta })
  }

  write(name, content) {
    const before = this.read(name)
    this.put(name, content)
    const result = `<path>${this.path(name)}</path>\n<type>file</type>\n<content>\n${before === null ? 'Created' : 'Updated'} file\n</content>`
    this.call('write', { file_path: name, content }, result, { meta: this.#meta(name, before ?? content, content) })
  }

  #meta(path, before, after) {
    const diffs = this.hunks(before.replace('\uFEFF', ''), after.replace('\uFEFF', '')).map(({ lines }) => {
      const side = (mark) => lines.filter((line) => line[0] === ' ' || line[0] === mark).map((line) => line.slice(1))
      return { path, oldText: side('-').length > 0 ? side('-').join('\n') : null, newText: side('+').join('\n') }
    })
    return { diffs }
  }
}

export class ClaudeEditor extends Editor {
  /** Claude Code leaves out the text before an edit if the file is large. */
  logsOriginal = true

  constructor(sandbox, id = 'claude', options = {}) {
    super(sandbox, options.log ?? sandbox.claudeLog(id, options))
  }

  begin(prompt) {
    this.log.prompt(prompt)
  }

  end() {
    this.log.reply({ text: 'Done.' })
  }

  call(...tool) {
    this.log.reply({ tools: [tool] })
  }

  edit(name, from, to, { all = false } = {}) {
    const takesLineEnd = to === '' && !from.endsWith('\n') && withLf(this.read(name)).includes(`${from}\n`)
    const [before, after] = this.replace(name, takesLineEnd ? `${from}\n` : from, to)
    const input = { file_path: this.path(name), old_string: from, new_string: to, replace_all: all }
    const toolUseResult = {
      filePath: this.path(name),
      oldString: from,
      newString: to,
      ...this.#patch(before, after),
      replaceAll: all,
    }
    this.call('Edit', input, `The file ${this.path(name)} has been updated successfully.`, { toolUseResult })
  }

  write(name, content) {
    const before = this.read(name)
    this.put(name, content)
    const change =
      before === null
        ? { type: 'create', originalFile: null, structuredPatch: [] }
        : { type: 'update', ...this.#patch(before, content) }
    const result =
      before === null
        ? `File created successfully at: ${this.path(name)}`
        : `The file ${this.path(name)} has been updated successfully.`
    this.call('Write', { file_path: this.path(name), content }, result, {
      toolUseResult: { filePath: this.path(name), content, ...change },
    })
  }

  #patch(before, after) {
    const withSpaces = (text) => text.replace(/^\t+/gm, (tabs) => '  '.repeat(tabs.length))
    return {
      originalFile: this.logsOriginal ? withLf(before) : null,
      structuredPatch: this.hunks(withSpaces(before), withSpaces(after)),
    }
  }
}

export class CodexEditor extends Editor {
  #calls = 0

  constructor(sandbox, options = {}) {
    super(sandbox, sandbox.codexLog(options))
  }

  begin(prompt) {
    this.log.prompt(prompt)
  }

  end() {
    this.log.reply({ text: 'Done.' }).end()
  }

  edit(name, from, to) {
    this.#patch(name, { type: 'update', unified_diff: this.diff(...this.replace(name, from, to), 1), move_path: null })
  }

  write(name, content) {
    const before = this.read(name)
    this.put(name, content)
    this.#patch(
      name,
      before === null ? { type: 'add', content } : { type: 'update', unified_diff: this.diff(before, content, 1) },
    )
  }

  /** Adds a file whether or not it exists. */
  add(name, content) {
    this.put(name, content)
    this.#patch(name, { type: 'add', content })
  }

  remove(name) {
    this.#patch(name, { type: 'delete', content: this.read(name) })
    fs.rmSync(this.path(name))
  }

  move(name, newName, content = this.read(name)) {
    this.#patch(name, {
      type: 'update',
      unified_diff: this.diff(this.read(name), content, 1),
      move_path: this.path(newName),
    })
    fs.mkdirSync(dirname(this.path(newName)), { recursive: true })
    fs.renameSync(this.path(name), this.path(newName))
    this.put(newName, content)
  }

  #patch(name, change) {
    const id = `call_${this.id}_${++this.#calls}`
    const input = `*** Begin Patch\n*** Update File: ${name}\n*** End Patch`
    this.log.record('response_item', { type: 'custom_tool_call', call_id: id, name: 'apply_patch', input })
    this.log.event('item_completed', {
      item: { type: 'FileChange', id, changes: { [this.path(name)]: change }, status: 'completed' },
    })
    const output = `Exit code: 0\nOutput:\nSuccess. Updated the following files:\nM ${name}\n`
    this.log.record('response_item', { type: 'custom_tool_call_output', call_id: id, output })
  }
}

export const EDITORS = { dsh: DshEditor, claude: ClaudeEditor, codex: CodexEditor }

/** Gives the text "line 1" to "line COUNT". */
export const numberedLines = (count) => Array.from({ length: count }, (_, index) => `line ${index + 1}\n`).join('')
