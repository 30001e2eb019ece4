import { useRef } from 'preact/hooks'
import { useLanguage } from '../../i18n/language.ts'
import type { Entry } from '../../session/entries.ts'
import { Placeholder } from '../../ui/notices.tsx'
import { RowList } from '../../ui/RowList.tsx'
import { useShareWords } from './words.ts'

interface Props {
  entries: Entry[]
  keys: ReadonlySet<string>
  onChange(keys: ReadonlySet<string>): void
}

const keyOf = ({ key }: Entry) => key

/** Lists entries to tick. With Shift, a click also takes in all back to the entry that was clicked before. */
export function TurnPicker({ entries, keys, onChange }: Props) {
  const { say } = useLanguage()
  const words = useShareWords()
  const lastClicked = useRef<number | undefined>(undefined)
  if (entries.length === 0) return <Placeholder>{say.outline.empty}</Placeholder>

  const toggle = ({ key, index }: Entry, isRange: boolean) => {
    const other = isRange ? (lastClicked.current ?? index) : index
    lastClicked.current = index
    const next = new Set(keys)
    for (const each of entries.slice(Math.min(index, other), Math.max(index, other) + 1)) {
      next[keys.has(key) ? 'delete' : 'add'](each.key)
    }
    onChange(next)
  }
  const isAll = entries.every(({ key }) => keys.has(key))
  return (
    <div class="wi-card wi-flush">
      <label class="wi-row wi-share-turn">
        <input type="checkbox" checked={isAll} onChange={() => onChange(new Set(isAll ? [] : entries.map(keyOf)))} />
        {words.selectAll}
      </label>
      <div class="wi-scroller">
        <RowList items={entries} keyOf={keyOf} estimatedHeight={28} role="list" label={words.turns}>
          {(entry, tabIndex) => (
            <label class="wi-row wi-share-turn" title={entry.summary}>
              <input
                type="checkbox"
                data-main
                tabIndex={tabIndex}
                checked={keys.has(entry.key)}
                onClick={({ shiftKey }) => toggle(entry, shiftKey)}
              />
              <bdi class="wi-text">{entry.summary || say.outline.noText}</bdi>
              <span class="wi-meta">{say.turn(entry.turn)}</span>
            </label>
          )}
        </RowList>
      </div>
    </div>
  )
}
