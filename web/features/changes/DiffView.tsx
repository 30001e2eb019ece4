import type { ComponentChildren } from 'preact'
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks'
import type { DiffHunk } from '../../api/types.ts'
import { adoptStyles } from '../../ui/adopt-styles.ts'
import { PathIcon } from '../../ui/Icon.tsx'
import { useShowMore } from '../../ui/show-more.tsx'
import { useToast } from '../../ui/Toast.tsx'
import styles from './diff.css' with { type: 'text' }
import { diffText, type Line, parseHunks, type Row, rowsOf } from './diff-rows.ts'
import { useDiffWords } from './diff-words.ts'

adoptStyles(styles)

const TWO_COLUMNS_PX = 760
const FIRST_ROWS = 300

/** Shows the hunks of the file `name`, in two columns if there is room and there are two sides to compare. */
export function DiffView({ hunks, name }: { hunks: DiffHunk[]; name: string }) {
  const words = useDiffWords()
  const toast = useToast()
  const [box, isWide] = useIsWide()
  const parsed = useMemo(() => parseHunks(hunks), [hunks])
  const lines = useMemo(() => parsed.flatMap((hunk) => hunk.lines), [parsed])
  const isSplit = isWide && lines.some(({ kind }) => kind !== 'added') && lines.some(({ kind }) => kind !== 'removed')
  const allRows = useMemo(() => rowsOf(parsed, isSplit), [parsed, isSplit])
  const [rows, more] = useShowMore(allRows, FIRST_ROWS)
  const digitsOf = (side: Side) => lines.reduce((most, line) => Math.max(most, String(line[side] ?? '').length), 0)
  const digits = { oldNumber: digitsOf('oldNumber'), newNumber: digitsOf('newNumber') }

  const copy = async () => {
    try {
      await navigator.clipboard.writeText(diffText(hunks, name))
      toast({ headline: words.copied, isTransient: true })
    } catch {
      toast({ headline: words.notCopied })
    }
  }
  return (
    <figure class="wi-diff-view" aria-label={words.diffOf(name)} data-columns={isSplit ? 2 : 1} ref={box}>
      <button type="button" class="wi-icon-button" aria-label={words.copy} title={words.copy} onClick={copy}>
        <PathIcon name="copy" path="M5.5 5.5h8v8h-8ZM10.5 3.5v-1h-8v8h1" />
      </button>
      {rows.map((row, i) => (
        <RowView key={String(i)} row={row} digits={digits} />
      ))}
      {more}
    </figure>
  )
}

function useIsWide() {
  const box = useRef<HTMLElement>(null)
  const [isWide, setWide] = useState(false)
  useLayoutEffect(() => {
    const element = box.current
    if (!element) return
    const measure = () => element.clientWidth > 0 && setWide(element.clientWidth >= TWO_COLUMNS_PX)
    const observer = new ResizeObserver(measure)
    observer.observe(element)
    measure()
    return () => observer.disconnect()
  }, [])
  return [box, isWide] as const
}

type Side = 'oldNumber' | 'newNumber'
/** This is how many digits each side's numbers need. A side without numbers gets no column. */
type Digits = Record<Side, number>

function RowView({ row, digits }: { row: Row; digits: Digits }) {
  const words = useDiffWords()
  if ('skipped' in row) return <p class="wi-rule">{row.skipped ? words.skipped(row.skipped) : '⋯'}</p>
  if ('line' in row) return <LineView line={row.line} sides={['oldNumber', 'newNumber']} digits={digits} />
  return (
    <div class="wi-diff-pair">
      <LineView line={row.left} sides={['oldNumber']} digits={digits} />
      <LineView line={row.right} sides={['newNumber']} digits={digits} />
    </div>
  )
}

const ELEMENTS = { same: 'span', removed: 'del', added: 'ins' } as const

function LineView({ line, sides, digits }: { line: Line | undefined; sides: Side[]; digits: Digits }) {
  const words = useDiffWords()
  if (!line) return <div class="wi-diff-line" data-kind="absent" />
  const Text = ELEMENTS[line.kind]
  return (
    <div class="wi-diff-line" data-kind={line.kind}>
      {sides
        .filter((side) => digits[side] > 0)
        .map((side) => (
          <span key={side} class="wi-diff-number" style={{ width: `${digits[side]}ch` }}>
            {line[side]}
          </span>
        ))}
      <Text class="wi-diff-text">
        {markedText(line)}
        {line.showsEnding && <span class="wi-diff-ending">{words.endings[line.ending]}</span>}
      </Text>
    </div>
  )
}

function markedText({ text, changed }: Line): ComponentChildren {
  const cuts = [0, ...changed.flat()]
  return cuts.map((cut, i) => {
    const piece = text.slice(cut, cuts[i + 1])
    return i % 2 ? <mark key={cut}>{piece}</mark> : piece
  })
}
