/** A text in pieces, of which every second one is a match. */
export function Marked({ pieces }: { pieces: string[] }) {
  return <>{pieces.map((piece, i) => (i % 2 ? <mark key={String(i)}>{piece}</mark> : piece))}</>
}
