import { useRef } from 'preact/hooks'
import { IconButton } from '../../ui/IconButton.tsx'
import { usePageLanguage } from '../words/language.ts'
import { useFilters } from './filters.ts'

export const PAGE_SIZE = 50

/** Steps the `offset` filter through the results of the section that it ends. */
export function Pager({ total, size = PAGE_SIZE }: { total: number; size?: number }) {
  const { say } = usePageLanguage()
  const [filters, change] = useFilters()
  const element = useRef<HTMLDivElement>(null)
  const offset = Number(filters.offset) || 0
  if (offset === 0 && total <= size) return null

  const goTo = (wanted: number) => () => {
    change({ offset: wanted > 0 ? String(wanted) : '' })
    element.current?.closest('section')?.scrollIntoView()
  }
  const end = Math.min(offset + size, total)
  return (
    <div class="wi-pager" ref={element}>
      <IconButton
        icon="back"
        label={say.pager.previous}
        onClick={offset > 0 ? goTo(Math.min(offset, total) - size) : undefined}
      />
      <span class="wi-meta">{offset < total ? say.pager.range(offset + 1, end, total) : say.pager.pastTheEnd}</span>
      <IconButton icon="chevron" label={say.pager.next} onClick={end < total ? goTo(end) : undefined} />
    </div>
  )
}
