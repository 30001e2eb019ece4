import type { Part, TextExcerpt, ToolCall } from '../../../api/types.ts'
import { joinWithDots } from '../../../i18n/formats.ts'
import { useLanguage } from '../../../i18n/language.ts'
import { pathWithin } from '../../../session/paths.ts'
import { useSession } from '../../../session/use-session.ts'
import { Disclosure } from '../../../ui/Disclosure.tsx'
import { Icon } from '../../../ui/Icon.tsx'
import { Chip } from '../../../ui/inline.tsx'
import { Markdown } from '../../../ui/Markdown.tsx'
import { ToolArguments } from '../../../ui/ToolArguments.tsx'
import { withoutTerminalCodes } from '../../../ui/terminal-codes.ts'
import { gistOf, injectedName, isCommandOutput, withoutCommandTags } from './injected.ts'

interface Props {
  part: Part
  /** For an answer, this is the call that it answers or refuses. */
  answered?: ToolCall | null
  isRunning: boolean
  isOpen: boolean
  onToggle(isOpen: boolean): void
  onShowAll(): void
}

/** Returns the start of a text, without the stars of the bold heading that Codex begins its reasoning with. */
const openingOf = (text: string) => text.slice(0, 200).replace(/^\*\*(.+?)\*\*/, '$1')

export function PartView(props: Props) {
  const { say } = useLanguage()
  const { part, answered, onShowAll } = props
  const { kind, content, tool } = part
  if (tool) return <ToolView {...props} tool={tool} />

  const text = withoutTerminalCodes(kind === 'injected' ? withoutCommandTags(content.text) : content.text)
  const more = <ShowAll of={content} onClick={onShowAll} />
  const asTyped = (
    <p class="wi-typed" dir="auto">
      {text}
    </p>
  )
  const folded = (name: string, subject: string, body = asTyped) => (
    <Disclosure {...props} name={name} subject={subject}>
      {body}
      <Attachments count={part.attachments} />
      {more}
    </Disclosure>
  )
  switch (kind) {
    case 'prompt':
      return (
        <div class="wi-bubble">
          {asTyped}
          {!content.text && part.attachments === 0 && say.outline.noText}
          <Attachments count={part.attachments} />
          {more}
        </div>
      )
    case 'answer':
      return (
        <div class="wi-bubble">
          <p class="wi-meta">
            {answered?.status === 'failed' ? say.reader.refusal(answered.name ?? '?') : say.reader.answer}
          </p>
          {asTyped}
          {more}
        </div>
      )
    case 'subagent':
      return (
        <Disclosure
          {...props}
          name={part.source === 'task' ? say.reader.subagentTask : say.reader.subagentReply}
          subject={openingOf(text)}
          isNested
        >
          <Markdown text={text} />
          {more}
        </Disclosure>
      )
    case 'reply':
      return (
        <>
          <Markdown text={text} />
          {more}
        </>
      )
    case 'turn':
      return <p class="wi-rule">{say.reader.unprompted(part.place.turn ?? 0)}</p>
    case 'failure':
      return (
        <div class="wi-error">
          {content.text ? asTyped : say.outline.status.failed}
          {more}
        </div>
      )
    case 'injected': {
      const name = injectedName(part, say)
      if (!name) return folded(say.reader.injected, joinWithDots([part.source, gistOf(part)]))
      return folded(name, gistOf(part), isCommandOutput(part) ? <pre class="wi-code">{text}</pre> : asTyped)
    }
    default:
      return folded(say.reader[kind as 'reasoning' | 'compaction'], openingOf(text))
  }
}

function ToolView(props: Props & { tool: ToolCall }) {
  const { say, format } = useLanguage()
  const { part, tool, isRunning, onShowAll } = props
  const { session } = useSession()
  const subject = withoutTerminalCodes(tool.subject ?? '')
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
      <p class="wi-meta" data-half="arguments">
        {say.reader.arguments}
      </p>
      <ToolArguments json={tool.arguments.text} asShown={withoutTerminalCodes} />
      <ShowAll of={tool.arguments} onClick={onShowAll} />
      {!isPending && (
        <>
          <p class="wi-meta" data-half="result">
            {tool.status === 'failed' ? say.reader.error : say.reader.result}
          </p>
          <pre class={tool.status === 'failed' ? 'wi-code wi-error' : 'wi-code'}>
            {withoutTerminalCodes(part.content.text)}
          </pre>
          <Attachments count={part.attachments} />
          <ShowAll of={part.content} onClick={onShowAll} />
        </>
      )}
    </Disclosure>
  )
}

function ShowAll({ of, onClick }: { of: TextExcerpt; onClick(): void }) {
  const { say, format } = useLanguage()
  if (!of.truncated) return null
  const showAll = ({ currentTarget }: MouseEvent) => {
    // The part takes the focus, since this button is about to disappear.
    ;(currentTarget as HTMLElement).closest<HTMLElement>('.wi-part')?.focus({ preventScroll: true })
    onClick()
  }
  return (
    <button type="button" class="wi-link" onClick={showAll}>
      {say.reader.showAll(format.size(of.bytes))}
    </button>
  )
}

function Attachments({ count }: { count: number }) {
  const { say } = useLanguage()
  return count > 0 ? <Chip>{say.outline.attachments(count)}</Chip> : null
}
