import { useRef } from 'preact/hooks'
import { IconButton } from '../../ui/controls.tsx'
import { useFilters } from './filters.tsx'
import { usePageLanguage } from './language.ts'

export const PAGE_SIZE = 50

/** Pages through the results of the section around it, by changing the `offset` filter. */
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
