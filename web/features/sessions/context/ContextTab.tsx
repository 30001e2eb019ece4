// This folder shows how full the context window is, and with what. This file is the Context tab.

import { get } from '../../../api/client.ts'
import type { Context, Place, Reread, ToolSchema, WindowItem } from '../../../api/types.ts'
import { type Language, useLanguage } from '../../../i18n/language.ts'
import { useNavigation } from '../../../session/navigation.tsx'
import { pathWithin } from '../../../session/paths.ts'
import { useDetail } from '../../../session/use-detail.ts'
import { useSession } from '../../../session/use-session.ts'
import { Shares } from '../../../ui/figures.tsx'
import { FetchStatus, Placeholder } from '../../../ui/notices.tsx'
import { type RankedRow, RankedSection } from '../../../ui/Ranking.tsx'
import { Section } from '../../../ui/Section.tsx'
import { useRowLimit } from '../../../ui/show-more.tsx'
import { withoutTerminalCodes } from '../../../ui/terminal-codes.ts'
import { sourceName } from '../reader/injected.ts'
import { PromptChart } from './PromptChart.tsx'

const PARTS = ['system', 'tools', 'prompt', 'injected', 'reply', 'toolResult'] as const

export function ContextTab() {
  const { say } = useLanguage()
  const context = useSession().update?.context
  if (!context || Object.values(context.parts).every((tokens) => !tokens)) {
    return <Placeholder>{say.window.empty}</Placeholder>
  }
  return (
    <>
      <WindowBreakdown context={context} />
      <PromptChart />
      <LargestItems />
    </>
  )
}

function WindowBreakdown({ context }: { context: Context }) {
  const { parts, forecast, projectedTokens, percent, contextWindowAssumed } = context
  const { say, format } = useLanguage()
  const isThresholdObserved = useSession().session?.blindSpots.includes('threshold')
  const unlogged = PARTS.filter((name) => parts[`${name}Tokens`] === null).map((name) => say.window.parts[name])
  const shares = PARTS.flatMap((name) => {
    const amount = parts[`${name}Tokens`]
    if (amount === null) return []
    return { name: `window-${name}`, label: say.window.parts[name], amount, value: format.estimate(amount) }
  })
  const total = shares.reduce((sum, { amount }) => sum + amount, 0)
  return (
    <Section name="make-up" title={say.window.title} count={format.estimate(total)}>
      <div class="wi-card">
        <Shares shares={shares} />
        {unlogged.length > 0 && <p class="wi-detail">{say.window.leavesOut(unlogged)}</p>}
        {projectedTokens !== null && (
          <p class="wi-detail">
            {say.window.counted(
              format.estimate(projectedTokens),
              percent === null ? undefined : format.percent(percent),
              contextWindowAssumed,
            )}
          </p>
        )}
        {forecast && (
          <div class="wi-card-footer">
            <p>{say.context.turnsLeft(forecast.turnsLeft)}</p>
            <p class="wi-detail">
              {say.window.pace(
                forecast.turnsMeasured,
                format.estimate(forecast.tokensPerTurn),
                (isThresholdObserved ? say.window.observedLimit : say.window.defaultLimit)(
                  format.count(forecast.compactsAtTokens),
                ),
              )}
            </p>
          </div>
        )}
      </div>
    </Section>
  )
}

/** Ranks what takes the most room in the context window: messages, files that are in it twice, and tool schemas. */
function LargestItems() {
  const language = useLanguage()
  const { say, format } = language
  const { id, session } = useSession()
  const { goTo, read } = useNavigation()
  const [itemLimit, moreItems] = useRowLimit()
  const [rereadLimit, moreRereads] = useRowLimit()
  const [schemaLimit, moreSchemas] = useRowLimit()
  const limit = Math.max(itemLimit, rereadLimit, schemaLimit)
  const detail = useDetail(() => get('sessions/{id}/window', { id, limit }), { request: limit })
  const content = detail.body
  const shortened = (label: string) => format.fileName(pathWithin(session?.cwd, label) ?? label)

  const itemRow = (item: WindowItem, i: number): RankedRow => {
    const place = placeOf(item)
    const label = withoutTerminalCodes(item.label ?? '')
    // No chat shows the system prompt, and DSH's does not show injected text, reasoning or arguments in full.
    const visit = item.kind === 'injected' || (item.part && item.part !== 'text') ? read : goTo
    return {
      key: String(i),
      ...describeItem(item, shortened(label), language),
      hint: label,
      onClick: item.kind === 'system' ? undefined : () => visit(place),
    }
  }
  const rereadRow = ({ label, copies, spareTokens, place }: Reread, i: number): RankedRow => ({
    key: String(i),
    title: shortened(label),
    hint: label,
    facts: [say.window.copies(copies)],
    value: format.estimate(spareTokens),
    onClick: () => goTo(place),
  })
  const schemaRow = ({ name, tokens, calls, place }: ToolSchema, i: number): RankedRow => ({
    key: String(i),
    title: name,
    facts: [calls > 0 ? say.calls(calls) : say.window.neverCalled],
    value: format.estimate(tokens),
    weight: tokens,
    part: 'window-tools',
    onClick: place ? () => goTo(place) : undefined,
  })

  return (
    <>
      <FetchStatus of={detail} />
      {content && (
        <>
          <RankedSection
            name="heaviest"
            title={say.window.heaviest}
            rows={content.items.slice(0, itemLimit).map(itemRow)}
            total={content.itemCount}
            onMore={moreItems}
          />
          <RankedSection
            name="rereads"
            title={say.window.rereads}
            rows={content.rereads.slice(0, rereadLimit).map(rereadRow)}
            total={content.rereadCount}
            onMore={moreRereads}
          />
          <RankedSection
            name="schemas"
            title={say.window.schemas}
            rows={content.toolSchemas.slice(0, schemaLimit).map(schemaRow)}
            total={content.toolSchemaCount}
            onMore={moreSchemas}
          />
        </>
      )}
    </>
  )
}

const READER_PARTS = { text: 'reply', reasoning: 'reasoning', 'tool-call': 'arguments' } as const

/** Says which part of the reader holds an item. */
function placeOf({ kind, part, label, place }: WindowItem): Place {
  if (kind === 'prompt') return { entry: place.entry }
  if (kind === 'injected') return { ...place, part: 'injected', source: label ?? undefined }
  return { ...place, part: part ? READER_PARTS[part] : kind === 'tool-result' ? 'result' : undefined }
}

function describeItem(item: WindowItem, label: string, { say, format }: Language): Omit<RankedRow, 'key'> {
  const { kind, part, tool, tokens, place } = item
  const kindName = part ? say.window.replyParts[part] : say.window.kinds[kind]
  const source = kind === 'injected' ? sourceName(label, say) : undefined
  return {
    title: (
      <>
        {tool && <span class="wi-name">{tool} </span>}
        {source ?? (label || (tool ? '' : kindName))}
      </>
    ),
    facts: [
      !item.reread && kindName,
      Boolean(place.turn) && say.turn(place.turn ?? 0),
      item.pruned && say.window.pruned,
    ],
    flag: item.reread && say.window.reread,
    value: format.estimate(tokens),
    weight: tokens,
    part: `window-${kind === 'tool-result' ? 'toolResult' : kind}`,
  }
}
