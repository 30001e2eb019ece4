// The sample's Claude Code session, in the lines that version 2.1 writes.
import { type EditName, linesOf, ROOT, type Workspace } from './workspace.ts'

export const CLAUDE_SESSION_ID = 'sample-heights-in-feet'

interface Call {
  name: string
  input: object
  output: string
  result: object | string
  ms: number
  isError?: boolean
}

class ClaudeLog {
  text = ''
  #now: number
  #serial = 0
  #cached = 0
  #context = 15_400

  constructor(start: number) {
    this.#now = start
  }

  prompt(content: string): void {
    this.#line(90_000, { type: 'user', message: { role: 'user', content } })
  }

  /** Adds one model call, which either ends the turn with a text or calls a tool. */
  reply(answer: string | Call): void {
    const id = `sample_${this.#serial}`
    const isText = typeof answer === 'string'
    const block = isText
      ? { type: 'text', text: answer }
      : { type: 'tool_use', id: `toolu_${id}`, name: answer.name, input: answer.input }
    const usage = {
      input_tokens: 4,
      cache_creation_input_tokens: this.#context - this.#cached,
      cache_read_input_tokens: this.#cached,
      output_tokens: Math.ceil(JSON.stringify(block).length / 3),
    }
    this.#cached = this.#context
    const message = {
      id: `msg_${id}`,
      role: 'assistant',
      model: 'claude-sonnet-4-5',
      content: [block],
      stop_reason: isText ? 'end_turn' : 'tool_use',
      usage,
    }
    this.#line(2000 + 30 * usage.output_tokens, { message, requestId: `req_${id}`, type: 'assistant' })
    if (isText) return
    const content = [
      { tool_use_id: `toolu_${id}`, type: 'tool_result', content: answer.output, is_error: answer.isError },
    ]
    this.#line(answer.ms, { type: 'user', message: { role: 'user', content }, toolUseResult: answer.result })
  }

  #line(afterMs: number, fields: { message: { role: string; content: unknown } } & Record<string, unknown>): void {
    this.#now += afterMs
    this.#context += Math.ceil(JSON.stringify(fields.message.content).length / 3)
    const line = {
      parentUuid: this.#serial > 0 ? `sample-line-${this.#serial}` : null,
      isSidechain: false,
      ...fields,
      uuid: `sample-line-${++this.#serial}`,
      timestamp: new Date(this.#now).toISOString(),
      cwd: ROOT,
      sessionId: CLAUDE_SESSION_ID,
      version: '2.1.358',
    }
    this.text += `${JSON.stringify(line)}\n`
  }
}

function read(workspace: Workspace, path: string): Call {
  const [filePath, content] = [`${ROOT}/${path}`, workspace.text(path)]
  const lines = linesOf(content)
  return {
    name: 'Read',
    input: { file_path: filePath },
    output: lines.map((line, index) => `${index + 1}\t${line}`).join('\n'),
    result: {
      type: 'text',
      file: { filePath, content, numLines: lines.length, startLine: 1, totalLines: lines.length },
    },
    ms: 15,
  }
}

function edit(workspace: Workspace, name: EditName): Call {
  const { path, before, after, original, hunk } = workspace.apply(name)
  const { start, above, removed, added, below } = hunk
  const filePath = `${ROOT}/${path}`
  const marked = (mark: string, lines: string[]) => lines.map((line) => mark + line)
  const patch = {
    oldStart: start,
    oldLines: above.length + removed.length + below.length,
    newStart: start,
    newLines: above.length + added.length + below.length,
    lines: [...marked(' ', above), ...marked('-', removed), ...marked('+', added), ...marked(' ', below)],
  }
  return {
    name: 'Edit',
    input: { file_path: filePath, old_string: before, new_string: after, replace_all: false },
    output: `The file ${filePath} has been updated successfully.`,
    result: {
      filePath,
      oldString: before,
      newString: after,
      originalFile: original,
      structuredPatch: [patch],
      userModified: false,
      replaceAll: false,
    },
    ms: 40,
  }
}

function bash(command: string, output: string, isError = false): Call {
  const result = isError ? `Error: ${output}` : { stdout: output, stderr: '', interrupted: false }
  return { name: 'Bash', input: { command }, output, result, ms: 900, isError }
}

export function heightsInFeet(workspace: Workspace, start: number): string {
  const log = new ClaudeLog(start)
  log.prompt('Add an option to print heights in feet')
  log.reply(read(workspace, 'tides/__main__.py'))
  for (const name of ['feetOption', 'heightInFeet', 'printHeight'] as const) log.reply(edit(workspace, name))
  log.reply(bash('pytest', 'Exit code 127\nbash: pytest: command not found', true))
  log.reply(bash('python -m unittest discover tests', 'Ran 1 test in 0.04s\n\nOK'))
  log.reply('`--feet` converts each height as it is printed. Everything else stays in metres.')
  log.prompt('Mention it in the README.')
  log.reply(read(workspace, 'README.md'))
  log.reply(edit(workspace, 'feetInReadme'))
  log.reply('The README has an example with `--feet` now.')
  return log.text
}
