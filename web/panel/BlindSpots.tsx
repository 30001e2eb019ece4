import { useLanguage } from '../i18n/language.ts'

/** Codes that a newer server knows and this page does not are skipped. */
export function BlindSpots({ codes }: { codes: string[] }) {
  const { say } = useLanguage()
  const known = Object.entries(say.blindSpots.codes).filter(([code]) => codes.includes(code))
  if (known.length === 0) return null
  return (
    <details class="wi-blind-spots wi-detail">
      <summary>{say.blindSpots.title}</summary>
      <ul>
        {known.map(([code, meaning]) => (
          <li key={code}>{meaning}</li>
        ))}
      </ul>
    </details>
  )
}
