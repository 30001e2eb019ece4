import { useState } from 'preact/hooks'
import { problemOf } from '../api/client.ts'
import { useLanguage } from '../i18n/language.ts'
import { useCheckpoint } from '../session/use-checkpoint.ts'
import { explain } from '../ui/notices.tsx'
import { useToast } from '../ui/Toast.tsx'

/** Makes a click's handler of something that writes the files. There is none while it runs. */
export function useSaving(write: () => Promise<void>): (() => void) | undefined {
  const { say } = useLanguage()
  const { reload } = useCheckpoint()
  const toast = useToast()
  const [isBusy, setBusy] = useState(false)
  const run = async () => {
    setBusy(true)
    await write().catch((error) => toast(explain(problemOf(error), say)))
    setBusy(false)
    reload()
  }
  return isBusy ? undefined : run
}
