// What only this tab says, kept out of the panel's first load.
import { useLanguage } from '../i18n/language.ts'
import { en } from './en.ts'
import { zh } from './zh.ts'

export type Words = typeof en

export function useWords(): Words {
  return useLanguage().tag === 'en' ? en : zh
}
