import { useEffect, useRef } from 'preact/hooks'
import { Caution } from '../ui/notices.tsx'
import { Sheet } from '../ui/Sheet.tsx'
import { useWords } from './words.ts'

/** The hand-off, selected for copying by hand. */
export function HandOffSheet({ text, onClose }: { text: string; onClose(): void }) {
  const words = useWords()
  const field = useRef<HTMLTextAreaElement>(null)
  useEffect(() => {
    field.current?.setSelectionRange(0, text.length, 'backward')
    field.current?.focus()
  }, [text])
  return (
    <Sheet title={words.handOff} onClose={onClose}>
      <div class="wi-hand-off">
        <Caution>{words.notCopied}</Caution>
        <textarea ref={field} class="wi-code" aria-label={words.handOff} readOnly value={text} />
      </div>
    </Sheet>
  )
}
