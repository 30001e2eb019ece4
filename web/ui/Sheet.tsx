import type { ComponentChildren } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import { useLanguage } from '../i18n/language.ts'
import { IconButton } from './controls.tsx'
import { ignoreRepeatedClicks, keepClicksOnButton } from './double-click.ts'
import { onEscape } from './keyboard.ts'

interface Props {
  title: string
  actions?: ComponentChildren
  onClose(): void
  children: ComponentChildren
}

/** Covers the panel until it is closed. */
export function Sheet({ title, actions, onClose, children }: Props) {
  const { say } = useLanguage()
  const element = useRef<HTMLDivElement>(null)
  useLayoutEffect(ignoreRepeatedClicks, [])
  // The focus moves before the paint, so that no key is lost. The sheet's content may have taken it already.
  useLayoutEffect(() => {
    if (element.current?.contains(document.activeElement)) return
    element.current?.querySelector('button')?.focus({ preventScroll: true })
  }, [])

  return (
    <div
      class="wi-sheet"
      role="dialog"
      aria-label={title}
      ref={element}
      onKeyDown={onEscape(onClose)}
      onClickCapture={keepClicksOnButton}
    >
      <div class="wi-heading">
        <IconButton icon="back" label={say.back} onClick={onClose} />
        <h2 class="wi-text" dir="auto">
          {title}
        </h2>
        {actions}
      </div>
      {children}
    </div>
  )
}
