// This folder holds the components and hooks that belong to no single feature. This file wraps every view.

import { type ComponentChildren, createContext } from 'preact'
import { useEffect, useMemo, useRef, useState } from 'preact/hooks'
import { LiveConnection, LiveContext } from '../api/live.ts'
import { LanguageContext, languageFor, withDshAdvice } from '../i18n/language.ts'

/** This is false inside a tab or a page that is hidden, which then stops fetching. */
export const ShownContext = createContext(true)

interface Props {
  locale: string
  /** If true, the advice in error messages is about DSH, which runs the server. */
  isInDsh?: boolean
  children: ComponentChildren
}

/** Provides what every view needs: our styles, a language, and an event stream that closes while the view is hidden. */
export function Root({ locale, isInDsh, children }: Props) {
  const element = useRef<HTMLDivElement>(null)
  const [connection] = useState(() => new LiveConnection())
  const language = useMemo(
    () => (isInDsh ? withDshAdvice(languageFor(locale)) : languageFor(locale)),
    [locale, isInDsh],
  )

  useEffect(() => {
    const root = element.current
    if (!root) return
    // DSH keeps a closed column mounted, with a width of zero.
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
