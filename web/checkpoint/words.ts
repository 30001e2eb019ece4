// What only this tab says, kept out of the panel's first load.
import { useLanguage } from '../i18n/language.ts'
import { en } from './en.ts'
import { zh } from './zh.ts'

export type Words = typeof en

export function useWords(): Words {
  return useLanguage().tag === 'en' ? en : zh
}

/** Undefined for the user's own headings, and for keys that only a newer server knows. */
export function termFor({ terms }: Words, key: string | null): string | undefined {
  return Object.entries(terms).find(([known]) => known === key)?.[1]
}
