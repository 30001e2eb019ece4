import { useRef } from 'preact/hooks'
import type { OutlineEntry } from '../api/types.ts'
import { useLanguage } from '../i18n/language.ts'
import { type Mark, marksOf } from '../session/entry-marks.ts'
import { allOf } from '../session/figures.ts'
import { useNavigation } from '../session/navigation.ts'
import { Chip } from '../ui/Chip.tsx'
import { Icon } from '../ui/Icon.tsx'
import { Marked } from '../ui/Marked.tsx'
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
  onVisit(): void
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
        <button type="button" data-main tabIndex={tabIndex} onClick={onVisit} onKeyDown={onKeyDown}>
          {entry.steered && <Icon name="steered" label={say.outline.steered} />}
          <span class="wi-text" dir="auto" title={isExpanded ? undefined : entry.summary}>
            <Marked pieces={filter.split(entry.summary || withoutText)} />
          </span>
          {visit?.isBusy && <Icon name="running" label={say.loading} />}
          {marks.map((mark) => (
            <Icon key={mark.name} {...mark} />
          ))}
          <time class="wi-meta">{format.time(entry.time)}</time>
        </button>
      </div>
      {isExpanded && <Details entry={entry} filter={filter} marks={marks} tabIndex={tabIndex} />}
    </div>
  )
}

function Details({ entry, filter, marks, tabIndex }: Pick<Props, 'entry' | 'filter' | 'tabIndex'> & { marks: Mark[] }) {
  const { say, format } = useLanguage()
  const { read } = useNavigation()
  const withoutReply = entry.status === 'open' ? say.outline.noReplyYet : say.outline.noReply
  const facts = [
    say.outline.toolCalls(entry.toolCount),
    allOf(entry.tokens) > 0 && say.tokens(format.compact(allOf(entry.tokens))),
    entry.attachments > 0 && say.outline.attachments(entry.attachments),
    entry.steered && say.outline.steered,
    entry.inherited && say.outline.inherited,
  ]
  const chips: Omit<Mark, 'name'>[] = [...facts.flatMap((label) => (label ? { label } : [])), ...marks]
  return (
    <div class="wi-entry-details">
      {(entry.reply || !entry.error) && (
        <p dir="auto">{entry.reply ? <Marked pieces={filter.split(entry.reply)} /> : withoutReply}</p>
      )}
      {entry.error && <p class="wi-error">{entry.error}</p>}
      <p class="wi-chips">
        {chips.map(({ label, tone }) => (
          <Chip key={label} tone={tone}>
            {label}
          </Chip>
        ))}
        <button type="button" class="wi-link" tabIndex={tabIndex} onClick={() => read({ entry: entry.index })}>
          {say.outline.openInFull}
        </button>
      </p>
    </div>
  )
}
