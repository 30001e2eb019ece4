import { createContext } from 'preact'
import { useContext } from 'preact/hooks'
import { en, type Messages } from './en.ts'
import { createFormats, type Formats } from './formats.ts'
import { zh } from './zh.ts'

export interface Language {
  tag: string
  say: Messages
  format: Formats
}

const english: Language = { tag: 'en', say: en, format: createFormats('en') }
const chinese: Language = { tag: 'zh-CN', say: zh, format: createFormats('zh-CN') }

export function languageFor(locale: string): Language {
  return locale.toLowerCase().startsWith('zh') ? chinese : english
}

export const LanguageContext = createContext(english)

export function useLanguage(): Language {
  return useContext(LanguageContext)
}
