import type { ComponentChildren } from 'preact'
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks'
import type { DiffHunk } from '../../api/types.ts'
import { adoptStyles } from '../../ui/adopt-styles.ts'
import { CopyButton } from '../../ui/code/CopyButton.tsx'
import { type Token, useHighlight } from '../../ui/code/highlight.ts'
import { Tokens } from '../../ui/code/Tokens.tsx'
import { useShowMore } from '../../ui/show-more.tsx'
import styles from './diff.css' with { type: 'text' }
import { diffText, type Line, parseHunks, type Row, rowsOf } from './diff-rows.ts'
import { useDiffWords } from './diff-words.ts'

adoptStyles(styles)

const TWO_COLUMNS_PX = 760
const FIRST_ROWS = 300

/** Shows the hunks of the file `name`, in two columns if there is room and there are two sides to compare. */
export function DiffView({ hunks, name }: { hunks: DiffHunk[]; name: string }) {
  const words = useDiffWords()
  const [box, isWide] = useIsWide()
  const parsed = useMemo(() => parseHunks(hunks), [hunks])
  const lines = useMemo(() => parsed.flatMap((hunk) => hunk.lines), [parsed])
  const isSplit = isWide && lines.some(({ kind }) => kind !== 'added') && lines.some(({ kind }) => kind !== 'removed')
  const allRows = useMemo(() => rowsOf(parsed, isSplit), [parsed, isSplit])
  const [rows, more] = useShowMore(allRows, FIRST_ROWS)
  const digitsOf = (side: Side) => lines.reduce((most, line) => Math.max(most, String(line[side] ?? '').length), 0)
  const [oldDigits, newDigits] = [digitsOf('oldNumber'), digitsOf('newNumber')]
  const most = Math.max(oldDigits, newDigits)
  const digits = { oldNumber: oldDigits && most, newNumber: newDigits && most }

  const tokens = useTokens(lines, name)
  const text = useMemo(() => diffText(hunks, name), [hunks, name])

  return (
    <figure class="wi-diff-view" aria-label={words.diffOf(name)} data-columns={isSplit ? 2 : 1} ref={box}>
      <CopyButton text={text} label={words.copy} />
      {rows.map((row, i) => (
        <RowView key={String(i)} row={row} digits={digits} tokens={tokens} />
      ))}
      {more}
    </figure>
  )
}

/** Highlights the old and the new text apart, since a mix of the two would not parse. */
function useTokens(lines: Line[], name: string): Map<Line, Token[]> {
  const [before, after] = useMemo(
    () => [lines.filter(({ kind }) => kind !== 'added'), lines.filter(({ kind }) => kind !== 'removed')] as const,
    [lines],
  )
  const oldTokens = useHighlight(before.map(({ text }) => text).join('\n'), name)
  const newTokens = useHighlight(after.map(({ text }) => text).join('\n'), name)
  return useMemo(() => {
    const pair = (side: Line[], tokens: Token[][]) => side.map((line, i) => [line, tokens[i] ?? []] as const)
    return new Map([...pair(before, oldTokens), ...pair(after, newTokens)])
  }, [before, after, oldTokens, newTokens])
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

interface Shared {
  digits: Digits
  tokens: Map<Line, Token[]>
}

function RowView({ row, ...shared }: Shared & { row: Row }) {
  const words = useDiffWords()
  if ('skipped' in row) return <p class="wi-rule">{row.skipped ? words.skipped(row.skipped) : '⋯'}</p>
  if ('line' in row) return <LineView line={row.line} sides={['oldNumber', 'newNumber']} {...shared} />
  return (
    <div class="wi-diff-pair">
      <LineView line={row.left} sides={['oldNumber']} {...shared} />
      <LineView line={row.right} sides={['newNumber']} {...shared} />
    </div>
  )
}

const ELEMENTS = { same: 'span', removed: 'del', added: 'ins' } as const

function LineView({ line, sides, digits, tokens }: Shared & { line: Line | undefined; sides: Side[] }) {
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
        {markedText(line, tokens.get(line) ?? [])}
        {line.showsEnding && <span class="wi-diff-ending">{words.endings[line.ending]}</span>}
      </Text>
    </div>
  )
}

/** Cuts a line's tokens at the edges of its changed words, and marks those. */
function markedText({ text, changed }: Line, tokens: Token[]): ComponentChildren {
  const cuts = [0, ...changed.flat()]
  return cuts.map((cut, i) => {
    const piece = <Tokens key={String(i)} of={sliceTokens(tokens, cut, cuts[i + 1] ?? text.length)} />
    return i % 2 ? <mark key={String(i)}>{piece}</mark> : piece
  })
}

function sliceTokens(tokens: Token[], start: number, end: number): Token[] {
  let offset = 0
  return tokens.flatMap(({ text, kind }) => {
    const piece = text.slice(Math.max(0, start - offset), Math.max(0, end - offset))
    offset += text.length
    return piece ? [{ text: piece, kind }] : []
  })
}
