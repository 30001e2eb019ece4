import type { Checkpoint, Reason } from '../api/checkpoint-types.ts'
import { useLanguage } from '../i18n/language.ts'
import { useNavigation } from '../session/navigation.ts'
import { Button } from '../ui/Button.tsx'
import { Chip } from '../ui/Chip.tsx'
import { Icon } from '../ui/Icon.tsx'
import { Section } from '../ui/Section.tsx'
import { SaveSheet } from './SaveSheet.tsx'
import { useContinue } from './use-continue.tsx'
import { useWords, type Words } from './words.ts'

function reasonText(words: Words, { code, tier, value }: Reason): string {
  const say = code === 'tool-calls' && tier === 'archive' ? words.unarchivedCalls : words.reasons[code]
  return say(Math.round(value))
}

/** Whether a save is due, and the two ways to make one. */
export function SavingCard({ checkpoint }: { checkpoint: Checkpoint }) {
  const { format } = useLanguage()
  const words = useWords()
  const { showSheet, draftNewSession } = useNavigation()
  const { workspace, due, state, toolCallsSinceSave } = checkpoint
  const carryOn = useContinue(workspace)

  const savedAt = state?.updatedAt ? words.savedAt(format.time(state.updatedAt)) : words.savedSometime
  const calm = state ? [toolCallsSinceSave ? words.callsSince(toolCallsSinceSave) : words.notDue] : []
  const facts = due?.reasons.map((reason) => reasonText(words, reason)) ?? calm
  const firstTier = due?.tier === 'archive' ? 'archive' : 'full'
  const verdict = due && <Chip tone="calm">{words.due[due.tier]}</Chip>
  return (
    <Section name="saving" title={words.saving} aside={verdict}>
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
        <div class="wi-buttons">
          <Button isPrimary onClick={carryOn}>
            {!carryOn && <Icon name="running" />}
            {words.continue}
          </Button>
          <Button onClick={() => showSheet((onClose) => <SaveSheet firstTier={firstTier} onClose={onClose} />)}>
            {words.startSave}
          </Button>
        </div>
        <p class="wi-detail">{draftNewSession ? words.opensNote : words.copiesNote}</p>
      </div>
    </Section>
  )
}
