import { useContext, useEffect } from 'preact/hooks'
import { get } from '../../api/client.ts'
import type { Finding, FindingsReport } from '../../api/types.ts'
import { joinWithDots } from '../../i18n/formats.ts'
import { useLanguage } from '../../i18n/language.ts'
import { type Filters, linkTo } from '../../page/parts/address.ts'
import { sessionFiltersIn } from '../../page/parts/session-filters.tsx'
import { useQuery } from '../../page/parts/use-query.tsx'
import { IconButton } from '../../ui/controls.tsx'
import { Icon } from '../../ui/Icon.tsx'
import { FetchStatus, Loading, Placeholder } from '../../ui/notices.tsx'
import { ShownContext } from '../../ui/Root.tsx'
import { Section } from '../../ui/Section.tsx'
import { useShowMore } from '../../ui/show-more.tsx'
import { useSet } from '../../ui/state.ts'
import { withoutTerminalCodes } from '../../ui/terminal-codes.ts'
import { BreakHere } from '../breakpoints/BreakHere.tsx'
import { ruleForLoop } from '../breakpoints/suggested-rules.ts'
import { FindingView, keyOfFinding, lossesOf } from './FindingView.tsx'
import { useFindingWords } from './words.ts'

type KindTotal = FindingsReport['kinds'][number]

const MOST_FINDINGS = 2000

/**
 * Totals the findings of all sessions by kind, for the Usage page. That reads every session of the period, so it is
 * done when the page is shown or on request, and not at each change of a log.
 */
export function FindingTotals({ filters, period }: { filters: Filters; period: string }) {
  const words = useFindingWords()
  const isShown = useContext(ShownContext)
  const { since, until, timezone } = filters
  const query = { ...sessionFiltersIn(filters), since, until, timezone, limit: MOST_FINDINGS }
  const answer = useQuery(query, (query) => get('findings', query), { isLive: false })
  // biome-ignore lint/correctness/useExhaustiveDependencies: The first answer is fetched without this.
  useEffect(() => {
    if (isShown && !answer.isBusy) answer.reload()
  }, [isShown])
  const [opened, setOpen] = useSet()
  // The totals of another period must not appear under this one's name.
  const body = answer.isBusy ? undefined : answer.body

  const refresh = <IconButton icon="refresh" label={words.refresh} onClick={answer.reload} />
  return (
    <Section name="finding-totals" title={joinWithDots([words.title, period])} aside={refresh}>
      <div class="wi-card wi-flush">
        {answer.isBusy ? <Loading /> : <FetchStatus of={answer} />}
        {body?.total === 0 && <Placeholder>{words.none}</Placeholder>}
        {body?.kinds.map((total) => {
          const key = `${total.kind} ${total.cause}`
          const isOpen = opened.has(key)
          return (
            <div key={key}>
              <button type="button" class="wi-row" aria-expanded={isOpen} onClick={() => setOpen(key, !isOpen)}>
                <Icon name="chevron" />
                <Total of={total} />
              </button>
              {isOpen && <FindingsOfKind total={total} all={body.findings} />}
            </div>
          )
        })}
      </div>
      {body && body.kinds.length > 1 && <p class="wi-detail wi-footnote">{words.overlap}</p>}
    </Section>
  )
}

function Total({ of: total }: { of: KindTotal }) {
  const language = useLanguage()
  const words = useFindingWords()
  const [amount = language.format.money(0), ...others] = lossesOf(total, language)
  return (
    <span class="wi-kind-total">
      <span>{words.wentTo(amount, words.kinds[total.kind](total, ''))}</span>
      <span class="wi-meta">{joinWithDots([words.findings(total.findings), ...others])}</span>
    </span>
  )
}

function FindingsOfKind({ total, all }: { total: KindTotal; all: Finding[] }) {
  const words = useFindingWords()
  // The server totals loops together, whatever their cause.
  const findings = all.filter(({ kind, cause }) => kind === total.kind && (kind === 'loop' || cause === total.cause))
  const [shown, more] = useShowMore(findings, 5)
  const unlisted = shown.length === findings.length ? total.findings - findings.length : 0
  return (
    <div class="wi-findings-of-kind">
      {shown.map((finding) => (
        <FindingView key={keyOfFinding(finding)} finding={finding}>
          <SessionLink of={finding} />
          {finding.kind === 'loop' && (
            <BreakHere
              suggest={() => ruleForLoop(finding)}
              href={linkTo(finding.subagentOf ?? finding.sessionId, { view: 'panel' })}
            />
          )}
        </FindingView>
      ))}
      {more}
      {unlisted > 0 && <p class="wi-detail">{words.unlisted(unlisted)}</p>}
    </div>
  )
}

function SessionLink({ of: { sessionId, place, title, subagentOf, time } }: { of: Finding }) {
  const { format } = useLanguage()
  const words = useFindingWords()
  const name = withoutTerminalCodes(title) || sessionId
  return (
    <a class="wi-link wi-text" href={linkTo(sessionId, { place })}>
      {joinWithDots([time && format.time(time), subagentOf ? words.inSubagent(name) : name])}
    </a>
  )
}
