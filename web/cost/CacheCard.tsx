import type { CacheBreak, Cost } from '../api/detail-types.ts'
import { useLanguage } from '../i18n/language.ts'
import { costText } from '../session/figures.ts'
import { useNavigation } from '../session/navigation.ts'
import { Figure } from '../ui/Figure.tsx'
import { type Ranked, Ranking } from '../ui/Ranking.tsx'
import { Section } from '../ui/Section.tsx'

export function CacheCard({ cache, limit, onMore }: { cache: Cost['cache']; limit: number; onMore(): void }) {
  const language = useLanguage()
  const { say, format } = language
  const { goTo } = useNavigation()
  const { hitPercent, breaks, breakCount, extraUsd, unpricedBreaks } = cache
  if (hitPercent === null) return null

  const rowOf = ({ call, causes, idleMs, missedTokens, place, extraUsd }: CacheBreak): Ranked => {
    const named = causes.map((cause) =>
      cause === 'idle' ? say.cache.idle(format.duration(idleMs)) : say.cache.causes[cause],
    )
    const title = named.join(' · ') || say.cache.unknownCause
    return {
      key: String(call),
      title,
      hint: title,
      facts: [say.turn(place.turn ?? 0), say.cache.missed(format.compact(missedTokens))],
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
