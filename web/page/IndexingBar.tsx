import { percentOf } from '../session/figures.ts'
import { useIndexing } from './data/indexing.ts'
import { usePageLanguage } from './words/language.ts'

/** Along the foot of the window, where its coming and going moves nothing. */
export function IndexingBar() {
  const { say, format } = usePageLanguage()
  const indexing = useIndexing()
  const kind = indexing?.sessions ? 'sessions' : 'text'
  const progress = indexing?.[kind]
  if (!progress) return null

  const percent = Math.round(percentOf(progress.doneBytes, progress.totalBytes) ?? 0)
  return (
    <aside class="wi-indexing" aria-label={say.indexing.title}>
      <span role="status">{say.indexing[kind]}</span>
      <div class="wi-bar" role="progressbar" aria-label={say.indexing.title} aria-valuenow={percent}>
        <span data-part="input" style={{ width: `${percent}%` }} />
      </div>
      <span class="wi-meta">{say.page.partOf(format.size(progress.doneBytes), format.size(progress.totalBytes))}</span>
    </aside>
  )
}
