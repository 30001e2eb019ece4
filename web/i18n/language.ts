// This folder gives every view its language: the words in English or Chinese, and the formats of numbers and times.

import { createContext } from 'preact'
import { useContext } from 'preact/hooks'
import type { Currency } from '../api/types.ts'
import { fileWords } from '../features/files/words.ts'
import { limitWords } from '../features/limits/words.ts'
import { waitingWords } from '../features/sessions/waiting/words.ts'
import { sessionWords } from '../features/sessions/words.ts'
import { usageWords } from '../features/usage/words.ts'
import { createFormats, type Formats } from './formats.ts'
import { createMoneyFormats, US_DOLLARS } from './money.ts'
import { sharedWords } from './words.ts'

/** Gathers the words that the panel loads at once. A feature that loads later can bring its own. */
const wordsIn = (language: 'en' | 'zh') => ({
  ...sharedWords[language],
  ...sessionWords[language],
  ...waitingWords[language],
  ...usageWords[language],
  ...limitWords[language],
  ...fileWords[language],
})

export type Messages = ReturnType<typeof wordsIn>

export interface Language {
  tag: string
  say: Messages
  format: Formats & ReturnType<typeof createMoneyFormats>
  currency: Currency
}

export function withCurrency(
  language: Pick<Language, 'tag' | 'say'> & { format: Formats },
  currency: Currency,
): Language {
  return { ...language, currency, format: { ...language.format, ...createMoneyFormats(language.tag, currency) } }
}

const english = withCurrency({ tag: 'en', say: wordsIn('en'), format: createFormats('en') }, US_DOLLARS)
const chinese = withCurrency({ tag: 'zh-CN', say: wordsIn('zh'), format: createFormats('zh-CN') }, US_DOLLARS)

export function languageFor(locale: string): Language {
  return locale.toLowerCase().startsWith('zh') ? chinese : english
}

/** In DSH, the plugin starts the server and DSH signs the user in, so the standalone page's advice would mislead. */
export function withDshAdvice(language: Language): Language {
  const { loadFailed, ...problems } = language.say.inDsh
  return { ...language, say: { ...language.say, loadFailed, problems: { ...language.say.problems, ...problems } } }
}

export const LanguageContext = createContext(english)

export function useLanguage(): Language {
  return useContext(LanguageContext)
}
