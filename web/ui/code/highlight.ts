// This folder shows code and a terminal's output. This file highlights code. It yields tokens as data, so no text from
// a log or a file is ever inserted as HTML. `Tokens` in Tokens.tsx draws a line of them.

import type { HLJSApi } from 'highlight.js'
import { useEffect, useMemo, useState } from 'preact/hooks'
import { type CodeLanguage, GRAMMARS, languageOf } from './languages.ts'

/** code.css has a colour for each kind. */
export type TokenKind = 'keyword' | 'string' | 'constant' | 'function' | 'parameter' | 'comment' | 'added' | 'removed'

/** A token without a kind is plain text. */
export interface Token {
  text: string
  kind?: TokenKind
}

/** Grammars can take quadratic time, above all on one long line, so a text beyond these limits stays plain. */
const MAX_LENGTH = 200_000
const MAX_LINE_LENGTH = 5000
/** This limits the sum of the squared lengths of long words and long gaps, which cost the most. */
const MAX_RUN_COST = 4_000_000

const runCostOf = (text: string) =>
  (text.match(/\w{64,}|\s{64,}/g) ?? []).reduce((sum, run) => sum + run.length ** 2, 0)

/**
 * Returns the tokens of each line of `text.split('\n')`. Joined, a line's tokens are that line. `name` is a language,
 * such as `python`, or a file's name or path. The lines are plain until the grammar has loaded, and if there is none.
 */
export function useHighlight(text: string, name: string): Token[][] {
  const language = languageOf(name)
  const isLoaded = Boolean(language && engine?.getLanguage(language))
  const [, setLoaded] = useState<CodeLanguage>()
  useEffect(() => {
    if (language && !isLoaded) load(language).then(() => setLoaded(language))
  }, [language, isLoaded])
  return useMemo(() => tokensOf(text, isLoaded ? language : undefined), [text, language, isLoaded])
}

/** Does what `useHighlight` does, outside a component. It never rejects. */
export async function highlight(text: string, name: string): Promise<Token[][]> {
  const language = languageOf(name)
  if (language) await load(language)
  return tokensOf(text, language)
}

let engine: HLJSApi | undefined

async function load(language: CodeLanguage): Promise<void> {
  try {
    const [core, grammar] = await Promise.all([import('highlight.js/lib/core'), GRAMMARS[language]()])
    engine = core.default
    if (!engine.getLanguage(language)) engine.registerLanguage(language, grammar.default)
  } catch {
    // The code can still be read without its colours.
  }
}

function tokensOf(text: string, language: CodeLanguage | undefined): Token[][] {
  const lines = text.split('\n')
  const isTooLong = text.length > MAX_LENGTH || lines.some((line) => line.length > MAX_LINE_LENGTH)
  if (!language || !engine?.getLanguage(language) || isTooLong || runCostOf(text) > MAX_RUN_COST)
    return lines.map((line) => [{ text: line }])
  return parseMarkup(engine.highlight(text, { language, ignoreIllegals: true }).value)
}

/** These are highlight.js's scopes by the kind that they are drawn as. */
const SCOPES: Record<TokenKind, string> = {
  keyword: 'keyword doctag name selector-tag template-tag section bullet',
  string: 'string regexp char code link',
  constant: 'number literal symbol attr attribute meta selector-attr selector-pseudo',
  function: 'title built_in type selector-class selector-id',
  parameter: 'variable template-variable',
  comment: 'comment quote',
  added: 'addition',
  removed: 'deletion',
}
const kinds = new Map(
  Object.entries(SCOPES).flatMap(([kind, scopes]) => scopes.split(' ').map((scope) => [scope, kind as TokenKind])),
)
const ESCAPED: Record<string, string> = { '&amp;': '&', '&lt;': '<', '&gt;': '>', '&quot;': '"', '&#x27;': "'" }

/** The only public output of highlight.js is nested spans around escaped text, which this reads back into tokens. */
function parseMarkup(markup: string): Token[][] {
  let line: Token[] = []
  const lines = [line]
  const open: (TokenKind | undefined)[] = []
  for (const [piece, scope] of markup.matchAll(/<span class="(?:hljs-)?([\w-]*)[^>]*>|<\/span>|\n|[^<\n]+/g)) {
    // An expression within a string is code again, so it does not take the string's kind.
    if (scope !== undefined) open.push(scope === 'subst' ? undefined : (kinds.get(scope) ?? open.at(-1)))
    else if (piece === '</span>') open.pop()
    else if (piece === '\n') {
      line = []
      lines.push(line)
    } else line.push({ text: piece.replace(/&#?\w+;/g, (entity) => ESCAPED[entity] ?? entity), kind: open.at(-1) })
  }
  return lines
}
