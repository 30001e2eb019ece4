import { useState } from 'preact/hooks'
import { type BodyOf, post, problemOf } from '../../api/client.ts'
import type { FileChange } from '../../api/types.ts'
import { useLanguage } from '../../i18n/language.ts'
import { explain } from '../../ui/notices.tsx'
import { useToast } from '../../ui/Toast.tsx'
import { useCheckpoint } from './use-checkpoint.ts'

export type SaveRequest = BodyOf<'sessions/{id}/checkpoint'>

export async function save(id: string, request: SaveRequest): Promise<FileChange[]> {
  return (await post('sessions/{id}/checkpoint', { id }, request)).files
}

/** Turns a function that writes the checkpoint files into a click handler, which is undefined while it runs. */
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
