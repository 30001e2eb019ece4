// The Activity tab shows a session's findings, timeline, tool calls and touched files, and exports the conversation.

import { useLanguage } from '../../i18n/language.ts'
import { useNavigation } from '../../session/navigation.tsx'
import { nameOf, parentOf, pathWithin } from '../../session/paths.ts'
import { useSession } from '../../session/use-session.ts'
import { ProblemNotice } from '../../ui/notices.tsx'
import { type RankedRow, RankedSection } from '../../ui/Ranking.tsx'
import { useRowLimit } from '../../ui/show-more.tsx'
import { FileMark, useTouchedFiles } from '../files/touched-files.tsx'
import { FindingsSection } from '../findings/FindingsSection.tsx'
import { ExportCard } from '../share/ExportCard.tsx'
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
