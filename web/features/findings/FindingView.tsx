import type { ComponentChildren } from 'preact'
import type { Finding } from '../../api/types.ts'
import { elapsedText } from '../../i18n/elapsed.ts'
import { joinWithDots } from '../../i18n/formats.ts'
import { type Language, useLanguage } from '../../i18n/language.ts'
import { Icon } from '../../ui/Icon.tsx'
import { withoutTerminalCodes } from '../../ui/terminal-codes.ts'
import { headlineOf, subjectOf, toneOfFinding } from './headline.ts'
import { useFindingWords } from './words.ts'

/** Lists what was lost, in each of money, tokens and time that applies. */
export function lossesOf(
  { usd, tokens, durationMs }: Pick<Finding, 'usd' | 'tokens' | 'durationMs'>,
  language: Language,
) {
  const { say, format } = language
  return [
    usd ? format.money(usd) : '',
    tokens ? say.tokens(`≈${format.compact(tokens)}`) : '',
    durationMs ? elapsedText(language, durationMs) : '',
  ].filter(Boolean)
}

interface Props {
  finding: Finding
  cwd?: string | null
  /** These are the links to its places. */
  children: ComponentChildren
}

/** Shows a finding in full: its evidence, its cost and what to do about it. */
export function FindingView({ finding, cwd, children }: Props) {
  const language = useLanguage()
  const words = useFindingWords()
  const { kind, tool, evidence, sizeTokens } = finding
  const subject = subjectOf(finding, cwd)
  const losses = joinWithDots(lossesOf(finding, language))
  return (
    <article class="wi-finding" data-kind={kind}>
      <h3>
        <Icon name="warning" tone={toneOfFinding(finding)} />
        {headlineOf(finding, language)}
      </h3>
      {(tool || subject || evidence) && (
        <p class="wi-code">
          {(tool || subject) && <code title={subject}>{[tool, subject].filter(Boolean).join(': ')}</code>}
          {evidence && (
            <samp class={kind === 'unused-tools' ? undefined : 'wi-error'}>{withoutTerminalCodes(evidence)}</samp>
          )}
        </p>
      )}
      <p class="wi-detail">{words.explanations[kind](finding, language.format.compact(sizeTokens))}</p>
      {losses && (
        <p class="wi-detail">
          <b>{words.cost}</b>
          {losses}
        </p>
      )}
      <p class="wi-detail">
        <b>{words.whatToDo}</b>
        {words.advice[kind](finding, '')}
      </p>
      <p class="wi-finding-places">{children}</p>
    </article>
  )
}

/** Tells a finding from the others, and stays the same while its count grows. */
export const keyOfFinding = ({ sessionId, kind, cause, subject, place }: Finding) =>
  JSON.stringify([sessionId, kind, cause, subject, place])
