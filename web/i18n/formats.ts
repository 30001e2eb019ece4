const UNKNOWN = '–'
const SIZE_UNITS = ['B', 'KB', 'MB', 'GB', 'TB']

export type Formats = ReturnType<typeof createFormats>

export function createFormats(locale: string) {
  const whole = new Intl.NumberFormat(locale)
  const compact = new Intl.NumberFormat(locale, { notation: 'compact', maximumSignificantDigits: 3 })
  const clock = { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' } as const
  const day = { ...clock, month: 'short', day: 'numeric' } as const
  const timeToday = new Intl.DateTimeFormat(locale, clock)
  const timeThisYear = new Intl.DateTimeFormat(locale, day)
  const timeLongAgo = new Intl.DateTimeFormat(locale, { ...day, year: 'numeric' })

  return {
    count: (n: number | null) => (n === null ? UNKNOWN : whole.format(n)),
    estimate: (n: number | null) => (n === null ? UNKNOWN : `≈${whole.format(n)}`),
    compact: (n: number) => compact.format(n),

    percent(percent: number | null): string {
      if (percent === null) return UNKNOWN
      if (percent > 0 && percent < 0.05) return '<0.1%'
      return percent >= 99.95 && percent < 100 ? '>99.9%' : `${percent.toFixed(1)}%`
    },

    /** Direction marks in a name could disguise it ("evil\u202Etxt.exe") or reverse the sentence around it. */
    fileName: (name: string) => name.replace(/[\p{Cc}\p{Bidi_Control}]/gu, '\uFFFD'),

    size(bytes: number): string {
      let amount = bytes
      let unit = 0
      for (; amount >= 999.5 && unit < SIZE_UNITS.length - 1; unit++) amount /= 1024
      return `${amount.toFixed(unit > 0 && amount < 9.95 ? 1 : 0)} ${SIZE_UNITS[unit]}`
    },

    /** With the date unless it is today's, and the year unless it is this one. */
    time(time: number | null): string {
      const then = new Date(time ?? Number.NaN)
      const now = new Date()
      if (Number.isNaN(then.getTime())) return UNKNOWN
      if (then.toDateString() === now.toDateString()) return timeToday.format(then)
      return (then.getFullYear() === now.getFullYear() ? timeThisYear : timeLongAgo).format(then)
    },
  }
}
