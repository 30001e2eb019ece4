import { api } from '../api/client.ts'
import type { Bill, Cost } from '../api/detail-types.ts'
import { UNKNOWN } from '../i18n/formats.ts'
import { type Language, useLanguage } from '../i18n/language.ts'
import { allOf, billText } from '../session/figures.ts'
import { useNavigation } from '../session/navigation.ts'
import { useDetail } from '../session/use-detail.ts'
import { useSession } from '../session/use-session.ts'
import { FetchStatus, Placeholder } from '../ui/notices.tsx'
import { type Ranked, RankedSection } from '../ui/Ranking.tsx'
import { useRowLimit } from '../ui/show-more.tsx'
import { CacheCard } from './CacheCard.tsx'
import { TotalCard } from './TotalCard.tsx'

export function CostTab() {
  const language = useLanguage()
  const { say } = language
  const { id } = useSession()
  const [entryLimit, moreEntries] = useRowLimit()
  const [breakLimit, moreBreaks] = useRowLimit()
  const limit = Math.max(entryLimit, breakLimit)
  const detail = useDetail(() => api.cost(id, limit), { request: limit })
  const cost = detail.body
  if (!cost) return <FetchStatus of={detail} />
  if (cost.total.calls + cost.inherited.calls === 0 && cost.complete) return <Placeholder>{say.cost.empty}</Placeholder>

  const models = cost.models.map(({ model, cost: bill }) => ({
    key: model ?? '',
    title: model ?? say.cost.unnamedModel,
    ...describe(bill, language),
  }))
  return (
    <>
      <FetchStatus of={detail} />
      <TotalCard cost={cost} />
      <CacheCard cache={cost.cache} limit={breakLimit} onMore={moreBreaks} />
      <Entries cost={cost} limit={entryLimit} onMore={moreEntries} />
      <Subagents cost={cost} />
      <RankedSection name="models" title={say.cost.models} rows={models} />
      <p class="wi-detail wi-footnote">{say.cost.source(cost.prices.source, cost.prices.date)}</p>
    </>
  )
}

function describe(bill: Bill, language: Language): Pick<Ranked, 'value' | 'weight'> & { facts: string[] } {
  const { say, format } = language
  return {
    facts: [say.calls(bill.calls), say.tokens(format.compact(allOf(bill.tokens)))],
    value: billText(language, bill),
    weight: bill.usd ?? undefined,
  }
}

function Entries({ cost, limit, onMore }: { cost: Cost; limit: number; onMore(): void }) {
  const language = useLanguage()
  const { say } = language
  const { entries } = useSession().outline
  const { goTo } = useNavigation()
  const rows = cost.entries.slice(0, limit).map(({ index, inherited, cost: bill }): Ranked => {
    const figures = describe(bill, language)
    const entry = entries?.[index]
    return {
      key: String(index),
      title: entry?.summary || say.outline.noText,
      hint: entry?.summary,
      ...figures,
      facts: [entry && say.turn(entry.turn), ...(inherited ? [say.outline.inherited] : figures.facts)],
      part: inherited ? 'window-system' : undefined,
      onClick: () => goTo({ entry: index }),
    }
  })
  return <RankedSection name="costliest" title={say.cost.entries} rows={rows} total={cost.entryCount} onMore={onMore} />
}

/** Each with the total of its branch. */
function Subagents({ cost }: { cost: Cost }) {
  const language = useLanguage()
  const { say } = language
  const { openSession } = useNavigation()
  const [limit, more] = useRowLimit(20)
  if (cost.subagents.length === 0) return null

  const branch = (own: Bill | null, total: Bill | null): Pick<Ranked, 'facts' | 'value'> => {
    if (!own || !total) return { facts: [say.unreadable], value: UNKNOWN }
    const figures = describe(total, language)
    if (own.calls === total.calls) return figures
    return { ...figures, facts: [say.calls(total.calls), say.cost.ownShare(billText(language, own))] }
  }
  const rows = cost.subagents.slice(0, limit).map(
    ({ id, title, depth, own, total }): Ranked => ({
      key: id,
      title: title || say.untitled,
      depth,
      ...branch(own, total),
      onClick: openSession && (() => openSession(id)),
    }),
  )
  const root = { key: '', title: say.cost.thisSession, ...branch(cost.own, cost.total) }
  const total = cost.subagents.length + 1
  return (
    <RankedSection name="subagents" title={say.cost.subagents} rows={[root, ...rows]} total={total} onMore={more} />
  )
}
