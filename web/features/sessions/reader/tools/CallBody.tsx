import { useState } from 'preact/hooks'
import type { ToolCall } from '../../../../api/types.ts'
import { pathWithin } from '../../../../session/paths.ts'
import { useSession } from '../../../../session/use-session.ts'
import { CodeBlock } from '../../../../ui/code/CodeBlock.tsx'
import { Marked } from '../../../../ui/found-text.tsx'
import { PathIcon } from '../../../../ui/Icon.tsx'
import { Chip } from '../../../../ui/inline.tsx'
import { Markdown } from '../../../../ui/Markdown.tsx'
import { Loading } from '../../../../ui/notices.tsx'
import { withoutTerminalCodes } from '../../../../ui/terminal-codes.ts'
import { DiffView } from '../../../changes/DiffView.tsx'
import { focusPartOf, type ShownEdit } from '../part-controls.tsx'
import { useReaderWords } from '../words.ts'
import type { FileEdit } from './asked-edits.ts'
import type { Call, Question, Todo } from './read-call.ts'

interface Props {
  call: Call
  status: ToolCall['status']
  /** These are the edits that the log records for the call. They are missing while they load. */
  steps: ShownEdit[] | undefined
  /** If true, long texts are shown whole. */
  isWhole: boolean
}

/** Shows what a call of a known kind asked for, and the edits that it made. */
export function CallBody({ call, status, steps, isWhole }: Props) {
  const edits = (files: FileEdit[]) =>
    files.map((file, i) => <FileEditView key={String(i)} file={file} status={status} isWhole={isWhole} />)
  switch (call.kind) {
    case 'code':
      return (
        <>
          <Note text={call.note} />
          <div class={call.isCommand ? 'wi-command' : undefined}>
            <LongCode text={call.text} name={call.language} isWhole={isWhole} />
          </div>
          {edits(steps?.map(editOf) ?? [])}
        </>
      )
    case 'edit':
      if (!steps) return <Loading />
      return (
        <>{edits(steps.length > 0 ? steps.map((step) => withWrittenText(editOf(step), call.files)) : call.files)}</>
      )
    case 'todos':
      return (
        <>
          <TodoList todos={call.todos} />
          <Note text={call.note} />
        </>
      )
    case 'questions':
      return (
        <>
          {call.questions.map((question, i) => (
            <QuestionView key={String(i)} {...question} />
          ))}
        </>
      )
    case 'prose':
      return <Markdown text={withoutTerminalCodes(call.text)} />
  }
}

const editOf = (step: ShownEdit): FileEdit => ({ ...step, hunks: step.hunks ?? [] })

/** A file that was written with nothing to compare it to reads better as its text than as a diff of added lines. */
function withWrittenText(edit: FileEdit, asked: FileEdit[]): FileEdit {
  const hasOldLines = edit.hunks.some(({ lines }) => lines.some((line) => /^[ -]/.test(line)))
  return hasOldLines || asked.length > 1 ? edit : { ...edit, text: asked[0]?.text }
}

const plain = (text: string) => <Marked text={withoutTerminalCodes(text)} />

function Note({ text }: { text: string | undefined }) {
  return text ? (
    <p class="wi-meta wi-typed" dir="auto">
      {plain(text)}
    </p>
  ) : null
}

const FIRST_LINES = 200

function LongCode({ text, name, isWhole }: { text: string; name: string; isWhole: boolean }) {
  const words = useReaderWords()
  const [wasAsked, setAsked] = useState(false)
  const lineCount = text.trimEnd().split('\n').length
  const isCut = lineCount > FIRST_LINES && !isWhole && !wasAsked
  const showAll = (event: MouseEvent) => {
    focusPartOf(event)
    setAsked(true)
  }
  return (
    <>
      <CodeBlock text={withoutTerminalCodes(text)} name={name} maxLines={isCut ? FIRST_LINES : undefined} />
      {isCut && (
        <button type="button" class="wi-link" onClick={showAll}>
          {words.allLines(lineCount)}
        </button>
      )}
    </>
  )
}

function FileEditView({ file, status, isWhole }: { file: FileEdit; status: ToolCall['status']; isWhole: boolean }) {
  const words = useReaderWords()
  const { session } = useSession()
  const { name, oldName, hunks, text, notes } = file
  const statuses: Record<string, string | undefined> = words.fileStatus
  const facts = [
    oldName && words.movedFrom(oldName),
    statuses[file.status ?? ''],
    file.replacesAll && words.everyOccurrence,
    notes?.includes('old-text-unknown') && words.oldTextUnknown,
    notes?.includes('old-text-assumed') && words.oldTextAssumed,
  ]
  return (
    <>
      <p class="wi-chips wi-edited-file">
        <bdi>{plain(pathWithin(session?.cwd, name) ?? name)}</bdi>
        {status === 'failed' && <Chip tone="alarm">{words.notApplied}</Chip>}
        {status === 'pending' && <Chip tone="caution">{words.proposed}</Chip>}
        {facts.map((fact) => fact && <Chip key={fact}>{fact}</Chip>)}
      </p>
      {text ? (
        <LongCode text={text} name={name} isWhole={isWhole} />
      ) : (
        hunks.length > 0 && <DiffView hunks={hunks} name={name} />
      )}
    </>
  )
}

const RING = 'M8 2.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11Z'
const TODO_ICONS: Record<Todo['status'], { path: string; tone?: string }> = {
  pending: { path: RING },
  in_progress: { path: `${RING}M8 5v3l2 1.25`, tone: 'calm' },
  completed: { path: `${RING}m-2.25 5.6 1.6 1.6 2.9-3.2`, tone: 'good' },
  dropped: { path: `${RING}M5.75 8h4.5` },
}

function TodoList({ todos }: { todos: Todo[] }) {
  const words = useReaderWords()
  return (
    <ul class="wi-todos">
      {todos.map(({ id = '', text, status }, i) => (
        <li key={String(i)} data-status={status}>
          <PathIcon name="todo" label={words.todos[status]} {...TODO_ICONS[status]} />
          <bdi>{text ? plain(text) : `${words.task(id)} · ${words.todos[status]}`}</bdi>
        </li>
      ))}
    </ul>
  )
}

function QuestionView({ text, options }: Question) {
  return (
    <div class="wi-markdown" dir="auto">
      <p>{plain(text)}</p>
      {options.length > 0 && (
        <ul>
          {options.map(({ label, description }, i) => (
            <li key={String(i)}>
              <strong>{plain(label)}</strong> {description && plain(description)}
            </li>
          ))}
        </ul>
      )}
    </div>
  )
}
