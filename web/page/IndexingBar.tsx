import { percentOf } from '../session/figures.ts'
import { useIndexing } from './data/indexing.ts'
import { usePageLanguage } from './words/language.ts'

const KINDS = ['housekeeping', 'sessions', 'text'] as const

/** Along the foot of the window or of a dialog, where its coming and going moves nothing. */
export function IndexingBar() {
  const { say, format } = usePageLanguage()
  const indexing = useIndexing()
  const kind = KINDS.find((each) => indexing?.[each]) ?? 'sessions'
  const progress = indexing?.[kind]
  if (!progress) return null

  const label = say.indexing[kind === 'housekeeping' ? kind : 'title']
  const percent = Math.round(percentOf(progress.doneBytes, progress.totalBytes) ?? 0)
  return (
    <aside class="wi-indexing" aria-label={label}>
      <span role="status">{say.indexing[kind]}</span>
      <div class="wi-bar" role="progressbar" aria-label={label} aria-valuenow={percent}>
        <span data-part="input" style={{ width: `${percent}%` }} />
      </div>
      <span class="wi-meta">{say.page.partOf(format.size(progress.doneBytes), format.size(progress.totalBytes))}</span>
    </aside>
  )
}
