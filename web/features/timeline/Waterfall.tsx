import { useLayoutEffect, useMemo, useRef } from 'preact/hooks'
import { get } from '../../api/client.ts'
import type { Span, Timeline } from '../../api/types.ts'
import { elapsedText } from '../../i18n/elapsed.ts'
import { useLanguage } from '../../i18n/language.ts'
import { percentOf } from '../../session/figures.ts'
import { useDetail } from '../../session/use-detail.ts'
import { useSession } from '../../session/use-session.ts'
import { FetchStatus, Placeholder } from '../../ui/notices.tsx'
import { RowList } from '../../ui/RowList.tsx'
import { Duration, type KeyedSpan, laneOf, longestFirst, SpanName, useOpenSpan, withKeys } from './spans.tsx'
import { useTimelineWords } from './words.ts'

/** This is the height of `.wi-timed` in timeline.css. */
export const ROW_HEIGHT = 32

const MOST_SPANS = 5000
const LANES = ['model', 'tool', 'subagent', 'waiting', 'retry'] as const

const keyOf = ({ key }: KeyedSpan) => key

interface Props {
  turn: Timeline['turns'][number]
  revision: string
  isByLength: boolean
}

/** Shows one turn on a time axis: first a lane for each kind of work, and then a row for each span. */
export function Waterfall({ turn, revision, isByLength }: Props) {
  const language = useLanguage()
  const words = useTimelineWords()
  const { id } = useSession()
  const open = useOpenSpan()
  const { entry, turn: number } = turn.place
  // What came before the first prompt has no index to ask for.
  const fetchSpans = () => get('sessions/{id}/timeline', { id, entry: entry ?? undefined, longest: MOST_SPANS })
  const detail = useDetail(fetchSpans, { revision, retriesAtNewRevision: true })
  const { body } = detail
  const spans = useMemo(
    () => withKeys(body?.spans.filter(({ place }) => place.entry === entry && place.turn === number) ?? []),
    [body, entry, number],
  )
  const shown = useMemo(() => (isByLength ? spans.toSorted(longestFirst) : spans), [spans, isByLength])

  const scroller = useRef<HTMLDivElement>(null)
  // biome-ignore lint/correctness/useExhaustiveDependencies: The list starts at its longest span, and updates leave it.
  useLayoutEffect(() => {
    const longest = shown.toSorted(longestFirst)[0]
    scroller.current?.scrollTo({ top: longest ? (shown.indexOf(longest) - 3) * ROW_HEIGHT : 0 })
  }, [isByLength, spans.length > 0])

  // A subagent can outlast the turn that started it.
  const length = spans.reduce((end, span) => Math.max(end, span.end), turn.end) - turn.start
  const extentOf = ({ start, end }: Span) => {
    const from = Math.max(start, turn.start)
    return { left: percentOf(from - turn.start, length) ?? 0, width: percentOf(Math.max(0, end - from), length) ?? 0 }
  }
  const title = words.waterfall(number ?? 0)

  return (
    <div class="wi-waterfall">
      <h3 class="wi-meta">{title}</h3>
      <FetchStatus of={detail} />
      {body && spans.length === 0 && <Placeholder>{words.noSpans}</Placeholder>}
      {spans.length > 0 && (
        <>
          <div class="wi-lanes" aria-hidden="true">
            {LANES.map((lane) => {
              const extents = spans.filter((span) => laneOf(span) === lane).map(extentOf)
              return extents.length > 0 && <Lane key={lane} lane={lane} extents={extents} />
            })}
            <span class="wi-axis">
              <span>0</span>
              <span>{elapsedText(language, length)}</span>
            </span>
          </div>
          <div class="wi-scroller" ref={scroller}>
            <RowList items={shown} keyOf={keyOf} estimatedHeight={ROW_HEIGHT} role="list" label={title}>
              {(span, tabIndex) => {
                const { left, width } = extentOf(span)
                return (
                  <button
                    type="button"
                    class="wi-row wi-timed"
                    data-main
                    tabIndex={tabIndex}
                    onClick={() => open(span)}
                  >
                    <SpanName span={span} />
                    <Duration ms={span.durationMs} isOpen={span.open} />
                    <span class="wi-track">
                      <span
                        data-part={`time-${laneOf(span)}`}
                        style={{ marginLeft: `min(${left}%, 100% - 2px)`, width: `${width}%` }}
                      />
                    </span>
                  </button>
                )
              }}
            </RowList>
          </div>
        </>
      )}
      {body && body.spanCount > body.spans.length && (
        <p class="wi-detail wi-footnote">{words.onlyLongest(body.spans.length, body.spanCount)}</p>
      )}
    </div>
  )
}

const THINNEST_PERCENT = 0.4

/** Draws all of a lane's spans as one path, since there can be thousands. */
function Lane({ lane, extents }: { lane: (typeof LANES)[number]; extents: { left: number; width: number }[] }) {
  const words = useTimelineWords()
  const boxes = extents.map(({ left, width }) => {
    const x = Math.min(left, 100 - THINNEST_PERCENT)
    return `M${x} 0h${Math.max(width, THINNEST_PERCENT)}v1H${x}Z`
  })
  return (
    <>
      <span>{words.kinds[lane]}</span>
      <svg viewBox="0 0 100 1" preserveAspectRatio="none" data-lane={lane} aria-hidden="true">
        <path d={boxes.join('')} />
      </svg>
    </>
  )
}
