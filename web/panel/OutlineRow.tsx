import { useRef } from 'preact/hooks'
import type { OutlineEntry } from '../api/types.ts'
import type { Messages } from '../i18n/en.ts'
import { useLanguage } from '../i18n/language.ts'
import { Icon, type IconName } from '../ui/Icon.tsx'
import type { Filter } from './outline-filter.ts'

interface Props {
  entry: OutlineEntry
  filter: Filter
  tabIndex: number
  isRunning: boolean
  isExpanded: boolean
  /** Set on the entry that was last jumped to. */
  visit: { isBusy: boolean } | undefined
  onExpand(isExpanded: boolean): void
  /** Missing where there is no chat to jump in. */
  onVisit: (() => void) | undefined
}

interface Mark {
  name: IconName
  label: string
  tone?: string
}

const STATUS_MARKS = {
  running: { name: 'running', tone: 'calm' },
  open: { name: 'stopped' },
  failed: { name: 'failed', tone: 'alarm' },
  interrupted: { name: 'stopped', tone: 'caution' },
  'output-limit': { name: 'warning', tone: 'caution' },
  blocked: { name: 'lock', tone: 'caution' },
} as const

function marksOf(entry: OutlineEntry, isRunning: boolean, say: Messages): Mark[] {
  const marks: Mark[] = []
  const status = entry.status === 'open' && isRunning ? 'running' : entry.status
  if (status !== 'completed') marks.push({ ...STATUS_MARKS[status], label: say.outline.status[status] })
  if (entry.compactions > 0) {
    marks.push({ name: 'compacted', tone: 'calm', label: say.outline.compacted(entry.compactions) })
  }
  return marks
}

function Marked({ text, filter }: { text: string; filter: Filter }) {
  return <>{filter.split(text).map((piece, i) => (i % 2 ? <mark key={String(i)}>{piece}</mark> : piece))}</>
}

export function OutlineRow({ entry, filter, tabIndex, isRunning, isExpanded, visit, onExpand, onVisit }: Props) {
  const { say, format } = useLanguage()
  const marks = marksOf(entry, isRunning, say)
  const element = useRef<HTMLDivElement>(null)
  const expand = (wanted: boolean) => {
    onExpand(wanted)
    if (wanted) requestAnimationFrame(() => element.current?.scrollIntoView({ block: 'nearest' }))
  }
  const toggle = () => expand(!isExpanded)
  const onKeyDown = ({ key }: KeyboardEvent) => {
    if (key === 'ArrowRight' || key === 'ArrowLeft') expand(key === 'ArrowRight')
  }
  const withoutText = entry.attachments > 0 ? say.outline.attachments(entry.attachments) : say.outline.noText

  return (
    <div
      ref={element}
      class="wi-entry"
      data-status={entry.status}
      data-expanded={isExpanded}
      data-inherited={entry.inherited}
    >
      <div class="wi-row" aria-current={Boolean(visit)}>
        <button
          type="button"
          class="wi-twisty"
          aria-label={say.outline.details}
          aria-expanded={isExpanded}
          tabIndex={tabIndex}
          onClick={toggle}
        >
          <Icon name="chevron" />
        </button>
        <button type="button" data-main tabIndex={tabIndex} onClick={onVisit ?? toggle} onKeyDown={onKeyDown}>
          {entry.steered && <Icon name="steered" label={say.outline.steered} />}
          <span class="wi-text" dir="auto" title={isExpanded ? undefined : entry.summary}>
            <Marked text={entry.summary || withoutText} filter={filter} />
          </span>
          {visit?.isBusy && <Icon name="running" label={say.loading} />}
          {marks.map((mark) => (
            <Icon key={mark.name} {...mark} />
          ))}
          <time class="wi-meta">{format.time(entry.time)}</time>
        </button>
      </div>
      {isExpanded && <Details entry={entry} filter={filter} marks={marks} />}
    </div>
  )
}

function Details({ entry, filter, marks }: { entry: OutlineEntry; filter: Filter; marks: Mark[] }) {
  const { say } = useLanguage()
  const withoutReply = entry.status === 'open' ? say.outline.noReplyYet : say.outline.noReply
  const facts = [
    say.outline.toolCalls(entry.toolCount),
    entry.attachments > 0 && say.outline.attachments(entry.attachments),
    entry.steered && say.outline.steered,
    entry.inherited && say.outline.inherited,
  ]
  const chips: Omit<Mark, 'name'>[] = [...facts.flatMap((label) => (label ? { label } : [])), ...marks]
  return (
    <div class="wi-entry-details">
      {(entry.reply || !entry.error) && (
        <p dir="auto">{entry.reply ? <Marked text={entry.reply} filter={filter} /> : withoutReply}</p>
      )}
      {entry.error && <p class="wi-error">{entry.error}</p>}
      <p class="wi-chips">
        {chips.map(({ label, tone }) => (
          <span key={label} class="wi-chip" data-tone={tone}>
            {label}
          </span>
        ))}
      </p>
    </div>
  )
}
