import { useEffect, useRef } from 'preact/hooks'
import type { Place } from '../../../api/types.ts'
import { useLanguage } from '../../../i18n/language.ts'
import { useNavigation } from '../../../session/navigation.tsx'
import { useEntryOf, useSession } from '../../../session/use-session.ts'
import { IconButton } from '../../../ui/controls.tsx'
import { Sheet } from '../../../ui/Sheet.tsx'
import { UndoneNote } from '../undone-groups.tsx'
import { EntryReader } from './EntryReader.tsx'
import { useReaderStates } from './reader-state.ts'

/** Shows one entry in full, over the panel. */
export function EntrySheet({ place, onClose }: { place: Place; onClose(): void }) {
  const { say } = useLanguage()
  const { entries = [] } = useSession().outline
  const { read } = useNavigation()
  const stateOf = useReaderStates()
  const scroller = useRef<HTMLDivElement>(null)
  const entry = useEntryOf(place)
  const key = entry?.key ?? String(place.entry)

  // biome-ignore lint/correctness/useExhaustiveDependencies: Each new place waits for its own part to appear.
  useEffect(() => {
    const observer = new MutationObserver(() => {
      const target = scroller.current?.querySelector<HTMLElement>('[data-target="true"]')
      if (!target) return
      scroller.current?.scrollTo({ top: target.offsetTop - 120 })
      observer.disconnect()
    })
    if (scroller.current) observer.observe(scroller.current, { childList: true, subtree: true })
    return () => observer.disconnect()
  }, [place])

  // Stepping through the conversation skips what was undone. From an undone entry, it goes in the order of writing.
  const sequence = entry?.undone ? entries : entries.filter(({ undone }) => !undone)
  const stepBy = (offset: number) => {
    const neighbour = sequence[(entry ? sequence.indexOf(entry) : -1) + offset]
    return neighbour && (() => read({ entry: neighbour.index }))
  }
  const actions = (
    <>
      <IconButton icon="previous" label={say.reader.previous} onClick={stepBy(-1)} />
      <IconButton icon="next" label={say.reader.next} onClick={stepBy(1)} />
    </>
  )
  const title = place.entry === null ? say.reader.opening : entry?.summary || say.outline.noText
  return (
    <Sheet title={title} actions={actions} onClose={onClose}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: The keyboard must be able to scroll this box. */}
      <div key={key} class="wi-scroller" ref={scroller} tabIndex={0}>
        {entry?.undone && (
          <div class="wi-reader-width">
            <UndoneNote />
          </div>
        )}
        <EntryReader index={entry?.index ?? place.entry} state={stateOf(key)} target={place} />
      </div>
    </Sheet>
  )
}
