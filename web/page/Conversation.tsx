import { useEffect, useMemo, useRef } from 'preact/hooks'
import type { Place } from '../api/detail-types.ts'
import { useLanguage } from '../i18n/language.ts'
import { EntryReader } from '../reader/EntryReader.tsx'
import { useReadings } from '../reader/reading.ts'
import { useSession } from '../session/use-session.ts'
import { IconButton } from '../ui/IconButton.tsx'
import { Loading, Placeholder, ProblemNotice } from '../ui/notices.tsx'
import { useRowWindow } from '../ui/use-row-window.ts'
import { linkTo } from './address.ts'
import { isFocusLost } from './parts/focus.ts'
import { usePinnedScroll } from './use-pinned-scroll.ts'

const LAYOUT = { usualHeight: 240, alwaysWhole: 0, margin: 900 }

/** The opening has the first row, and each entry the one after its index. */
const rowOf = (entry: number | null) => (entry ?? -1) + 1
const entryOf = (row: number) => (row === 0 ? null : row - 1)

/** Every entry in full. It shows `place` or, with none, follows the end. */
export function Conversation({ place }: { place: Place | undefined }) {
  const { say } = useLanguage()
  const { entries } = useSession().outline
  if (!entries) return <Loading />
  const isMissing = place !== undefined && rowOf(place.entry) > entries.length
  return (
    <>
      {isMissing && <ProblemNotice problem={{ code: 'entry-not-found', message: '' }} />}
      <Rows count={entries.length + 1} place={isMissing ? undefined : place} />
      {entries.length === 0 && <Placeholder>{say.outline.empty}</Placeholder>}
    </>
  )
}

function Rows({ count, place }: { count: number; place: Place | undefined }) {
  const { say } = useLanguage()
  const { id } = useSession()
  const readingOf = useReadings()
  const list = useRef<HTMLDivElement>(null)
  const keys = useMemo(() => Array.from({ length: count }, (_, row) => String(row)), [count])
  const { tops, first, end } = useRowWindow(list, keys, LAYOUT)

  const { scroller, isAtEnd, goToEnd, ...handlers } = usePinnedScroll(place, () => {
    const row = rowOf(place?.entry ?? null)
    const target = list.current?.querySelector<HTMLElement>(`[data-key="${row}"] [data-target="true"]`)
    return (tops[row] ?? 0) + Math.max(0, (target?.offsetTop ?? 0) - 120)
  })

  // In a narrow window, the panel that was clicked in has just been hidden.
  useEffect(() => {
    if (place && isFocusLost()) scroller.current?.focus({ preventScroll: true })
  }, [place, scroller])

  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it is scrolled by keyboard */}
      <div class="wi-scroller" ref={scroller} tabIndex={0} {...handlers}>
        <div class="wi-rows" ref={list} style={{ height: `${tops.at(-1)}px` }}>
          {keys.slice(first, end).map((key, i) => {
            const row = first + i
            const entry = entryOf(row)
            return (
              <div key={key} data-key={key} style={{ top: `${tops[row]}px` }}>
                <EntryReader
                  index={entry}
                  reading={readingOf(entry)}
                  target={place?.entry === entry ? place : undefined}
                  link={linkTo(id, { place: { entry } })}
                />
              </div>
            )
          })}
        </div>
      </div>
      {!isAtEnd && (
        <div class="wi-to-end">
          <IconButton icon="next" label={say.reader.toEnd} onClick={goToEnd} />
        </div>
      )}
    </>
  )
}
