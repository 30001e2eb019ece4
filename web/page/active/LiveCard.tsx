import { billText } from '../../session/figures.ts'
import { Figure } from '../../ui/Figure.tsx'
import { Gauge } from '../../ui/Gauge.tsx'
import { linkTo } from '../address.ts'
import type { ListedSession } from '../data/types.ts'
import { Origin, StatusLabel } from '../parts/labels.tsx'
import { titleOf } from '../parts/names.ts'
import { usePageLanguage } from '../words/language.ts'

export function LiveCard({ session, now }: { session: ListedSession; now: number }) {
  const language = usePageLanguage()
  const { say, format } = language
  const { contextPercent, contextTokens, contextWindow, contextWindowAssumed, allTokens, cost } = session
  const { columns } = say.sessions
  return (
    <a class="wi-card wi-live-card" href={linkTo(session.id)}>
      <div class="wi-result">
        <bdi class="wi-text wi-name">{titleOf(session, language)}</bdi>
        <StatusLabel status={session.status} />
        <Origin of={session} />
        <span class="wi-meta">{format.ago(session.lastActivityAt, now)}</span>
      </div>
      {contextPercent === null ? (
        <p class="wi-detail">{contextTokens === null ? say.context.noSample : say.context.noWindow}</p>
      ) : (
        <Gauge percent={contextPercent} isAssumed={contextWindowAssumed} />
      )}
      <dl class="wi-breakdown wi-card-footer">
        <Figure
          name="live-context"
          label={columns.context}
          value={`${contextTokens === null ? '' : '≈'}${format.compact(contextTokens)} / ${format.compact(contextWindow)}`}
          hint={session.model ?? undefined}
        />
        <Figure name="live-tokens" label={columns.tokens} value={format.compact(allTokens)} />
        <Figure name="live-cost" label={columns.cost} value={billText(language, cost)} />
      </dl>
    </a>
  )
}
