// The Activity tab shows a session's tool totals and the files that it touched, and exports the conversation.

import { useState } from 'preact/hooks'
import { download, get, getFile, problemOf } from '../../api/client.ts'
import type { ToolTotals } from '../../api/types.ts'
import { useLanguage } from '../../i18n/language.ts'
import { useNavigation } from '../../session/navigation.tsx'
import { nameOf, parentOf, pathWithin } from '../../session/paths.ts'
import { useDetail } from '../../session/use-detail.ts'
import { useSession } from '../../session/use-session.ts'
import { Button } from '../../ui/controls.tsx'
import { Icon } from '../../ui/Icon.tsx'
import { explain, FetchStatus, Placeholder, ProblemNotice } from '../../ui/notices.tsx'
import { type RankedRow, RankedSection } from '../../ui/Ranking.tsx'
import { Section } from '../../ui/Section.tsx'
import { useRowLimit } from '../../ui/show-more.tsx'
import { useToast } from '../../ui/Toast.tsx'
import { FileMark, useTouchedFiles } from '../files/touched-files.tsx'
import { FindingsSection } from '../findings/FindingsSection.tsx'

export function ActivityTab() {
  return (
    <>
      <FindingsSection />
      <ToolTable />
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

function ToolTable() {
  const { say } = useLanguage()
  const { id } = useSession()
  const detail = useDetail(() => get('sessions/{id}/tools', { id }))
  const { tools, total } = detail.body ?? {}
  return (
    <Section name="tools" title={say.activity.tools}>
      <div class="wi-card">
        <FetchStatus of={detail} />
        {total?.calls === 0 && <Placeholder>{say.activity.noTools}</Placeholder>}
        {tools && total && total.calls > 0 && (
          <table class="wi-table">
            <thead>
              <tr>
                {Object.values(say.activity.columns).map((title) => (
                  <th key={title} scope="col">
                    {title}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {tools.map((tool) => (
                <ToolRow key={tool.name} name={tool.name ?? '?'} totals={tool} />
              ))}
            </tbody>
            <tfoot>
              <ToolRow name={say.activity.total} totals={total} />
            </tfoot>
          </table>
        )}
        {total && total.nonZeroExits > 0 && <p class="wi-detail">{say.activity.nonZeroExits(total.nonZeroExits)}</p>}
      </div>
    </Section>
  )
}

function ToolRow({ name, totals: { calls, failures, durationMs, tokens } }: { name: string; totals: ToolTotals }) {
  const { format } = useLanguage()
  return (
    <tr>
      <th scope="row" class="wi-text" title={name}>
        {name}
      </th>
      <td>{format.count(calls)}</td>
      <td class={failures > 0 ? 'wi-error' : 'wi-faint'}>{format.count(failures)}</td>
      <td>{format.duration(durationMs)}</td>
      <td title={format.estimate(tokens)}>≈{format.compact(tokens)}</td>
    </tr>
  )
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
