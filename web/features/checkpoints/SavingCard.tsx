import type { Checkpoint, SaveReason } from '../../api/types.ts'
import { useLanguage } from '../../i18n/language.ts'
import { useNavigation } from '../../session/navigation.tsx'
import { Button } from '../../ui/controls.tsx'
import { Chip } from '../../ui/inline.tsx'
import { Section } from '../../ui/Section.tsx'
import { SaveSheet } from './SaveSheet.tsx'
import { useWords, type Words } from './words.ts'

function reasonText(words: Words, { code, tier, value }: SaveReason): string {
  const say = code === 'tool-calls' && tier === 'archive' ? words.unarchivedCalls : words.reasons[code]
  return say(Math.round(value))
}

/** Says whether a save is due, and offers to save. */
export function SavingCard({ checkpoint }: { checkpoint: Checkpoint }) {
  const { format } = useLanguage()
  const words = useWords()
  const { showSheet } = useNavigation()
  const { due, state, toolCallsSinceSave } = checkpoint

  const savedAt = state?.updatedAt ? words.savedAt(format.time(state.updatedAt)) : words.savedSometime
  const statusLines = state ? [toolCallsSinceSave ? words.callsSince(toolCallsSinceSave) : words.notDue] : []
  const facts = due?.reasons.map((reason) => reasonText(words, reason)) ?? statusLines
  const firstTier = due?.tier === 'archive' ? 'archive' : 'full'
  const dueChip = due && <Chip tone="calm">{words.due[due.tier]}</Chip>
  return (
    <Section name="saving" title={words.saving} aside={dueChip}>
      <div class="wi-card">
        <div>
          <p class="wi-name">{state ? savedAt : words.never}</p>
          {facts.map((fact) => (
            <p key={fact} class="wi-detail">
              {fact}
            </p>
          ))}
        </div>
        {!state && <p class="wi-intro">{words.intro}</p>}
        <Button onClick={() => showSheet((onClose) => <SaveSheet firstTier={firstTier} onClose={onClose} />)}>
          {words.startSave}
        </Button>
      </div>
    </Section>
  )
}
