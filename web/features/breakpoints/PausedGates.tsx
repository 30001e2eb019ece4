import type { ComponentChildren } from 'preact'
import { useCallback, useEffect, useRef, useState } from 'preact/hooks'
import { get, problemOf } from '../../api/client.ts'
import type { BreakpointHit, Problem, Rule } from '../../api/types.ts'
import { joinWithDots } from '../../i18n/formats.ts'
import { escapeInvisible, Fact } from '../../ui/facts.tsx'
import { Chip } from '../../ui/inline.tsx'
import { ProblemNotice } from '../../ui/notices.tsx'
import { Section } from '../../ui/Section.tsx'
import { AnswerButtons, Countdown } from './answers.tsx'
import { BreakpointIcon } from './BreakpointIcon.tsx'
import { RuleOfHit } from './descriptions.tsx'
import { ReloadContext } from './routes.ts'
import { useWords } from './words.ts'

interface CardProps {
  hit: BreakpointHit
  moveFocus(): void
  children: ComponentChildren
}

/** Frames what is known of a paused call or gate with its name, the time left, and the ways to answer it. */
export function PausedCard({ hit, moveFocus, children }: CardProps) {
  const words = useWords()
  const name = escapeInvisible(hit.gate ?? hit.tool ?? '?')
  return (
    <article class="wi-card wi-held" aria-label={`${words.paused}: ${name}`}>
      <header>
        <BreakpointIcon name="pause" />
        <h3 class="wi-text" title={name}>
          {name}
        </h3>
        {hit.gate && <Chip>{words.gate}</Chip>}
        {hit.subagentId && <Chip>{words.subagent}</Chip>}
        {hit.heldUntil && <Countdown until={hit.heldUntil} />}
      </header>
      {children}
      <AnswerButtons hit={hit} moveFocus={moveFocus} />
    </article>
  )
}

export function GateCard({ hit, rules, moveFocus }: { hit: BreakpointHit; rules: Rule[]; moveFocus(): void }) {
  const words = useWords()
  return (
    <PausedCard hit={hit} moveFocus={moveFocus}>
      <dl class="wi-facts">
        <Fact label={words.task}>{joinWithDots([hit.taskTitle, hit.taskId])}</Fact>
        <Fact label={words.rule}>
          <RuleOfHit hit={hit} rules={rules} />
        </Fact>
        <Fact label={words.folder}>{hit.cwd}</Fact>
      </dl>
    </PausedCard>
  )
}

/** Shows the paused gates that have these ids, in a view that has no session. */
export function PausedGates({ ids, moveFocus }: { ids: number[]; moveFocus(): void }) {
  const words = useWords()
  const [known, setKnown] = useState<{ held: BreakpointHit[]; rules: Rule[] }>({ held: [], rules: [] })
  const [problem, setProblem] = useState<Problem>()
  const latestRun = useRef(0)
  const reload = useCallback(async () => {
    const thisRun = ++latestRun.current
    try {
      const [{ held }, { rules }] = await Promise.all([get('hits', { limit: 0 }), get('breakpoints', {})])
      if (thisRun !== latestRun.current) return
      setKnown({ held, rules })
      setProblem(undefined)
    } catch (error) {
      if (thisRun === latestRun.current) setProblem(problemOf(error))
    }
  }, [])
  // biome-ignore lint/correctness/useExhaustiveDependencies: The gates are fetched again when their ids change.
  useEffect(() => void (ids.length > 0 && reload()), [String(ids)])

  const gates = known.held.filter(({ id }) => ids.includes(id))
  if (ids.length === 0 || (gates.length === 0 && !problem)) return null
  return (
    <ReloadContext.Provider value={reload}>
      <Section name="waiting" title={words.pausedGates}>
        {problem && <ProblemNotice problem={problem} headline={words.gatesUnknown} onRetry={reload} />}
        {gates.map((hit) => (
          <GateCard key={hit.id} hit={hit} rules={known.rules} moveFocus={moveFocus} />
        ))}
      </Section>
    </ReloadContext.Provider>
  )
}
