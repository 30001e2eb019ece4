import type { ComponentChildren } from 'preact'
import { useMemo, useRef, useState } from 'preact/hooks'
import type { Place } from '../../../api/types.ts'
import { useLanguage } from '../../../i18n/language.ts'
import { useNavigation } from '../../../session/navigation.tsx'
import { useEntryOf, useSession } from '../../../session/use-session.ts'
import { IconButton } from '../../../ui/controls.tsx'
import { FoundContext } from '../../../ui/found-text.tsx'
import { Sheet } from '../../../ui/Sheet.tsx'
import { UndoneNote } from '../undone-groups.tsx'
import { EntryReader } from './EntryReader.tsx'
import { offsetOfTarget, useCurrentMark } from './find/current-mark.ts'
import { FindBar } from './find/FindBar.tsx'
import { useFind } from './find/use-find.ts'
import { type Target, useReaderStates } from './reader-state.ts'
import { useReaderWords } from './words.ts'

interface Props {
  place: Place
  firstAction?: ComponentChildren
  onClose(): void
}

/** Shows one entry in full, over the panel. A find leads on to the other entries of the session. */
export function EntrySheet({ place: given, firstAction, onClose }: Props) {
  const { say } = useLanguage()
  const words = useReaderWords()
  const { entries = [] } = useSession().outline
  const { read } = useNavigation()
  const stateOf = useReaderStates()
  const scroller = useRef<HTMLDivElement>(null)
  const [found, setFound] = useState<{ given: Place; target: Target }>()
  const place: Target = found?.given === given ? found.target : given
  const entry = useEntryOf(place)
  const key = entry?.key ?? String(place.entry)

  const find = useFind({ entryInView: () => entry?.index ?? null, onFound: (target) => setFound({ given, target }) })
  // The view follows the target while its text loads, until the user does something there or the marks go.
  const left = useRef<Target>(undefined)
  const leave = () => {
    left.current = place
  }
  const leaveOnInput = { onWheel: leave, onPointerDown: leave, onKeyDown: leave }
  // biome-ignore lint/correctness/useExhaustiveDependencies: This must run before the render that drops the marks.
  useMemo(() => place.match && leave(), [find.pattern])
  useCurrentMark(scroller, place, find, () => {
    const box = scroller.current
    if (!box?.querySelector('[data-target="true"]') || left.current === place) return
    box.scrollTop = offsetOfTarget(box.querySelector('.wi-reader'), box.clientHeight)
    // A part that is the target of a link stays where it first appears.
    if (!place.match && !box.querySelector('.wi-loading')) leave()
  })

  // Stepping through the conversation skips what was undone. From an undone entry, it goes in the order of writing.
  const sequence = entry?.undone ? entries : entries.filter(({ undone }) => !undone)
  const stepBy = (offset: number) => {
    const neighbour = sequence[(entry ? sequence.indexOf(entry) : -1) + offset]
    return neighbour && (() => read({ entry: neighbour.index }))
  }
  const actions = (
    <>
      {firstAction}
      <IconButton icon="search" label={words.find.label} onClick={find.open} />
      <IconButton icon="previous" label={say.reader.previous} onClick={stepBy(-1)} />
      <IconButton icon="next" label={say.reader.next} onClick={stepBy(1)} />
    </>
  )
  const title = place.entry === null ? say.reader.opening : entry?.summary || say.outline.noText
  return (
    <Sheet title={title} actions={actions} onClose={onClose}>
      <FindBar
        find={find}
        ownsKeysIn={(element) => Boolean(scroller.current?.parentElement?.contains(element))}
        onClosed={() => scroller.current?.focus({ preventScroll: true })}
      />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: The keyboard must be able to scroll this box. */}
      <div key={key} class="wi-scroller" ref={scroller} tabIndex={0} {...leaveOnInput}>
        {entry?.undone && (
          <div class="wi-reader-width">
            <UndoneNote />
          </div>
        )}
        <FoundContext.Provider value={find.pattern}>
          <EntryReader index={entry?.index ?? place.entry} state={stateOf(key)} target={place} />
        </FoundContext.Provider>
      </div>
    </Sheet>
  )
}
