import { useState } from 'preact/hooks'
import type { Finding, Place } from '../../api/types.ts'
import { useLanguage } from '../../i18n/language.ts'
import { useNavigation } from '../../session/navigation.tsx'
import { useSession } from '../../session/use-session.ts'
import { ProblemNotice } from '../../ui/notices.tsx'
import { Section } from '../../ui/Section.tsx'
import { ShowMore, useRowLimit } from '../../ui/show-more.tsx'
import { BreakHere } from '../breakpoints/BreakHere.tsx'
import { ruleForLoop } from '../breakpoints/suggested-rules.ts'
import { FindingView, keyOfFinding } from './FindingView.tsx'
import { useFindings } from './use-findings.ts'
import { useFindingWords } from './words.ts'

/** Lists the findings of the session on show. Most sessions have none, and then it renders nothing. */
export function FindingsSection() {
  const { format } = useLanguage()
  const words = useFindingWords()
  const { session } = useSession()
  const [limit, more] = useRowLimit(3)
  const { body, problem, reload } = useFindings(limit)
  if (!problem && !body?.total) return null
  return (
    <Section name="findings" title={words.title} count={body && format.count(body.total)}>
      {problem && <ProblemNotice problem={problem} onRetry={reload} />}
      {body && body.total > 0 && (
        <div class="wi-card wi-flush">
          {body.findings.map((finding) => (
            <FindingView key={keyOfFinding(finding)} finding={finding} cwd={session?.cwd}>
              {finding.sessionId === session?.id ? <Places of={finding} /> : <SubagentLink of={finding} />}
              {finding.kind === 'loop' && <BreakHere suggest={() => ruleForLoop(finding)} />}
            </FindingView>
          ))}
          <ShowMore remaining={body.total - body.findings.length} onClick={more} />
        </div>
      )}
    </Section>
  )
}

const FEW_PLACES = 2

function Places({ of: { places } }: { of: Finding }) {
  const { say } = useLanguage()
  const words = useFindingWords()
  const { read } = useNavigation()
  const [showsAll, setShowsAll] = useState(false)
  const shown = showsAll || places.length <= FEW_PLACES + 1 ? places : places.slice(0, FEW_PLACES)
  const nameOf = ({ turn, step }: Place) => {
    if (!turn) return say.reader.opening
    return step ? words.step(turn, step) : say.turn(turn)
  }
  // The button that shows the rest shares its key with the first of them, so that it keeps the focus.
  const links = shown.map((place) => ({ text: nameOf(place), onClick: () => read(place) }))
  if (shown !== places) {
    links.push({ text: words.morePlaces(places.length - shown.length), onClick: () => setShowsAll(true) })
  }
  return (
    <>
      {links.map(({ text, onClick }, index) => (
        <button key={String(index)} type="button" class="wi-link" onClick={onClick}>
          {text}
        </button>
      ))}
    </>
  )
}

function SubagentLink({ of: { sessionId, title, place } }: { of: Finding }) {
  const { openSession } = useNavigation()
  const text = useFindingWords().inSubagent(title)
  if (!openSession) return <span class="wi-text wi-meta">{text}</span>
  return (
    <button type="button" class="wi-link wi-text" title={title} onClick={() => openSession(sessionId, place)}>
      {text}
    </button>
  )
}
