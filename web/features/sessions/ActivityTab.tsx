// The Activity tab shows a session's findings, timeline, tool calls and touched files, and exports the conversation.

import { useState } from 'preact/hooks'
import { download, getFile, problemOf } from '../../api/client.ts'
import { useLanguage } from '../../i18n/language.ts'
import { useNavigation } from '../../session/navigation.tsx'
import { nameOf, parentOf, pathWithin } from '../../session/paths.ts'
import { useSession } from '../../session/use-session.ts'
import { Button } from '../../ui/controls.tsx'
import { Icon } from '../../ui/Icon.tsx'
import { explain, ProblemNotice } from '../../ui/notices.tsx'
import { type RankedRow, RankedSection } from '../../ui/Ranking.tsx'
import { Section } from '../../ui/Section.tsx'
import { useRowLimit } from '../../ui/show-more.tsx'
import { useToast } from '../../ui/Toast.tsx'
import { FileMark, useTouchedFiles } from '../files/touched-files.tsx'
import { FindingsSection } from '../findings/FindingsSection.tsx'
import { Timeline } from '../timeline/Timeline.tsx'
import { ToolCalls } from './calls/ToolCalls.tsx'

export function ActivityTab() {
  return (
    <>
      <FindingsSection />
      <Timeline />
      <ToolCalls />
      <TouchedFiles />
      <ExportCard />
    </>
  )
}

/** Lists the files that the session touched, with the most written ones first. */
function TouchedFiles() {
  const { say, format } = useLanguage()
  const { session } = useSession()
  const { showFile } = useNavigation()
  const { body: files = [], problem, reload } = useTouchedFiles()
  const [limit, more] = useRowLimit(8)
  if (problem) return <ProblemNotice problem={problem} onRetry={reload} />

  const rows = files
    .toSorted((a, b) => b.writes - a.writes || b.reads - a.reads)
    .slice(0, limit)
    .map(
      ({ path, mark, reads, writes, unchangedRereads }): RankedRow => ({
        key: path,
        title: (
          <>
            {format.fileName(nameOf(path))}{' '}
            <span class="wi-faint">{format.fileName(parentOf(pathWithin(session?.cwd, path) ?? path))}</span>
          </>
        ),
        hint: format.fileName(path),
        facts: [
          writes > 0 && say.activity.writes(writes),
          reads > 0 && say.activity.reads(reads),
          unchangedRereads > 0 && say.activity.unchangedRereads(unchangedRereads),
        ],
        value: <FileMark mark={mark} />,
        onClick: () => showFile(path),
      }),
    )
  return <RankedSection name="touched" title={say.activity.files} rows={rows} total={files.length} onMore={more} />
}

const FORMATS = [
  ['markdown', 'Markdown'],
  ['json', 'JSON'],
] as const

function ExportCard() {
  const { say } = useLanguage()
  const { id, outage } = useSession()
  const toast = useToast()
  const [busy, setBusy] = useState<string>()
  const exportAs = async (format: 'markdown' | 'json') => {
    if (busy) return
    setBusy(format)
    await getFile('sessions/{id}/export', { id, format })
      .then(download)
      .catch((error) => toast({ ...explain(problemOf(error), say), isTransient: Boolean(outage) }))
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
