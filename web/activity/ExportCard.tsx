import { useState } from 'preact/hooks'
import { api, problemOf } from '../api/client.ts'
import { download } from '../api/download.ts'
import { useLanguage } from '../i18n/language.ts'
import { useSession } from '../session/use-session.ts'
import { Button } from '../ui/Button.tsx'
import { Icon } from '../ui/Icon.tsx'
import { explain } from '../ui/notices.tsx'
import { Section } from '../ui/Section.tsx'
import { useToast } from '../ui/Toast.tsx'

const FORMATS = [
  ['markdown', 'Markdown'],
  ['json', 'JSON'],
] as const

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
      .then(download)
      .catch((error) => toast({ ...explain(problemOf(error), say), isFleeting: Boolean(outage) }))
    setBusy(undefined)
  }
  return (
    <Section name="export" title={say.activity.export}>
      <div class="wi-card">
        <p class="wi-detail">{say.activity.exportNote}</p>
        <div class="wi-buttons">
          {FORMATS.map(([format, name]) => (
            <Button key={format} onClick={() => exportAs(format)}>
              <Icon name={busy === format ? 'running' : 'download'} />
              {name}
            </Button>
          ))}
        </div>
      </div>
    </Section>
  )
}
