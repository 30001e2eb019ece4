import { timeFormat, timeUnitFor, UNKNOWN } from '../../i18n/formats.ts'

const MINUTE_MS = 60_000

export function createPageFormats(locale: string) {
  const relative = new Intl.RelativeTimeFormat(locale, { numeric: 'auto', style: 'short' })
  const inUtc = (options: Intl.DateTimeFormatOptions) =>
    new Intl.DateTimeFormat(locale, { ...options, timeZone: 'UTC' })
  const dates = {
    day: inUtc({ year: 'numeric', month: 'short', day: 'numeric' }),
    shortDay: inUtc({ month: 'short', day: 'numeric' }),
    month: inUtc({ year: 'numeric', month: 'short' }),
  }

  return {
    /** A time to the second. */
    moment: timeFormat(locale, { second: '2-digit' }),

    ago(time: number | null, now: number): string {
      if (time === null) return UNKNOWN
      if (now - time < MINUTE_MS) return relative.format(0, 'second')
      const [unit, size] = timeUnitFor(now - time)
      return relative.format(-Math.floor((now - time) / size), unit as Intl.RelativeTimeFormatUnit)
    },

    /** A date of the calendar, given as its midnight in UTC, so that no time zone moves it. */
    date: (date: Date, style: keyof typeof dates) =>
      Number.isNaN(date.getTime()) ? UNKNOWN : dates[style].format(date),
  }
}
