import { useLanguage } from '../i18n/language.ts'

const CAUTION_PERCENT = 50
const ALARM_PERCENT = 75

export function toneOf(percent: number) {
  if (percent >= ALARM_PERCENT) return 'alarm'
  return percent >= CAUTION_PERCENT ? 'caution' : 'calm'
}

/** How full a context window is. Of an assumed window, that is an estimate. */
export function Gauge({ percent, isAssumed }: { percent: number; isAssumed: boolean }) {
  const { say, format } = useLanguage()
  const filled = Math.min(percent, 100)
  // "<0.1%" is vague enough as it is.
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
