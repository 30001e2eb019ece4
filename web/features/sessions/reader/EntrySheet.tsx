import { useEffect, useRef } from 'preact/hooks'
import type { Place } from '../../../api/types.ts'
import { useLanguage } from '../../../i18n/language.ts'
import { useNavigation } from '../../../session/navigation.tsx'
import { useSession } from '../../../session/use-session.ts'
import { IconButton } from '../../../ui/controls.tsx'
import { Sheet } from '../../../ui/Sheet.tsx'
import { EntryReader } from './EntryReader.tsx'
import { useReaderStates } from './reader-state.ts'

/** Shows one entry in full, over the panel. */
export function EntrySheet({ place, onClose }: { place: Place; onClose(): void }) {
  const { say } = useLanguage()
  const { entries = [] } = useSession().outline
  const { read } = useNavigation()
  const stateOf = useReaderStates()
  const scroller = useRef<HTMLDivElement>(null)
  const index = place.entry ?? -1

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

  const stepTo = (entry: number) => (entries[entry] ? () => read({ entry }) : undefined)
  const actions = (
    <>
      <IconButton icon="previous" label={say.reader.previous} onClick={stepTo(index - 1)} />
      <IconButton icon="next" label={say.reader.next} onClick={stepTo(index + 1)} />
    </>
  )
  const title = index < 0 ? say.reader.opening : entries[index]?.summary || say.outline.noText
  return (
    <Sheet title={title} actions={actions} onClose={onClose}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: The keyboard must be able to scroll this box. */}
      <div key={index} class="wi-scroller" ref={scroller} tabIndex={0}>
        <EntryReader index={place.entry} state={stateOf(place.entry)} target={place} />
      </div>
    </Sheet>
  )
}
