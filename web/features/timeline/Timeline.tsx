// This folder shows where a session's time went: its totals, its longest calls, its turns, and one turn's waterfall.

import { get } from '../../api/client.ts'
import type { Span, TimeTotals } from '../../api/types.ts'
import { elapsedText } from '../../i18n/elapsed.ts'
import { useLanguage } from '../../i18n/language.ts'
import { useDetail } from '../../session/use-detail.ts'
import { useSession } from '../../session/use-session.ts'
import { useSlowRevision } from '../../session/use-slow-revision.ts'
import { Shares } from '../../ui/figures.tsx'
import { FetchStatus, Placeholder } from '../../ui/notices.tsx'
import { Ranking } from '../../ui/Ranking.tsx'
import { Section } from '../../ui/Section.tsx'
import { useRowLimit } from '../../ui/show-more.tsx'
import { Duration, laneOf, longestFirst, partsOf, SpanName, useOpenSpan, withKeys } from './spans.tsx'
import { Turns } from './Turns.tsx'
import { useTimelineWords } from './words.ts'

const LONGEST_FETCHED = 48

export function Timeline() {
  const language = useLanguage()
  const words = useTimelineWords()
  const { id } = useSession()
  const revision = useSlowRevision()
  const fetchTimeline = () => get('sessions/{id}/timeline', { id, longest: LONGEST_FETCHED })
  const detail = useDetail(fetchTimeline, { revision, retriesAtNewRevision: true })
  const { body } = detail
  const hasTurns = body && body.turns.length > 0
  return (
    <>
      <Section name="time" title={words.title} count={hasTurns ? elapsedText(language, body.totals.elapsedMs) : ''}>
        <div class="wi-card">
          <FetchStatus of={detail} />
          {body && !hasTurns && <Placeholder>{words.empty}</Placeholder>}
          {hasTurns && <Totals totals={body.totals} areApprovalsLogged={body.approvalsLogged} />}
          {hasTurns && <Longest spans={body.spans} />}
        </div>
      </Section>
      {hasTurns && <Turns turns={body.turns} revision={revision} />}
    </>
  )
}

function Totals({ totals, areApprovalsLogged }: { totals: TimeTotals; areApprovalsLogged: boolean }) {
  const language = useLanguage()
  const words = useTimelineWords()
  const shares = partsOf(totals)
    .filter(({ part, ms }) => ms > 0 || part !== 'other')
    .map(({ part, ms }) => ({
      name: `time-${part}`,
      label: words.totals[part],
      amount: ms,
      value: ms > 0 ? elapsedText(language, ms) : '0',
    }))
  return (
    <>
      <Shares shares={shares} />
      <p class="wi-detail">
        {words.basis} {!areApprovalsLogged && words.approvalsUnknown}
      </p>
    </>
  )
}

function Longest({ spans }: { spans: Span[] }) {
  const { say } = useLanguage()
  const words = useTimelineWords()
  const open = useOpenSpan()
  const [limit, more] = useRowLimit(3)
  // A subagent's time is already that of the call that waited for it.
  const own = withKeys(spans.filter(({ kind, durationMs }) => kind !== 'subagent' && durationMs > 0)).sort(longestFirst)
  if (own.length === 0) return null
  const rows = own.slice(0, limit).map((span) => ({
    key: span.key,
    title: <SpanName span={span} />,
    facts: [span.place.turn ? say.turn(span.place.turn) : ''],
    value: <Duration ms={span.durationMs} isOpen={span.open} />,
    weight: span.durationMs,
    part: `time-${laneOf(span)}`,
    onClick: () => open(span),
  }))
  return (
    <div class="wi-card-list wi-longest">
      <h3 class="wi-meta">{words.longest}</h3>
      <Ranking rows={rows} total={own.length} onMore={more} />
    </div>
  )
}
