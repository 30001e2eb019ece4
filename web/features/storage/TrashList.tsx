import type { Trash } from '../../api/types.ts'
import { joinWithDots } from '../../i18n/formats.ts'
import { usePageLanguage } from '../../page/parts/language.ts'
import { agentName } from '../../page/parts/session-labels.tsx'
import { Button } from '../../ui/controls.tsx'
import { Placeholder } from '../../ui/notices.tsx'
import { Section } from '../../ui/Section.tsx'
import { useShowMore } from '../../ui/show-more.tsx'
import { amountText, itemName } from './labels.ts'

interface Props {
  trash: Trash
  isFiltered: boolean
  /** This is undefined while a restore is under way. */
  onRestore: ((ids: string[]) => void) | undefined
  /** Removes these items for good or, without ids, everything in the trash. */
  onRemove(ids?: string[]): void
}

export function TrashList({ trash, isFiltered, onRestore, onRemove }: Props) {
  const language = usePageLanguage()
  const { say, format } = language
  const [items, showMore] = useShowMore(trash.items, 10)
  const isEmpty = items.length === 0
  const emptyButton = (
    <Button
      aria-label={isFiltered ? undefined : say.trash.emptyHeading}
      onClick={() => onRemove(isFiltered ? trash.items.map(({ id }) => id) : undefined)}
    >
      {isFiltered ? say.trash.removeThese : say.trash.empty}
    </Button>
  )
  return (
    <Section name="trash" title={say.trash.title} aside={!isEmpty && emptyButton}>
      <div class="wi-card wi-flush">
        {isEmpty && <Placeholder>{isFiltered ? say.trash.noMatch : say.trash.none}</Placeholder>}
        <ul class="wi-results">
          {items.map((item) => {
            const name = itemName(item, language)
            const restore = item.undoOf ? say.trash.bringBack : say.trash.restore
            const when = item.undoOf ? say.trash.undoneAt : say.trash.deletedAt
            return (
              <li key={item.id} class="wi-stored">
                <div class="wi-stored-name">
                  <p>
                    <bdi class="wi-text wi-name" title={name}>
                      {name}
                    </bdi>
                  </p>
                  <span class="wi-meta">
                    {joinWithDots([
                      item.project && format.fileName(item.project),
                      agentName(item.agent),
                      when(format.time(item.deletedAt)),
                    ])}
                  </span>
                </div>
                <span class="wi-stored-amount">{amountText(item, language)}</span>
                <div class="wi-buttons">
                  <Button aria-label={`${restore} ${name}`} onClick={onRestore && (() => onRestore([item.id]))}>
                    {restore}
                  </Button>
                  <Button aria-label={`${say.trash.remove} ${name}`} onClick={() => onRemove([item.id])}>
                    {say.trash.remove}
                  </Button>
                </div>
              </li>
            )
          })}
        </ul>
        {showMore}
      </div>
      {!isEmpty && <p class="wi-detail wi-footnote">{say.trash.note}</p>}
    </Section>
  )
}
