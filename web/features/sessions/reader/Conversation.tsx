import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks'
import type { Place } from '../../../api/types.ts'
import { useLanguage } from '../../../i18n/language.ts'
import { linkTo } from '../../../page/parts/address.ts'
import type { Entry } from '../../../session/entries.ts'
import { useEntryOf, useSession } from '../../../session/use-session.ts'
import { IconButton } from '../../../ui/controls.tsx'
import { isFocusLost } from '../../../ui/keyboard.ts'
import { Loading, Placeholder, ProblemNotice } from '../../../ui/notices.tsx'
import { useRowWindow } from '../../../ui/use-row-window.ts'
import { isScrolledTo, rowElement, UndoneGroupRow, UndoneNote, useUndoneGroups } from '../undone-groups.tsx'
import { EntryReader } from './EntryReader.tsx'
import { useReaderStates } from './reader-state.ts'

const LAYOUT = { estimatedHeight: 240, renderAllUpTo: 0, margin: 900 }

/** The first row shows what came before the first prompt. */
const START = 'start'

/** Shows every entry in full. It scrolls to `place` or, without one, follows the end. */
export function Conversation({ place }: { place: Place | undefined }) {
  const { say } = useLanguage()
  const { entries } = useSession().outline
  const entry = useEntryOf(place)
  if (!entries) return <Loading />
  const targetKey = place?.entry === null ? START : entry?.key
  return (
    <>
      {place && !targetKey && <ProblemNotice problem={{ code: 'entry-not-found', message: '' }} />}
      <Rows entries={entries} place={targetKey ? place : undefined} targetKey={targetKey} />
      {entries.length === 0 && <Placeholder>{say.outline.empty}</Placeholder>}
    </>
  )
}

function Rows({ entries, place, targetKey }: { entries: Entry[]; place?: Place; targetKey?: string }) {
  const { say } = useLanguage()
  const { id } = useSession()
  const stateOf = useReaderStates()
  const list = useRef<HTMLDivElement>(null)
  const [rows, setGroupOpen] = useUndoneGroups(entries, {
    isInUse: ({ key }) =>
      key === targetKey ||
      [...stateOf(key).isOpen.values()].includes(true) ||
      isScrolledTo(list.current?.parentElement ?? null, key),
    reveal: place && targetKey ? { request: place, key: targetKey } : undefined,
  })
  const keys = useMemo(() => [START, ...rows.map(({ key }) => key)], [rows])
  const { tops, first, end } = useRowWindow(list, keys, LAYOUT)

  const { scroller, isAtEnd, goToEnd, ...handlers } = usePinnedScroll(place, () => {
    const key = targetKey ?? START
    const target = rowElement(list.current, key)?.querySelector<HTMLElement>('[data-target="true"]')
    return (tops[keys.indexOf(key)] ?? 0) + Math.max(0, (target?.offsetTop ?? 0) - 120)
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
            const row = rows[first + i - 1]
            return (
              <div key={key} data-key={key} style={{ top: `${tops[first + i]}px` }}>
                {row && 'members' in row ? (
                  <div class="wi-reader-width">
                    <UndoneGroupRow group={row} onToggle={setGroupOpen} />
                    {row.isOpen && <UndoneNote />}
                  </div>
                ) : (
                  <EntryReader
                    index={row?.index ?? null}
                    state={stateOf(key)}
                    target={key === targetKey ? place : undefined}
                    link={linkTo(id, { place: { entry: row?.index ?? null } })}
                  />
                )}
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
