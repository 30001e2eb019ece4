import { useLanguage } from '../i18n/language.ts'
import { FileMark } from '../panel/FileMark.tsx'
import { useNavigation } from '../session/navigation.ts'
import { nameOf, parentOf, pathWithin } from '../session/paths.ts'
import { useSession } from '../session/use-session.ts'
import { useTouchedFiles } from '../session/use-touched-files.ts'
import { ProblemNotice } from '../ui/notices.tsx'
import { type Ranked, RankedSection } from '../ui/Ranking.tsx'
import { useRowLimit } from '../ui/show-more.tsx'
import { ExportCard } from './ExportCard.tsx'
import { ToolTable } from './ToolTable.tsx'

export function ActivityTab() {
  return (
    <>
      <ToolTable />
      <TouchedFiles />
      <ExportCard />
    </>
  )
}

/** Those that were written come first. */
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
      ({ path, mark, reads, writes, unchangedRereads }): Ranked => ({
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
