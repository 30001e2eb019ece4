import type { ComponentChildren } from 'preact'
import { useLayoutEffect, useRef, useState } from 'preact/hooks'

/** Keeps a line that says what was just done. It takes the focus, since the button that was pressed is about to go. */
export function useOutcome(): [ComponentChildren, (text: string | undefined) => void] {
  const [outcome, setOutcome] = useState<{ text: string }>()
  const line = useRef<HTMLParagraphElement>(null)
  useLayoutEffect(() => {
    if (outcome) line.current?.focus({ preventScroll: true })
  }, [outcome])
  const view = outcome && (
    <p class="wi-detail wi-price-outcome" role="status" tabIndex={-1} ref={line}>
      {outcome.text}
    </p>
  )
  return [view, (text) => setOutcome(text ? { text } : undefined)]
}
