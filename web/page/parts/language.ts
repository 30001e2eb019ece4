// This adds the standalone page's words and formats to the panel's. They stay out of the panel's bundle.

import { searchWords } from '../../features/search/words.ts'
import { sessionPageWords } from '../../features/sessions/page-words.ts'
import { storageWords } from '../../features/storage/words.ts'
import { reportWords } from '../../features/usage/report/words.ts'
import { timeFormat, timeUnitFor, UNKNOWN } from '../../i18n/formats.ts'
import { languageFor, useLanguage } from '../../i18n/language.ts'
import { sharedPageWords } from './words.ts'

const MINUTE_MS = 60_000

function createPageFormats(locale: string) {
  const relative = new Intl.RelativeTimeFormat(locale, { numeric: 'auto', style: 'short' })
  const inUtc = (options: Intl.DateTimeFormatOptions) =>
    new Intl.DateTimeFormat(locale, { ...options, timeZone: 'UTC' })
  const dates = {
    day: inUtc({ year: 'numeric', month: 'short', day: 'numeric' }),
    shortDay: inUtc({ month: 'short', day: 'numeric' }),
    month: inUtc({ year: 'numeric', month: 'short' }),
  }

  return {
    /** Formats a time to the second. */
    moment: timeFormat(locale, { second: '2-digit' }),

    ago(time: number | null, now: number): string {
      if (time === null) return UNKNOWN
      if (now - time < MINUTE_MS) return relative.format(0, 'second')
      const [unit, size] = timeUnitFor(now - time)
      return relative.format(-Math.floor((now - time) / size), unit as Intl.RelativeTimeFormatUnit)
    },

    /** Formats a calendar date. It is given as its midnight in UTC, so that no time zone moves it. */
    date: (date: Date, style: keyof typeof dates) =>
      Number.isNaN(date.getTime()) ? UNKNOWN : dates[style].format(date),
  }
}

function pageLanguageFor(language: 'en' | 'zh') {
  const { tag, say, format } = languageFor(language)
  return {
    tag,
    say: {
      ...say,
      ...sharedPageWords[language],
      ...sessionPageWords[language],
      ...searchWords[language],
      ...reportWords[language],
      ...storageWords[language],
    },
    format: { ...format, ...createPageFormats(tag) },
  }
}

export type PageLanguage = ReturnType<typeof pageLanguageFor>

const english = pageLanguageFor('en')
const chinese = pageLanguageFor('zh')

export function usePageLanguage(): PageLanguage {
  return useLanguage().tag === chinese.tag ? chinese : english
}
