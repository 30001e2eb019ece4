// This folder shows how near the plans' limits and the budgets are. This file is the panel's notice of a near one.

import { useEffect, useState } from 'preact/hooks'
import { get } from '../../api/client.ts'
import type { BudgetStatus, Limits, PlanLimit } from '../../api/types.ts'
import { joinWithDots } from '../../i18n/formats.ts'
import { useLanguage } from '../../i18n/language.ts'
import { localZone } from '../../i18n/time-zone.ts'
import { useSession } from '../../session/use-session.ts'
import { useHealth } from '../../ui/health.tsx'
import { Icon } from '../../ui/Icon.tsx'
import { useNow } from '../../ui/state.ts'
import { budgetName, limitName, spentText, toneOfUse, usedText } from './labels.ts'

const PAUSE_MS = 60_000

/** Panels share each session's last request, since the server reads every session to answer it. */
const requests = new Map<string, { askedAt: number; revision: string; answer: Promise<Limits | undefined> }>()

/** Asks when the panel opens and after each turn, but at most once a minute unless the settings have changed. */
function useLimits(isWanted: boolean, withPlans: boolean): Limits | undefined {
  const { id, update, outline } = useSession()
  const revision = update?.pricesRevision
  const lastEnded = outline.entries?.findLast((entry) => entry.status !== 'open')?.key
  const isReady = isWanted && outline.entries !== undefined
  const [limits, setLimits] = useState<Limits>()

  // biome-ignore lint/correctness/useExhaustiveDependencies: `lastEnded` changes when a turn ends.
  useEffect(() => {
    if (!isReady || revision === undefined) return
    let isCurrent = true
    const waitMs = () => {
      const last = requests.get(id)
      return last?.revision === revision ? last.askedAt + PAUSE_MS - Date.now() : 0
    }
    const show = async () => {
      if (waitMs() <= 0) {
        const answer = get('limits', { timezone: localZone(), session: id, plans: withPlans }).catch(() => undefined)
        requests.set(id, { askedAt: Date.now(), revision, answer })
      }
      const body = await requests.get(id)?.answer
      if (isCurrent && body) setLimits(body)
    }
    // An answer that is reused may be older than the turn, so another is fetched when the pause is over.
    const timer = waitMs() > 0 ? setTimeout(show, waitMs() + 100) : undefined
    show()
    return () => {
      isCurrent = false
      clearTimeout(timer)
    }
  }, [isReady, revision, lastEnded])
  return isWanted ? limits : undefined
}

function fullestNear<Use extends PlanLimit | BudgetStatus>(uses: Use[], now: number): Use | undefined {
  const near = uses.filter(({ near, resetsAt }) => near && (resetsAt === null || resetsAt > now))
  return near.sort((a, b) => b.usedPercent - a.usedPercent)[0]
}

/** Names the fullest of the session's budgets that are near and, if asked to, the fullest of its agent's limits. */
export function LimitNotice({ showsPlanLimits = false }: { showsPlanLimits?: boolean }) {
  const language = useLanguage()
  const { say, format } = language
  const { session } = useSession()
  const budgets = useHealth()?.settings.budgets ?? []
  const body = useLimits(session !== undefined && (showsPlanLimits || budgets.length > 0), showsPlanLimits)
  const now = useNow()
  if (!body || !session) return null

  const budget = fullestNear(body.budgets, now)
  const limit = fullestNear(
    body.limits.filter(({ agent }) => agent === session.agent),
    now,
  )
  return (
    <>
      {budget && <Line use={budget} name={budgetName(budget, language)} detail={spentText(budget, language)} />}
      {limit && (
        <Line
          use={limit}
          name={limitName(limit, language)}
          detail={limit.resetsAt === null ? '' : say.limits.resets(format.time(limit.resetsAt))}
        />
      )}
    </>
  )
}

function Line({ use, name, detail }: { use: PlanLimit | BudgetStatus; name: string; detail: string }) {
  const language = useLanguage()
  const { say } = language
  return (
    <div class="wi-notice wi-limit-notice" role="status" data-tone={toneOfUse(use)}>
      <Icon name="warning" />
      <p>
        <span class="wi-name">{joinWithDots([name, say.limits.used(usedText(use.usedPercent, language))])}</span>{' '}
        <span>{detail}</span>
      </p>
    </div>
  )
}
