import { useState } from 'preact/hooks'
import { get } from '../../api/client.ts'
import { useLive } from '../../api/live.ts'
import { useLanguage } from '../../i18n/language.ts'
import { useNavigation } from '../../session/navigation.tsx'
import { nameOf } from '../../session/paths.ts'
import { useDetail } from '../../session/use-detail.ts'
import { useSession } from '../../session/use-session.ts'
import { Button } from '../../ui/controls.tsx'
import { explain, FetchStatus, Placeholder, ServerText } from '../../ui/notices.tsx'
import { type RankedRow, RankedSection } from '../../ui/Ranking.tsx'
import { Section } from '../../ui/Section.tsx'
import { Sheet } from '../../ui/Sheet.tsx'
import { useRowLimit } from '../../ui/show-more.tsx'
import { SourceView } from './SourceView.tsx'
import { FileMark, useTouchedFiles } from './touched-files.tsx'
import { useOpener } from './use-opener.ts'

/** These error codes are final, so the sheet offers no retry for them. */
const REFUSALS = ['secret-file', 'binary-file', 'forbidden', 'unreadable']

/** Shows one file over the panel: the entries that touched it, and its present text. */
export function FileSheet({ path, onClose }: { path: string; onClose(): void }) {
  const { say, format } = useLanguage()
  const open = useOpener()
  const [revision, setRevision] = useState('unknown')
  useLive([['file', path]], ({ name, data }) => name === 'file' && data.path === path && setRevision(data.revision))
  const detail = useDetail(() => get('preview', { path }), { revision })
  const { body: preview, problem } = detail
  const refusal = problem && REFUSALS.includes(problem.code) ? explain(problem, say) : undefined

  const openButton = !['forbidden', 'unreadable'].includes(problem?.code ?? '') && (
    <Button onClick={() => open(path)}>{say.preview.open}</Button>
  )
  const size = preview && !refusal ? format.size(preview.size) : undefined
  return (
    <Sheet title={format.fileName(nameOf(path))} actions={openButton} onClose={onClose}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: The keyboard must be able to scroll this box. */}
      <div class="wi-scroller" tabIndex={0}>
        <div class="wi-sections wi-one-column">
          <p class="wi-detail wi-footnote">{format.fileName(path)}</p>
          <Touches path={path} />
          {problem && !refusal && preview?.text && <FetchStatus of={detail} />}
          {preview?.text && !refusal ? (
            <SourceView path={path} preview={preview} />
          ) : (
            <Section name="preview" title={say.preview.content} count={size}>
              {refusal ? <Placeholder>{refusal.headline}</Placeholder> : <FetchStatus of={detail} />}
              {refusal?.detail && (
                <div class="wi-footnote">
                  <ServerText>{refusal.detail}</ServerText>
                </div>
              )}
              {preview && !problem && <Placeholder>{say.preview.emptyFile}</Placeholder>}
            </Section>
          )}
        </div>
      </div>
    </Sheet>
  )
}

/** Lists the entries that touched the file, latest first. */
function Touches({ path }: { path: string }) {
  const { say, format } = useLanguage()
  const { entryAt } = useSession().outline
  const { goTo } = useNavigation()
  const [limit, more] = useRowLimit()
  const files = useTouchedFiles().body?.filter((file) => file.path === path || file.realPath === path) ?? []
  const touches = files.flatMap((file) => file.touches)
  // Each path that leads to the file has its touches in order, but together they need sorting.
  if (files.length > 1) touches.sort((a, b) => (a.place.turn ?? 0) - (b.place.turn ?? 0))
  const rows = touches
    .toReversed()
    .slice(0, limit)
    .map(({ mark, place }): RankedRow => {
      const entry = entryAt(place.entry)
      return {
        key: JSON.stringify(place),
        title: entry ? entry.summary || say.outline.noText : say.reader.opening,
        hint: entry?.summary,
        facts: [say.turn(place.turn ?? 0), entry && format.time(entry.time)],
        flag: entry?.undone && say.undone.mark,
        value: <FileMark mark={mark} />,
        onClick: () => goTo(place),
      }
    })
  return <RankedSection name="touches" title={say.preview.touchedIn} rows={rows} total={touches.length} onMore={more} />
}
