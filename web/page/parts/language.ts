// This adds the standalone page's words and formats to the panel's. They stay out of the panel's bundle.

import { limitPageWords } from '../../features/limits/page-words.ts'
import { searchWords } from '../../features/search/words.ts'
import { sessionPageWords } from '../../features/sessions/page-words.ts'
import { storageWords } from '../../features/storage/words.ts'
import { reportWords } from '../../features/usage/report/words.ts'
import { timeFormat, timeUnitFor, UNKNOWN } from '../../i18n/formats.ts'
import { type Language, useLanguage } from '../../i18n/language.ts'
import { sharedPageWords } from './words.ts'

const MINUTE_MS = 60_000

function createPageFormats(locale: string) {
  const relative = new Intl.RelativeTimeFormat(locale, { numeric: 'auto', style: 'short' })
  const inUtc = (options: Intl.DateTimeFormatOptions) =>
    new Intl.DateTimeFormat(locale, { ...options, timeZone: 'UTC' })
  const clock = { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' } as const
  const dates = {
    day: inUtc({ year: 'numeric', month: 'short', day: 'numeric' }),
    shortDay: inUtc({ month: 'short', day: 'numeric' }),
    month: inUtc({ year: 'numeric', month: 'short' }),
    hour: inUtc({ year: 'numeric', month: 'short', day: 'numeric', ...clock }),
    shortHour: inUtc({ month: 'short', day: 'numeric', ...clock }),
    clock: inUtc(clock),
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

    /** Formats a calendar date or one of its hours. It is given as if it were in UTC, so that no time zone moves it. */
    date: (date: Date, style: keyof typeof dates) =>
      Number.isNaN(date.getTime()) ? UNKNOWN : dates[style].format(date),
  }
}

function pageLanguageFor({ tag, say, format, currency }: Language) {
  const language = tag === 'en' ? 'en' : 'zh'
  return {
    tag,
    currency,
    say: {
      ...say,
      ...sharedPageWords[language],
      ...sessionPageWords[language],
      ...searchWords[language],
      ...reportWords[language],
      ...limitPageWords[language],
      ...storageWords[language],
    },
    format: { ...format, ...createPageFormats(tag) },
  }
}

export type PageLanguage = ReturnType<typeof pageLanguageFor>

const pageLanguages = new WeakMap<Language, PageLanguage>()

export function usePageLanguage(): PageLanguage {
  const language = useLanguage()
  const pageLanguage = pageLanguages.get(language) ?? pageLanguageFor(language)
  pageLanguages.set(language, pageLanguage)
  return pageLanguage
}
