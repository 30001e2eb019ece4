// This folder shows a tool call as what it is: a command, an edit, a to-do list. This file tells which from the call's
// arguments. It goes mostly by their shape, since agents give the same tool different names.

import type { ToolCall } from '../../../../api/types.ts'
import { parseObject } from '../../../../ui/ToolArguments.tsx'
import { type FileEdit, hunkOf, parsePatch } from './asked-edits.ts'

export interface Todo {
  id?: string
  text: string
  status: 'pending' | 'in_progress' | 'completed' | 'dropped'
}

export interface Question {
  text: string
  options: { label: string; description?: string }[]
}

export type Call =
  | { kind: 'code'; text: string; language: string; isCommand: boolean; note?: string }
  | { kind: 'edit'; files: FileEdit[] }
  | { kind: 'todos'; todos: Todo[]; note?: string }
  | { kind: 'questions'; questions: Question[] }
  | { kind: 'prose'; text: string }

type Fields = Record<string, unknown>

const SHELLS = /^(bash|shell|shell_command|exec_command|local_shell|powershell|pwsh)$/i
const SCRIPTS = /^(run_code|exec)$/
const SUBAGENTS = /^(task|agent|subagent|subagent_fork|spawn_agent|sendmessage)$/i
const PATCH_START = '*** Begin Patch'

/** Returns the first of these fields that is a text. */
function textIn(fields: Fields, ...names: string[]): string | undefined {
  return names.map((name) => fields[name]).find((value) => typeof value === 'string')
}

/** Reads every item of a list, or gives up on the whole list, so that no item is silently left out. */
function readList<Item>(list: unknown, read: (fields: Fields) => Item | undefined): Item[] | undefined {
  if (!Array.isArray(list) || list.length === 0) return undefined
  const items = list.map((item) => (item && typeof item === 'object' ? read(item) : undefined))
  return items.every((item) => item !== undefined) ? items : undefined
}

/** Returns nothing for a call of no known kind, and for arguments that are cut short or malformed. */
export function readCall({ name, arguments: { text, truncated } }: ToolCall): Call | undefined {
  if (truncated) return undefined
  const tool = name ?? ''
  const fields = parseObject(text) ?? { input: text }
  return (
    readCode(tool, fields) ??
    readEdit(fields) ??
    readTodos(tool, fields) ??
    readQuestions(fields) ??
    readProse(tool, fields)
  )
}

function readCode(tool: string, fields: Fields): Call | undefined {
  const note = textIn(fields, 'description', 'justification')
  const script = SCRIPTS.test(tool) ? textIn(fields, 'code', 'input') : undefined
  if (script) return { kind: 'code', text: script.trim(), language: 'typescript', isCommand: false, note }
  const text = SHELLS.test(tool) ? (textIn(fields, 'command', 'cmd') ?? commandLineOf(fields.command)) : undefined
  if (!text) return undefined
  return { kind: 'code', text, language: /^p/i.test(tool) ? 'powershell' : 'bash', isCommand: true, note }
}

/** Gives "make test" for `["bash", "-lc", "make test"]` or `["make", "test"]`. */
function commandLineOf(words: unknown): string | undefined {
  if (!Array.isArray(words) || !words.every((word) => typeof word === 'string')) return undefined
  if (words.length === 3 && /sh -l?c$/.test(words.slice(0, 2).join(' '))) return words[2]
  return words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(' ')
}

function readEdit(fields: Fields): Call | undefined {
  const patch = textIn(fields, 'input', 'patch')
  const patched = patch?.trimStart().startsWith(PATCH_START) ? parsePatch(patch) : []
  if (patched.length > 0) return { kind: 'edit', files: patched }

  const name = textIn(fields, 'file_path', 'notebook_path', 'path')
  if (name === undefined) return undefined
  const text = textIn(fields, 'content', 'file_text', 'new_source')
  if (text !== undefined) return { kind: 'edit', files: [{ name, text, hunks: [] }] }
  const hunks = readList(fields.edits ?? [fields], (edit) => {
    const before = textIn(edit, 'old_string', 'old_str')
    const after = textIn(edit, 'new_string', 'new_str')
    return before === undefined && after === undefined ? undefined : hunkOf(before ?? '', after ?? '')
  })
  return hunks && { kind: 'edit', files: [{ name, hunks, replacesAll: fields.replace_all === true }] }
}

function readTodo(fields: Fields): Todo | undefined {
  const given = textIn(fields, 'status') ?? 'pending'
  const known = (['pending', 'in_progress', 'completed'] as const).find((status) => status === given)
  const status = given === 'deleted' || given === 'cancelled' ? 'dropped' : known
  const text = textIn(fields, 'content', 'step', 'subject')
  const id = fields.taskId === undefined ? undefined : String(fields.taskId)
  return status && (text ?? id) !== undefined ? { id, text: text ?? '', status } : undefined
}

function readTodos(tool: string, fields: Fields): Call | undefined {
  const isSingle = tool === 'TaskCreate' || (tool === 'TaskUpdate' && 'status' in fields)
  const todos = readList(isSingle ? [fields] : (fields.todos ?? fields.plan), readTodo)
  return todos && { kind: 'todos', todos, note: textIn(fields, 'explanation', 'description') }
}

function readQuestions(fields: Fields): Call | undefined {
  const readOption = (option: Fields) => {
    const label = textIn(option, 'label')
    return label === undefined ? undefined : { label, description: textIn(option, 'description') }
  }
  const questions = readList(fields.questions, (question) => {
    const text = textIn(question, 'question')
    return text === undefined ? undefined : { text, options: readList(question.options, readOption) ?? [] }
  })
  return questions && { kind: 'questions', questions }
}

function readProse(tool: string, fields: Fields): Call | undefined {
  const text = SUBAGENTS.test(tool) ? textIn(fields, 'prompt', 'message') : textIn(fields, 'plan')
  return text ? { kind: 'prose', text } : undefined
}

/** True if the call may have changed files in a way that the log records. A script can call the editing tools. */
export const mayEdit = (call: Call | undefined) =>
  call?.kind === 'edit' || (call?.kind === 'code' && (!call.isCommand || call.text.includes(PATCH_START)))
