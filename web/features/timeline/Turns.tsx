import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks'
import type { Timeline } from '../../api/types.ts'
import { useLanguage } from '../../i18n/language.ts'
import { percentOf } from '../../session/figures.ts'
import { useSession } from '../../session/use-session.ts'
import { Switch } from '../../ui/controls.tsx'
import { RowList } from '../../ui/RowList.tsx'
import { Section } from '../../ui/Section.tsx'
import { Duration, partsOf } from './spans.tsx'
import { ROW_HEIGHT, Waterfall } from './Waterfall.tsx'
import { useTimelineWords } from './words.ts'

type Turn = Timeline['turns'][number]

const keyOf = ({ start, place }: Turn) => `${start} ${place.turn}`

/** Lists the turns with their durations, above the waterfall of the chosen one. At first that is the longest. */
export function Turns({ turns, revision }: { turns: Turn[]; revision: string }) {
  const words = useTimelineWords()
  const [isByLength, setByLength] = useState(false)
  const byLength = useMemo(() => turns.toSorted((a, b) => b.totals.elapsedMs - a.totals.elapsedMs), [turns])
  const [longest] = byLength as [Turn]
  const [chosenKey, choose] = useState(keyOf(longest))
  const chosen = turns.find((turn) => keyOf(turn) === chosenKey) ?? longest
  const shown = isByLength ? byLength : turns

  const scroller = useRef<HTMLDivElement>(null)
  // biome-ignore lint/correctness/useExhaustiveDependencies: Only a change of order may move the list.
  useLayoutEffect(() => {
    scroller.current?.scrollTo({ top: isByLength ? 0 : (shown.indexOf(chosen) - 2) * ROW_HEIGHT })
  }, [isByLength])

  const order = (
    <Switch isOn={isByLength} onClick={() => setByLength(!isByLength)}>
      {words.longestFirst}
    </Switch>
  )
  return (
    <Section name="turns" title={words.turns} aside={order}>
      <div class="wi-card wi-flush">
        <div class="wi-scroller wi-turn-list" ref={scroller}>
          <RowList items={shown} keyOf={keyOf} estimatedHeight={ROW_HEIGHT} role="list" label={words.turnList}>
            {(turn, tabIndex) => (
              <button
                type="button"
                class="wi-row wi-timed"
                aria-current={turn === chosen}
                data-main
                tabIndex={tabIndex}
                onClick={() => choose(keyOf(turn))}
              >
                <TurnSummary turn={turn} longestMs={longest.totals.elapsedMs} />
              </button>
            )}
          </RowList>
        </div>
        <Waterfall key={keyOf(chosen)} turn={chosen} revision={revision} isByLength={isByLength} />
      </div>
    </Section>
  )
}

function TurnSummary({ turn: { place, totals, open }, longestMs }: { turn: Turn; longestMs: number }) {
  const { say } = useLanguage()
  const entry = useSession().outline.entryAt(place.entry)
  const prompt =
    entry?.turn === place.turn ? entry.summary || say.outline.noText : say.reader.unprompted(place.turn ?? 0)
  return (
    <>
      <span class="wi-text" title={prompt}>
        <span class="wi-faint">{place.turn}</span> <bdi>{prompt}</bdi>
      </span>
      <Duration ms={totals.elapsedMs} isOpen={open} />
      <span class="wi-track">
        <span class="wi-turn-bar" style={{ width: `${percentOf(totals.elapsedMs, longestMs) ?? 0}%` }}>
          {partsOf(totals).map(
            ({ part, ms }) => ms > 0 && <span key={part} data-part={`time-${part}`} style={{ flexGrow: ms }} />,
          )}
        </span>
      </span>
    </>
  )
}
