import { useState } from 'preact/hooks'
import { api, problemOf } from '../api/client.ts'
import { useLanguage } from '../i18n/language.ts'
import { useSession } from '../session/use-session.ts'
import { Icon } from '../ui/Icon.tsx'
import { explain } from '../ui/notices.tsx'
import { Section } from '../ui/Section.tsx'
import { useToast } from '../ui/Toast.tsx'

const FORMATS = [
  ['markdown', 'Markdown'],
  ['json', 'JSON'],
] as const

/** Not by a plain link, which could not carry the token. */
async function save(response: Response): Promise<void> {
  const download = /filename="(.+)"/.exec(response.headers.get('Content-Disposition') ?? '')?.[1] ?? ''
  const href = URL.createObjectURL(await response.blob())
  Object.assign(document.createElement('a'), { href, download }).click()
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
}

export function ExportCard() {
  const { say } = useLanguage()
  const { id, outage } = useSession()
  const toast = useToast()
  const [busy, setBusy] = useState<string>()
  const exportAs = async (format: 'markdown' | 'json') => {
    if (busy) return
    setBusy(format)
    await api
      .export(id, format)
      .then(save)
      .catch((error) => toast({ ...explain(problemOf(error), say), isFleeting: Boolean(outage) }))
    setBusy(undefined)
  }
  return (
    <Section name="export" title={say.activity.export}>
      <div class="wi-card">
        <p class="wi-detail">{say.activity.exportNote}</p>
        <div class="wi-buttons">
          {FORMATS.map(([format, name]) => (
            <button key={format} type="button" class="wi-button" onClick={() => exportAs(format)}>
              <Icon name={busy === format ? 'running' : 'download'} />
              {name}
            </button>
          ))}
        </div>
      </div>
    </Section>
  )
}
