import { useEffect, useState } from 'preact/hooks'
import { PathIcon } from '../Icon.tsx'
import { useCodeWords } from './words.ts'

const OUTCOME_MS = 2000
const ICONS = {
  copy: 'M7 5.5h5A1.5 1.5 0 0 1 13.5 7v5a1.5 1.5 0 0 1-1.5 1.5H7A1.5 1.5 0 0 1 5.5 12V7A1.5 1.5 0 0 1 7 5.5Zm-4.5 4V4A1.5 1.5 0 0 1 4 2.5h5.5',
  copied: 'm3.5 8.5 3 3 6-7',
  copyFailed: 'm4 4 8 8M12 4l-8 8',
}

/** Copies `text`, and shows for a moment whether that worked. */
export function CopyButton({ text, label }: { text: string; label?: string }) {
  const words = useCodeWords()
  const [outcome, setOutcome] = useState<'copied' | 'copyFailed'>()
  useEffect(() => {
    if (outcome !== 'copied') return
    const timer = setTimeout(() => setOutcome(undefined), OUTCOME_MS)
    return () => clearTimeout(timer)
  }, [outcome])
  const name = outcome ? words[outcome] : (label ?? words.copy)
  return (
    <button
      type="button"
      class="wi-icon-button wi-copy"
      aria-label={name}
      aria-live="polite"
      title={name}
      onClick={async () => setOutcome((await copy(text)) ? 'copied' : 'copyFailed')}
    >
      <PathIcon path={ICONS[outcome ?? 'copy']} name="copy" />
    </button>
  )
}

/** Resolves to false if the browser does not allow copying. */
export async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text)
    return true
  } catch {
    // A page that is served over plain HTTP from another machine has no `navigator.clipboard`.
    const supply = (event: ClipboardEvent) => {
      event.clipboardData?.setData('text/plain', text)
      event.preventDefault()
    }
    document.addEventListener('copy', supply)
    const isCopied = document.execCommand('copy')
    document.removeEventListener('copy', supply)
    return isCopied
  }
}
