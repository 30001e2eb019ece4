export const UNKNOWN = '–'
const SIZE_UNITS = ['B', 'KB', 'MB', 'GB', 'TB']
const TIME_UNITS = [
  ['millisecond', 1],
  ['second', 1000],
  ['minute', 60_000],
  ['hour', 3_600_000],
  ['day', 86_400_000],
] as const

/** Joins the values that are not empty into one line, with dots between them. */
export const joinWithDots = (facts: unknown[]) => facts.filter(Boolean).join(' · ')

export const timeUnitFor = (ms: number) => TIME_UNITS.findLast(([, size]) => ms >= size) ?? TIME_UNITS[0]

/** Writes a time with the date unless it is today's, and the year unless it is this one. */
export function timeFormat(locale: string, finer: Intl.DateTimeFormatOptions = {}) {
  const clock = { hour: '2-digit', minute: '2-digit', hourCycle: 'h23', ...finer } as const
  const day = { ...clock, month: 'short', day: 'numeric' } as const
  const today = new Intl.DateTimeFormat(locale, clock)
  const dateOnly = new Intl.DateTimeFormat(locale, { timeZone: finer.timeZone })
  const thisYear = new Intl.DateTimeFormat(locale, day)
  const longAgo = new Intl.DateTimeFormat(locale, { ...day, year: 'numeric' })
  return (time: number | null): string => {
    const then = new Date(time ?? Number.NaN)
    const now = new Date()
    if (Number.isNaN(then.getTime())) return UNKNOWN
    if (dateOnly.format(then) === dateOnly.format(now)) return today.format(then)
    return (then.getFullYear() === now.getFullYear() ? thisYear : longAgo).format(then)
  }
}

export type Formats = ReturnType<typeof createFormats>

export function createFormats(locale: string) {
  const whole = new Intl.NumberFormat(locale)
  const compact = new Intl.NumberFormat(locale, { notation: 'compact', maximumSignificantDigits: 3 })
  const day = new Intl.DateTimeFormat(locale, { year: 'numeric', month: 'short', day: 'numeric' })
  const time = timeFormat(locale)

  return {
    count: (n: number | null) => (n === null ? UNKNOWN : whole.format(n)),
    estimate: (n: number | null) => (n === null ? UNKNOWN : `≈${whole.format(n)}`),
    /** Abbreviates a number. Chinese has no unit below 万, and would round 5,906 to an exact-looking 5910. */
    compact(n: number | null): string {
      if (n === null) return UNKNOWN
      const text = compact.format(n)
      return /^\d+$/.test(text) ? String(n) : text
    },

    duration(ms: number | null): string {
      if (ms === null) return UNKNOWN
      const [unit, size] = timeUnitFor(ms)
      const style = { style: 'unit', unit, unitDisplay: 'narrow', maximumFractionDigits: 1 } as const
      return (ms / size).toLocaleString(locale, style)
    },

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

    time,
    /** Writes a time as the clocks of `timeZone` show it, or as the browser's do if it does not know that zone. */
    timeIn(then: number | null, timeZone: string): string {
      try {
        return timeFormat(locale, { timeZone })(then)
      } catch {
        return time(then)
      }
    },

    /** Leaves out the time of day for earlier years, so that a narrow row keeps room for its title. */
    briefTime: (then: number | null) =>
      then !== null && new Date(then).getFullYear() < new Date().getFullYear() ? day.format(then) : time(then),
  }
}

/** Formats a number for use in a sentence. English and Chinese group their digits alike. */
export const number = (n: number) => n.toLocaleString('en')

/** Formats a number with an English noun, such as "2 calls". */
export const count = (n: number, noun: string) => `${number(n)} ${noun}${n === 1 ? '' : 's'}`
