import { Button } from '../../ui/Button.tsx'
import { Placeholder } from '../../ui/notices.tsx'
import { Section } from '../../ui/Section.tsx'
import { useFirstFew } from '../../ui/show-more.tsx'
import type { Trash } from '../data/storage-types.ts'
import { agentName } from '../parts/names.ts'
import { usePageLanguage } from '../words/language.ts'
import { amountText, itemName } from './wording.ts'

interface Props {
  trash: Trash
  /** Absent while a restore is under way. */
  onRestore: ((ids: string[]) => void) | undefined
  /** Without ids, everything. */
  onRemove(ids?: string[]): void
}

export function TrashList({ trash, onRestore, onRemove }: Props) {
  const language = usePageLanguage()
  const { say, format } = language
  const [items, showMore] = useFirstFew(trash.items, 10)
  const isEmpty = items.length === 0
  const emptyButton = (
    <Button aria-label={say.trash.emptyHeading} onClick={() => onRemove()}>
      {say.trash.empty}
    </Button>
  )
  return (
    <Section name="trash" title={say.trash.title} aside={!isEmpty && emptyButton}>
      <div class="wi-card wi-flush">
        {isEmpty && <Placeholder>{say.trash.none}</Placeholder>}
        <ul class="wi-results">
          {items.map((item) => {
            const name = itemName(item, language)
            return (
              <li key={item.id} class="wi-stored">
                <div class="wi-stored-name">
                  <p>
                    <bdi class="wi-text wi-name" title={name}>
                      {name}
                    </bdi>
                  </p>
                  <span class="wi-meta">
                    {agentName(item.agent)} · {say.trash.deletedAt(format.time(item.deletedAt))}
                  </span>
                </div>
                <span class="wi-stored-amount">{amountText(item, language)}</span>
                <div class="wi-buttons">
                  <Button
                    aria-label={`${say.trash.restore} ${name}`}
                    onClick={onRestore && (() => onRestore([item.id]))}
                  >
                    {say.trash.restore}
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
