import { Chip } from '../../ui/Chip.tsx'
import { Figure } from '../../ui/Figure.tsx'
import { Section } from '../../ui/Section.tsx'
import { linkTo } from '../address.ts'
import type { Active, Candidate } from '../data/types.ts'
import { Origin } from '../parts/labels.tsx'
import { titleOf } from '../parts/names.ts'
import { Pager } from '../parts/Pager.tsx'
import { usePageLanguage } from '../words/language.ts'

const TIMES = ['createdAt', 'updatedAt', 'movedAt'] as const

/** What the server recorded as it decided. Nothing is worked out again here. */
export function Verdicts({ active: { candidates, candidateCount, now, idleMinutes } }: { active: Active }) {
  const { say, format } = usePageLanguage()
  return (
    <Section name="verdicts" title={say.active.why} count={format.count(candidateCount)}>
      <p class="wi-detail wi-footnote">{say.active.basis(format.moment(now), idleMinutes)}</p>
      <ul class="wi-card wi-flush wi-results">
        {candidates.map((candidate) => (
          <Verdict key={candidate.id} candidate={candidate} />
        ))}
      </ul>
      <Pager total={candidateCount} />
    </Section>
  )
}

function Verdict({ candidate }: { candidate: Candidate }) {
  const language = usePageLanguage()
  const { say, format } = language
  const { id, verdict, rule, supersededBy, supersededAt } = candidate
  return (
    <li class="wi-verdict">
      <Chip tone={verdict === 'SHOW' ? 'good' : undefined}>{say.active.verdicts[verdict]}</Chip>
      <a class="wi-verdict-session" href={linkTo(id)} title={id}>
        <bdi class="wi-text wi-name">{titleOf(candidate, language)}</bdi>
        <Origin of={candidate} />
      </a>
      <p class="wi-verdict-rule wi-detail">
        <code>{rule}</code>
        <span>{say.active.rules[rule]}</span>
        {supersededBy && (
          <span>
            <a href={linkTo(supersededBy)}>{supersededBy}</a>{' '}
            <span>{say.active.begun(format.moment(supersededAt))}</span>
          </span>
        )}
      </p>
      <dl class="wi-breakdown">
        {TIMES.map((time) => (
          <Figure key={time} name={time} label={say.active.times[time]} value={format.moment(candidate[time])} />
        ))}
      </dl>
    </li>
  )
}
