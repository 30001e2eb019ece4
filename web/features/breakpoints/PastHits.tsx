import { useState } from 'preact/hooks'
import type { BreakpointHit, BreakpointHits, Rule } from '../../api/types.ts'
import { joinWithDots } from '../../i18n/formats.ts'
import { useLanguage } from '../../i18n/language.ts'
import { Disclosure } from '../../ui/Disclosure.tsx'
import { escapeInvisible, Fact } from '../../ui/facts.tsx'
import { Chip } from '../../ui/inline.tsx'
import { Section } from '../../ui/Section.tsx'
import { ShowMore } from '../../ui/show-more.tsx'
import { CallArguments, RuleOfHit, useSessionScope } from './descriptions.tsx'
import { useWords } from './words.ts'

const TONES: Partial<Record<BreakpointHit['state'], string>> = {
  continued: 'good',
  stepped: 'calm',
  denied: 'alarm',
  stopped: 'alarm',
  expired: 'caution',
}

export function PastHits({ hits, rules, onMore }: { hits: BreakpointHits; rules: Rule[]; onMore(): void }) {
  const { format } = useLanguage()
  const { past, total } = hits
  return (
    <Section name="past-hits" title={useWords().hits} count={format.count(total)}>
      <div class="wi-card wi-flush">
        {past.map((hit) => (
          <PastHit key={hit.id} hit={hit} rules={rules} />
        ))}
        <ShowMore remaining={total - past.length} onClick={onMore} />
      </div>
    </Section>
  )
}

function PastHit({ hit, rules }: { hit: BreakpointHit; rules: Rule[] }) {
  const { say, format } = useLanguage()
  const words = useWords()
  const [isOpen, setOpen] = useState(false)
  const where = [useSessionScope().isElsewhere(hit) && words.otherSession, hit.subagentId && words.subagent]
  const subject = hit.gate ? joinWithDots([hit.gate, hit.taskId]) : hit.summary.replace(`${hit.tool}: `, '')
  // A cancelled hit has no true waiting time: `answeredAt` is only when its caller was found to be gone.
  const waited = hit.state !== 'cancelled' && hit.answeredAt && format.duration(hit.answeredAt - hit.time)
  const aside = (
    <>
      <Chip tone={TONES[hit.state]}>{words.states[hit.state]}</Chip>
      <span class="wi-meta">{format.time(hit.time)}</span>
    </>
  )
  return (
    <Disclosure
      name={hit.gate ? words.gate : escapeInvisible(hit.tool ?? '?')}
      subject={escapeInvisible(subject)}
      aside={aside}
      isOpen={isOpen}
      onToggle={setOpen}
    >
      <CallArguments hit={hit} label={say.reader.arguments} />
      <dl class="wi-facts">
        <Fact label={words.rule}>
          <RuleOfHit hit={hit} rules={rules} />
        </Fact>
        <Fact label={words.where}>{joinWithDots(where)}</Fact>
        <Fact label={words.waited}>{waited}</Fact>
        <Fact label={words.told}>{hit.message}</Fact>
        <Fact label={words.report}>{hit.report && <span title={hit.report}>{hit.report.split('/').at(-1)}</span>}</Fact>
      </dl>
      {hit.notice?.error && (
        <p class="wi-detail wi-error">
          {words.noticeFailed} {hit.notice.error}
        </p>
      )}
    </Disclosure>
  )
}
