// These parts answer a paused call or gate. They need no session on show.

import { useContext, useEffect, useRef, useState } from 'preact/hooks'
import { problemOf } from '../../api/client.ts'
import type { BreakpointHit } from '../../api/types.ts'
import { Button } from '../../ui/controls.tsx'
import { onEscape } from '../../ui/keyboard.ts'
import { ServerText } from '../../ui/notices.tsx'
import { useNow } from '../../ui/state.ts'
import { useToast } from '../../ui/Toast.tsx'
import { BreakpointIcon } from './BreakpointIcon.tsx'
import { answerHit, type HitAnswer, ReloadContext, useExplainFailure } from './routes.ts'
import { useWords } from './words.ts'

const URGENT_SECONDS = 60

export function Countdown({ until }: { until: number }) {
  const words = useWords()
  const seconds = Math.max(0, Math.floor((until - useNow(1000)) / 1000))
  const padded = (part: number) => String(Math.floor(part) % 60).padStart(2, '0')
  const lead = seconds < 3600 ? Math.floor(seconds / 60) : `${Math.floor(seconds / 3600)}:${padded(seconds / 60)}`
  return (
    <span class={seconds < URGENT_SECONDS ? 'wi-meta wi-error' : 'wi-meta'} role="timer" title={words.deniedInHint}>
      {words.deniedIn(`${lead}:${padded(seconds)}`)}
    </span>
  )
}

const MAX_MESSAGE_LENGTH = 1000

interface Failure {
  answer: HitAnswer
  reason: string
  detail: string
}

/** Shows the buttons Continue, Step, Deny and Stop. Deny first asks for a note, which Stop sends too. */
export function AnswerButtons({ hit, moveFocus }: { hit: BreakpointHit; moveFocus(): void }) {
  const words = useWords()
  const { hints, note: noteLabel, sendDenial } = hit.gate ? words.forGate : words.forCall
  const toast = useToast()
  const reload = useContext(ReloadContext)
  const explainFailure = useExplainFailure()
  const buttons = useRef<HTMLDivElement>(null)
  const [isBusy, setBusy] = useState(false)
  const [note, setNote] = useState<string>()
  const [failure, setFailure] = useState<Failure>()
  const isDenying = note !== undefined

  const send = async (answer: HitAnswer) => {
    if (isBusy) return
    setBusy(true)
    setFailure(undefined)
    moveFocus() // The card is about to disappear.
    await answerHit(hit.id, answer, answer === 'deny' || answer === 'stop' ? note : '').then(reload, (error) => {
      const { code, message } = problemOf(error)
      const { headline, detail, isUnsent } = explainFailure(error)
      if (code !== 'not-held') return setFailure({ answer, reason: isUnsent ? words.noServer : headline, detail })
      toast({ headline: words.tooLate, detail: message })
      reload()
    })
    setBusy(false)
  }
  const choose = (answer: HitAnswer, { detail: clicks }: MouseEvent) => {
    // The second half of a double click could land on the next call's card.
    if (clicks > 1) return
    if (answer === 'deny') setNote(isDenying ? undefined : '')
    else send(answer)
  }
  const closeNote = onEscape(() => {
    setNote(undefined)
    buttons.current?.querySelector<HTMLElement>('[aria-expanded]')?.focus()
  })
  const submit = (event: Event) => {
    event.preventDefault()
    send('deny')
  }
  return (
    <>
      <div class="wi-buttons wi-answers" ref={buttons}>
        {(['continue', 'step', 'deny', 'stop'] as const).map((answer) => (
          <Button
            key={answer}
            isPrimary={answer === 'continue' && !isDenying}
            title={hints[answer]}
            aria-expanded={answer === 'deny' ? isDenying : undefined}
            onClick={isBusy ? undefined : (event) => choose(answer, event)}
            onKeyDown={isDenying ? closeNote : undefined}
          >
            <BreakpointIcon name={answer} />
            {words.answers[answer]}
          </Button>
        ))}
      </div>
      {isDenying && (
        <form class="wi-denial" onSubmit={submit} onKeyDown={closeNote}>
          <NoteField label={noteLabel} text={note} onType={setNote} />
          <button type="submit" class="wi-button wi-primary">
            {sendDenial}
          </button>
        </form>
      )}
      {failure && <NotSent failure={failure} onRetry={() => send(failure.answer)} />}
    </>
  )
}

function NoteField({ label, text, onType }: { label: string; text: string; onType(text: string): void }) {
  const input = useRef<HTMLInputElement>(null)
  useEffect(() => input.current?.focus(), [])
  return (
    <label class="wi-field">
      <input
        ref={input}
        value={text}
        aria-label={label}
        placeholder={label}
        maxLength={MAX_MESSAGE_LENGTH}
        autocomplete="off"
        onInput={({ currentTarget }) => onType(currentTarget.value)}
      />
    </label>
  )
}

/** An answer is never sent again by itself, since the person may have changed their mind by the time that it could be. */
function NotSent({ failure: { answer, reason, detail }, onRetry }: { failure: Failure; onRetry(): void }) {
  const words = useWords()
  const notice = useRef<HTMLDivElement>(null)
  useEffect(() => notice.current?.querySelector('button')?.focus(), [])
  return (
    <div class="wi-notice" role="alert" data-tone="alarm" ref={notice}>
      <div>
        <p class="wi-name">{words.answerNotSent(words.answers[answer])}</p>
        <p class="wi-detail">{reason}</p>
        {detail && <ServerText>{detail}</ServerText>}
        <Button onClick={onRetry}>{words.sendAgain}</Button>
      </div>
    </div>
  )
}
