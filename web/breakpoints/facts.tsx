// The parts that describe a rule or a hit, wherever it is shown.
import type { ComponentChildren } from 'preact'
import { Arguments } from '../reader/Arguments.tsx'
import { revealed } from './plain-text.ts'
import { CONDITIONS, type Hit, type Rule } from './types.ts'
import { useWords } from './words.ts'

/** A row of a `<dl>`, unless there is nothing to say. */
export function Fact({ label, children }: { label: string; children: ComponentChildren }) {
  if (!children) return null
  return (
    <>
      <dt>{label}</dt>
      <dd>{typeof children === 'string' ? revealed(children) : children}</dd>
    </>
  )
}

export function CallArguments({ hit, label }: { hit: Hit; label: string }) {
  if (!hit.arguments) return null
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <figure class="wi-scroller wi-call-arguments" aria-label={label} tabIndex={0}>
      <Arguments json={hit.arguments} asShown={revealed} />
    </figure>
  )
}

/** As a phrase: "bash containing git push". */
export function Conditions({ rule }: { rule: Rule }) {
  const words = useWords()
  const isForAnyTool = rule.gate === null && (rule.tool ?? '*') === '*'
  const given = CONDITIONS.filter((name) => rule[name] !== null && !(name === 'tool' && isForAnyTool))
  const phrases = given.map((name) => {
    const [before, after] = words.conditions[name]
    const value = `${name === 'costOver' ? '$' : ''}${rule[name]}${after}`
    return (
      <span key={name}>
        {before} <code>{revealed(value)}</code>{' '}
      </span>
    )
  })
  return (
    <span class="wi-conditions">
      {isForAnyTool && `${words.anyCall} `}
      {phrases}
    </span>
  )
}

/** A rule that has since gone is known only by its flags. */
export function RuleOfHit({ hit, rules }: { hit: Hit; rules: Rule[] }) {
  const words = useWords()
  if (!hit.ruleId) return <>{words.byStep}</>
  const rule = rules.find(({ description }) => description === hit.rule)
  return rule ? <Conditions rule={rule} /> : <code>{revealed(hit.rule)}</code>
}
