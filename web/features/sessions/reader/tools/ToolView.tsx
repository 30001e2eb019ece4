import { useLayoutEffect, useMemo, useRef } from 'preact/hooks'
import type { Part, ToolCall } from '../../../../api/types.ts'
import { joinWithDots } from '../../../../i18n/formats.ts'
import { useLanguage } from '../../../../i18n/language.ts'
import { pathWithin } from '../../../../session/paths.ts'
import { useSession } from '../../../../session/use-session.ts'
import { adoptStyles } from '../../../../ui/adopt-styles.ts'
import { Copyable } from '../../../../ui/code/CodeBlock.tsx'
import { TerminalText } from '../../../../ui/code/TerminalText.tsx'
import { Disclosure } from '../../../../ui/Disclosure.tsx'
import { Marked } from '../../../../ui/found-text.tsx'
import { Icon } from '../../../../ui/Icon.tsx'
import { Chip } from '../../../../ui/inline.tsx'
import { Markdown } from '../../../../ui/Markdown.tsx'
import { Loading } from '../../../../ui/notices.tsx'
import { ToolArguments } from '../../../../ui/ToolArguments.tsx'
import { withoutTerminalCodes } from '../../../../ui/terminal-codes.ts'
import { BreakHere } from '../../../breakpoints/BreakHere.tsx'
import { ruleForCall } from '../../../breakpoints/suggested-rules.ts'
import { Attachments, type PartProps, ShowAll } from '../part-controls.tsx'
import { type ReaderWords, useReaderWords } from '../words.ts'
import { CallBody } from './CallBody.tsx'
import { hasNumberedLines, NumberedFile } from './NumberedFile.tsx'
import { type Call, mayEdit, readCall } from './read-call.ts'
import styles from './tools.css' with { type: 'text' }

adoptStyles(styles)

type Props = PartProps & { tool: ToolCall }

export function ToolView(props: Props) {
  const { say, format } = useLanguage()
  const words = useReaderWords()
  const { tool, isRunning } = props
  const { session } = useSession()
  const call = useMemo(() => readCall(tool), [tool])
  const subject = withoutTerminalCodes(subjectOf(call, tool, words))
  const isPending = tool.status === 'pending'
  const figures = [
    tool.tokens !== null && say.tokens(`≈${format.compact(tool.tokens)}`),
    tool.durationMs !== null && format.duration(tool.durationMs),
  ]
  const aside = (
    <>
      {tool.status === 'failed' && <Icon name="failed" tone="alarm" label={say.outline.status.failed} />}
      {isPending && isRunning && <Icon name="running" tone="calm" label={say.outline.status.running} />}
      {isPending && !isRunning && <Chip>{say.reader.noResult}</Chip>}
      {tool.exitCode !== null && <Chip tone="caution">{say.reader.exitCode(tool.exitCode)}</Chip>}
      <span class="wi-meta">{joinWithDots(figures)}</span>
    </>
  )
  return (
    <Disclosure
      {...props}
      name={tool.name ?? '?'}
      subject={pathWithin(session?.cwd, subject) ?? subject}
      aside={aside}
      isNested={tool.nested}
    >
      {props.isLoading && tool.arguments.truncated ? <Loading /> : <OpenCall {...props} call={call} />}
      {!props.isExported && <BreakHere suggest={() => ruleForCall(tool, session?.cwd)} />}
    </Disclosure>
  )
}

/** A to-do list has no one telling argument, so its row says how far the work is. */
function subjectOf(call: Call | undefined, { subject }: ToolCall, words: ReaderWords): string {
  if (call?.kind !== 'todos') return subject ?? ''
  const [first, ...others] = call.todos
  if (first && others.length === 0) return first.text || `${words.task(first.id ?? '')} · ${words.todos[first.status]}`
  const doneCount = call.todos.filter(({ status }) => status === 'completed').length
  const current = call.todos.find(({ status }) => status === 'in_progress')
  return joinWithDots([words.todosDone(doneCount, call.todos.length), current?.text])
}

const asShown = (text: string) => <Marked text={withoutTerminalCodes(text)} />

function OpenCall(props: Props & { call: Call | undefined }) {
  const { say } = useLanguage()
  const words = useReaderWords()
  const { part, tool, call, isWhole, found, isLoading, isRawOpen, onToggleRaw, onShowAll } = props
  const steps = tool.status === 'succeeded' && mayEdit(call) ? props.steps : []
  const rawButton = useRef<HTMLButtonElement>(null)

  // A match can lie in an argument that only the raw view shows.
  const isReadyToCheck = found !== undefined && !isLoading && steps !== undefined
  // biome-ignore lint/correctness/useExhaustiveDependencies: The user may close the raw view again afterwards.
  useLayoutEffect(() => {
    const body = rawButton.current?.parentElement
    if (isReadyToCheck && body && !body.querySelector('.wi-found')) onToggleRaw(true)
  }, [isReadyToCheck, found])

  const raw = (
    <>
      <p class="wi-meta" data-half={call ? undefined : 'arguments'}>
        {say.reader.arguments}
      </p>
      <ToolArguments json={tool.arguments.text} asShown={asShown} />
      <ShowAll of={tool.arguments} onClick={onShowAll} />
    </>
  )
  const result = tool.status !== 'pending' && <Result part={part} tool={tool} call={call} onShowAll={onShowAll} />
  if (!call)
    return (
      <>
        {raw}
        {result}
      </>
    )

  // The result of a successful edit or to-do list only says so.
  const isResultRoutine = tool.status === 'succeeded' && (call.kind === 'edit' || call.kind === 'todos')
  return (
    <>
      <div class="wi-call" data-half="arguments">
        <CallBody call={call} status={tool.status} steps={steps} isWhole={isWhole} />
      </div>
      {!isResultRoutine && result}
      <button
        type="button"
        class="wi-link wi-raw-toggle"
        ref={rawButton}
        aria-expanded={isRawOpen}
        onClick={() => onToggleRaw(!isRawOpen)}
      >
        {isResultRoutine ? words.rawWithResult : words.raw}
      </button>
      {isRawOpen && raw}
      {isRawOpen && isResultRoutine && result}
    </>
  )
}

interface ResultProps {
  part: Part
  tool: ToolCall
  call: Call | undefined
  onShowAll(): void
}

function Result({ part: { content, attachments }, tool, call, onShowAll }: ResultProps) {
  const { say } = useLanguage()
  const words = useReaderWords()
  const hasFailed = tool.status === 'failed'
  // Claude Code wraps some errors in a tag that its own screen does not show.
  const text = content.text.replace(/^<tool_use_error>|<\/tool_use_error>$/g, '')
  const plain = withoutTerminalCodes(text)

  const body = () => {
    if (!hasFailed && call?.kind === 'prose') return <Markdown text={plain} />
    if (!hasFailed && tool.name?.toLowerCase() === 'read' && hasNumberedLines(plain))
      return <NumberedFile text={plain} name={tool.subject ?? ''} isCut={content.truncated} />
    const output = (
      <pre class={hasFailed ? 'wi-code wi-error' : 'wi-code'}>
        <TerminalText text={text} />
      </pre>
    )
    // A text that is cut short has no button, since a copy of its start would pass for all of it.
    return content.truncated ? output : <Copyable text={plain}>{output}</Copyable>
  }
  return (
    <>
      <p class="wi-meta" data-half="result">
        {hasFailed ? say.reader.error : text || attachments > 0 ? say.reader.result : words.noOutput}
      </p>
      {text && body()}
      <Attachments count={attachments} />
      <ShowAll of={content} onClick={onShowAll} />
    </>
  )
}
