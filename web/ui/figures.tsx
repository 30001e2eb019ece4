// These components show numbers: a labelled figure, a gauge, and the shares of a whole.

import { useLanguage } from '../i18n/language.ts'
import { percentOf } from '../session/figures.ts'

interface FigureProps {
  name: string
  label: string
  value: string
  hint?: string
}

/** Renders one labelled figure, for use inside a `<dl>`. */
export function Figure({ name, label, value, hint }: FigureProps) {
  return (
    <div data-figure={name} title={hint}>
      <dt>{label}</dt>
      <dd>{value}</dd>
    </div>
  )
}

const CAUTION_PERCENT = 50
const ALARM_PERCENT = 75

export function toneOf(percent: number) {
  if (percent >= ALARM_PERCENT) return 'alarm'
  return percent >= CAUTION_PERCENT ? 'caution' : 'calm'
}

/** Shows how full a context window is. If the window's size is assumed, the figure is marked as an estimate. */
export function Gauge({ percent, isAssumed }: { percent: number; isAssumed: boolean }) {
  const { say, format } = useLanguage()
  const filled = Math.min(percent, 100)
  // Only a figure that starts with a digit gets "≈", since "<0.1%" is already inexact.
  const text = format.percent(percent).replace(/^(?=\d)/, isAssumed ? '≈' : '')
  return (
    <div class="wi-gauge" data-tone={toneOf(percent)}>
      <div
        class="wi-bar"
        role="progressbar"
        aria-label={say.context.title}
        aria-valuenow={filled}
        aria-valuetext={text}
      >
        <span style={{ width: `${filled}%` }} />
        {[CAUTION_PERCENT, ALARM_PERCENT].map((mark) => (
          <i key={mark} style={{ left: `${mark}%` }} />
        ))}
      </div>
      <span data-figure="percent">{text}</span>
    </div>
  )
}

interface Share {
  /** This names the part's colour, as a `data-part` in figures.css. */
  name: string
  label: string
  /** The amount is null if it is unknown. */
  amount: number | null
  value: string
  /** A note is shown in place of the part's percentage. */
  note?: string
}

/** Shows a whole in parts, as a stacked bar and a row for each part. */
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
