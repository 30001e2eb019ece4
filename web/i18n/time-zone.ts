/** Browsers give these for a zone that has no IANA name, such as TZ=CST-8 or TZ=GMT+8. */
const UNNAMED = /^(Etc\/Unknown|(GMT|UTC)?[+-].*)$/

/** Returns the browser's time zone as the server takes it: its IANA name, or else its offset, such as +08:00. */
export function localZone(): string {
  const name: string | undefined = Intl.DateTimeFormat().resolvedOptions().timeZone
  if (name && !UNNAMED.test(name)) return name
  const minutesEast = -new Date().getTimezoneOffset()
  const clock = new Date(Math.abs(minutesEast) * 60_000).toISOString().slice(11, 16)
  return (minutesEast < 0 ? '-' : '+') + clock
}
