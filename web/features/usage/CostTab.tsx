// This folder shows tokens and their cost, for one session here and for all sessions in report/. This file is the Cost
// tab.

import { get } from '../../api/client.ts'
import type { Bill, CacheBreak, Cost } from '../../api/types.ts'
import { UNKNOWN } from '../../i18n/formats.ts'
import { type Language, useLanguage } from '../../i18n/language.ts'
import { isUndone } from '../../session/entries.ts'
import { billText, costText, exchangeRateText, sumTokens } from '../../session/figures.ts'
import { useNavigation } from '../../session/navigation.tsx'
import { useDetail } from '../../session/use-detail.ts'
import { useSession } from '../../session/use-session.ts'
import { Figure, Shares } from '../../ui/figures.tsx'
import { useHealth } from '../../ui/health.tsx'
import { Caution, FetchStatus, Placeholder, ProblemNotice } from '../../ui/notices.tsx'
import { type RankedRow, RankedSection, Ranking } from '../../ui/Ranking.tsx'
import { Section } from '../../ui/Section.tsx'
import { useRowLimit } from '../../ui/show-more.tsx'
import { useSet } from '../../ui/state.ts'
import { withoutTerminalCodes } from '../../ui/terminal-codes.ts'
import { MissingPrices } from '../prices/MissingPrices.tsx'
import { PricesSection } from '../prices/PricesSection.tsx'
import { BilledTokens, Breakdown, RatesUsed } from './explanation.tsx'

export function CostTab() {
  const language = useLanguage()
  const { say } = language
  const { id, update } = useSession()
  const [entryLimit, moreEntries] = useRowLimit()
  const [breakLimit, moreBreaks] = useRowLimit()
  const limit = Math.max(entryLimit, breakLimit)
  // The usage is kept with the cost that was fetched for it, since the tab shows the difference between the two.
  const fetchCost = async () => ({ cost: await get('sessions/{id}/cost', { id, limit }), usage: update?.usage })
  const detail = useDetail(fetchCost, { request: limit })
  if (!detail.body) return <FetchStatus of={detail} />
  const { cost, usage } = detail.body
  if (cost.total.calls + cost.inherited.calls === 0 && cost.complete) return <Placeholder>{say.cost.empty}</Placeholder>

  const models = cost.models.map(({ model, cost: bill }) => ({
    key: model ?? '',
    title: model ?? say.cost.unnamedModel,
    ...describe(bill, language),
  }))
  return (
    <>
      <FetchStatus of={detail} />
      <TotalCard cost={cost} onPricesChange={detail.reload} />
      <RatesUsed rates={cost.rates} />
      <CacheCard cache={cost.cache} limit={breakLimit} onMore={moreBreaks} />
      <Entries cost={cost} limit={entryLimit} onMore={moreEntries} />
      <Purposes parts={cost.parts} />
      <Subagents cost={cost} />
      <RankedSection name="models" title={say.cost.models} rows={models} />
      {usage && <BilledTokens cost={cost} usage={usage} />}
      <Prices cost={cost} onChange={detail.reload} />
    </>
  )
}

function describe(bill: Bill, language: Language): Pick<RankedRow, 'value' | 'weight'> & { facts: string[] } {
  const { say, format } = language
  return {
    facts: [say.calls(bill.calls), say.tokens(format.compact(sumTokens(bill.tokens)))],
    value: billText(language, bill),
    weight: bill.usd ?? undefined,
  }
}

function Entries({ cost, limit, onMore }: { cost: Cost; limit: number; onMore(): void }) {
  const language = useLanguage()
  const { say } = language
  const { entryAt } = useSession().outline
  const { goTo } = useNavigation()
  const rows = cost.entries.slice(0, limit).map(({ index, inherited, undone, cost: bill }): RankedRow => {
    const figures = describe(bill, language)
    const entry = entryAt(index)
    return {
      key: String(index),
      title: entry?.summary || say.outline.noText,
      hint: entry?.summary,
      ...figures,
      facts: [entry && say.turn(entry.turn), ...(inherited ? [say.outline.inherited] : figures.facts)],
      flag: undone && say.undone.mark,
      part: inherited ? 'window-system' : undefined,
      onClick: () => goTo({ entry: index }),
    }
  })
  return <RankedSection name="costliest" title={say.cost.entries} rows={rows} total={cost.entryCount} onMore={onMore} />
}

type Subagent = Cost['subagents'][number]

/** Adds up what a row shows of several bills. */
function describeSum(bills: Bill[], language: Language): Pick<RankedRow, 'facts' | 'value' | 'weight'> {
  const { say, format } = language
  const sum = (amountOf: (bill: Bill) => number) => bills.reduce((total, bill) => total + amountOf(bill), 0)
  const usd = bills.some((bill) => bill.usd !== null) ? sum((bill) => bill.usd ?? 0) : null
  return {
    facts: [say.calls(sum((bill) => bill.calls)), say.tokens(format.compact(sum((bill) => sumTokens(bill.tokens))))],
    value: costText(language, usd, sum((bill) => bill.unpricedCalls) > 0),
    weight: usd ?? undefined,
  }
}

/** Splits a tree that is listed depth first into its top subagents, each with all that lie beneath it. */
function branchesOf(tree: Subagent[]): { top: Subagent; beneath: Subagent[] }[] {
  const branches: ReturnType<typeof branchesOf> = []
  for (const subagent of tree) {
    if (subagent.depth === tree[0]?.depth) branches.push({ top: subagent, beneath: [] })
    else branches.at(-1)?.beneath.push(subagent)
  }
  return branches
}

/** Lists the subagents, each with a total that includes its own subagents. Internal ones share a row that opens. */
function Subagents({ cost }: { cost: Cost }) {
  const language = useLanguage()
  const { say } = language
  const { openSession } = useNavigation()
  const [limit, more] = useRowLimit(20)
  const [opened, setOpen] = useSet()
  if (cost.subagents.length === 0) return null

  const branch = (own: Bill | null, total: Bill | null): Pick<RankedRow, 'facts' | 'value'> => {
    if (!own || !total) return { facts: [say.unreadable], value: UNKNOWN }
    const figures = describe(total, language)
    if (own.calls === total.calls) return figures
    return { ...figures, facts: [say.calls(total.calls), say.cost.ownShare(billText(language, own))] }
  }
  const rowsOfBranch = ({ top, beneath }: { top: Subagent; beneath: Subagent[] }, indent: number): RankedRow[] => [
    {
      key: top.id,
      title: withoutTerminalCodes(top.name ?? top.title ?? '') || say.untitled,
      depth: top.depth + indent,
      ...branch(top.own, top.total),
      onClick: openSession && (() => openSession(top.id)),
    },
    ...rowsOfTree(beneath, indent),
  ]
  const rowsOfTree = (tree: Subagent[], indent: number): RankedRow[] => {
    const branches = branchesOf(tree)
    const rows = branches.filter(({ top }) => !top.internal).flatMap((each) => rowsOfBranch(each, indent))
    const internal = branches.filter(({ top }) => top.internal)
    if (!internal[0]) return rows
    const key = `internal ${internal[0].top.parentId}`
    const isExpanded = opened.has(key)
    const group: RankedRow = {
      key,
      title: say.cost.internal(internal.length),
      hint: say.cost.internalNote,
      depth: internal[0].top.depth + indent,
      ...describeSum(
        internal.flatMap(({ top }) => top.total ?? []),
        language,
      ),
      isExpanded,
      onClick: () => setOpen(key, !isExpanded),
    }
    return [...rows, group, ...(isExpanded ? internal.flatMap((each) => rowsOfBranch(each, indent + 1)) : [])]
  }
  const root = { key: '', title: say.cost.thisSession, ...branch(cost.own, cost.total) }
  const rows = [root, ...rowsOfTree(cost.subagents, 0)]
  return (
    <RankedSection
      name="subagents"
      title={say.cost.subagents}
      rows={rows.slice(0, limit + 1)}
      total={rows.length}
      onMore={more}
    />
  )
}

const PARTS = ['prompted', 'unprompted', 'compaction', 'subagents'] as const

function Purposes({ parts }: Pick<Cost, 'parts'>) {
  const language = useLanguage()
  const { say } = language
  const shares = PARTS.filter((name) => parts[name].calls > 0).map((name) => ({
    name: `cost-${name}`,
    label: say.cost.parts[name],
    amount: parts[name].usd,
    value: billText(language, parts[name]),
  }))
  if (shares.every(({ name }) => name === 'cost-prompted')) return null
  return (
    <Section name="purposes" title={say.cost.purposes}>
      <div class="wi-card">
        <Shares shares={shares} />
      </div>
    </Section>
  )
}

function TotalCard({ cost, onPricesChange }: { cost: Cost; onPricesChange(): void }) {
  const language = useLanguage()
  const { say, format } = language
  const { total, inherited, unreadableSubagents } = cost
  const configError = useHealth()?.config.error
  const exchangeRate = exchangeRateText(language)
  return (
    <Section name="cost" title={say.cost.title}>
      <div class="wi-card">
        <dl class="wi-headline">
          <Figure name="cost" label={say.cost.total} value={costText(language, total.usd, !cost.complete)} />
          <Figure name="calls" label={say.cost.modelCalls} value={format.count(total.calls)} />
        </dl>
        <Breakdown cost={cost} />
        {inherited.calls > 0 && (
          <dl class="wi-figures wi-card-footer">
            <Figure name="cost-inherited" label={say.cost.inherited} value={billText(language, inherited)} />
          </dl>
        )}
        {exchangeRate && <p class="wi-detail">{exchangeRate}</p>}
        <MissingPrices
          of={cost}
          leftOut={(models) => say.cost.leavesOut(total.unpricedCalls, models)}
          onChange={onPricesChange}
        />
        {configError && <ProblemNotice problem={{ code: 'bad-config', message: configError }} />}
        {unreadableSubagents > 0 && <Caution>{say.cost.leavesOutSubagents(unreadableSubagents)}</Caution>}
      </div>
    </Section>
  )
}

function Prices({ cost, onChange }: { cost: Cost; onChange(): void }) {
  const { update } = useSession()
  // The list of all prices is long, so it is fetched only for a session that uses an entered one.
  const usesEntered = cost.rates.some(({ origin }) => origin === 'entered')
  const list = useDetail(() => get('prices', {}), { revision: update?.pricesRevision, isPaused: !usesEntered })
  const reload = () => {
    onChange()
    if (usesEntered) list.reload()
  }
  return <PricesSection table={cost.prices} models={usesEntered ? list.body?.models : []} onChange={reload} />
}

function CacheCard({ cache, limit, onMore }: { cache: Cost['cache']; limit: number; onMore(): void }) {
  const language = useLanguage()
  const { say, format } = language
  const { goTo } = useNavigation()
  const { hitPercent, breaks, breakCount, extraUsd, unpricedBreaks } = cache
  if (hitPercent === null) return null

  const rowOf = ({ call, causes, idleMs, missedTokens, place, extraUsd }: CacheBreak): RankedRow => {
    const named = causes.map((cause) =>
      cause === 'idle' ? say.cache.idle(format.duration(idleMs)) : say.cache.causes[cause],
    )
    const title = named.join(' · ') || say.cache.unknownCause
    return {
      key: String(call),
      title,
      hint: title,
      facts: [say.turn(place.turn ?? 0), say.cache.missed(format.compact(missedTokens))],
      flag: isUndone(place) && say.undone.mark,
      value: costText(language, extraUsd),
      weight: extraUsd ?? undefined,
      part: 'cost-compaction',
      onClick: () => goTo(place),
    }
  }
  return (
    <Section name="cache" title={say.cache.title}>
      <div class="wi-card">
        <dl class="wi-headline">
          <Figure name="hit-rate" label={say.cache.hitRate} value={format.percent(hitPercent)} />
          <Figure
            name="cache-breaks"
            label={breakCount > 0 ? say.cache.lostTo(breakCount) : say.cache.noBreaks}
            value={breakCount > 0 ? costText(language, extraUsd, unpricedBreaks > 0) : ''}
          />
        </dl>
        {breakCount > 0 && (
          <div class="wi-card-list">
            <Ranking rows={breaks.slice(0, limit).map(rowOf)} total={breakCount} onMore={onMore} />
          </div>
        )}
      </div>
    </Section>
  )
}
