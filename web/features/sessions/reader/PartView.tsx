import { joinWithDots } from '../../../i18n/formats.ts'
import { useLanguage } from '../../../i18n/language.ts'
import { TerminalText } from '../../../ui/code/TerminalText.tsx'
import { Disclosure } from '../../../ui/Disclosure.tsx'
import { Marked } from '../../../ui/found-text.tsx'
import { Markdown } from '../../../ui/Markdown.tsx'
import { withoutTerminalCodes } from '../../../ui/terminal-codes.ts'
import { gistOf, injectedName, isCommandOutput, withoutCommandTags } from './injected.ts'
import { Attachments, type PartProps, ShowAll } from './part-controls.tsx'
import { ToolView } from './tools/ToolView.tsx'

/** Returns the start of a text, without the stars of the bold heading that Codex begins its reasoning with. */
const openingOf = (text: string) => text.slice(0, 200).replace(/^\*\*(.+?)\*\*/, '$1')

export function PartView(props: PartProps) {
  const { say } = useLanguage()
  const { part, answered, onShowAll } = props
  const { kind, content, tool } = part
  if (tool) return <ToolView {...props} tool={tool} />

  const text = withoutTerminalCodes(kind === 'injected' ? withoutCommandTags(content.text) : content.text)
  const more = <ShowAll of={content} onClick={onShowAll} />
  const asTyped = (
    <p class="wi-typed" dir="auto">
      <Marked text={text} />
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
      if (!isCommandOutput(part)) return folded(name, gistOf(part))
      const output = <TerminalText text={withoutCommandTags(content.text)} />
      return folded(name, gistOf(part), <pre class="wi-code">{output}</pre>)
    }
    default:
      return folded(say.reader[kind as 'reasoning' | 'compaction'], openingOf(text))
  }
}
