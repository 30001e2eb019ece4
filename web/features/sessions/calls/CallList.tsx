import type { Ref } from 'preact'
import { get } from '../../../api/client.ts'
import type { ListedToolCall } from '../../../api/types.ts'
import { elapsedText } from '../../../i18n/elapsed.ts'
import { joinWithDots } from '../../../i18n/formats.ts'
import { useLanguage } from '../../../i18n/language.ts'
import { useNavigation } from '../../../session/navigation.tsx'
import { pathWithin } from '../../../session/paths.ts'
import { useDetail } from '../../../session/use-detail.ts'
import { useSession } from '../../../session/use-session.ts'
import { IconButton } from '../../../ui/controls.tsx'
import { Icon } from '../../../ui/Icon.tsx'
import { FetchStatus, Placeholder } from '../../../ui/notices.tsx'
import { Section } from '../../../ui/Section.tsx'
import { Select } from '../../../ui/Select.tsx'
import { withoutTerminalCodes } from '../../../ui/terminal-codes.ts'
import { useCallWords } from './words.ts'

export const ALL_CALLS = { status: '', tool: '', duration: '', sort: 'time', offset: 0 }
export type CallFilters = typeof ALL_CALLS

const PAGE_SIZE = 10
const MIN_MS: Record<string, number> = { '1s': 1000, '10s': 10_000, '1m': 60_000 }

interface Props {
  /** The list's card takes the focus when a total leads to it. */
  cardRef: Ref<HTMLDivElement>
  tools: string[]
  filters: CallFilters
  onChange(filters: CallFilters): void
}

/** Lists the session's tool calls a page at a time, under their filters. */
export function CallList({ cardRef, tools, filters, onChange }: Props) {
  const { format } = useLanguage()
  const words = useCallWords()
  const { id } = useSession()
  const { duration, ...query } = filters
  const fetchPage = async () => ({
    ...(await get('sessions/{id}/tool-calls', { id, ...query, minMs: MIN_MS[duration], limit: PAGE_SIZE })),
    offset: query.offset,
  })
  const detail = useDetail(fetchPage, { request: JSON.stringify(filters) })
  const { body } = detail
  const titles = {
    status: words.statuses,
    tool: { '': words.allTools, ...Object.fromEntries(tools.toSorted().map((name) => [name, name])) },
    duration: words.durations,
    sort: words.sorts,
  }
  const turnTo = (offset: number) => () => onChange({ ...filters, offset: Math.max(0, offset) })

  return (
    <Section name="calls" title={words.title} count={body && format.count(body.total)}>
      <div class="wi-card wi-flush" ref={cardRef} tabIndex={-1}>
        <div class="wi-call-filters">
          {(['status', 'tool', 'duration', 'sort'] as const).map((name) => (
            <Select
              key={name}
              label={words.filters[name]}
              titles={titles[name]}
              value={filters[name]}
              onChoose={(value) => onChange({ ...filters, [name]: value, offset: 0 })}
            />
          ))}
        </div>
        <FetchStatus of={detail} />
        {body?.total === 0 && <Placeholder>{words.noMatch}</Placeholder>}
        <ul class="wi-ranking">
          {body?.calls.map((call, index) => (
            <li key={String(body.offset + index)}>
              <CallRow call={call} />
            </li>
          ))}
        </ul>
        {body && (body.total > PAGE_SIZE || body.offset > 0) && (
          <div class="wi-pager">
            <IconButton
              icon="back"
              label={words.previous}
              onClick={body.offset > 0 ? turnTo(Math.min(body.offset, body.total) - PAGE_SIZE) : undefined}
            />
            <span class="wi-meta">{words.range(body.offset + 1, body.offset + body.calls.length, body.total)}</span>
            <IconButton
              icon="chevron"
              label={words.next}
              onClick={body.offset + PAGE_SIZE < body.total ? turnTo(body.offset + PAGE_SIZE) : undefined}
            />
          </div>
        )}
      </div>
    </Section>
  )
}

function CallRow({ call }: { call: ListedToolCall }) {
  const language = useLanguage()
  const { say } = language
  const { session } = useSession()
  const { goTo } = useNavigation()
  const { place, name, status, durationMs, exitCode, error, undone } = call
  const subject = withoutTerminalCodes(call.subject ?? '')
  const facts = [
    place.turn && say.turn(place.turn),
    call.time && language.format.time(call.time),
    undone && say.undone.mark,
    status === 'pending' && say.reader.noResult,
    exitCode !== null && say.reader.exitCode(exitCode),
    error && withoutTerminalCodes(error),
  ]
  return (
    <button type="button" class="wi-row wi-ranked" onClick={() => goTo(place)}>
      <span class="wi-text" title={subject}>
        {status === 'failed' && <Icon name="failed" tone="alarm" label={say.outline.status.failed} />}
        <span class="wi-name">{name}</span> <bdi>{pathWithin(session?.cwd, subject) ?? subject}</bdi>
      </span>
      <span class="wi-value">{elapsedText(language, durationMs)}</span>
      <span class="wi-text wi-meta" title={error ?? undefined}>
        {joinWithDots(facts)}
      </span>
    </button>
  )
}
