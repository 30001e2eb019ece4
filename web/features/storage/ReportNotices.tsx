import type { OperationReport, Problem, Remark } from '../../api/types.ts'
import { type PageLanguage, usePageLanguage } from '../../page/parts/language.ts'
import { agentName } from '../../page/parts/session-labels.tsx'
import { Icon } from '../../ui/Icon.tsx'
import { ProblemNotice } from '../../ui/notices.tsx'
import { useShowMore } from '../../ui/show-more.tsx'
import { withoutTerminalCodes } from '../../ui/terminal-codes.ts'

/** For these codes the translated headline says everything, so the server's message is left out. */
const SELF_EXPLAINED = new Set([
  'app-running',
  'turn-open',
  'may-be-open',
  'restart-agent',
  'already-there',
  'different-file',
  'not-a-sessions',
])

const headlineOf = (code: string, { say }: PageLanguage) => new Map(Object.entries(say.removal.reasons)).get(code)

/** Shows what failed, is risky or was skipped, with one notice for each reason. */
export function ReportNotices({ report: { failed, warnings, skipped } }: { report: OperationReport }) {
  const risks = warnings.map(({ code, message }): Remark => ({ subject: '', title: null, code, reason: message }))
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
  const details = remarks.filter(({ subject }) => subject || !SELF_EXPLAINED.has(code))
  const [shown, showMore] = useShowMore(details, 3)
  const headline = headlineOf(code, language)
  return (
    <div class="wi-notice wi-remarks" data-tone={tone}>
      <Icon name={tone === 'calm' ? 'info' : 'warning'} />
      <div>
        {headline && <p>{headline}</p>}
        {shown.map(({ subject, title, reason }) => (
          <p key={`${subject} ${reason}`} class="wi-detail">
            {subject && (
              <bdi class="wi-name">{withoutTerminalCodes(title ?? '') || format.fileName(agentName(subject))}</bdi>
            )}{' '}
            {!SELF_EXPLAINED.has(code) && <bdi lang="en">{format.fileName(reason)}</bdi>}
          </p>
        ))}
        {showMore}
      </div>
    </div>
  )
}

/** Explains why a whole request was refused. */
export function RefusalNotice({ problem, onRetry }: { problem: Problem; onRetry?: () => void }) {
  const headline = headlineOf(problem.code, usePageLanguage())
  return <ProblemNotice problem={problem} onRetry={onRetry} headline={headline} />
}
