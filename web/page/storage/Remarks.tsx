import { createContext } from 'preact'
import { useContext } from 'preact/hooks'
import type { Problem } from '../../api/types.ts'
import { Icon } from '../../ui/Icon.tsx'
import { ProblemNotice } from '../../ui/notices.tsx'
import { useFirstFew } from '../../ui/show-more.tsx'
import type { Remark, Work } from '../data/storage-types.ts'
import { agentName } from '../parts/names.ts'
import { type PageLanguage, usePageLanguage } from '../words/language.ts'

/** For these, our own words say all that the server's do. */
const SELF_EXPLAINED = new Set(['app-running', 'already-there', 'different-file', 'not-a-sessions'])

/** Sessions' titles by id, since a remark gives only the id. */
export const TitlesContext = createContext<ReadonlyMap<string, string | null>>(new Map())

const headlineOf = (code: string, { say }: PageLanguage) => new Map(Object.entries(say.removal.remarks)).get(code)

/** What is refused, risky or left alone, with one notice for each reason. */
export function Remarks({ work: { failed, warnings, skipped } }: { work: Work }) {
  const risks = warnings.map(({ code, message }): Remark => ({ code, reason: message }))
  const notices = (remarks: Remark[], tone: 'caution' | 'calm') =>
    [...new Set(remarks.map(({ code }) => code))].map((code) => (
      <Notice key={code} code={code} tone={tone} remarks={remarks.filter((remark) => remark.code === code)} />
    ))
  return (
    <>
      {notices([...failed, ...risks], 'caution')}
      {notices(skipped, 'calm')}
    </>
  )
}

function Notice({ code, tone, remarks }: { code: string; tone: string; remarks: Remark[] }) {
  const language = usePageLanguage()
  const { format } = language
  const titles = useContext(TitlesContext)
  const [shown, showMore] = useFirstFew(remarks, 3)
  const headline = headlineOf(code, language)
  return (
    <div class="wi-notice wi-remarks" data-tone={tone}>
      <Icon name={tone === 'calm' ? 'info' : 'warning'} />
      <div>
        {headline && <p>{headline}</p>}
        {shown.map(({ subject, reason }) => (
          <p key={`${subject} ${reason}`} class="wi-detail">
            {subject && <bdi class="wi-name">{titles.get(subject) || format.fileName(agentName(subject))}</bdi>}{' '}
            {!SELF_EXPLAINED.has(code) && <bdi lang="en">{format.fileName(reason)}</bdi>}
          </p>
        ))}
        {showMore}
      </div>
    </div>
  )
}

/** Why a whole request was refused. */
export function Refused({ problem, onRetry }: { problem: Problem; onRetry?: () => void }) {
  const headline = headlineOf(problem.code, usePageLanguage())
  return <ProblemNotice problem={problem} onRetry={onRetry} headline={headline} />
}
