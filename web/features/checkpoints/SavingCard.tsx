import { useEffect, useRef } from 'preact/hooks'
import type { Checkpoint, SaveReason } from '../../api/types.ts'
import { useLanguage } from '../../i18n/language.ts'
import { useNavigation } from '../../session/navigation.tsx'
import { useSession } from '../../session/use-session.ts'
import { Button } from '../../ui/controls.tsx'
import { Icon } from '../../ui/Icon.tsx'
import { Chip } from '../../ui/inline.tsx'
import { Caution } from '../../ui/notices.tsx'
import { Section } from '../../ui/Section.tsx'
import { Sheet } from '../../ui/Sheet.tsx'
import { useToast } from '../../ui/Toast.tsx'
import { useCarryOver } from '../breakpoints/carry-over.ts'
import { fetchHandOff, save, useSaving } from './routes.ts'
import { SaveSheet } from './SaveSheet.tsx'
import { useWords, type Words } from './words.ts'

function reasonText(words: Words, { code, tier, value }: SaveReason): string {
  const say = code === 'tool-calls' && tier === 'archive' ? words.unarchivedCalls : words.reasons[code]
  return say(Math.round(value))
}

/** Says whether a save is due, and offers to save or to continue in a new session. */
export function SavingCard({ checkpoint }: { checkpoint: Checkpoint }) {
  const { format } = useLanguage()
  const words = useWords()
  const { showSheet, draftNewSession } = useNavigation()
  const { workspace, due, state, toolCallsSinceSave } = checkpoint
  const continueInNewSession = useContinue(workspace)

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
        <div class="wi-buttons">
          <Button isPrimary onClick={continueInNewSession}>
            {!continueInNewSession && <Icon name="running" />}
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

/** Offers to continue in a new session, outside the Checkpoint tab. */
export function HandOffOffer({ workspace }: { workspace: string }) {
  const words = useWords()
  const { draftNewSession } = useNavigation()
  const continueInNewSession = useContinue(workspace)
  return (
    <>
      <Button onClick={continueInNewSession}>
        {!continueInNewSession && <Icon name="running" />}
        {words.continue}
      </Button>
      <p class="wi-detail">{draftNewSession ? words.opensNote : words.copiesNote}</p>
    </>
  )
}

/** Saves an archive, then puts the hand-off in a new session, or failing that on the clipboard, or on the screen. */
function useContinue(workspace: string): (() => void) | undefined {
  const words = useWords()
  const { id, session } = useSession()
  const { draftNewSession, announce, showSheet } = useNavigation()
  const carryOver = useCarryOver(session?.id ?? id)
  const toast = useToast()
  return useSaving(async () => {
    const pendingText = save(id, { tier: 'archive', language: words.fileLanguage }).then(() => fetchHandOff(id))
    const earlyCopy = draftNewSession ? undefined : copy(pendingText)
    const text = await pendingText
    const opened = await draftNewSession?.(workspace, text).catch(() => false)
    const isCopied = !opened && (await (earlyCopy ?? copy(pendingText)))
    const aboutRules = await carryOver(typeof opened === 'string' ? opened : undefined)
    if (opened) return void (aboutRules && announce?.(aboutRules))
    if (isCopied) toast({ headline: [words.copied, aboutRules].join(' ').trim(), isTransient: !aboutRules })
    else showSheet((onClose) => <HandOffSheet text={text} aboutRules={aboutRules} onClose={onClose} />)
  })
}

/** Some browsers allow copying only during the click, so the clipboard is given a promise of the text. */
async function copy(text: Promise<string>): Promise<boolean> {
  const blob = text.then((content) => new Blob([content], { type: 'text/plain' }))
  blob.catch(() => {}) // The caller reports this failure.
  try {
    await navigator.clipboard.write([new ClipboardItem({ 'text/plain': blob })])
    return true
  } catch {
    return false
  }
}

/** Shows the hand-off text already selected, for when the browser refuses to copy it. */
function HandOffSheet({ text, aboutRules, onClose }: { text: string; aboutRules?: string; onClose(): void }) {
  const words = useWords()
  const field = useRef<HTMLTextAreaElement>(null)
  useEffect(() => {
    field.current?.setSelectionRange(0, text.length, 'backward')
    field.current?.focus()
  }, [text])
  return (
    <Sheet title={words.handOff} onClose={onClose}>
      <div class="wi-hand-off">
        <Caution>{[words.notCopied, aboutRules].join(' ').trim()}</Caution>
        <textarea ref={field} class="wi-code" aria-label={words.handOff} readOnly value={text} />
      </div>
    </Sheet>
  )
}
