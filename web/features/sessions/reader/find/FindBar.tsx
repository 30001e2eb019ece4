import { useEffect, useLayoutEffect, useRef } from 'preact/hooks'
import { adoptStyles } from '../../../../ui/adopt-styles.ts'
import { IconButton } from '../../../../ui/controls.tsx'
import { Icon } from '../../../../ui/Icon.tsx'
import { onEscape } from '../../../../ui/keyboard.ts'
import { ProblemNotice } from '../../../../ui/notices.tsx'
import { useReaderWords } from '../words.ts'
import styles from './find.css' with { type: 'text' }
import type { Find } from './use-find.ts'

adoptStyles(styles)

interface Props {
  find: Find
  /** True if a key pressed in this element is meant for the reader. */
  ownsKeysIn(element: Element): boolean
  /** The bar has closed, so the reader should take the focus. */
  onClosed(): void
}

/** Shows the field and the buttons of an open find. Open or not, it listens for the keys that browsers use to find. */
export function FindBar({ find, ownsKeysIn, onClosed }: Props) {
  const words = useReaderWords().find
  const field = useRef<HTMLInputElement>(null)
  useLayoutEffect(() => {
    if (find.focusCount === 0) return
    field.current?.focus()
    field.current?.select()
  }, [find.focusCount])

  const onKey = useRef((_: KeyboardEvent) => {})
  onKey.current = (event) => {
    const { ctrlKey, metaKey, altKey, shiftKey, target } = event
    if (altKey || !(target instanceof Element) || !ownsKeysIn(target)) return
    const letter = ctrlKey || metaKey ? event.key.toLowerCase() : ''
    // Pressed in the field, Ctrl+F is left to the browser, whose own find so stays within reach.
    if (letter === 'f' && !shiftKey && target !== field.current) find.open()
    else if (find.isOpen && (letter === 'g' || event.key === 'F3')) find.step(shiftKey ? -1 : 1)
    else return
    event.preventDefault()
  }
  useEffect(() => {
    const listener = (event: KeyboardEvent) => onKey.current(event)
    addEventListener('keydown', listener)
    return () => removeEventListener('keydown', listener)
  }, [])
  if (!find.isOpen) return null

  const close = () => {
    find.close()
    onClosed()
  }
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === 'Escape') event.stopPropagation() // Otherwise a sheet around the bar would close as well.
    onEscape(close)(event)
    if (event.key === 'Enter' && !event.isComposing && event.target === field.current)
      find.step(event.shiftKey ? -1 : 1)
  }
  const stepBy = (by: 1 | -1) => (find.total ? () => find.step(by) : undefined)
  return (
    <search class="wi-find" aria-label={words.label} onKeyDown={onKeyDown}>
      <div class="wi-field">
        <Icon name={find.isSearching ? 'running' : 'search'} />
        <input
          ref={field}
          type="text"
          aria-label={words.label}
          placeholder={words.label}
          value={find.typed}
          onInput={({ currentTarget }) => find.setTyped(currentTarget.value)}
        />
        <span class="wi-count" role="status">
          {find.total !== undefined &&
            !find.problem &&
            (find.total ? words.position(find.position, find.total) : words.none)}
        </span>
      </div>
      <IconButton icon="previous" label={words.previous} onClick={stepBy(-1)} />
      <IconButton icon="next" label={words.next} onClick={stepBy(1)} />
      <IconButton icon="close" label={words.close} onClick={close} />
      {find.isByWords && <p class="wi-meta">{words.byWords}</p>}
      {find.problem && <ProblemNotice problem={find.problem} onRetry={find.reload} />}
    </search>
  )
}
