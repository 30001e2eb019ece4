import { type ComponentChildren, createContext } from 'preact'
import { useContext, useMemo } from 'preact/hooks'
import type { Health } from '../api/types.ts'
import { LanguageContext, useLanguage, withCurrency } from '../i18n/language.ts'
import { US_DOLLARS } from '../i18n/money.ts'

const HealthContext = createContext<Health | undefined>(undefined)

/** Returns the server's state and settings, or undefined until they have arrived. */
export const useHealth = () => useContext(HealthContext)

/** Passes on the server's state and settings, and makes the views within show amounts in the configured currency. */
export function HealthProvider({ health, children }: { health: Health | undefined; children: ComponentChildren }) {
  const inDollars = useLanguage()
  const { code, perUsd } = health?.settings.currency ?? US_DOLLARS
  const language = useMemo(() => withCurrency(inDollars, { code, perUsd }), [inDollars, code, perUsd])
  return (
    <HealthContext.Provider value={health}>
      <LanguageContext.Provider value={language}>{children}</LanguageContext.Provider>
    </HealthContext.Provider>
  )
}
