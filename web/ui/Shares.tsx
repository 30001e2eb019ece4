import { useLanguage } from '../i18n/language.ts'
import { percentOf } from '../session/figures.ts'

export interface Share {
  /** Gives it its colour. */
  name: string
  label: string
  /** Null if it is unknown. */
  amount: number | null
  value: string
  /** In place of its percentage. */
  note?: string
}

/** A whole in parts: a stacked bar, and a row for each part. */
export function Shares({ shares }: { shares: Share[] }) {
  const { format } = useLanguage()
  const whole = shares.reduce((sum, { amount }) => sum + (amount ?? 0), 0)
  const shareOf = (amount: number | null) => (amount === null ? null : percentOf(amount, whole))
  return (
    <>
      <div class="wi-bar wi-stack">
        {shares.map(
          ({ name, label, amount }) =>
            Boolean(amount) && <span key={name} data-part={name} title={label} style={{ flexGrow: shareOf(amount) }} />,
        )}
      </div>
      <dl class="wi-figures">
        {shares.map(({ name, label, amount, value, note }) => (
          <div key={name} data-figure={name}>
            <dt>
              <span class="wi-swatch" data-part={name} />
              {label}
            </dt>
            <dd>{value}</dd>
            <dd class="wi-share">{note ?? format.percent(shareOf(amount))}</dd>
          </div>
        ))}
      </dl>
    </>
  )
}
