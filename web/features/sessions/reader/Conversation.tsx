import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks'
import { useLanguage } from '../../../i18n/language.ts'
import { type Address, linkTo } from '../../../page/parts/address.ts'
import { keepPosition, keptPosition } from '../../../page/parts/kept-positions.ts'
import type { Entry } from '../../../session/entries.ts'
import { useEntryOf, useSession } from '../../../session/use-session.ts'
import { IconButton } from '../../../ui/controls.tsx'
import { FoundContext } from '../../../ui/found-text.tsx'
import { isFocusLost } from '../../../ui/keyboard.ts'
import { Loading, Placeholder, ProblemNotice } from '../../../ui/notices.tsx'
import { useRowWindow } from '../../../ui/use-row-window.ts'
import { isScrolledTo, rowElement, UndoneGroupRow, UndoneNote, useUndoneGroups } from '../undone-groups.tsx'
import { EntryReader } from './EntryReader.tsx'
import { offsetOfTarget, useCurrentMark } from './find/current-mark.ts'
import { FindBar } from './find/FindBar.tsx'
import { useFind } from './find/use-find.ts'
import { type OpenParts, openPartsOf, reopenParts, type Target, useReaderStates } from './reader-state.ts'
import { usePinnedScroll } from './use-pinned-scroll.ts'

const LAYOUT = { estimatedHeight: 240, renderAllUpTo: 0, margin: 900 }

/** The first row shows what came before the first prompt. */
const START = 'start'
const END = 'end'

/** Says where the user was reading: how far into which row, and what was open in that row and the ones in view below. */
interface Position {
  key: string
  offset: number
  open: [key: string, parts: OpenParts][]
}

interface Props {
  address: Address
  /** Each rise of this number opens the find bar. */
  findCount: number
}

/** Shows every entry in full. It starts where the user left it, or else at the address's place, or else at the end. */
export function Conversation(props: Props) {
  const { say } = useLanguage()
  const { entries, problem, retry } = useSession().outline
  const { place } = props.address
  const entry = useEntryOf(place)
  if (!entries) return problem ? <ProblemNotice problem={problem} onRetry={retry} /> : <Loading />
  return (
    <>
      {place && place.entry !== null && !entry && <ProblemNotice problem={{ code: 'entry-not-found', message: '' }} />}
      <Rows entries={entries} {...props} />
      {entries.length === 0 && <Placeholder>{say.outline.empty}</Placeholder>}
    </>
  )
}

function Rows({ entries, address, findCount }: Props & { entries: Entry[] }) {
  const { say } = useLanguage()
  const { id } = useSession()
  const stateOf = useReaderStates()
  const list = useRef<HTMLDivElement>(null)

  const positionName = `conversation ${id}`
  // biome-ignore lint/correctness/useExhaustiveDependencies: A position is restored once, on arrival at an address.
  const kept = useMemo(() => {
    const position = keptPosition<Position>(positionName)
    const isKnown = [START, END, ...entries.map(({ key }) => key)].includes(position?.key ?? '')
    for (const [key, parts] of position?.open ?? []) reopenParts(stateOf(key), parts)
    return isKnown ? position : undefined
  }, [address])

  const [found, setFound] = useState<{ address: Address; target: Target }>()
  const match = found?.address === address ? found.target : undefined
  const restored = match ? undefined : kept
  const place: Target | undefined = match ?? address.place
  const entry = useEntryOf(place)
  const targetKey = place?.entry === null ? START : entry?.key
  const target = targetKey ? place : undefined
  const pinned = restored ?? target
  const pinnedKey = restored?.key ?? targetKey ?? START

  const [rows, setGroupOpen] = useUndoneGroups(entries, {
    isInUse: ({ key }) =>
      key === targetKey ||
      [...stateOf(key).isOpen.values()].includes(true) ||
      isScrolledTo(list.current?.parentElement ?? null, key),
    reveal: pinned && { request: pinned, key: pinnedKey },
  })
  const keys = useMemo(() => [START, ...rows.map(({ key }) => key)], [rows])
  const { tops, first, end } = useRowWindow(list, keys, LAYOUT)

  const view = usePinnedScroll(pinned, (): number => {
    if (pinnedKey === END) return tops.at(-1) ?? 0
    const row = rowElement(list.current, pinnedKey)
    const offset = restored
      ? Math.min(restored.offset, row?.offsetHeight ?? 0)
      : offsetOfTarget(row, list.current?.parentElement?.clientHeight ?? 0)
    return (tops[keys.indexOf(pinnedKey)] ?? 0) + offset
  })
  const { scroller } = view
  // biome-ignore lint/correctness/useExhaustiveDependencies: Whoever left at the end goes on following it.
  useLayoutEffect(() => {
    if (kept?.key === END) view.goToEnd()
  }, [kept])

  /** Returns the first entry's row that is in view, by its index in `keys`. A group's row has no place of its own. */
  const topRow = () => {
    const top = scroller.current?.scrollTop ?? 0
    return Math.max(
      0,
      keys.findIndex((_, i) => (tops[i + 1] ?? 0) > top && !('members' in (rows[i - 1] ?? {}))),
    )
  }
  const keepPlace = () => {
    const box = scroller.current
    // What the address or a kept position leads to may still be loading, and a reload leads there anyway.
    if (!box?.clientHeight || (view.pin() === 'target' && !match)) return
    const row = topRow()
    const inView = keys.slice(row, end)
    const position: Position = {
      key: view.pin() === 'end' ? END : (keys[row] ?? START),
      offset: Math.round(box.scrollTop - (tops[row] ?? 0)),
      open: inView.map((key) => [key, openPartsOf(stateOf(key))]),
    }
    keepPosition(positionName, position, address.hash)
  }
  useLayoutEffect(keepPlace)

  const find = useFind({
    entryInView: () => entries.find(({ key }) => key === keys[topRow()])?.index ?? null,
    onFound: (target) => setFound({ address, target }),
  })
  // Once its marks have gone, a match must not pull the view to the top of its part.
  // biome-ignore lint/correctness/useExhaustiveDependencies: This must run before the render that drops the marks.
  useMemo(() => match && view.release(), [find.pattern])
  useCurrentMark(scroller, target, find, view.applyPin)
  // biome-ignore lint/correctness/useExhaustiveDependencies: Only a new address brings words to find.
  useLayoutEffect(() => {
    if (address.find) find.openAt(address.find, address.place, Boolean(kept))
  }, [address])
  // biome-ignore lint/correctness/useExhaustiveDependencies: Only a press of the button opens the bar.
  useLayoutEffect(() => {
    if (findCount > 0) find.open()
  }, [findCount])

  const takeFocus = () => scroller.current?.focus({ preventScroll: true })
  // The page or the column that was clicked in may have just been hidden, and so have lost the focus.
  // biome-ignore lint/correctness/useExhaustiveDependencies: `takeFocus` uses only a ref.
  useEffect(() => {
    if (address.view === 'conversation' && !address.isFirst && isFocusLost()) takeFocus()
  }, [address])
  const ownsKeysIn = (element: Element) =>
    !element.closest('.wi-sheet') && Boolean(list.current && getComputedStyle(list.current).visibility === 'visible')

  const onScroll = () => {
    view.onScroll()
    keepPlace()
  }
  return (
    <FoundContext.Provider value={find.pattern}>
      <FindBar find={find} ownsKeysIn={ownsKeysIn} onClosed={takeFocus} />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: The keyboard must be able to scroll this box. */}
      <div class="wi-scroller" ref={scroller} tabIndex={0} onScroll={onScroll} onClickCapture={view.onClickCapture}>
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
                    target={key === targetKey ? target : undefined}
                    link={linkTo(id, { place: { entry: row?.index ?? null } })}
                  />
                )}
              </div>
            )
          })}
        </div>
      </div>
      {!view.isAtEnd && (
        <div class="wi-to-end">
          <IconButton icon="next" label={say.reader.toEnd} onClick={view.goToEnd} />
        </div>
      )}
    </FoundContext.Provider>
  )
}
