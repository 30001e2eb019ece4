import { useNavigation } from '../session/navigation.ts'
import { useSession } from '../session/use-session.ts'
import { useToast } from '../ui/Toast.tsx'
import { HandOffSheet } from './HandOffSheet.tsx'
import { handOff, save } from './routes.ts'
import { useSaving } from './use-saving.ts'
import { useWords } from './words.ts'

/** Saves an archive, and gets the hand-off into a new session, or else onto the clipboard, or else onto the screen. */
export function useContinue(workspace: string): (() => void) | undefined {
  const words = useWords()
  const { id } = useSession()
  const { draftNewSession, showSheet } = useNavigation()
  const toast = useToast()
  return useSaving(async () => {
    const coming = save(id, { tier: 'archive', language: words.fileLanguage }).then(() => handOff(id))
    const earlyCopy = draftNewSession ? undefined : copy(coming)
    const text = await coming
    if (await draftNewSession?.(workspace, text).catch(() => false)) return
    if (await (earlyCopy ?? copy(coming))) toast({ headline: words.copied, isFleeting: true })
    else showSheet((onClose) => <HandOffSheet text={text} onClose={onClose} />)
  })
}

/** Some browsers allow copying only during the click, so the clipboard is given a promise of the text. */
async function copy(text: Promise<string>): Promise<boolean> {
  const blob = text.then((content) => new Blob([content], { type: 'text/plain' }))
  blob.catch(() => {}) // the caller tells of that
  try {
    await navigator.clipboard.write([new ClipboardItem({ 'text/plain': blob })])
    return true
  } catch {
    return false
  }
}
