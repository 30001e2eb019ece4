import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks'
import type { Place } from '../../../api/types.ts'
import { useLanguage } from '../../../i18n/language.ts'
import { linkTo } from '../../../page/parts/address.ts'
import { useSession } from '../../../session/use-session.ts'
import { IconButton } from '../../../ui/controls.tsx'
import { isFocusLost } from '../../../ui/keyboard.ts'
import { Loading, Placeholder, ProblemNotice } from '../../../ui/notices.tsx'
import { useRowWindow } from '../../../ui/use-row-window.ts'
import { EntryReader } from './EntryReader.tsx'
import { useReaderStates } from './reader-state.ts'

const LAYOUT = { estimatedHeight: 240, renderAllUpTo: 0, margin: 900 }

/** Row 0 shows what came before the first prompt, so an entry's row is its index plus one. */
const rowOf = (entry: number | null) => (entry ?? -1) + 1
const entryOf = (row: number) => (row === 0 ? null : row - 1)

/** Shows every entry in full. It scrolls to `place` or, without one, follows the end. */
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
  const stateOf = useReaderStates()
  const list = useRef<HTMLDivElement>(null)
  const keys = useMemo(() => Array.from({ length: count }, (_, row) => String(row)), [count])
  const { tops, first, end } = useRowWindow(list, keys, LAYOUT)

  const { scroller, isAtEnd, goToEnd, ...handlers } = usePinnedScroll(place, () => {
    const row = rowOf(place?.entry ?? null)
    const target = list.current?.querySelector<HTMLElement>(`[data-key="${row}"] [data-target="true"]`)
    return (tops[row] ?? 0) + Math.max(0, (target?.offsetTop ?? 0) - 120)
  })

  // In a narrow window, the panel that was clicked in has just been hidden, and has lost the focus.
  useEffect(() => {
    if (place && isFocusLost()) scroller.current?.focus({ preventScroll: true })
  }, [place, scroller])

  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: The keyboard must be able to scroll this box. */}
      <div class="wi-scroller" ref={scroller} tabIndex={0} {...handlers}>
        <div class="wi-rows" ref={list} style={{ height: `${tops.at(-1)}px` }}>
          {keys.slice(first, end).map((key, i) => {
            const row = first + i
            const entry = entryOf(row)
            return (
              <div key={key} data-key={key} style={{ top: `${tops[row]}px` }}>
                <EntryReader
                  index={entry}
                  state={stateOf(entry)}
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

const SLACK_PX = 3

const isScrolledToEnd = ({ scrollHeight, scrollTop, clientHeight }: HTMLElement) =>
  scrollHeight - scrollTop - clientHeight < SLACK_PX

/**
 * Pins a scroller to a target, or without one to its end, while rows load and change their height. Scrolling or
 * clicking unpins it, and scrolling to the end pins it there again.
 */
function usePinnedScroll(target: object | undefined, topOfTarget: () => number) {
  const scroller = useRef<HTMLDivElement>(null)
  const [isAtEnd, setIsAtEnd] = useState(true)
  const state = useRef({ target: undefined as object | undefined, pin: 'end' as 'target' | 'end' | undefined, top: 0 })
  if (target !== state.current.target) Object.assign(state.current, { target, pin: target ? 'target' : undefined })

  const applyPin = () => {
    const { pin } = state.current
    if (!scroller.current) return
    if (pin) scroller.current.scrollTop = pin === 'end' ? scroller.current.scrollHeight : topOfTarget()
    state.current.top = scroller.current.scrollTop
    setIsAtEnd(isScrolledToEnd(scroller.current))
  }
  useLayoutEffect(applyPin)

  const unpin = () => {
    if (!scroller.current) return
    state.current.pin = isScrolledToEnd(scroller.current) ? 'end' : undefined
    applyPin()
  }
  // A scroll that has not been reported yet must not be undone by this render.
  const hasMoved = () => Math.abs((scroller.current?.scrollTop ?? 0) - state.current.top) >= SLACK_PX
  const wasMoved = scroller.current?.clientHeight && hasMoved() && !isScrolledToEnd(scroller.current)
  if (wasMoved && state.current.pin === 'end') state.current.pin = undefined

  return {
    scroller,
    isAtEnd,
    goToEnd() {
      state.current.pin = 'end'
      applyPin()
    },
    onScroll: () => hasMoved() && unpin(),
    /** Clicking unpins the view, so that what the user opens stays where it is. */
    onClickCapture() {
      state.current.pin = undefined
      requestAnimationFrame(() => state.current.pin === undefined && unpin())
    },
  }
}
