import type { InputHTMLAttributes } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import { useFilters } from './filters.ts'

const PAUSE_MS = 150

type Props = InputHTMLAttributes<HTMLInputElement> & { name: string }

/** A field that sets the filter of its name when the typing pauses, but never while an IME is composing. */
export function TextFilter({ name, ...attributes }: Props) {
  const [filters, change] = useFilters()
  const value = filters[name] ?? ''
  const input = useRef<HTMLInputElement>(null)
  const typing = useRef({ sent: '', isComposing: false, timer: 0, change }).current
  typing.change = change

  // Not a controlled input: a render must not undo what has been typed since the last pause.
  useLayoutEffect(() => {
    if (!input.current || value === typing.sent) return
    clearTimeout(typing.timer)
    input.current.value = typing.sent = value
  }, [value, typing])

  const send = () => {
    clearTimeout(typing.timer)
    if (!input.current || typing.isComposing || input.current.value === typing.sent) return
    typing.sent = input.current.value
    typing.change({ [name]: typing.sent }, name)
  }
  const sendAfterPause = () => {
    clearTimeout(typing.timer)
    typing.timer = window.setTimeout(send, PAUSE_MS)
  }
  const onComposition = ({ type }: Event) => {
    typing.isComposing = type === 'compositionstart'
    sendAfterPause()
  }
  // Preact finds an event's name from the element's `on…` property, and these two have none.
  const composition = { oncompositionstart: onComposition, oncompositionend: onComposition }

  return (
    <input
      ref={input}
      name={name}
      autocomplete="off"
      spellcheck={false}
      onInput={sendAfterPause}
      onBlur={send}
      onKeyDown={({ key }) => key === 'Enter' && send()}
      {...composition}
      {...attributes}
    />
  )
}
