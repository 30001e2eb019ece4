// DSH loads its history backwards a page at a time, so a jump to an early prompt of a long session can take a
// minute. This file follows such a jump, and offers the panel's own reader meanwhile.

import { useEffect, useMemo, useRef, useState } from 'preact/hooks'
import type { Place } from '../api/types.ts'
import type { JumpOptions } from '../host.ts'
import { useLanguage } from '../i18n/language.ts'
import { useSession } from '../session/use-session.ts'
import { Button } from '../ui/controls.tsx'
import { onEscape } from '../ui/keyboard.ts'

export type Jump = (place: Place, options: JumpOptions) => Promise<boolean>

interface Progress {
  place: Place
  oldestMessageId: string | undefined
}

/** Runs one jump at a time. `start` resolves to false if the host has no such place, and `progress` is set while it loads. */
export function useJump(jump: Jump | undefined) {
  const [progress, setProgress] = useState<Progress>()
  const running = useRef<AbortController | undefined>(undefined)
  const controls = useMemo(() => {
    const cancel = () => {
      running.current?.abort()
      setProgress(undefined)
    }
    const start = async (place: Place) => {
      cancel()
      running.current = new AbortController()
      const { signal } = running.current
      const onLoading = (oldestMessageId?: string) => signal.aborted || setProgress({ place, oldestMessageId })
      const isFound = await jump?.(place, { signal, onLoading }).catch(() => false)
      if (!signal.aborted) setProgress(undefined)
      return Boolean(isFound) || signal.aborted
    }
    return { start, cancel }
  }, [jump])
  return { controls, progress }
}

interface Props {
  progress: Progress
  onRead(): void
  onCancel(): void
}

export function JumpProgress({ progress: { place, oldestMessageId }, onRead, onCancel }: Props) {
  const { say } = useLanguage()
  const { entries = [] } = useSession().outline
  const live = entries.filter(({ undone }) => !undone)
  const oldest = live.find(({ messageId }) => messageId === oldestMessageId)?.index ?? live.length
  const left = Math.max(1, oldest - (place.entry ?? 0))
  const percent = Math.max(0, Math.round(100 * (1 - left / Math.max(1, live.length - (place.entry ?? 0)))))

  const box = useRef<HTMLDivElement>(null)
  const [opener] = useState(document.activeElement as HTMLElement | null)
  // Someone who jumped by keyboard should not have to tab through the file tree to get here.
  useEffect(() => {
    if (opener?.matches('.wi-panel :focus-visible')) box.current?.querySelector<HTMLElement>('.wi-primary')?.focus()
    return () => {
      const focused = document.activeElement
      if (focused === document.body || focused?.closest('.wi-jump')) opener?.focus({ preventScroll: true })
    }
  }, [opener])
  const read = () => {
    opener?.focus({ preventScroll: true }) // The reader returns the focus to where it was when it opened.
    onRead()
  }

  return (
    <div class="wi-toast wi-jump" role="dialog" aria-label={say.jump.loading} ref={box} onKeyDown={onEscape(onCancel)}>
      <p role="status">{say.jump.loading}</p>
      <div class="wi-bar" role="progressbar" aria-label={say.jump.left(left)} aria-valuenow={percent}>
        <span style={{ width: `${percent}%` }} />
      </div>
      <div class="wi-actions">
        <span class="wi-meta">{say.jump.left(left)}</span>
        <Button onClick={onCancel}>{say.cancel}</Button>
        <Button isPrimary onClick={read}>
          {say.jump.readHere}
        </Button>
      </div>
    </div>
  )
}
