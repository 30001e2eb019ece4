import { createContext } from 'preact'
import { useContext, useEffect, useRef } from 'preact/hooks'
import { useLanguage } from '../i18n/language.ts'

export interface Message {
  headline: string
  detail?: string
  /** Good news goes by itself. */
  isFleeting?: boolean
  /** Makes it a question. */
  action?: { label: string; run(): void }
}

const FLEETING_MS = 2000

export const ToastContext = createContext<(message: Message) => void>(() => {})

export function useToast(): (message: Message) => void {
  return useContext(ToastContext)
}

export function Toast({ message, onDone }: { message: Message; onDone(): void }) {
  const { say } = useLanguage()
  const dismissButton = useRef<HTMLButtonElement>(null)
  const { headline, detail, isFleeting, action } = message

  useEffect(() => {
    if (message.isFleeting) {
      const timer = setTimeout(onDone, FLEETING_MS)
      return () => clearTimeout(timer)
    }
    const focusedBefore = document.activeElement as HTMLElement | null
    dismissButton.current?.focus()
    return () => {
      const focused = document.activeElement
      if (focused === document.body || focused?.closest('.wi-toast')) focusedBefore?.focus({ preventScroll: true })
    }
  }, [message, onDone])

  if (isFleeting) {
    return (
      <p class="wi-toast" role="status">
        {headline}
      </p>
    )
  }
  const accept = () => {
    onDone()
    action?.run()
  }
  return (
    <div class="wi-toast" role="alertdialog" aria-label={headline} onKeyDown={(e) => e.key === 'Escape' && onDone()}>
      <p>{headline}</p>
      {detail && <p class="wi-detail">{detail}</p>}
      <div class="wi-toast-actions">
        <button type="button" class="wi-button" ref={dismissButton} onClick={onDone}>
          {action ? say.files.cancel : say.dismiss}
        </button>
        {action && (
          <button type="button" class="wi-button wi-primary" onClick={accept}>
            {action.label}
          </button>
        )}
      </div>
    </div>
  )
}
