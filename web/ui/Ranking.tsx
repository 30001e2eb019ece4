import type { ComponentChildren } from 'preact'
import { dotted } from '../i18n/formats.ts'
import { Chip } from './Chip.tsx'
import { Section } from './Section.tsx'
import { ShowMore } from './show-more.tsx'

export interface Ranked {
  key: string
  title: ComponentChildren
  /** The title in full, for a hover. */
  hint?: string
  facts?: (string | false | null | undefined)[]
  /** A fact that deserves notice. */
  flag?: string | false
  value: ComponentChildren
  /** How long its bar is, against the longest. */
  weight?: number
  /** Colours the bar. */
  part?: string
  depth?: number
  onClick?(): void
}

interface Props {
  rows: Ranked[]
  /** How many there are in all, if `rows` are only the first. */
  total?: number
  onMore?(): void
}

/** Rows of a title, a figure and a bar, each of which may lead somewhere. */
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

/** A ranking in a section of its own, or nothing if it has no rows. */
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

function Row({ row, heaviest }: { row: Ranked; heaviest: number }) {
  const { title, hint, facts = [], flag, value, weight, part, onClick } = row
  const content = (
    <>
      <span class="wi-text" title={hint}>
        {title}
      </span>
      <span class="wi-value">{value}</span>
      <span class="wi-text wi-meta">
        {dotted(facts)}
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
    <button type="button" class="wi-row wi-ranked" onClick={onClick}>
      {content}
    </button>
  )
}
