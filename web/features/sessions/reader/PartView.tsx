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

interface Props {
  part: Part
  isRunning: boolean
  isOpen: boolean
  onToggle(isOpen: boolean): void
  onShowAll(): void
}

/** Returns the start of a text, without the stars of the bold heading that Codex begins its reasoning with. */
const openingOf = (text: string) => text.slice(0, 200).replace(/^\*\*(.+?)\*\*/, '$1')

export function PartView(props: Props) {
  const { say } = useLanguage()
  const { part, onShowAll } = props
  const { kind, content, tool } = part
  if (tool) return <ToolView {...props} tool={tool} />

  const more = <ShowAll of={content} onClick={onShowAll} />
  const asTyped = (
    <p class="wi-typed" dir="auto">
      {content.text}
    </p>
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
    case 'reply':
      return (
        <>
          <Markdown text={content.text} />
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
    default:
      return (
        <Disclosure {...props} name={say.reader[kind as 'reasoning']} subject={part.source ?? openingOf(content.text)}>
          {asTyped}
          <Attachments count={part.attachments} />
          {more}
        </Disclosure>
      )
  }
}

function ToolView(props: Props & { tool: ToolCall }) {
  const { say, format } = useLanguage()
  const { part, tool, isRunning, onShowAll } = props
  const { session } = useSession()
  const subject = tool.subject ?? ''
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
      <p class="wi-meta">{say.reader.arguments}</p>
      <ToolArguments json={tool.arguments.text} />
      <ShowAll of={tool.arguments} onClick={onShowAll} />
      {!isPending && (
        <>
          <p class="wi-meta">{tool.status === 'failed' ? say.reader.error : say.reader.result}</p>
          <pre class={tool.status === 'failed' ? 'wi-code wi-error' : 'wi-code'}>{part.content.text}</pre>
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
