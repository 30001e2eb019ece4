import { useState } from 'preact/hooks'
import { get } from '../../api/client.ts'
import { useDetail } from '../../session/use-detail.ts'
import { useSession } from '../../session/use-session.ts'
import { withStorage } from '../../ui/state.ts'
import { useCheckpoint } from './use-checkpoint.ts'
import { useWords } from './words.ts'

interface Draft {
  text: string
  /** This is the server's text, as it was when the editing began. */
  original: string
  budget?: number
}

const LONGER_BUDGET = { min: 2000, max: 1_000_000 }

/** This holds the drafts by session id, for browsers whose storage is switched off or full. */
const drafts = new Map<string, Draft | undefined>()

/** Keeps a session's edited hand-off for as long as the browser's tab is open, so that closing the sheet loses nothing. */
function useDraft(id: string): [Draft | undefined, (draft: Draft | undefined) => void] {
  const key = `workspace-inspector.hand-off.${id}`
  const stored = () => withStorage((): Draft | null => JSON.parse(sessionStorage.getItem(key) ?? 'null')) ?? undefined
  const [draft, setDraft] = useState(() => (drafts.has(id) ? drafts.get(id) : stored()))
  const keep = (next: Draft | undefined) => {
    setDraft(next)
    drafts.set(id, next)
    withStorage(() => (next ? sessionStorage.setItem(key, JSON.stringify(next)) : sessionStorage.removeItem(key)))
  }
  return [draft, keep]
}

/** Counts as the server does: four ASCII characters, or any one other character, make a token. */
function estimateTokens(text: string): number {
  let quarters = 0
  for (const character of text) quarters += character < '\x80' ? 1 : 4
  return Math.ceil(quarters / 4)
}

/**
 * Follows the session's hand-off, and holds the person's edits to it. While `hasCaret` is true the text stays as it is,
 * since a new one would move the caret.
 */
export function useHandOff(hasCaret: boolean) {
  const { id } = useSession()
  const language = useWords().fileLanguage
  const [draft, setDraft] = useDraft(id)
  const [budget, setBudget] = useState(draft?.budget)
  const detail = useDetail(() => get('sessions/{id}/hand-off', { id, language, budget }), {
    request: `${language} ${budget}`,
    revision: useCheckpoint().revision,
    isPaused: hasCaret && !draft,
  })
  const latest = detail.body?.text ?? ''
  const tokens = detail.body?.tokens ?? 0
  const original = draft?.original ?? latest
  return {
    detail,
    text: draft?.text ?? latest,
    tokens: draft ? estimateTokens(draft.text) : tokens,
    isEdited: Boolean(draft),
    isOutdated: original !== latest,
    canLengthen: budget !== LONGER_BUDGET.max,
    edit: (text: string) => setDraft(text === original ? undefined : { text, original, budget }),
    discardEdits: () => setDraft(undefined),
    lengthen() {
      setDraft(undefined)
      setBudget(Math.min(Math.max(2 * (budget ?? 0), 2 * tokens, LONGER_BUDGET.min), LONGER_BUDGET.max))
    },
  }
}

export type EditableHandOff = ReturnType<typeof useHandOff>
