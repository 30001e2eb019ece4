import type { FileMark as Mark } from '../api/detail-types.ts'
import { useLanguage } from '../i18n/language.ts'
import { Chip } from '../ui/Chip.tsx'

const TONES = { read: undefined, created: 'good', changed: 'calm' }

export function FileMark({ mark }: { mark: Mark }) {
  return (
    <Chip data-mark={mark} tone={TONES[mark]}>
      {useLanguage().say.files.marks[mark]}
    </Chip>
  )
}
