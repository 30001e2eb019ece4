import type { ComponentChildren } from 'preact'
import { useEffect, useRef, useState } from 'preact/hooks'
import { LiveConnection, LiveContext } from '../api/live.ts'
import { LanguageContext, languageFor } from '../i18n/language.ts'

/** What every view needs above it: our styles, a language, and a live connection that rests while unseen. */
export function Root({ locale, children }: { locale: string; children: ComponentChildren }) {
  const element = useRef<HTMLDivElement>(null)
  const [connection] = useState(() => new LiveConnection())
  const language = languageFor(locale)

  useEffect(() => {
    const root = element.current
    if (!root) return
    // DSH keeps a closed column mounted, at a width of nothing.
    const update = () => {
      root.inert = root.clientWidth === 0
      connection.setPaused(root.inert || document.hidden)
    }
    const observer = new ResizeObserver(update)
    observer.observe(root)
    document.addEventListener('visibilitychange', update)
    return () => {
      observer.disconnect()
      document.removeEventListener('visibilitychange', update)
    }
  }, [connection])

  return (
    <div class="wi" lang={language.tag} ref={element}>
      <LanguageContext.Provider value={language}>
        <LiveContext.Provider value={connection}>{children}</LiveContext.Provider>
      </LanguageContext.Provider>
    </div>
  )
}
