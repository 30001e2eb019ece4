// These components word the refusals and warnings of an undo by their codes.

import type { Problem, Remark } from '../../api/types.ts'
import { useLanguage } from '../../i18n/language.ts'
import { Icon } from '../../ui/Icon.tsx'
import { explain, ServerText } from '../../ui/notices.tsx'
import { useShowMore } from '../../ui/show-more.tsx'
import { useWords } from './words.ts'

const FIRST_REMARKS = 10
/** With these codes the subject is the session, whose id would tell the user nothing. */
const ABOUT_SESSION = ['turn-open', 'nothing-to-undo']
/** For these codes the sentence says everything, so the server's message is left out. */
const SELF_EXPLAINED = ['ran-commands', 'plan-changed', 'housekeeping-busy', 'not-in-trash']

function useSentences(): (code: string) => string {
  const { say } = useLanguage()
  const reasons = new Map(Object.entries(useWords().reasons))
  return (code) => reasons.get(code) ?? explain({ code, message: '' }, say).headline
}

export function Reason({ problem: { code, message }, headline }: { problem: Problem; headline?: string }) {
  const sentenceOf = useSentences()
  return (
    <div class="wi-notice" role="alert">
      <Icon name="warning" tone="caution" />
      <div>
        {headline && <p>{headline}</p>}
        <p>{sentenceOf(code)}</p>
        {message && !SELF_EXPLAINED.includes(code) && <ServerText>{message}</ServerText>}
      </div>
    </div>
  )
}

/** Lists files, each with its reason. With a headline they were refused, and otherwise only skipped. */
export function Remarks({ remarks, headline }: { remarks: Remark[]; headline?: string }) {
  const { format } = useLanguage()
  const sentenceOf = useSentences()
  const [shown, more] = useShowMore(remarks, FIRST_REMARKS)
  return (
    <div class="wi-notice" role={headline ? 'alert' : undefined} data-tone={headline ? 'caution' : 'calm'}>
      <Icon name={headline ? 'warning' : 'info'} />
      <div>
        {headline && <p>{headline}</p>}
        {shown.map(({ subject, code }) => (
          <p key={`${subject} ${code}`} class="wi-detail wi-undo-remark" data-code={code}>
            {subject && !ABOUT_SESSION.includes(code) && <bdi class="wi-name">{format.fileName(subject)}</bdi>}
            {sentenceOf(code)}
          </p>
        ))}
        {more}
      </div>
    </div>
  )
}
