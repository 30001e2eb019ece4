import { api } from '../api/client.ts'
import type { WindowContent, WindowItem } from '../api/detail-types.ts'
import { type Language, useLanguage } from '../i18n/language.ts'
import { useNavigation } from '../session/navigation.ts'
import { pathWithin } from '../session/paths.ts'
import { useDetail } from '../session/use-detail.ts'
import { useSession } from '../session/use-session.ts'
import { FetchStatus } from '../ui/notices.tsx'
import { type Ranked, RankedSection } from '../ui/Ranking.tsx'
import { useRowLimit } from '../ui/show-more.tsx'

/** What weighs most in the window: messages, files that are in it twice, and tool schemas. */
export function Heaviest() {
  const language = useLanguage()
  const { say, format } = language
  const { id, session } = useSession()
  const { goTo, read } = useNavigation()
  const [itemLimit, moreItems] = useRowLimit()
  const [rereadLimit, moreRereads] = useRowLimit()
  const [schemaLimit, moreSchemas] = useRowLimit()
  const limit = Math.max(itemLimit, rereadLimit, schemaLimit)
  const detail = useDetail(() => api.window(id, limit), { request: limit })
  const content = detail.body
  const shortened = (label: string) => format.fileName(pathWithin(session?.cwd, label) ?? label)

  const itemRow = (item: WindowItem, i: number): Ranked => {
    // No chat shows the system prompt, and DSH's does not show all injected text.
    const visit = { system: undefined, injected: read, prompt: goTo, reply: goTo, 'tool-result': goTo }[item.kind]
    const place = item.kind === 'prompt' ? { entry: item.place.entry } : item.place
    return {
      key: String(i),
      ...describeItem(item, shortened(item.label ?? ''), language),
      onClick: visit && (() => visit(place)),
    }
  }
  const rereadRow = ({ label, copies, spareTokens, place }: WindowContent['rereads'][number], i: number): Ranked => ({
    key: String(i),
    title: shortened(label),
    hint: label,
    facts: [say.window.copies(copies)],
    value: format.estimate(spareTokens),
    onClick: () => goTo(place),
  })
  const schemaRow = ({ name, tokens, calls, place }: WindowContent['toolSchemas'][number], i: number): Ranked => ({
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

function describeItem(item: WindowItem, label: string, { say, format }: Language): Omit<Ranked, 'key'> {
  const { kind, tool, tokens, place } = item
  const kindName = kind === 'reply' && tool ? say.window.toolCall : say.window.kinds[kind]
  const isSummary = kind === 'injected' && label === 'compaction-summary'
  return {
    title: (
      <>
        {tool && <span class="wi-name">{tool} </span>}
        {isSummary ? say.window.summary : label || (tool ? '' : kindName)}
      </>
    ),
    hint: item.label ?? undefined,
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
