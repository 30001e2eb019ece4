import { createContext } from 'preact'
import { useContext, useEffect, useRef } from 'preact/hooks'
import { useLanguage } from '../i18n/language.ts'
import { Button } from './controls.tsx'
import { keepClicksOnButton } from './double-click.ts'
import { onEscape } from './keyboard.ts'
import { ServerText } from './notices.tsx'

export interface Message {
  headline: string
  /** This is the server's own message. */
  detail?: string
  /** A transient message disappears by itself. */
  isTransient?: boolean
  /** With an action, the toast asks for confirmation. */
  action?: { label: string; run(): void }
}

const TRANSIENT_MS = 2000

export const ToastContext = createContext<(message: Message) => void>(() => {})

export function useToast(): (message: Message) => void {
  return useContext(ToastContext)
}

export function Toast({ message, onDone }: { message: Message; onDone(): void }) {
  const { say } = useLanguage()
  const buttons = useRef<HTMLDivElement>(null)
  const { headline, detail, isTransient, action } = message

  useEffect(() => {
    if (message.isTransient) {
      const timer = setTimeout(onDone, TRANSIENT_MS)
      return () => clearTimeout(timer)
    }
    const focusedBefore = document.activeElement as HTMLElement | null
    buttons.current?.querySelector('button')?.focus()
    return () => {
      const focused = document.activeElement
      if (focused === document.body || focused?.closest('.wi-toast')) focusedBefore?.focus({ preventScroll: true })
    }
  }, [message, onDone])

  if (isTransient) {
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
    <div
      class="wi-toast"
      role="alertdialog"
      aria-label={headline}
      onKeyDown={onEscape(onDone)}
      onClickCapture={keepClicksOnButton}
    >
      <p>{headline}</p>
      {detail && <ServerText>{detail}</ServerText>}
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
