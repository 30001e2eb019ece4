import { Choice } from '../../ui/Choice.tsx'
import { DateFilters, SessionFilters } from '../parts/fields.tsx'
import { useFilters } from '../parts/filters.ts'
import { usePageLanguage } from '../words/language.ts'
import { daysAgo } from './periods.ts'

const RECENT_DAYS = [7, 30, 90]

export function Controls() {
  const { report: say } = usePageLanguage().say
  const [{ by = 'day', since = '', until, timezone }, change] = useFilters()
  const starts = Object.fromEntries(RECENT_DAYS.map((days) => [daysAgo(days - 1, timezone), say.lastDays(days)]))
  return (
    <>
      <div class="wi-controls">
        <Choice label={say.groupBy} titles={say.groupings} current={by} onChoose={(by) => change({ by })} />
        <Choice
          label={say.range}
          titles={{ ...starts, '': say.allTime }}
          current={until ? undefined : since}
          onChoose={(since) => change({ since, until: '' })}
        />
      </div>
      <div class="wi-controls">
        <SessionFilters />
        <DateFilters />
      </div>
    </>
  )
}
