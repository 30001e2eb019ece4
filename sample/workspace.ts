// Tracks the files of tide-table/ through the sample's edits, so that what the logs say agrees with what is on disk.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'

/** The program fills in the folder when it unpacks the sample. */
export const ROOT = '{{folder}}/tide-table'

export type Edit = [path: string, before: string, after: string]

/** The edits in the order that they were made. The files on disk are the outcome of them all. */
const EDITS = {
  addHarbour: [
    'data/constituents.csv',
    'north-quay,O1,0.13,87.5\n',
    'north-quay,O1,0.13,87.5\ngull-creek,Z0,1.40,0\ngull-creek,M2,0.74,201.9\ngull-creek,S2,0.21,240.3\ngull-creek,K1,0.19,160.8\n',
  ],
  epochInUtc: ['tides/predict.py', 'datetime(2000, 1, 1)', 'datetime(2000, 1, 1, tzinfo=timezone.utc)'],
  importZoneForEpoch: ['tides/predict.py', 'import datetime, timedelta\n', 'import datetime, timedelta, timezone\n'],
  importZoneForStart: ['tides/__main__.py', 'import datetime, timedelta\n', 'import datetime, timedelta, timezone\n'],
  startInUtc: ['tides/__main__.py', 'datetime.now()', 'datetime.now(timezone.utc)'],
  printLocalTime: ['tides/__main__.py', '{moment:%a', '{moment.astimezone():%a'],
  feetOption: [
    'tides/__main__.py',
    'options = parser',
    'parser.add_argument("--feet", action="store_true")\noptions = parser',
  ],
  heightInFeet: [
    'tides/__main__.py',
    '    print(',
    '    height = f"{metres / 0.3048:4.1f} ft" if options.feet else f"{metres:4.1f} m"\n    print(',
  ],
  printHeight: ['tides/__main__.py', '  {metres:4.1f} m")', '  {height}")'],
  feetInReadme: [
    'README.md',
    '    python -m unittest',
    '    python -m tides gull-creek --feet\n    python -m unittest',
  ],
  byteOrderMark: ['tides/harbours.py', 'encoding="utf-8"', 'encoding="utf-8-sig"'],
  unknownHarbour: [
    'tides/harbours.py',
    '    return harbour',
    '    if not harbour.constituents:\n        raise LookupError(f"no harbour is called {name}")\n    return harbour',
  ],
} satisfies Record<string, Edit>

export type EditName = keyof typeof EDITS

const CONTEXT_LINES = 3

export const linesOf = (text: string) => text.replace(/\n$/, '').split('\n')

function replaceOnce(text: string, old: string, fresh: string): string {
  const pieces = text.split(old)
  if (pieces.length !== 2) throw new Error(`The sample has ${pieces.length - 1} places for the edit of ${old}`)
  return pieces.join(fresh)
}

/** Gives the lines that differ, and those around them. `start` counts from 1. */
function hunkOf(oldText: string, newText: string) {
  const [old, fresh] = [linesOf(oldText), linesOf(newText)]
  const head = fresh.findIndex((line, index) => line !== old[index])
  let tail = 0
  while (head + tail < old.length && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++
  const first = Math.max(0, head - CONTEXT_LINES)
  return {
    start: first + 1,
    above: old.slice(first, head),
    removed: old.slice(head, old.length - tail),
    added: fresh.slice(head, fresh.length - tail),
    below: old.slice(old.length - tail).slice(0, CONTEXT_LINES),
  }
}

/** Starts with the files as they were before any edit. */
export class Workspace {
  #texts = new Map<string, string>()
  #pending = new Set(Object.keys(EDITS))

  constructor() {
    for (const [path, before, after] of Object.values(EDITS).reverse()) {
      this.#texts.set(path, replaceOnce(this.text(path), after, before))
    }
  }

  text(path: string): string {
    return this.#texts.get(path) ?? readFileSync(join(import.meta.dirname, 'tide-table', path), 'utf8')
  }

  apply(name: EditName) {
    const [path, before, after] = EDITS[name]
    const original = this.text(path)
    this.#texts.set(path, replaceOnce(original, before, after))
    this.#pending.delete(name)
    return { path, before, after, original, hunk: hunkOf(original, this.text(path)) }
  }

  checkAllApplied(): void {
    if (this.#pending.size > 0) throw new Error(`No sample session makes the edits ${[...this.#pending].join(', ')}`)
  }
}
