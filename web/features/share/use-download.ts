import { useState } from 'preact/hooks'
import { download, getFile, problemOf } from '../../api/client.ts'
import { useLanguage } from '../../i18n/language.ts'
import { useSession } from '../../session/use-session.ts'
import { explain } from '../../ui/notices.tsx'
import { useToast } from '../../ui/Toast.tsx'

export const FORMAT_NAMES = { html: 'HTML', markdown: 'Markdown', json: 'JSON' }

export type Format = keyof typeof FORMAT_NAMES

export interface ExportRequest {
  format: Format
  /** This is a list such as "3,5-7". Without it, the whole conversation is exported. */
  entries?: string
  redact?: boolean
}

/** Returns the format that is being exported, if any, and a function that saves an export of the session on show. */
export function useDownload(): [Format | undefined, (request: ExportRequest) => Promise<void>] {
  const { say } = useLanguage()
  const { id, outage } = useSession()
  const toast = useToast()
  const [busy, setBusy] = useState<Format>()
  const save = async (request: ExportRequest) => {
    if (busy) return
    setBusy(request.format)
    await getFile('sessions/{id}/export', { id, ...request })
      .then(download)
      .catch((error) => toast({ ...explain(problemOf(error), say), isTransient: Boolean(outage) }))
    setBusy(undefined)
  }
  return [busy, save]
}
