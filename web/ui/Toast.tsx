import { createContext } from 'preact'
import { useContext, useEffect, useRef } from 'preact/hooks'
import { useLanguage } from '../i18n/language.ts'
import { Button } from './Button.tsx'
import { onEscape } from './keys.ts'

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
  const buttons = useRef<HTMLDivElement>(null)
  const { headline, detail, isFleeting, action } = message

  useEffect(() => {
    if (message.isFleeting) {
      const timer = setTimeout(onDone, FLEETING_MS)
      return () => clearTimeout(timer)
    }
    const focusedBefore = document.activeElement as HTMLElement | null
    buttons.current?.querySelector('button')?.focus()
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
    <div class="wi-toast" role="alertdialog" aria-label={headline} onKeyDown={onEscape(onDone)}>
      <p>{headline}</p>
      {detail && <p class="wi-detail">{detail}</p>}
      <div class="wi-actions" ref={buttons}>
        <Button onClick={onDone}>{action ? say.cancel : say.dismiss}</Button>
        {action && (
          <Button isPrimary onClick={accept}>
            {action.label}
          </Button>
        )}
      </div>
    </div>
  )
}
