// These parts describe a rule or a hit, and say whether it belongs to the session on show.

import type { BreakpointHit, PausedCall, Problem, Rule } from '../../api/types.ts'
import { useLanguage } from '../../i18n/language.ts'
import { useSession } from '../../session/use-session.ts'
import { escapeInvisible } from '../../ui/facts.tsx'
import { Icon } from '../../ui/Icon.tsx'
import { explain } from '../../ui/notices.tsx'
import { ToolArguments } from '../../ui/ToolArguments.tsx'
import { useWords } from './words.ts'

/** These are the conditions that take a value, in the order of the form. */
export const CONDITIONS = [
  'gate',
  'command',
  'tool',
  'match',
  'path',
  'contextOver',
  'costOver',
  'repeats',
  'limitOver',
  'budgetOver',
] as const
export type Condition = (typeof CONDITIONS)[number]

export function CallArguments({ hit, label }: { hit: BreakpointHit; label: string }) {
  if (!hit.arguments) return null
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: The keyboard must be able to scroll this box.
    <figure class="wi-scroller wi-call-arguments" aria-label={label} tabIndex={0}>
      <ToolArguments json={hit.arguments} asShown={escapeInvisible} />
    </figure>
  )
}

/** Describes a rule's conditions as a phrase, such as "bash containing git push". */
export function Conditions({ rule }: { rule: Rule }) {
  const words = useWords()
  // A rule's amount stays in the dollars that it was typed in, which needs saying beside another currency.
  const dollarSign = useLanguage().currency.code === 'USD' ? '$' : 'US$'
  const isForAnyTool = rule.gate === null && (rule.tool ?? '*') === '*'
  const given = CONDITIONS.filter((name) => rule[name] !== null && !(name === 'tool' && isForAnyTool))
  const phrases = given.map((name) => {
    const [before, after] = words.conditions[name]
    const value = `${name === 'costOver' ? dollarSign : ''}${rule[name]}${after}`
    return (
      <span key={name}>
        {before} <code>{escapeInvisible(value)}</code>{' '}
      </span>
    )
  })
  return (
    <span class="wi-conditions">
      {isForAnyTool && rule.command === null && `${words.anyCall} `}
      {phrases}
      {rule.collision && words.collides}
    </span>
  )
}

/** Says why a rule may never match. The server's English is shown in any language, since it has the right spelling. */
export function RuleWarnings({ warnings = [] }: { warnings: Problem[] | undefined }) {
  const { say, tag } = useLanguage()
  const translated: Record<string, string | undefined> = useWords().warnings
  return (
    <>
      {warnings.map((warning) => (
        <p key={warning.message} class="wi-detail wi-rule-warning">
          <Icon name="warning" tone="caution" />
          <span>
            {translated[warning.code] ?? (
              <>
                {tag !== 'en' && explain(warning, say).headline}
                <span lang="en">{escapeInvisible(warning.message)}</span>
              </>
            )}
          </span>
        </p>
      ))}
    </>
  )
}

/** Describes the rule behind a hit. A rule that has since been removed is shown as its command-line flags. */
export function RuleOfHit({ hit, rules }: { hit: BreakpointHit; rules: Rule[] }) {
  const words = useWords()
  if (!hit.ruleId) return <>{words.byStep}</>
  const rule = rules.find(({ description }) => description === hit.rule)
  return rule ? <Conditions rule={rule} /> : <code>{escapeInvisible(hit.rule)}</code>
}

/** Returns the id and the project of the session on show, in the form that rules and hits use. */
export function useSessionScope() {
  const { id, session } = useSession()
  // The page's address may have only the start of the id.
  const sessionId = session?.id ?? id
  return {
    sessionId,
    project: session?.cwd ?? undefined,
    /** A gate belongs to no session, so it is shown in every session. */
    isElsewhere: (hit: PausedCall) =>
      hit.sessionId !== null && hit.sessionId !== sessionId && hit.subagentId !== sessionId,
  }
}
