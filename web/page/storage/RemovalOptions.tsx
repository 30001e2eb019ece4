import { Choice } from '../../ui/Choice.tsx'
import type { Removal } from '../data/housekeeping.ts'
import { usePageLanguage } from '../words/language.ts'

/** The choices that change a preview: which part of the sessions, or how many days to keep. */
export function RemovalOptions({ removal, onChange }: { removal: Removal; onChange(removal: Removal): void }) {
  const { say } = usePageLanguage()
  const { route, body } = removal
  if (route === 'delete') {
    const part = (['recordOnly', 'artifactsOnly'] as const).find((flag) => body[flag]) ?? 'whole'
    const choose = (name: string) =>
      onChange({ route, body: { ids: body.ids, ...(name !== 'whole' && { [name]: true }) } })
    return (
      <div class="wi-controls">
        <Choice label={say.largest.part} titles={say.largest.parts} current={part} onChoose={choose} />
        <p class="wi-detail">{say.largest.partNotes[part]}</p>
      </div>
    )
  }
  if (route !== 'clean') return null

  const onInput = ({ currentTarget: field }: { currentTarget: HTMLInputElement }) => {
    const digits = field.value.normalize('NFKC').replace(/\D/g, '')
    field.value = digits
    onChange({ route, body: { ...body, keepDays: digits ? Number(digits) : undefined } })
  }
  return (
    <div class="wi-controls">
      <label class="wi-field">
        <span class="wi-meta">{say.cleaning.keepDays}</span>
        <input
          name="keepDays"
          inputMode="numeric"
          autocomplete="off"
          maxLength={5}
          placeholder={say.cleaning.usualDays}
          value={body.keepDays ?? ''}
          onInput={onInput}
        />
      </label>
    </div>
  )
}
