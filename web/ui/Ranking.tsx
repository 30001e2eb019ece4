import type { ComponentChildren } from 'preact'
import { joinWithDots } from '../i18n/formats.ts'
import { Icon } from './Icon.tsx'
import { Chip } from './inline.tsx'
import { Section } from './Section.tsx'
import { ShowMore } from './show-more.tsx'

export interface RankedRow {
  key: string
  title: ComponentChildren
  /** This is the title in full, shown on hover. */
  hint?: string
  facts?: (string | false | null | undefined)[]
  /** This fact is shown as a caution chip. */
  flag?: string | false
  value: ComponentChildren
  /** The bar's length is this weight relative to the greatest one. */
  weight?: number
  /** This names the bar's colour, as a `data-part` in figures.css. */
  part?: string
  depth?: number
  /** This is set on a row that opens to more rows. */
  isExpanded?: boolean
  onClick?(): void
}

interface Props {
  rows: RankedRow[]
  /** This is the number of rows in all, if `rows` holds only the first ones. */
  total?: number
  onMore?(): void
}

/** Lists rows of a title, a figure and a bar. Each row may be clickable. */
export function Ranking({ rows, total = 0, onMore }: Props) {
  const heaviest = rows.reduce((most, { weight = 0 }) => Math.max(most, weight), 0)
  return (
    <>
      <ul class="wi-ranking">
        {rows.map((row) => (
          <li key={row.key} style={{ '--wi-depth': row.depth ?? 0 }}>
            <Row row={row} heaviest={heaviest} />
          </li>
        ))}
      </ul>
      <ShowMore remaining={total - rows.length} onClick={onMore} />
    </>
  )
}

/** Shows a ranking in a section of its own, or nothing if it has no rows. */
export function RankedSection({ name, title, ...ranking }: Props & { name: string; title: string }) {
  if (ranking.rows.length === 0) return null
  return (
    <Section name={name} title={title}>
      <div class="wi-card wi-flush">
        <Ranking {...ranking} />
      </div>
    </Section>
  )
}

function Row({ row, heaviest }: { row: RankedRow; heaviest: number }) {
  const { title, hint, facts = [], flag, value, weight, part, isExpanded, onClick } = row
  const content = (
    <>
      <span class="wi-text" title={hint}>
        {title}
        {isExpanded !== undefined && <Icon name={isExpanded ? 'previous' : 'next'} />}
      </span>
      <span class="wi-value">{value}</span>
      <span class="wi-text wi-meta">
        {joinWithDots(facts)}
        {flag && <Chip tone="caution">{flag}</Chip>}
      </span>
      {weight !== undefined && heaviest > 0 && (
        <span class="wi-weight">
          <span data-part={part ?? 'input'} style={{ width: `${(100 * weight) / heaviest}%` }} />
        </span>
      )}
    </>
  )
  if (!onClick) return <div class="wi-ranked">{content}</div>
  return (
    <button type="button" class="wi-row wi-ranked" aria-expanded={isExpanded} onClick={onClick}>
      {content}
    </button>
  )
}
