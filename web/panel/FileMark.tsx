import type { FileMark as Mark } from '../api/detail-types.ts'
import { useLanguage } from '../i18n/language.ts'

const TONES = { read: undefined, created: 'good', changed: 'calm' }

export function FileMark({ mark }: { mark: Mark }) {
  return (
    <span class="wi-chip" data-mark={mark} data-tone={TONES[mark]}>
      {useLanguage().say.files.marks[mark]}
    </span>
  )
}
