// This folder finds a text in the session on show. The server lists the parts that have it, since most are not loaded.
// This file keeps the matches, and steps through them.

import { useEffect, useLayoutEffect, useMemo, useState } from 'preact/hooks'
import { get } from '../../../../api/client.ts'
import type { PartMatch, Place } from '../../../../api/types.ts'
import { useDetail } from '../../../../session/use-detail.ts'
import { useSession } from '../../../../session/use-session.ts'
import { useSlowRevision } from '../../../../session/use-slow-revision.ts'
import type { Target } from '../reader-state.ts'

interface Request {
  serial: number
  text: string
  /** This is where a search of all sessions found the words. */
  hit?: Place
  /** If true, the view stays where it is until the user steps to a match. */
  staysPut?: boolean
}

interface Options {
  /** Returns the index of the entry that is being read, at which a new find starts. */
  entryInView(): number | null
  onFound(target: Target): void
}

const TYPING_PAUSE_MS = 200
const MESSAGE_KINDS = ['prompt', 'answer', 'reply']

const keyOf = ({ place, part }: PartMatch) => `${place.entry} ${part}`

function isAtHit({ place, kind }: PartMatch, hit: Place): boolean {
  if (place.entry !== hit.entry) return false
  if (!hit.callId) return MESSAGE_KINDS.includes(kind)
  return place.callId === hit.callId && (!hit.step || place.step === hit.step)
}

/** Looks for the text as it was typed and, if that finds nothing, for its words. */
async function search(id: string, request: Request) {
  const { text, hit } = request
  const { matches } = await get('sessions/{id}/matches', { id, q: text })
  const isFound = matches.some((match) => !hit || isAtHit(match, hit))
  if (isFound || !/\s/.test(text)) return { request, matches, terms: [text] }
  const byWords = await get('sessions/{id}/matches', { id, q: text, words: true })
  return { request, matches: byWords.matches, terms: text.split(/\s+/) }
}

function patternOf(terms: string[]): RegExp {
  const longestFirst = terms.toSorted((a, b) => b.length - a.length)
  return new RegExp(longestFirst.map((term) => term.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|'), 'giu')
}

export type Find = ReturnType<typeof useFind>

export function useFind({ entryInView, onFound }: Options) {
  const { id, outline } = useSession()
  const [typed, setTyped] = useState('')
  /** This is missing while the bar is closed. */
  const [request, setRequest] = useState<Request>()
  const [focusCount, setFocusCount] = useState(0)
  const [cursor, setCursor] = useState<{ key: string; occurrence: number }>()
  // The server counts in the log's text, which is not quite what Markdown or a diff shows.
  const [drawnCounts, setDrawnCounts] = useState(new Map<string, number>())

  const [serials] = useState({ last: 0 })
  const ask = (asked: Omit<Request, 'serial'>) => setRequest({ ...asked, serial: ++serials.last })
  const text = typed.trim()
  const isTyping = request !== undefined && request.text !== text
  // biome-ignore lint/correctness/useExhaustiveDependencies: `ask` uses only a counter and a setter.
  useEffect(() => {
    const timer = isTyping ? setTimeout(() => ask({ text }), TYPING_PAUSE_MS) : undefined
    return () => clearTimeout(timer)
  }, [text, isTyping])

  const revision = useSlowRevision()
  const { body, problem, reload } = useDetail(async () => (request?.text ? search(id, request) : undefined), {
    request: request?.serial,
    revision,
    isPaused: !request,
    retriesAtNewRevision: true,
  })
  const answer = request?.text ? body : undefined
  const matches = answer?.matches ?? []
  const isCurrent = answer !== undefined && answer.request === request && !isTyping

  const countOf = (match: PartMatch) => drawnCounts.get(keyOf(match)) ?? match.count
  const sumOf = (some: PartMatch[]) => some.reduce((sum, match) => sum + countOf(match), 0)
  const at = matches.findIndex((match) => keyOf(match) === cursor?.key)
  const current = matches[at]
  const occurrence = current && cursor ? Math.min(cursor.occurrence, countOf(current) - 1) : -1

  const goTo = (match: PartMatch | undefined, occurrence: number) => {
    setCursor(match && { key: keyOf(match), occurrence })
    if (match) onFound({ ...match.place, match: { part: match.part, occurrence } })
  }
  const firstFromView = () => {
    const order = new Map<number | null, number>(outline.entries?.map(({ index }, i) => [index, i]))
    const start = order.get(entryInView()) ?? -1
    return matches.find(({ place }) => (order.get(place.entry) ?? -1) >= start) ?? matches[0]
  }
  // biome-ignore lint/correctness/useExhaustiveDependencies: A later answer to the same request must not move the view.
  useLayoutEffect(() => {
    const { hit, staysPut } = answer?.request ?? {}
    setDrawnCounts(new Map())
    if (staysPut) return setCursor(undefined)
    if (!hit) return goTo(firstFromView(), 0)
    goTo(matches.find((match) => isAtHit(match, hit)) ?? matches.find(({ place }) => place.entry === hit.entry), 0)
  }, [answer?.request])

  const terms = answer?.terms.join('\n')
  return {
    isOpen: request !== undefined,
    /** This rises whenever the field should take the focus. */
    focusCount,
    typed,
    setTyped,
    pattern: useMemo(() => (terms ? patternOf(terms.split('\n')) : undefined), [terms]),
    isSearching: text !== '' && !isCurrent && !problem,
    isByWords: matches.length > 0 && answer?.terms.length !== 1,
    problem: text ? problem : undefined,
    reload,
    total: answer && sumOf(matches),
    /** This counts from 1, and is 0 before the first step. */
    position: current ? sumOf(matches.slice(0, at)) + occurrence + 1 : 0,

    open() {
      if (!request) ask({ text, staysPut: true })
      setFocusCount(focusCount + 1)
    },
    openAt(words: string, hit: Place | undefined, staysPut: boolean) {
      setTyped(words)
      ask({ text: words.trim(), hit, staysPut })
    },
    close() {
      setRequest(undefined)
      setFocusCount(0)
    },
    step(by: 1 | -1) {
      if (!isCurrent) return
      if (!current) return goTo(firstFromView(), 0)
      if (occurrence + by >= 0 && occurrence + by < countOf(current)) return goTo(current, occurrence + by)
      goTo(matches.at((at + by) % matches.length), by > 0 ? 0 : Number.POSITIVE_INFINITY)
    },
    /** Takes the number of marks that the current match's part turned out to have. */
    correctCount(count: number) {
      if (current && count !== countOf(current)) setDrawnCounts(new Map(drawnCounts).set(keyOf(current), count))
    },
  }
}
