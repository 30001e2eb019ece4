import { useLanguage } from '../../i18n/language.ts'

export interface Counts {
  added: number
  removed: number
}

/** Shows how many lines were added and removed, such as "+3 −1". */
export function LineCounts({ of: { added, removed }, title }: { of: Counts; title?: string }) {
  const { format } = useLanguage()
  return (
    <span class="wi-line-counts" title={title}>
      {(added > 0 || removed === 0) && <span data-tone="good">+{format.count(added)}</span>}
      {added > 0 && removed > 0 && ' '}
      {removed > 0 && <span data-tone="alarm">−{format.count(removed)}</span>}
    </span>
  )
}

/** ARIA allows no button inside a button, so a row that shows line counts handles the clicks on them. */
export const isOnLineCounts = ({ target }: MouseEvent) => Boolean((target as Element).closest('.wi-line-counts'))
