// The outline holds only the start of each prompt and reply. Its filter matches those at once, and then adds what the
// server finds in the whole texts.

import { useEffect, useMemo, useState } from 'preact/hooks'
import { get } from '../../api/client.ts'
import type { OutlineEntry, OutlineMatches } from '../../api/types.ts'
import { useDetail } from '../../session/use-detail.ts'
import { useSession } from '../../session/use-session.ts'
import { useSlowRevision } from '../../session/use-slow-revision.ts'

export interface Filter {
  isEmpty: boolean
  /** True if every word is in the start of the prompt or of the reply, in any letter case. */
  accepts(entry: OutlineEntry): boolean
  /** True if the entry is accepted, but its prompt alone does not show why. */
  needsReply(entry: OutlineEntry): boolean
  /** Splits `text` into pieces, of which every second one is a match. */
  split(text: string): string[]
}

export function createFilter(query: string): Filter {
  const literals = (query.match(/\S+/g) ?? []).map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'))
  const words = literals.map((literal) => new RegExp(literal, 'iu'))
  const anyWord = new RegExp(`(${literals.join('|')})`, 'iu')
  const accepts = (entry: OutlineEntry) => words.every((word) => word.test(entry.summary) || word.test(entry.reply))
  return {
    isEmpty: words.length === 0,
    accepts,
    needsReply: (entry) => accepts(entry) && !words.every((word) => word.test(entry.summary)),
    split: (text) => (words.length === 0 ? [text] : text.split(anyWord)),
  }
}

export type TextMatch = OutlineMatches['entries'][number]

const TYPING_PAUSE_MS = 200

/** Searches the whole prompts and replies, and returns the matches by their entries' indexes. */
export function useTextMatches(typed: string) {
  const { id, outline } = useSession()
  const query = typed.trim()
  const [asked, setAsked] = useState('')
  useEffect(() => {
    const timer = setTimeout(() => setAsked(query), TYPING_PAUSE_MS)
    return () => clearTimeout(timer)
  }, [query])

  const { epoch } = outline
  const search = async () => ({
    query: asked,
    epoch,
    matches: asked ? (await get('sessions/{id}/outline-matches', { id, q: asked })).entries : [],
  })
  const revision = useSlowRevision()
  const { body, problem, reload } = useDetail(search, { request: asked, revision, retriesAtNewRevision: true })

  // While a word is being typed, the matches of its start stay, so that rows do not vanish and return.
  const usable = body && body.epoch === epoch && query.startsWith(body.query) && !problem ? body.matches : undefined
  return {
    matches: useMemo(() => new Map(usable?.map((match) => [match.index, match])), [usable]),
    isSearching: query !== '' && body?.query !== query && !problem,
    problem: query ? problem : undefined,
    reload,
  }
}
