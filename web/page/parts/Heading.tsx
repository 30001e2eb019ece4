import type { ComponentChildren } from 'preact'
import { useContext, useEffect } from 'preact/hooks'
import { useWaitingCount } from '../../features/sessions/active/use-waiting.ts'
import { Icon } from '../../ui/Icon.tsx'
import { ShownContext } from '../../ui/Root.tsx'
import { usePageLanguage } from './language.ts'

/** Shows the main column's heading, and sets the tab's title, which starts with the number of waiting sessions. */
export function Heading({ title, children }: { title: string; children?: ComponentChildren }) {
  const { say } = usePageLanguage()
  const isShown = useContext(ShownContext)
  const waitingCount = useWaitingCount()
  useEffect(() => {
    if (isShown) document.title = `${waitingCount > 0 ? `(${waitingCount}) ` : ''}${title} · Workspace Inspector`
  }, [isShown, title, waitingCount])
  return (
    <div class="wi-heading wi-title">
      <a class="wi-icon-button wi-back" href="#menu" aria-label={say.page.menu}>
        <Icon name="back" />
      </a>
      <h1 class="wi-text" dir="auto" tabIndex={-1}>
        {title}
      </h1>
      {children}
    </div>
  )
}
