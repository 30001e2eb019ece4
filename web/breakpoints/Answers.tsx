import { useEffect, useRef, useState } from 'preact/hooks'
import { useNavigation } from '../session/navigation.ts'
import { Button } from '../ui/Button.tsx'
import { Glyph } from './Glyph.tsx'
import { answerHit } from './routes.ts'
import type { Answer, Hit } from './types.ts'
import { useChange } from './use-change.ts'
import { useWords } from './words.ts'

const LONGEST_MESSAGE = 1000

/** Continue, Step, Deny and Stop. Deny first asks what to tell the model. */
export function Answers({ hit }: { hit: Hit }) {
  const words = useWords()
  const change = useChange()
  const { showTab } = useNavigation()
  const [isBusy, setBusy] = useState(false)
  const [isDenying, setDenying] = useState(false)

  const send = async (answer: Answer, message?: string) => {
    if (isBusy) return
    setBusy(true)
    showTab('breakpoints') // for the focus, which would go with the card
    await change(answerHit(hit.id, answer, message))
    setBusy(false)
  }
  const choose = (answer: Answer, { detail: clicks }: MouseEvent) => {
    // The second half of a double click could land on the next call's card.
    if (clicks > 1) return
    if (answer === 'deny') setDenying(!isDenying)
    else send(answer)
  }
  return (
    <>
      <div class="wi-buttons wi-answers">
        {(['continue', 'step', 'deny', 'stop'] as const).map((answer) => (
          <Button
            key={answer}
            isPrimary={answer === 'continue' && !isDenying}
            title={words.answerHints[answer]}
            aria-expanded={answer === 'deny' ? isDenying : undefined}
            onClick={isBusy ? undefined : (event) => choose(answer, event)}
          >
            <Glyph name={answer} />
            {words.answers[answer]}
          </Button>
        ))}
      </div>
      {isDenying && <Denial onSend={(message) => send('deny', message)} />}
    </>
  )
}

function Denial({ onSend }: { onSend(message: string): void }) {
  const words = useWords()
  const input = useRef<HTMLInputElement>(null)
  useEffect(() => input.current?.focus(), [])
  const submit = (event: Event) => {
    event.preventDefault()
    onSend(input.current?.value ?? '')
  }
  return (
    <form class="wi-denial" onSubmit={submit}>
      <label class="wi-field">
        <input
          ref={input}
          aria-label={words.message}
          placeholder={words.message}
          maxLength={LONGEST_MESSAGE}
          autocomplete="off"
        />
      </label>
      <button type="submit" class="wi-button wi-primary">
        {words.sendDenial}
      </button>
    </form>
  )
}
