import type { ComponentChildren } from 'preact'
import { useState } from 'preact/hooks'
import { useLanguage } from '../i18n/language.ts'
import { Section } from './Section.tsx'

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

const FIRST_ROWS = 5
const GROWTH = 4

/** How many rows of a ranking to show, and so to fetch. */
export function useRowLimit(first = FIRST_ROWS): [number, () => void] {
  const [limit, setLimit] = useState(first)
  return [limit, () => setLimit(limit * GROWTH)]
}

interface Props {
  rows: Ranked[]
  /** How many there are in all, if `rows` are only the first. */
  total?: number
  onMore?(): void
}

/** Rows of a title, a figure and a bar, each of which may lead somewhere. */
export function Ranking({ rows, total = 0, onMore }: Props) {
  const { say } = useLanguage()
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
      {total > rows.length && (
        <button type="button" class="wi-row wi-more" onClick={onMore}>
          {say.showMore(total - rows.length)}
        </button>
      )}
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
        {facts.filter(Boolean).join(' · ')}
        {flag && (
          <span class="wi-chip" data-tone="caution">
            {flag}
          </span>
        )}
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
