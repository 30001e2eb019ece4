// This file shows every plan limit and budget, at the top of the Usage page.

import type { ComponentChildren } from 'preact'
import { get } from '../../api/client.ts'
import type { BudgetStatus, Limits, PlanLimit } from '../../api/types.ts'
import { joinWithDots } from '../../i18n/formats.ts'
import { localZone } from '../../i18n/time-zone.ts'
import { linkTo } from '../../page/parts/address.ts'
import { usePageLanguage } from '../../page/parts/language.ts'
import { agentName, titleOf } from '../../page/parts/session-labels.tsx'
import { useQuery } from '../../page/parts/use-query.tsx'
import { billText } from '../../session/figures.ts'
import { Figure } from '../../ui/figures.tsx'
import { useHealth } from '../../ui/health.tsx'
import { Caution, ProblemNotice, Warnings } from '../../ui/notices.tsx'
import { useShowMore } from '../../ui/show-more.tsx'
import { budgetName, limitName, spentText, toneOfUse, usedText } from './labels.ts'

export function LimitsSection() {
  const { say } = usePageLanguage()
  const configError = useHealth()?.config.error
  // Windows reset, and the status line stores readings, without any log changing.
  const { body, problem, reload } = useQuery({ timezone: localZone() }, (query) => get('limits', query), {
    canExpire: () => true,
  })
  return (
    <section class="wi-limits" aria-label={say.limitCards.title}>
      {configError && <Caution>{configError}</Caution>}
      {/* The report below already says when the server does not answer. */}
      {problem && problem.code !== 'unreachable' && <ProblemNotice problem={problem} onRetry={reload} />}
      {body && <Cards {...body} />}
      {body && <Hints {...body} />}
    </section>
  )
}

function Cards({ limits, budgets, now, warnings }: Limits) {
  const { say } = usePageLanguage()
  return (
    <>
      <Warnings summary={say.serverWarnings(warnings.length)} warnings={warnings} />
      {limits.length + budgets.length > 0 && (
        <ul class="wi-limit-cards">
          {limits.map((limit) => (
            <LimitCard key={`${limit.agent} ${limit.name} ${limit.windowMinutes}`} limit={limit} now={now} />
          ))}
          {budgets.map((budget, index) => (
            <BudgetCard key={String(index)} budget={budget} now={now} />
          ))}
        </ul>
      )}
    </>
  )
}

const STATUS_LINE = '{ "statusLine": { "type": "command", "command": "workspace-inspector statusline" } }'
const BUDGETS = '{ "budgets": [{ "usd": 20, "per": "day" }, { "usd": 100, "per": "month", "project": "shop" }] }'

/** Says how to get what is missing, in one line until it is opened. */
function Hints({ limits, budgets }: Limits) {
  const { limitCards: words } = usePageLanguage().say
  const file = useHealth()?.config.file ?? words.configFile
  const hint = (summary: string, help: string, example: string) => (
    <details class="wi-detail">
      <summary>{summary}</summary>
      <p>{help}</p>
      <code>{example}</code>
    </details>
  )
  return (
    <div class="wi-limit-hints">
      {limits.length === 0 && hint(words.noLimits, words.noLimitsHelp, STATUS_LINE)}
      {budgets.length === 0 && hint(words.noBudgets, words.noBudgetsHelp(file), BUDGETS)}
    </div>
  )
}

interface CardProps {
  use: PlanLimit | BudgetStatus
  name: string
  /** This is the name in full, shown on hover. */
  hint?: string
  now: number
  /** This is said in place of the pace once all is used. */
  whenUsedUp: string
  note?: string | false
  children?: ComponentChildren
}

function Card({ use, name, hint, now, whenUsedUp, note, children }: CardProps) {
  const language = usePageLanguage()
  const { say, format } = language
  const { usedPercent, resetsAt, runsOutAt } = use
  const words = say.limitCards
  const used = usedText(usedPercent, language)
  const filled = Math.min(usedPercent, 100)
  const pace = runsOutAt === null ? resetsAt !== null && words.lasts : words.runsOut(format.time(runsOutAt))
  return (
    <li class="wi-card" data-tone={toneOfUse(use)}>
      <bdi class="wi-text wi-name" title={hint ?? name}>
        {name}
      </bdi>
      <div class="wi-gauge">
        <div class="wi-bar" role="progressbar" aria-label={name} aria-valuenow={filled} aria-valuetext={used}>
          <span style={{ width: `${filled}%` }} />
        </div>
        <span>{say.limits.used(used)}</span>
      </div>
      <div>
        <p class="wi-limit-pace" data-is-short={usedPercent >= 100 || runsOutAt !== null}>
          {usedPercent >= 100 ? whenUsedUp : pace}
        </p>
        {resetsAt !== null && (
          <p class="wi-detail">{words.resetsIn(format.time(resetsAt), format.duration(resetsAt - now))}</p>
        )}
        {note && <p class="wi-detail">{note}</p>}
      </div>
      {children}
    </li>
  )
}

const FIRST_SESSIONS = 2

function LimitCard({ limit, now }: { limit: PlanLimit; now: number }) {
  const language = usePageLanguage()
  const { say, format } = language
  const words = say.limitCards
  const [sessions, more] = useShowMore(limit.sessions, FIRST_SESSIONS)
  const name = joinWithDots([agentName(limit.agent), limitName(limit, language)])
  return (
    <Card use={limit} name={name} now={now} whenUsedUp={words.usedUp} note={words.read(format.ago(limit.seenAt, now))}>
      {sessions.length > 0 && (
        <div class="wi-card-footer">
          <p class="wi-detail">{words.topSessions}</p>
          <ol class="wi-limit-sessions">
            {sessions.map((session) => {
              const title = titleOf(session, language)
              return (
                <li key={session.id} class="wi-readout">
                  <bdi class="wi-text" title={title}>
                    {session.deleted ? (
                      joinWithDots([say.report.deletedMark, title])
                    ) : (
                      <a href={linkTo(session.id)}>{title}</a>
                    )}
                  </bdi>
                  <span>{billText(language, session.cost)}</span>
                </li>
              )
            })}
          </ol>
          {more}
        </div>
      )}
    </Card>
  )
}

function BudgetCard({ budget, now }: { budget: BudgetStatus; now: number }) {
  const language = usePageLanguage()
  const { say, format } = language
  const { agent, project, usd, spentUsd, projectedUsd, unpricedCalls } = budget
  const words = say.limitCards
  return (
    <Card
      use={budget}
      name={joinWithDots([budgetName(budget, language), agent && agentName(agent)])}
      hint={project ?? undefined}
      now={now}
      whenUsedUp={spentUsd > usd ? words.over(format.money(spentUsd - usd)) : words.usedUp}
      note={unpricedCalls > 0 && words.unpriced(unpricedCalls)}
    >
      <dl class="wi-figures wi-card-footer">
        <Figure name="budget-spent" label={words.spent} value={spentText(budget, language)} />
        <Figure name="budget-projected" label={words.headingFor} value={format.money(projectedUsd)} />
      </dl>
    </Card>
  )
}
