// What only the standalone page says, kept out of the panel's bundle.
import { type Language, languageFor, useLanguage } from '../../i18n/language.ts'
import { enPage } from './en.ts'
import { enReport } from './en-report.ts'
import { enStorage } from './en-storage.ts'
import { createPageFormats } from './formats.ts'
import { zhPage } from './zh.ts'
import { zhReport } from './zh-report.ts'
import { zhStorage } from './zh-storage.ts'

function extend({ tag, say, format }: Language, words: typeof enPage & typeof enReport & typeof enStorage) {
  return { tag, say: { ...say, ...words }, format: { ...format, ...createPageFormats(tag) } }
}

export type PageLanguage = ReturnType<typeof extend>

const english = extend(languageFor('en'), { ...enPage, ...enReport, ...enStorage })
const chinese = extend(languageFor('zh'), { ...zhPage, ...zhReport, ...zhStorage })

export function usePageLanguage(): PageLanguage {
  return useLanguage().tag === chinese.tag ? chinese : english
}
